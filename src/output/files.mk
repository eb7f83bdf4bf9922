libcore_la_SOURCES += \
	src/output/writers.c src/output/writers.h
