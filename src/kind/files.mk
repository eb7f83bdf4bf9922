libcore_la_SOURCES += \
	src/kind/diff/arrange.c src/kind/diff/arrange.h \
	src/kind/diff/study.c src/kind/diff/study.h \
	src/kind/diff/table.c src/kind/diff/table.h \
	src/kind/flame/arrange.c src/kind/flame/arrange.h \
	src/kind/flame/embed.c src/kind/flame/embed.h \
	src/kind/flame/present.c src/kind/flame/present.h \
	src/kind/flame_chart/arrange.c src/kind/flame_chart/arrange.h \
	src/kind/flame_chart/grid.c src/kind/flame_chart/grid.h \
	src/kind/flame_chart/lane.c src/kind/flame_chart/lane.h \
	src/kind/flame_chart/lane_boxes.c src/kind/flame_chart/lane_boxes.h \
	src/kind/flame_chart/study.c src/kind/flame_chart/study.h \
	src/kind/heap/arrange.c src/kind/heap/arrange.h \
	src/kind/heap/bands.c src/kind/heap/bands.h \
	src/kind/heap/study.c src/kind/heap/study.h \
	src/kind/heap/table.c src/kind/heap/table.h \
	src/kind/latency/arrange.c src/kind/latency/arrange.h \
	src/kind/latency/bars.c src/kind/latency/bars.h \
	src/kind/latency/dots.c src/kind/latency/dots.h \
	src/kind/latency/study.c \
	src/kind/latency/table.c src/kind/latency/table.h \
	src/kind/timeline/arrange.c src/kind/timeline/arrange.h \
	src/kind/timeline/plot.c src/kind/timeline/plot.h \
	src/kind/timeline/row.c src/kind/timeline/row.h \
	src/kind/timeline/strips.c src/kind/timeline/strips.h \
	src/kind/timeline/study.c src/kind/timeline/study.h \
	src/kind/timeline/table.c src/kind/timeline/table.h \
	src/kind/timeline/text.c src/kind/timeline/text.h \
	src/kind/trend/arrange.c src/kind/trend/arrange.h \
	src/kind/trend/bands.c src/kind/trend/bands.h \
	src/kind/trend/study.c \
	src/kind/trend/table.c src/kind/trend/table.h
