/* Looking inside a profile. */
#include "api/api.h"
#include "job/load.h"

struct flamefold_node {
    const ff_frame *frame;
    size_t depth;
    int64_t self, total, self_before, total_before;
};

static int find_column(const ff_profile *tree, const char *metric)
{
    return metric ? ff_profile_find_metric(tree, metric) : tree->default_column;
}

int ff_api_column(const ff_profile *tree, const char *metric, GError **error)
{
    int column = find_column(tree, metric);
    return column >= 0 ? column
                       : ff_choose_metric(tree, metric, &(ff_view){.runtime = true}, error);
}

const char *flamefold_profile_warning(const flamefold_profile *profile, size_t index)
{
    const ff_notices *notices = profile->tree->notices;
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION && index-- == 0)
            return notice->text;
    }
    return NULL;
}

const char *flamefold_profile_metric(const flamefold_profile *profile, size_t index)
{
    const ff_profile *tree = profile->tree;
    return index < (size_t)ff_profile_metric_count(tree) ? tree->columns[index].metric.name : NULL;
}

double flamefold_profile_scale(const flamefold_profile *profile, const char *metric)
{
    int column = find_column(profile->tree, metric);
    if (column < 0)
        return 0;
    const ff_metric *m = &profile->tree->columns[column].metric;
    double unit = m->dimension == FF_DIMENSION_TIME ? (double)m->unit_ns / 1e9 : 1;
    return unit / (double)ff_power_of_ten(m->decimals);
}

static void walk_tree(const ff_profile *tree, int column, flamefold_visitor visit, void *data,
                      GError **error)
{
    const int64_t *self = tree->columns[column].self;
    const int64_t *self_before =
        tree->pair_offset ? tree->columns[column + tree->pair_offset].self : NULL;
    g_autofree int64_t *totals = ff_profile_totals(tree, self, error);
    if (!totals)
        return;
    g_autofree int64_t *totals_before = NULL;
    if (self_before) {
        totals_before = ff_profile_totals(tree, self_before, error);
        if (!totals_before)
            return;
    }
    for (ff_walk walk = {0}; ff_walk_next(tree, &walk);) {
        uint32_t at = walk.node;
        flamefold_node node = {.frame = ff_profile_frame(tree, at),
                               .depth = tree->nodes[at].depth - 1,
                               .self = self[at],
                               .total = totals[at],
                               .self_before = self_before ? self_before[at] : 0,
                               .total_before = self_before ? totals_before[at] : 0};
        walk.leaving |= node.total == 0 && node.total_before == 0;
        if (!walk.leaving && visit(&node, data) != 0)
            return;
    }
}

flamefold_status flamefold_profile_walk(const flamefold_profile *profile, const char *metric,
                                        flamefold_visitor visit, void *data,
                                        flamefold_error **error)
{
    GError *failure = NULL;
    int column = ff_api_column(profile->tree, metric, &failure);
    if (column >= 0)
        walk_tree(profile->tree, column, visit, data, &failure);
    return ff_api_finish(failure, error);
}

size_t flamefold_node_depth(const flamefold_node *node)
{
    return node->depth;
}

const char *flamefold_node_module(const flamefold_node *node)
{
    return node->frame->module;
}

const char *flamefold_node_name(const flamefold_node *node)
{
    return node->frame->name;
}

const char *flamefold_node_source(const flamefold_node *node)
{
    return ff_frame_recorded_source(node->frame);
}

int64_t flamefold_node_self(const flamefold_node *node)
{
    return node->self;
}

int64_t flamefold_node_total(const flamefold_node *node)
{
    return node->total;
}

int64_t flamefold_node_self_before(const flamefold_node *node)
{
    return node->self_before;
}

int64_t flamefold_node_total_before(const flamefold_node *node)
{
    return node->total_before;
}
