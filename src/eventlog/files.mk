libcore_la_SOURCES += \
	src/eventlog/bystanders.c src/eventlog/bystanders.h \
	src/eventlog/cursor.c src/eventlog/cursor.h \
	src/eventlog/event.h \
	src/eventlog/events.c src/eventlog/events.h \
	src/eventlog/file.c src/eventlog/file.h \
	src/eventlog/identity.c src/eventlog/identity.h \
	src/eventlog/log.c src/eventlog/log.h \
	src/eventlog/lost_starts.c src/eventlog/lost_starts.h \
	src/eventlog/outline.c src/eventlog/outline.h \
	src/eventlog/range.c src/eventlog/range.h \
	src/eventlog/replay.c src/eventlog/replay.h \
	src/eventlog/schedule.c src/eventlog/schedule.h
