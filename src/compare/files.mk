libcore_la_SOURCES += \
	src/compare/change.c src/compare/change.h \
	src/compare/combine.c src/compare/combine.h \
	src/compare/gate.c src/compare/gate.h
