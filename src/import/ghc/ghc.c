#include "import/ghc/ghc.h"

bool ff_ghc_add_metrics(ff_profile *profile, int count, GError **error)
{
    ff_metric metrics[FF_GHC_COLUMNS] = {
        [FF_GHC_TIME] = ff_metric_make("time", "ticks", FF_DIMENSION_TIME),
        [FF_GHC_ALLOC] = ff_metric_make("alloc", "bytes", FF_DIMENSION_BYTES),
        [FF_GHC_ENTRIES] = ff_metric_make("entries", "count", FF_DIMENSION_COUNT),
    };
    metrics[FF_GHC_TIME].unit_ns = profile->run.tick_interval_ns;
    metrics[FF_GHC_TIME].sample_weight = 1;
    for (int i = 0; i < count; i++)
        if (ff_profile_add_metric(profile, metrics[i], error) < 0)
            return false;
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

uint32_t ff_ghc_frame(ff_profile *profile, ff_bytes module, ff_bytes label, ff_bytes source,
                      bool is_caf, GError **error)
{
    ff_frame_spec spec = {
        .module = module,
        .name = label,
        .source = source,
        .flags = (is_caf ? FF_FRAME_CAF : 0) | (is_runtime(module, label) ? FF_FRAME_RUNTIME : 0),
    };
    return ff_frames_add(&profile->frames, &spec, error);
}

uint32_t ff_ghc_main_node(ff_profile *profile, GError **error)
{
    uint32_t frame = ff_ghc_frame(profile, ff_bytes_of("MAIN"), ff_bytes_of("MAIN"),
                                  ff_bytes_of("<built-in>"), false, error);
    return ff_profile_child(profile, FF_ROOT, frame, error);
}
