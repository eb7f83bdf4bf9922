libcore_la_SOURCES += \
	src/export/calls.c src/export/calls.h \
	src/export/export.h \
	src/export/folded.c src/export/folded.h \
	src/export/pprof.c \
	src/export/speedscope.c \
	src/export/timeline_trace.c src/export/timeline_trace.h \
	src/export/trace.c src/export/trace.h
