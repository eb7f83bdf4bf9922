/* What `go test -bench` prints: the cost of one iteration of each benchmark, once or more. */
#ifndef FF_COMPARE_BENCHMARKS_H
#define FF_COMPARE_BENCHMARKS_H

#include "compare/gate.h"

enum { FF_BENCHMARK_TIME, FF_BENCHMARK_BYTES, FF_BENCHMARK_OBJECTS, FF_BENCHMARK_FIGURES };
extern const char *const ff_benchmark_units[FF_BENCHMARK_FIGURES];

/* In any of those units. Beyond it, a weight with its decimals would not fit in 63 bits. */
#define FF_LARGEST_ITERATION 1e15

typedef struct ff_benchmarks ff_benchmarks;

ff_benchmarks *ff_benchmarks_new(void);
void ff_benchmarks_free(ff_benchmarks *benchmarks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_benchmarks, ff_benchmarks_free)

bool ff_benchmarks_read(ff_benchmarks *benchmarks, const char *path, ff_notices *notices,
                        GError **error);

/* Adds the costs in one run's `report` to those of other runs. */
bool ff_benchmarks_add(ff_benchmarks *all, const ff_benchmarks *report, GError **error);

uint32_t ff_benchmarks_count(const ff_benchmarks *benchmarks);
bool ff_benchmarks_have(const ff_benchmarks *benchmarks, int figure);

/* "BenchmarkSort/small" */
ff_bytes ff_benchmark_name(const ff_benchmarks *benchmarks, uint32_t id);

/* The mean of what was reported, or 0. */
double ff_benchmark_cost(const ff_benchmarks *benchmarks, uint32_t id, int figure);

/* A quick benchmark's growth is lost in the sum with a slow one, so each is looked at by itself.
 * Either side may be NULL. */
ff_hidden_growth ff_most_grown_benchmark(const ff_benchmarks *before, const ff_benchmarks *after,
                                         const ff_metric *metric);

#endif
