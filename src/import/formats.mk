# Other languages' formats, read and written.
libcore_la_SOURCES += \
	src/import/formats.c \
	src/import/symbol.c src/import/symbol.h \
	src/report/export.h \
	src/report/pprof.c \
	src/report/speedscope.c
