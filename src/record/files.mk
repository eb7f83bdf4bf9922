libcore_la_SOURCES += \
	src/record/launch.c src/record/launch.h \
	src/record/profilers.c src/record/profilers.h \
	src/record/program.c src/record/program.h \
	src/record/record.c src/record/record.h \
	src/record/workspace.c src/record/workspace.h
