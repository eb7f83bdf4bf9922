libcore_la_SOURCES += \
	src/output/bug_report.c src/output/bug_report.h \
	src/output/writers.c src/output/writers.h \
	src/output/writing.h
