libcore_la_SOURCES += \
	src/report/annotate.c src/report/annotate.h \
	src/report/callers.c src/report/callers.h \
	src/report/csv.c \
	src/report/diff.c src/report/diff.h \
	src/report/digest.c src/report/digest.h \
	src/report/eventlog.c src/report/eventlog.h \
	src/report/heap.c src/report/heap.h \
	src/report/info.c src/report/info.h \
	src/report/latency.c src/report/latency.h \
	src/report/markdown.c \
	src/report/report.c src/report/report.h \
	src/report/rows.c src/report/rows.h \
	src/report/text.c \
	src/report/timeline.c src/report/timeline.h \
	src/report/timeline_text.c src/report/timeline_text.h \
	src/report/top.c src/report/top.h \
	src/report/tree.c src/report/tree.h \
	src/report/trend.c src/report/trend.h
