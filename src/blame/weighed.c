#include "blame/weighed.h"

#include "base/memory.h"

/* Sets `kept` to 1 for each node on a stack with weight, and returns how many there are. */
static uint32_t mark(const ff_profile *whole, const int64_t *self, uint32_t *kept)
{
    uint32_t count = 0;
    for (uint32_t node = whole->node_count - 1; node > FF_ROOT; node--) {
        if (!self[node] && !kept[node])
            continue;
        kept[node] = kept[whole->nodes[node].parent] = 1;
        count++;
    }
    return count;
}

static uint32_t append(ff_profile *profile, uint32_t parent, const ff_node *model, int64_t self)
{
    uint32_t node = profile->node_count++;
    profile->nodes[node] = (ff_node){.parent = parent,
                                     .frame = model->frame,
                                     .next_sibling = profile->nodes[parent].first_child,
                                     .depth = model->depth};
    profile->nodes[parent].first_child = node;
    profile->columns[0].self[node] = self;
    return node;
}

static bool copy_marked(ff_weighed *weighed, const ff_profile *whole, uint32_t *places,
                        uint32_t count, GError **error)
{
    ff_profile *profile = &weighed->profile;
    const int64_t *self = profile->columns[0].self;
    weighed->nodes = FF_NEW(ff_node, count, error);
    weighed->self = weighed->nodes ? FF_NEW(int64_t, count, error) : NULL;
    if (!weighed->self)
        return false;
    profile->nodes = weighed->nodes;
    profile->columns[0].self = weighed->self;
    profile->node_count = 1;
    places[FF_ROOT] = FF_ROOT;
    for (uint32_t node = 1; node < whole->node_count; node++) {
        const ff_node *model = &whole->nodes[node];
        if (places[node])
            places[node] = append(profile, places[model->parent], model, self[node]);
    }
    return true;
}

bool ff_weighed_init(ff_weighed *weighed, const ff_profile *whole, int column, GError **error)
{
    const ff_column *weights = &whole->columns[column];
    *weighed = (ff_weighed){.profile = {.run = whole->run,
                                        .frames = whole->frames,
                                        .nodes = whole->nodes,
                                        .node_count = whole->node_count,
                                        .columns = {{.metric = weights->metric,
                                                     .self = weights->self,
                                                     .total = weights->total}},
                                        .column_count = 1,
                                        .reversed = whole->reversed}};
    g_autofree uint32_t *places = FF_NEW(uint32_t, whole->node_count, error);
    if (!places)
        return false;
    uint32_t count = 1 + mark(whole, weights->self, places);
    return count > whole->node_count / 2 || copy_marked(weighed, whole, places, count, error);
}

void ff_weighed_clear(ff_weighed *weighed)
{
    g_free(weighed->nodes);
    g_free(weighed->self);
}
