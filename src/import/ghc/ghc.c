#include "import/ghc/ghc.h"

bool ff_ghc_add_metrics(ff_profile *profile, int count, GError **error)
{
    ff_metric metrics[FF_GHC_COLUMNS] = {
        [FF_GHC_TIME] = ff_metric_make("time", "ticks", FF_DIMENSION_TIME),
        [FF_GHC_ALLOC] = ff_metric_make("alloc", "bytes", FF_DIMENSION_BYTES),
        [FF_GHC_ENTRIES] = ff_calls_metric(),
    };
    metrics[FF_GHC_TIME].unit_ns = profile->run.tick_interval_ns;
    metrics[FF_GHC_TIME].sample_weight = 1;
    for (int i = 0; i < count; i++)
        if (ff_profile_add_metric(profile, metrics[i], error) < 0)
            return false;
    return true;
}

bool ff_ghc_check_excess(const ff_profile *profile, GError **error)
{
    const int64_t totals[] = {profile->run.total_ticks, profile->run.total_alloc};
    for (int column = FF_GHC_TIME; column <= FF_GHC_ALLOC; column++) {
        const ff_column *weights = &profile->columns[column];
        int64_t read = weights->total / ff_power_of_ten(weights->metric.decimals);
        int64_t slack = weights->metric.estimated ? totals[column] / 100 + 1 : 0;
        if (read - totals[column] > slack)
            return FF_FAIL(error, FF_ERROR_INPUT,
                           "its rows add up to more %s than its header states, as when lines are "
                           "wrapped or repeated" FF_ADVICE "get the file as GHC wrote it",
                           weights->metric.unit);
    }
    return true;
}

/* Label and module together, since a user may call a cost centre GC. */
static bool is_runtime(ff_bytes module, ff_bytes label)
{
    return (ff_bytes_is(module, "GC") && ff_bytes_is(label, "GC")) ||
           (ff_bytes_is(module, "SYSTEM") && ff_bytes_is(label, "SYSTEM")) ||
           (ff_bytes_is(module, "IDLE") && ff_bytes_is(label, "IDLE")) ||
           (ff_bytes_is(module, "PROFILING") && ff_bytes_is(label, "OVERHEAD_of")) ||
           (ff_bytes_is(module, "MAIN") && ff_bytes_is(label, "DONT_CARE"));
}

bool ff_ghc_is_caf(ff_bytes label)
{
    return ff_bytes_is(label, "CAF") || ff_bytes_starts(label, "CAF:") ||
           ff_bytes_starts(label, "CAFs_in_");
}

/* A unique is a letter for the compiler's pass, and a number in base 62. */
static bool is_unique(ff_bytes word)
{
    const size_t shortest = 3;
    const size_t longest = 8;
    if (word.length < shortest || word.length > longest || !g_ascii_isalpha(word.data[0]))
        return false;
    bool is_lower_case = true;
    bool has_digit = false;
    for (size_t i = 1; i < word.length; i++) {
        if (!g_ascii_isalnum(word.data[i]))
            return false;
        is_lower_case &= g_ascii_islower(word.data[i]);
        has_digit |= ff_is_digit(word.data[i]);
    }
    if (word.data[0] == 'r' || word.data[0] == 's')
        return !is_lower_case || word.length <= shortest + 1;
    return has_digit && word.length > shortest;
}

ff_bytes ff_ghc_without_unique(ff_bytes name)
{
    const char *underscore = name.length ? memrchr(name.data, '_', name.length) : NULL;
    if (underscore && is_unique(ff_bytes_between(underscore + 1, ff_bytes_end(name))))
        return ff_bytes_between(name.data, underscore);
    return name;
}

ff_bytes ff_ghc_key(ff_bytes label)
{
    ff_bytes key = ff_bytes_starts(label, "CAF:") ? ff_ghc_without_unique(label) : label;
    return (ff_bytes){key.data, key.length < label.length ? key.length : 0};
}

ff_frame_spec ff_ghc_spec(ff_bytes module, ff_bytes label, ff_bytes source, bool is_caf)
{
    return (ff_frame_spec){
        .module = module,
        .name = label,
        .source = source,
        .key = ff_ghc_key(label),
        .flags = (is_caf ? FF_FRAME_CAF : 0) | (is_runtime(module, label) ? FF_FRAME_RUNTIME : 0),
    };
}

uint32_t ff_ghc_frame(ff_profile *profile, ff_bytes module, ff_bytes label, ff_bytes source,
                      bool is_caf, GError **error)
{
    ff_frame_spec spec = ff_ghc_spec(module, label, source, is_caf);
    return ff_frames_add(&profile->frames, &spec, error);
}

uint32_t ff_ghc_main_node(ff_profile *profile, GError **error)
{
    uint32_t frame = ff_ghc_frame(profile, ff_bytes_of("MAIN"), ff_bytes_of("MAIN"),
                                  ff_bytes_of("<built-in>"), false, error);
    return ff_profile_child(profile, FF_ROOT, frame, error);
}
