#include "job/iterations.h"

#include "base/memory.h"
#include "import/files.h"

#include <math.h>

#define DECIMALS 3

static const char *const metrics[FF_BENCHMARK_FIGURES] = {
    [FF_BENCHMARK_TIME] = "cpu",
    [FF_BENCHMARK_BYTES] = "alloc_space",
    [FF_BENCHMARK_OBJECTS] = "alloc_objects",
};

static char *report_beside(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stem = ff_unpacked_name(path);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    g_autofree char *name = g_strconcat(stem, ".txt", NULL);
    return g_build_filename(folder, name, NULL);
}

static bool is_of_benchmarks(const ff_profile *profile)
{
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (g_str_has_prefix(profile->frames.items[i].full, "testing.(*B)."))
            return strcmp(profile->run.format, "pprof") == 0;
    return false;
}

/* A benchmark's function, with those that it runs as sub-benchmarks. */
typedef struct {
    double reported; /* for one iteration of each */
    double sampled;
} family;

typedef struct {
    ff_profile *profile;
    const ff_benchmarks *report;
    ff_names families;
    uint32_t *family_of_node; /* 1 + its number; 0 for what is in none, such as the collector */
} scaler;

static void scaler_clear(scaler *s)
{
    ff_names_clear(&s->families);
    g_free(s->family_of_node);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scaler, scaler_clear)

static ff_bytes family_name(const ff_benchmarks *report, uint32_t id)
{
    ff_bytes name = ff_benchmark_name(report, id);
    return ff_bytes_split(&name, '/');
}

static bool find_families(scaler *s, GError **error)
{
    const ff_profile *profile = s->profile;
    for (uint32_t id = 0; id < ff_benchmarks_count(s->report); id++)
        if (ff_names_add(&s->families, family_name(s->report, id), error) == FF_NONE)
            return false;
    s->family_of_node = FF_NEW(uint32_t, profile->node_count, error);
    for (uint32_t node = 1; s->family_of_node && node < profile->node_count; node++) {
        ff_bytes name = ff_bytes_of(ff_profile_frame(profile, node)->name);
        uint32_t outer = s->family_of_node[profile->nodes[node].parent];
        uint32_t own = ff_names_find(&s->families, ff_bytes_split(&name, '.'));
        s->family_of_node[node] = outer || own == FF_NONE ? outer : own + 1;
    }
    return s->family_of_node != NULL;
}

/* What is in no benchmark keeps its share, and stands in for a benchmark that has no samples. */
static void share_out(family *families, uint32_t count, double total)
{
    double share_of_rest = families[0].sampled / total;
    for (uint32_t i = 1; i <= count; i++) {
        double given = families[i].reported * (families[i].sampled > 0 ? share_of_rest : 1);
        families[i].reported -= given;
        families[0].reported += given;
    }
}

static bool scale_column(const scaler *s, int column, int figure, GError **error)
{
    ff_column *weights = &s->profile->columns[column];
    g_autofree family *families = FF_NEW(family, s->families.count + 1, error);
    if (!families)
        return false;
    double sum = 0;
    for (uint32_t id = 0; id < ff_benchmarks_count(s->report); id++) {
        double cost = ff_benchmark_cost(s->report, id, figure);
        families[ff_names_find(&s->families, family_name(s->report, id)) + 1].reported += cost;
        sum += cost;
    }
    if (sum >= FF_LARGEST_ITERATION)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the benchmarks' costs are too large to add up");
    for (uint32_t node = 1; node < s->profile->node_count; node++)
        families[s->family_of_node[node]].sampled += (double)weights->self[node];
    share_out(families, s->families.count, (double)weights->total);

    double unit = (double)ff_power_of_ten(DECIMALS);
    weights->metric.sample_weight *= sum * unit / (double)weights->total;
    weights->metric.decimals = DECIMALS;
    weights->metric.unit_ns = figure == FF_BENCHMARK_TIME;
    g_strlcpy(weights->metric.unit, ff_benchmark_units[figure], sizeof weights->metric.unit);
    weights->total = 0;
    for (uint32_t node = 1; node < s->profile->node_count; node++) {
        const family *its = &families[s->family_of_node[node]];
        if (weights->self[node])
            weights->self[node] =
                llround((double)weights->self[node] * its->reported * unit / its->sampled);
        weights->total += weights->self[node];
    }
    return true;
}

static bool explain_lack(ff_profile *profile, int figure, const char *report_path,
                         const ff_settings *settings, GError **error)
{
    g_autofree char *name = g_path_get_basename(report_path);
    g_autofree char *text = g_strdup_printf(
        "%s: `go test -bench` runs for a fixed time, so only the cost of one iteration can be "
        "compared, and no %s beside it gives %s" FF_ADVICE
        "save the output of the same run there, as with `go test -bench . %s >%s`",
        profile->run.input, name, ff_benchmark_units[figure],
        figure == FF_BENCHMARK_TIME ? "-cpuprofile FILE" : "-benchmem -memprofile FILE", name);
    if (figure == FF_BENCHMARK_TIME && settings->max_growth >= 0)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s", text);
    ff_notices_add(profile->notices, FF_NOTICE_WARNING, "%s", text);
    return true;
}

static bool scale_columns(const scaler *s, const char *report_path, const ff_settings *settings,
                          GError **error)
{
    ff_profile *profile = s->profile;
    for (int figure = 0; figure < FF_BENCHMARK_FIGURES; figure++) {
        int column = ff_profile_find_metric(profile, metrics[figure]);
        if (column < 0 || profile->columns[column].total == 0)
            continue;
        if (!ff_benchmarks_have(s->report,
                                figure)) /* which -benchmem does for both of the heap's */
            return explain_lack(profile, figure, report_path, settings, error);
        if (!scale_column(s, column, figure, error))
            return false;
    }
    /* The number of samples follows the length of the run. */
    int samples = ff_profile_find_metric(profile, "samples");
    if (samples >= 0 && profile->column_count > 1)
        ff_profile_remove_metric(profile, samples);
    return true;
}

bool ff_scale_to_one_iteration(ff_profile *profile, const char *path, const ff_settings *settings,
                               ff_benchmarks **benchmarks, GError **error)
{
    if (settings->normalize || !is_of_benchmarks(profile))
        return true;
    g_autofree char *report_path = report_beside(path);
    g_autoptr(ff_benchmarks) report = ff_benchmarks_new();
    if (ff_is_file(report_path) &&
        !ff_benchmarks_read(report, report_path, profile->notices, error))
        return false;
    g_auto(scaler) s = {.profile = profile, .report = report};
    if (!find_families(&s, error) || !scale_columns(&s, report_path, settings, error))
        return false;
    if (!benchmarks)
        return true;
    if (!*benchmarks)
        *benchmarks = ff_benchmarks_new();
    return ff_benchmarks_add(*benchmarks, report, error);
}
