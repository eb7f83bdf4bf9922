libcore_la_SOURCES += \
	src/blame/blame.c src/blame/blame.h \
	src/blame/finding.c src/blame/finding.h \
	src/blame/holders.c src/blame/holders.h \
	src/blame/hot_spots.c src/blame/hot_spots.h \
	src/blame/own_code.c src/blame/own_code.h \
	src/blame/parts.c src/blame/parts.h \
	src/blame/phases.c src/blame/phases.h \
	src/blame/weighed.c src/blame/weighed.h
