libcore_la_SOURCES += \
	src/batch/batch.c src/batch/batch.h \
	src/batch/find.c \
	src/batch/folder.c src/batch/folder.h \
	src/batch/index.c \
	src/batch/inputs.h \
	src/batch/json.c \
	src/batch/overview.c src/batch/overview.h \
	src/batch/pair.c \
	src/batch/picture.c src/batch/picture.h \
	src/batch/run.c src/batch/run.h \
	src/batch/summary.c \
	src/batch/task.c src/batch/task.h
