libcore_la_SOURCES += \
	src/scene/colour.c src/scene/colour.h \
	src/scene/scene.c src/scene/scene.h
