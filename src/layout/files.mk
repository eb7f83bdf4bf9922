libcore_la_SOURCES += \
	src/layout/activity_colours.c src/layout/activity_colours.h \
	src/layout/area/area.c src/layout/area/area.h \
	src/layout/area/area_axis.c src/layout/area/area_axis.h \
	src/layout/axis.c src/layout/axis.h \
	src/layout/colouring.c src/layout/colouring.h \
	src/layout/flame/boxes.c src/layout/flame/boxes.h \
	src/layout/flame/chart.c src/layout/flame/chart.h \
	src/layout/flame/describe.c src/layout/flame/describe.h \
	src/layout/flame/frame_boxes.c src/layout/flame/frame_boxes.h \
	src/layout/flame/height.c \
	src/layout/flame/highlight.c src/layout/flame/highlight.h \
	src/layout/flame/picture.c src/layout/flame/picture.h \
	src/layout/flame/shading.c src/layout/flame/shading.h \
	src/layout/label.c src/layout/label.h \
	src/layout/legend.c \
	src/layout/markers.c src/layout/markers.h \
	src/layout/naming.c src/layout/naming.h \
	src/layout/page.c src/layout/page.h \
	src/layout/palette.c src/layout/palette.h \
	src/layout/paragraph.c src/layout/paragraph.h \
	src/layout/style.c src/layout/style.h \
	src/layout/value_axis.c src/layout/value_axis.h
