libcore_la_SOURCES += \
	src/render/fonts.c src/render/fonts.h \
	src/render/lazy.c src/render/lazy.h \
	src/render/painter.c src/render/painter.h \
	src/render/pdf.c \
	src/render/png.c \
	src/render/render.h \
	src/render/svg.c \
	src/render/svg_drawing.c src/render/svg_drawing.h \
	src/render/typesetter.c src/render/typesetter.h
