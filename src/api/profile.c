/* Making profiles: by reading, from other profiles, and stack by stack. */
#include "api/api.h"
#include "compare/combine.h"
#include "import/symbols/symbol.h"
#include "job/load.h"

struct flamefold_builder {
    ff_profile *tree;
};

flamefold_status ff_api_hand_over(flamefold_profile **out, ff_profile *tree, GError *failure,
                                  flamefold_error **error)
{
    *out = NULL;
    if (tree) {
        *out = g_new(flamefold_profile, 1);
        (*out)->tree = tree;
    }
    return ff_api_finish(failure, error);
}

/* Takes over `opened`, which is NULL if the input could not be opened. */
static ff_profile *read_input(ff_input *opened, const ff_settings *settings, GError **error)
{
    g_autoptr(ff_input) input = opened;
    if (!input)
        return NULL;
    g_autoptr(ff_profile) tree = ff_load_input(settings, input, false, error);
    if (!tree)
        return NULL;
    ff_view plain = {.runtime = settings->view.runtime, .lines = ff_settings_view(settings).lines};
    ff_settle_default_metric(tree, &plain);
    return ff_view_apply(tree, tree->default_column, &plain, error);
}

flamefold_status flamefold_profile_read_file(flamefold_profile **out, const char *path,
                                             const flamefold_options *options,
                                             flamefold_error **error)
{
    GError *failure = NULL;
    ff_profile *tree =
        read_input(ff_input_open(path, NULL, &failure), ff_api_settings(options), &failure);
    return ff_api_hand_over(out, tree, failure, error);
}

flamefold_status flamefold_profile_read_memory(flamefold_profile **out, const void *bytes,
                                               size_t size, const flamefold_options *options,
                                               flamefold_error **error)
{
    GError *failure = NULL;
    ff_profile *tree = read_input(ff_input_from_memory("profile", (ff_bytes){bytes, size}),
                                  ff_api_settings(options), &failure);
    return ff_api_hand_over(out, tree, failure, error);
}

void flamefold_profile_free(flamefold_profile *profile)
{
    if (profile)
        ff_profile_unref(profile->tree);
    g_free(profile);
}

flamefold_status flamefold_profile_view(flamefold_profile **out, const flamefold_profile *profile,
                                        const flamefold_options *options, flamefold_error **error)
{
    const ff_settings *settings = ff_api_settings(options);
    ff_view view = ff_api_view(settings);
    GError *failure = NULL;
    int column = ff_api_column(profile->tree, settings->metric, &failure);
    ff_profile *tree = NULL;
    if (column >= 0)
        tree = ff_apply_views(profile->tree, column, &view, &failure);
    return ff_api_hand_over(out, tree, failure, error);
}

flamefold_status flamefold_profile_diff(flamefold_profile **out, const flamefold_profile *before,
                                        const flamefold_profile *after,
                                        const flamefold_options *options, flamefold_error **error)
{
    GError *failure = NULL;
    ff_profile *pair = NULL;
    if (before->tree->pair_offset || after->tree->pair_offset)
        ff_set_error(&failure, FF_ERROR_USAGE, "a comparison cannot be compared again");
    else
        pair = ff_profile_pair(before->tree, after->tree, ff_api_settings(options)->normalize,
                               &failure);
    if (pair)
        ff_settle_default_metric(pair, &(ff_view){.runtime = true});
    return ff_api_hand_over(out, pair, failure, error);
}

static bool add_metric(ff_profile *tree, const char *name, const char *unit, GError **error)
{
    static const char *const units[] = {[FF_DIMENSION_COUNT] = "count",
                                        [FF_DIMENSION_TIME] = "nanoseconds",
                                        [FF_DIMENSION_BYTES] = "bytes"};
    for (ff_dimension dimension = 0; dimension < G_N_ELEMENTS(units); dimension++) {
        if (strcmp(unit, units[dimension]) != 0)
            continue;
        ff_metric metric = ff_metric_make(name, unit, dimension);
        metric.unit_ns = dimension == FF_DIMENSION_TIME;
        return ff_profile_add_metric(tree, metric, error) >= 0;
    }
    return FF_FAIL(error, FF_ERROR_USAGE, "the unit is nanoseconds, bytes or count, not '%s'",
                   unit);
}

flamefold_status flamefold_builder_new(flamefold_builder **out, const char *metric,
                                       const char *unit, flamefold_error **error)
{
    g_autoptr(ff_profile) tree = ff_profile_new();
    GError *failure = NULL;
    tree->run = (ff_run){.format = "built", .input = g_strdup("profile")};
    *out = NULL;
    if (add_metric(tree, metric, unit, &failure)) {
        *out = g_new(flamefold_builder, 1);
        (*out)->tree = g_steal_pointer(&tree);
    }
    return ff_api_finish(failure, error);
}

flamefold_status flamefold_builder_add(flamefold_builder *builder, const char *const *frames,
                                       size_t count, int64_t weight, flamefold_error **error)
{
    ff_profile *tree = builder->tree;
    GError *failure = NULL;
    if (count == 0 || weight < 0) {
        ff_set_error(&failure, FF_ERROR_USAGE, "a stack needs a frame, and a weight of 0 or more");
        return ff_api_finish(failure, error);
    }
    uint32_t node = FF_ROOT;
    for (size_t i = 0; i < count && node != FF_NONE; i++)
        node = ff_profile_child(
            tree, node, ff_symbol_frame(&tree->frames, ff_bytes_of(frames[i]), &failure), &failure);
    ff_profile_add(tree, node, 0, weight, &failure);
    return ff_api_finish(failure, error);
}

flamefold_status flamefold_builder_finish(flamefold_profile **out, flamefold_builder *builder,
                                          flamefold_error **error)
{
    GError *failure = NULL;
    ff_profile *empty = ff_profile_new_like(builder->tree, &failure);
    if (!empty)
        return ff_api_hand_over(out, NULL, failure, error);
    ff_profile *built = builder->tree;
    builder->tree = empty;
    return ff_api_hand_over(out, built, failure, error);
}

void flamefold_builder_free(flamefold_builder *builder)
{
    if (builder)
        ff_profile_unref(builder->tree);
    g_free(builder);
}
