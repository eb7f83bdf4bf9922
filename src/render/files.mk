libcore_la_SOURCES += \
	src/render/fonts.c src/render/fonts.h \
	src/render/outlines.c src/render/outlines.h \
	src/render/painter.c src/render/painter.h \
	src/render/pango.c src/render/pango.h \
	src/render/pdf.c \
	src/render/png.c \
	src/render/render.h \
	src/render/svg.c \
	src/render/typesetter.c src/render/typesetter.h
