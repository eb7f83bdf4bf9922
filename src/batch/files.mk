libcore_la_SOURCES += \
	src/batch/batch.c src/batch/batch.h \
	src/batch/client.h \
	src/batch/find.c src/batch/find.h \
	src/batch/headline.c src/batch/headline.h \
	src/batch/index.c \
	src/batch/item.c src/batch/item.h \
	src/batch/json.c \
	src/batch/metrics.c src/batch/metrics.h \
	src/batch/names.c src/batch/names.h \
	src/batch/news.c src/batch/news.h \
	src/batch/overview.c src/batch/overview.h \
	src/batch/pair.c src/batch/pair.h \
	src/batch/run.c src/batch/run.h \
	src/batch/sheet.c src/batch/sheet.h \
	src/batch/sides.c src/batch/sides.h \
	src/batch/summary.c
