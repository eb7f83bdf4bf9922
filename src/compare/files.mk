libcore_la_SOURCES += \
	src/compare/change.c src/compare/change.h \
	src/compare/combine.c src/compare/combine.h \
	src/compare/gate.c src/compare/gate.h \
	src/compare/ledger.c src/compare/ledger.h \
	src/compare/panel.c src/compare/panel.h \
	src/compare/repeats.c src/compare/repeats.h \
	src/compare/roster.c src/compare/roster.h \
	src/compare/statistics.c src/compare/statistics.h \
	src/compare/steps.c src/compare/steps.h \
	src/compare/trend.c src/compare/trend.h \
	src/compare/wording.c src/compare/wording.h
