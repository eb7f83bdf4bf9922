# Eventlogs and timelines.
libcore_la_SOURCES += \
	src/eventlog/cursor.c src/eventlog/cursor.h \
	src/eventlog/events.c src/eventlog/events.h \
	src/eventlog/log.c src/eventlog/log.h \
	src/eventlog/event.h \
	src/timeline/identity.c src/timeline/identity.h \
	src/timeline/meter.c src/timeline/meter.h \
	src/timeline/outline.c src/timeline/outline.h \
	src/timeline/range.c src/timeline/range.h \
	src/timeline/replay.c src/timeline/replay.h \
	src/timeline/spans.c src/timeline/spans.h \
	src/timeline/timeline.c src/timeline/timeline.h \
	src/import/eventlog.c \
	src/job/timeline.c \
	src/job/timeline_options.c src/job/timeline_options.h
