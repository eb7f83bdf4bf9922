libcore_la_SOURCES += \
	src/layout/activity_colours.c src/layout/activity_colours.h \
	src/layout/area.c src/layout/area.h \
	src/layout/axis.c src/layout/axis.h \
	src/layout/colouring.c src/layout/colouring.h \
	src/layout/flame/boxes.c src/layout/flame/boxes.h \
	src/layout/flame/chart.c src/layout/flame/chart.h \
	src/layout/flame/condense.c src/layout/flame/condense.h \
	src/layout/flame/frame_boxes.c src/layout/flame/frame_boxes.h \
	src/layout/flame/highlight.c src/layout/flame/highlight.h \
	src/layout/flame/picture.c src/layout/flame/picture.h \
	src/layout/flame/shading.c src/layout/flame/shading.h \
	src/layout/heading.c \
	src/layout/label.c src/layout/label.h \
	src/layout/labels/badge.c src/layout/labels/badge.h \
	src/layout/labels/box_label.c src/layout/labels/box_label.h \
	src/layout/labels/ink_map.c src/layout/labels/ink_map.h \
	src/layout/labels/labels.c src/layout/labels/labels.h \
	src/layout/labels/naming.c src/layout/labels/naming.h \
	src/layout/labels/note.c src/layout/labels/note.h \
	src/layout/labels/region.c src/layout/labels/region.h \
	src/layout/legend.c \
	src/layout/markers.c src/layout/markers.h \
	src/layout/page.c src/layout/page.h \
	src/layout/palette.c src/layout/palette.h \
	src/layout/paragraph.c src/layout/paragraph.h \
	src/layout/size.c src/layout/size.h \
	src/layout/style.c src/layout/style.h \
	src/layout/ticks.c src/layout/ticks.h \
	src/layout/value_axis.c src/layout/value_axis.h
