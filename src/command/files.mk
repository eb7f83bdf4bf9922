libcore_la_SOURCES += \
	src/command/annotate.c \
	src/command/commands.c src/command/commands.h \
	src/command/info.c \
	src/command/query.c \
	src/command/sources.c src/command/sources.h \
	src/command/work.h
