/* The lines can be hundreds of times larger than the tree, so they are never held and sorted.
 * Instead each node's children are visited in the order that their lines will have. */
#include "export/folded.h"

#include "base/memory.h"
#include "profile/order.h"

/* What a node adds to the output: its own line, or the block of lines below it. All of a block's
 * lines start with "NAME;" and no other's do, so sorting the items by that start sorts the lines.
 */
typedef struct {
    const char *name;
    int64_t weight; /* of the line; 0 for a block */
    uint32_t node;
    size_t prefix_length;
} item;

typedef struct {
    ff_profile *tree;
    uint32_t *nodes; /* by node of the profile: its node in `tree` */
    item *pending;   /* a stack: the next to write is last */
    size_t count, capacity;
    char *prefix;
    size_t prefix_capacity;
} writer;

static void writer_clear(writer *w)
{
    ff_profile_unref(w->tree);
    g_free(w->nodes);
    g_free(w->pending);
    g_free(w->prefix);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(writer, writer_clear)

/* By frame of `from`: the frame in `to` that has its name as it is written. */
static uint32_t *folded_frames(ff_frames *to, const ff_frames *from, GError **error)
{
    g_autofree uint32_t *frames = FF_NEW(uint32_t, from->count, error);
    for (uint32_t i = 0; frames && i < from->count; i++) {
        g_autofree char *name = g_strdelimit(
            g_strdelimit(g_strdup(ff_frame_recorded_full(&from->items[i])), ";", ':'), "\n", ' ');
        frames[i] = ff_frames_add(to, &(ff_frame_spec){.name = ff_bytes_of(name)}, error);
        if (frames[i] == FF_NONE)
            return NULL;
    }
    return g_steal_pointer(&frames);
}

/* The stacks that have weight, with frames that differ only as their written names do. */
static bool merge_by_name(writer *w, const ff_profile *profile, int column, GError **error)
{
    ff_profile *tree = w->tree;
    const ff_column *weights = &profile->columns[column];
    g_autofree int64_t *totals = ff_profile_totals(profile, weights->self, error);
    if (!totals || ff_profile_add_metric(tree, weights->metric, error) < 0)
        return false;
    w->nodes = FF_NEW(uint32_t, profile->node_count, error);
    if (!w->nodes)
        return false;
    g_autofree uint32_t *frames = folded_frames(&tree->frames, &profile->frames, error);
    if (!frames)
        return false;
    uint32_t *nodes = w->nodes;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        if (totals[node] == 0)
            continue;
        const ff_node *old = &profile->nodes[node];
        nodes[node] = ff_profile_child(tree, nodes[old->parent], frames[old->frame], error);
        if (!ff_profile_add(tree, nodes[node], 0, weights->self[node], error))
            return false;
    }
    return true;
}

/* What follows an item's name. */
static ff_figure ending_of(const item *it, const ff_metric *metric)
{
    ff_figure ending = {";"};
    if (it->weight)
        g_snprintf(ending.text, sizeof ending.text, " %s", ff_show_raw(metric, it->weight).text);
    return ending;
}

static int compare_descending(const void *first, const void *second, void *metric)
{
    const item *a = second;
    const item *b = first;
    size_t same = 0;
    while (a->name[same] && a->name[same] == b->name[same])
        same++;
    if (a->name[same] && b->name[same])
        return (unsigned char)a->name[same] - (unsigned char)b->name[same];
    g_autofree char *rest_of_a = g_strconcat(a->name + same, ending_of(a, metric).text, NULL);
    g_autofree char *rest_of_b = g_strconcat(b->name + same, ending_of(b, metric).text, NULL);
    return strcmp(rest_of_a, rest_of_b);
}

static bool push_children(writer *w, uint32_t parent, size_t prefix_length, GError **error)
{
    const ff_node *nodes = w->tree->nodes;
    ff_column *weights = &w->tree->columns[0];
    size_t first = w->count;
    for (uint32_t child = nodes[parent].first_child; child; child = nodes[child].next_sibling) {
        const char *name = ff_profile_frame(w->tree, child)->full;
        if (!FF_RESERVE(w->pending, w->capacity, w->count + 2, error))
            return false;
        if (weights->self[child])
            w->pending[w->count++] = (item){name, weights->self[child], child, prefix_length};
        if (nodes[child].first_child)
            w->pending[w->count++] = (item){name, 0, child, prefix_length};
    }
    if (w->count > first)
        ff_sort(w->pending + first, w->count - first, sizeof(item), compare_descending,
                &weights->metric);
    return true;
}

static bool write_sorted(writer *w, ff_output *output, GError **error)
{
    if (!push_children(w, FF_ROOT, 0, error))
        return false;
    while (w->count && !ff_output_failed(output)) {
        item next = w->pending[--w->count];
        ff_figure ending = ending_of(&next, &w->tree->columns[0].metric);
        size_t length = next.prefix_length + strlen(next.name) + strlen(ending.text);
        if (!FF_RESERVE(w->prefix, w->prefix_capacity, length + 1, error))
            return false;
        g_stpcpy(g_stpcpy(w->prefix + next.prefix_length, next.name), ending.text);
        w->prefix[length] = '\n';
        if (next.weight)
            ff_output_write(output, w->prefix, length + 1);
        else if (!push_children(w, next.node, length, error))
            return false;
    }
    return true;
}

static bool write_line(writer *w, uint32_t leaf, int64_t weight, ff_output *output, GError **error)
{
    const ff_profile *tree = w->tree;
    if (!FF_RESERVE(w->pending, w->capacity, tree->nodes[leaf].depth, error))
        return false;
    size_t count = 0;
    for (uint32_t node = leaf; count < tree->nodes[leaf].depth; node = tree->nodes[node].parent)
        w->pending[count++].name = ff_profile_frame(tree, node)->full;
    while (count-- > 0) {
        ff_output_text(output, w->pending[count].name);
        ff_output_text(output, count ? ";" : " ");
    }
    ff_output_printf(output, "%s\n", ff_show_raw(&tree->columns[0].metric, weight).text);
    return true;
}

/* Only neighbours merge. */
static bool write_in_order(writer *w, const ff_profile *profile, int column, ff_output *output,
                           GError **error)
{
    g_auto(ff_order) order = {0};
    if (!ff_order_init(&order, profile, column, error))
        return false;
    ff_order_interleave(&order);
    int64_t weight = 0;
    for (size_t i = 0; i < order.count && !ff_output_failed(output); i++) {
        uint32_t node = w->nodes[order.slices[i].node];
        weight += profile->sequence->steps[order.slices[i].step].weight;
        if (i + 1 < order.count && w->nodes[order.slices[i + 1].node] == node)
            continue;
        if (!write_line(w, node, weight, output, error))
            return false;
        weight = 0;
    }
    return true;
}

bool ff_write_folded(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    g_auto(writer) w = {.tree = ff_profile_new()};
    if (!merge_by_name(&w, profile, column, error))
        return false;
    if (profile->sequence)
        return write_in_order(&w, profile, column, output, error);
    return write_sorted(&w, output, error);
}
