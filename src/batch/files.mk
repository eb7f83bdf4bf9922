libcore_la_SOURCES += \
	src/batch/batch.c src/batch/batch.h \
	src/batch/find.c src/batch/find.h \
	src/batch/index.c src/batch/index.h \
	src/batch/item.c src/batch/item.h \
	src/batch/run.c src/batch/run.h \
	src/batch/summary.c
