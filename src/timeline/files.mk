libcore_la_SOURCES += \
	src/timeline/activity.c src/timeline/activity.h \
	src/timeline/bars.c src/timeline/bars.h \
	src/timeline/durations.c src/timeline/durations.h \
	src/timeline/finding.c src/timeline/finding.h \
	src/timeline/fit.c src/timeline/fit.h \
	src/timeline/latency.c src/timeline/latency.h \
	src/timeline/meter.c src/timeline/meter.h \
	src/timeline/open_spans.c src/timeline/open_spans.h \
	src/timeline/rows.c src/timeline/rows.h \
	src/timeline/script.c src/timeline/script.h \
	src/timeline/spans.c src/timeline/spans.h \
	src/timeline/stretch.h \
	src/timeline/timeline.c src/timeline/timeline.h \
	src/timeline/tokens.c src/timeline/tokens.h
