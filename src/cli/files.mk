flamefold_SOURCES = \
	src/cli/aliases.c src/cli/aliases.h \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/batch.c src/cli/batch.h \
	src/cli/console.c src/cli/console.h \
	src/cli/delivery.c src/cli/delivery.h \
	src/cli/endings.c src/cli/endings.h \
	src/cli/help.c src/cli/help.h \
	src/cli/main.c \
	src/cli/record.c src/cli/record.h \
	src/cli/run.c src/cli/run.h \
	src/cli/targets.c src/cli/targets.h
