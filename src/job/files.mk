libcore_la_SOURCES += \
	src/job/annotate.c \
	src/job/commands.c src/job/commands.h \
	src/job/diff.c src/job/diff.h \
	src/job/diff_side.c src/job/diff_side.h \
	src/job/draw.c src/job/draw.h \
	src/job/embed.c src/job/embed.h \
	src/job/flame_chart.c src/job/flame_chart.h \
	src/job/heap.c src/job/heap.h \
	src/job/info.c \
	src/job/job.c src/job/job.h \
	src/job/latency.c \
	src/job/load.c src/job/load.h \
	src/job/options.c \
	src/job/present.c src/job/present.h \
	src/job/query.c \
	src/job/render.c src/job/render.h \
	src/job/replaying.c src/job/replaying.h \
	src/job/result.c src/job/result.h \
	src/job/runs.c src/job/runs.h \
	src/job/settings.c src/job/settings.h \
	src/job/sources.c src/job/sources.h \
	src/job/timeline.c src/job/timeline.h \
	src/job/trend.c \
	src/job/writers.c src/job/writers.h
