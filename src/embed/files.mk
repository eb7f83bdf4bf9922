libcore_la_SOURCES += \
	src/embed/carrier.c src/embed/carrier.h \
	src/embed/envelope.c src/embed/envelope.h \
	src/embed/pack.c \
	src/embed/payload.h \
	src/embed/unpack.c
