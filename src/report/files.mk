libcore_la_SOURCES += \
	src/report/annotate.c src/report/annotate.h \
	src/report/csv.c \
	src/report/eventlog.c src/report/eventlog.h \
	src/report/findings.c src/report/findings.h \
	src/report/info.c src/report/info.h \
	src/report/markdown.c \
	src/report/pruning.c src/report/pruning.h \
	src/report/report.c src/report/report.h \
	src/report/rows.c src/report/rows.h \
	src/report/text.c \
	src/report/top.c src/report/top.h \
	src/report/tree.c src/report/tree.h
