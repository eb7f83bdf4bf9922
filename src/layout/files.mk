libcore_la_SOURCES += \
	src/layout/area.c src/layout/area.h \
	src/layout/area_axis.c src/layout/area_axis.h \
	src/layout/axis.c src/layout/axis.h \
	src/layout/colouring.c src/layout/colouring.h \
	src/layout/flame/boxes.c src/layout/flame/boxes.h \
	src/layout/flame/cells.c src/layout/flame/cells.h \
	src/layout/flame/chart.c src/layout/flame/chart.h \
	src/layout/flame/describe.c src/layout/flame/describe.h \
	src/layout/flame/diff.c src/layout/flame/diff.h \
	src/layout/flame/diff_totals.c src/layout/flame/diff_totals.h \
	src/layout/flame/flame.c src/layout/flame/flame.h \
	src/layout/flame/flame_chart.c src/layout/flame/flame_chart.h \
	src/layout/flame/frame_boxes.c src/layout/flame/frame_boxes.h \
	src/layout/flame/height.c \
	src/layout/flame/highlight.c src/layout/flame/highlight.h \
	src/layout/flame/lane.c src/layout/flame/lane.h \
	src/layout/flame/picture.c src/layout/flame/picture.h \
	src/layout/flame/shading.c src/layout/flame/shading.h \
	src/layout/flame/stays.c src/layout/flame/stays.h \
	src/layout/label.c src/layout/label.h \
	src/layout/latency/bars.c src/layout/latency/bars.h \
	src/layout/latency/dots.c src/layout/latency/dots.h \
	src/layout/latency/latency.c src/layout/latency/latency.h \
	src/layout/legend.c \
	src/layout/markers.c src/layout/markers.h \
	src/layout/naming.c src/layout/naming.h \
	src/layout/page.c src/layout/page.h \
	src/layout/palette.c src/layout/palette.h \
	src/layout/paragraph.c src/layout/paragraph.h \
	src/layout/style.c src/layout/style.h \
	src/layout/timeline/colours.c src/layout/timeline/colours.h \
	src/layout/timeline/plot.c src/layout/timeline/plot.h \
	src/layout/timeline/row.c src/layout/timeline/row.h \
	src/layout/timeline/strips.c src/layout/timeline/strips.h \
	src/layout/timeline/timeline.c src/layout/timeline/timeline.h \
	src/layout/trend.c src/layout/trend.h \
	src/layout/value_axis.c src/layout/value_axis.h
