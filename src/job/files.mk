libcore_la_SOURCES += \
	src/job/command_line.c src/job/command_line.h \
	src/job/explore.c src/job/explore.h \
	src/job/iterations.c src/job/iterations.h \
	src/job/job.c src/job/job.h \
	src/job/load.c src/job/load.h \
	src/job/replaying.c src/job/replaying.h \
	src/job/result.c src/job/result.h \
	src/job/runs.c src/job/runs.h \
	src/job/side.c src/job/side.h \
	src/job/snapshot_folder.c src/job/snapshot_folder.h \
	src/job/snapshots.c src/job/snapshots.h \
	src/job/study.c src/job/study.h
