#include "compare/benchmarks.h"

#include "base/input.h"
#include "base/text.h"
#include "compare/wording.h"

#include <math.h>

const char *const ff_benchmark_units[FF_BENCHMARK_FIGURES] = {
    [FF_BENCHMARK_TIME] = "ns" FF_PER_ITERATION,
    [FF_BENCHMARK_BYTES] = "B" FF_PER_ITERATION,
    [FF_BENCHMARK_OBJECTS] = "allocs" FF_PER_ITERATION,
};

/* One benchmark, with a value for each line that reports it. */
typedef struct {
    GArray *values[FF_BENCHMARK_FIGURES]; /* of double */
} benchmark;

struct ff_benchmarks {
    ff_names names; /* as "BenchmarkSort/small" */
    GArray *items;  /* of benchmark, in the same order */
};

static void benchmark_clear(void *item)
{
    for (int figure = 0; figure < FF_BENCHMARK_FIGURES; figure++)
        g_array_unref(((benchmark *)item)->values[figure]);
}

ff_benchmarks *ff_benchmarks_new(void)
{
    ff_benchmarks *benchmarks = g_new0(ff_benchmarks, 1);
    benchmarks->items = g_array_new(FALSE, FALSE, sizeof(benchmark));
    g_array_set_clear_func(benchmarks->items, benchmark_clear);
    return benchmarks;
}

void ff_benchmarks_free(ff_benchmarks *benchmarks)
{
    if (!benchmarks)
        return;
    ff_names_clear(&benchmarks->names);
    g_array_unref(benchmarks->items);
    g_free(benchmarks);
}

static GArray *values_of(const ff_benchmarks *benchmarks, uint32_t id, int figure)
{
    return g_array_index(benchmarks->items, benchmark, id).values[figure];
}

static double mean_of(const GArray *values)
{
    return values->len ? ff_mean(&g_array_index(values, double, 0), 0, values->len) : 0;
}

uint32_t ff_benchmarks_count(const ff_benchmarks *benchmarks)
{
    return benchmarks->items->len;
}

ff_bytes ff_benchmark_name(const ff_benchmarks *benchmarks, uint32_t id)
{
    return ff_bytes_of(benchmarks->names.items[id].text);
}

double ff_benchmark_cost(const ff_benchmarks *benchmarks, uint32_t id, int figure)
{
    return mean_of(values_of(benchmarks, id, figure));
}

bool ff_benchmarks_have(const ff_benchmarks *benchmarks, int figure)
{
    for (uint32_t id = 0; id < benchmarks->items->len; id++)
        if (values_of(benchmarks, id, figure)->len)
            return true;
    return false;
}

/* The name ends in "-8" on eight processors, and has no such ending on one. */
static ff_bytes without_processors(ff_bytes name)
{
    size_t length = name.length;
    while (ff_is_digit(name.data[length - 1]))
        length--;
    bool has_count = length < name.length && name.data[length - 1] == '-';
    return (ff_bytes){name.data, has_count ? length - 1 : name.length};
}

static bool add_value(ff_benchmarks *benchmarks, ff_bytes name, int figure, double value,
                      GError **error)
{
    uint32_t id = ff_names_add(&benchmarks->names, name, error);
    if (id == FF_NONE)
        return false;
    if (id == benchmarks->items->len) {
        benchmark added;
        for (int i = 0; i < FF_BENCHMARK_FIGURES; i++)
            added.values[i] = g_array_new(FALSE, FALSE, sizeof(double));
        g_array_append_val(benchmarks->items, added);
    }
    g_array_append_val(values_of(benchmarks, id, figure), value);
    return true;
}

/* "BenchmarkMake-8   524114   1959 ns/op   96 B/op". If the benchmark prints, its figures stand on
 * a later line, so `name` keeps the last one. Any other line is passed over. */
static bool read_line(ff_benchmarks *benchmarks, ff_bytes line, GString *name, GError **error)
{
    ff_bytes word = ff_bytes_take_word(&line);
    if (ff_bytes_starts(word, "Benchmark")) {
        g_autofree char *clean = ff_text_clean(word);
        g_string_assign(name, clean);
        word = ff_bytes_take_word(&line);
    }
    int64_t iterations;
    if (name->len == 0 || !ff_bytes_to_number(word, &iterations))
        return true;
    while ((word = ff_bytes_take_word(&line)).length) {
        g_autofree char *text = g_strndup(word.data, word.length);
        char *end;
        double value = g_ascii_strtod(text, &end);
        ff_bytes unit = ff_bytes_take_word(&line);
        for (int figure = 0; figure < FF_BENCHMARK_FIGURES; figure++) {
            if (!ff_bytes_is(unit, ff_benchmark_units[figure]))
                continue;
            if (*end || !(value >= 0 && value < FF_LARGEST_ITERATION))
                return FF_FAIL(error, FF_ERROR_INPUT,
                               "what stands before %s is no cost of an iteration" FF_ADVICE
                               "save the output of `go test` as it is",
                               ff_benchmark_units[figure]);
            if (!add_value(benchmarks, without_processors(ff_bytes_of(name->str)), figure, value,
                           error))
                return false;
        }
    }
    return true;
}

bool ff_benchmarks_read(ff_benchmarks *benchmarks, const char *path, ff_notices *notices,
                        GError **error)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    if (!input)
        return false;
    g_autoptr(GString) name = g_string_new(NULL);
    GError *failure = NULL;
    for (ff_bytes line; !failure && ff_input_line(input, &line);)
        read_line(benchmarks, line, name, &failure);
    return ff_input_finish(input, failure, notices, true, error);
}

bool ff_benchmarks_add(ff_benchmarks *all, const ff_benchmarks *report, GError **error)
{
    for (uint32_t id = 0; id < report->items->len; id++) {
        ff_bytes name = ff_benchmark_name(report, id);
        for (int figure = 0; figure < FF_BENCHMARK_FIGURES; figure++) {
            const GArray *values = values_of(report, id, figure);
            for (guint i = 0; i < values->len; i++)
                if (!add_value(all, name, figure, g_array_index(values, double, i), error))
                    return false;
        }
    }
    return true;
}

/* One value a side is taken as it is. More are tested, at a level that allows for their number. */
static bool differ(const GArray *before, const GArray *after, guint benchmarks)
{
    ff_contrast contrast = {.split = before->len, .end = before->len + after->len};
    if (contrast.end == 2)
        return true;
    g_autofree double *values = g_new(double, contrast.end);
    g_autofree double *least_variances = g_new0(double, contrast.end);
    memcpy(values, before->data, before->len * sizeof *values);
    memcpy(values + before->len, after->data, after->len * sizeof *values);
    ff_observations observations = {values, least_variances};
    return ff_estimate_of(&observations, &contrast).p < FF_TOTAL_LEVEL / benchmarks;
}

static ff_hidden_growth most_grown(const ff_benchmarks *before, const ff_benchmarks *after,
                                   int figure, const ff_metric *metric)
{
    ff_hidden_growth most = {0};
    for (uint32_t id = 0; id < after->items->len; id++) {
        ff_bytes name = ff_benchmark_name(after, id);
        uint32_t earlier = ff_names_find(&before->names, name);
        if (earlier == FF_NONE)
            continue;
        const GArray *then = values_of(before, earlier, figure);
        const GArray *now = values_of(after, id, figure);
        if (then->len == 0 || mean_of(now) <= mean_of(then))
            continue;
        double share = mean_of(then) > 0 ? mean_of(now) / mean_of(then) - 1 : INFINITY;
        if (share <= most.share || !differ(then, now, after->items->len))
            continue;
        g_free(most.words);
        most.share = share;
        most.words = g_strdup_printf("but %.*s went from %s to %s", (int)name.length, name.data,
                                     ff_show_cost(metric, mean_of(then)).text,
                                     ff_show_cost(metric, mean_of(now)).text);
    }
    return most;
}

ff_hidden_growth ff_most_grown_benchmark(const ff_benchmarks *before, const ff_benchmarks *after,
                                         const ff_metric *metric)
{
    if (!before || !after || after->items->len < 2)
        return (ff_hidden_growth){0};
    for (int figure = 0; figure < FF_BENCHMARK_FIGURES; figure++)
        if (strcmp(metric->unit, ff_benchmark_units[figure]) == 0)
            return most_grown(before, after, figure, metric);
    return (ff_hidden_growth){0};
}
