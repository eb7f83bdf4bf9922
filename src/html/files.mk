libcore_la_SOURCES += \
	src/html/arrays.c src/html/arrays.h \
	src/html/changes.c src/html/changes.h \
	src/html/explorer.c src/html/explorer.h \
	src/html/figure.c src/html/figure.h \
	src/html/markup.c src/html/markup.h \
	src/html/metric.c src/html/metric.h \
	src/html/packer.c src/html/packer.h \
	src/html/recording.c src/html/recording.h
