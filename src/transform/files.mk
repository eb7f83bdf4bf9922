libcore_la_SOURCES += \
	src/transform/bands.c src/transform/bands.h \
	src/transform/copier.c src/transform/copier.h \
	src/transform/filter.c src/transform/filter.h \
	src/transform/rename.c src/transform/rename.h \
	src/transform/reshape.c src/transform/reshape.h \
	src/transform/steps.c src/transform/steps.h \
	src/transform/view.c src/transform/view.h \
	src/transform/zoom.c src/transform/zoom.h
