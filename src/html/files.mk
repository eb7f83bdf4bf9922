libcore_la_SOURCES += \
	src/html/explorer.c src/html/explorer.h \
	src/html/figure.c src/html/figure.h \
	src/html/markup.c src/html/markup.h \
	src/html/packer.c src/html/packer.h \
	src/html/series.c src/html/series.h
