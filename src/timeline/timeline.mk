# Eventlogs and timelines.
libcore_la_SOURCES += \
	src/eventlog/cursor.c src/eventlog/cursor.h \
	src/eventlog/events.c src/eventlog/events.h \
	src/eventlog/log.c src/eventlog/log.h \
	src/eventlog/event.h \
	src/timeline/fit.c src/timeline/fit.h \
	src/timeline/identity.c src/timeline/identity.h \
	src/timeline/meter.c src/timeline/meter.h \
	src/timeline/outline.c src/timeline/outline.h \
	src/timeline/range.c src/timeline/range.h \
	src/timeline/replay.c src/timeline/replay.h \
	src/timeline/rows.c src/timeline/rows.h \
	src/timeline/script.c src/timeline/script.h \
	src/timeline/spans.c src/timeline/spans.h \
	src/timeline/timeline.c src/timeline/timeline.h \
	src/timeline/tokens.c src/timeline/tokens.h \
	src/import/eventlog.c \
	src/report/eventlog.c src/report/eventlog.h \
	src/report/timeline.c src/report/timeline.h \
	src/report/timeline_text.c src/report/timeline_text.h \
	src/layout/axis.c src/layout/axis.h \
	src/layout/timeline.c src/layout/timeline.h \
	src/layout/timeline_plot.c src/layout/timeline_plot.h \
	src/layout/timeline_strips.c src/layout/timeline_strips.h \
	src/job/timeline.c src/job/timeline.h \
	src/job/timeline_options.c src/job/timeline_options.h \
	src/job/timeline_targets.c src/job/timeline_targets.h

tests_run_tests_SOURCES += \
	tests/eventlog_builder.c tests/eventlog_builder.h \
	tests/test_eventlog.c \
	tests/test_eventlog_import.c \
	tests/test_script.c \
	tests/test_timeline.c \
	tests/test_timeline_layout.c
