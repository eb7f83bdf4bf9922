libcore_la_SOURCES += \
	src/job/diff.c \
	src/job/info.c \
	src/job/job.c src/job/job.h \
	src/job/kinds.c src/job/kinds.h \
	src/job/load.c src/job/load.h \
	src/job/options.c \
	src/job/present.c src/job/present.h \
	src/job/query.c \
	src/job/render.c \
	src/job/settings.c src/job/settings.h \
	src/job/targets.c src/job/targets.h \
	src/job/timeline.c src/job/timeline.h \
	src/job/timeline_options.c src/job/timeline_options.h \
	src/job/timeline_targets.c src/job/timeline_targets.h
