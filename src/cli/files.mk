flamefold_SOURCES = \
	src/cli/aliases.c src/cli/aliases.h \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/commands.c src/cli/commands.h \
	src/cli/console.c src/cli/console.h \
	src/cli/endings.c src/cli/endings.h \
	src/cli/help.c src/cli/help.h \
	src/cli/main.c
