libcore_la_SOURCES += \
	src/compare/benchmarks.c src/compare/benchmarks.h \
	src/compare/candidates.c src/compare/candidates.h \
	src/compare/change.c src/compare/change.h \
	src/compare/combine.c src/compare/combine.h \
	src/compare/cost_matrix.c src/compare/cost_matrix.h \
	src/compare/findings.c src/compare/findings.h \
	src/compare/function_index.c src/compare/function_index.h \
	src/compare/gate.c src/compare/gate.h \
	src/compare/moved.c src/compare/moved.h \
	src/compare/repeats.c src/compare/repeats.h \
	src/compare/sides.c src/compare/sides.h \
	src/compare/statistics.c src/compare/statistics.h \
	src/compare/steps.c src/compare/steps.h \
	src/compare/trend.c src/compare/trend.h \
	src/compare/trend_gate.c src/compare/trend_gate.h \
	src/compare/trend_search.c src/compare/trend_search.h \
	src/compare/wording.c src/compare/wording.h
