# Eventlogs and timelines.
libcore_la_SOURCES += \
	src/import/eventlog.c \
	src/job/timeline.c \
	src/job/timeline_options.c src/job/timeline_options.h
