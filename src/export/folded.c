/* The lines can be hundreds of times larger than the tree, so they are never held and sorted.
 * Instead each node's children are visited in the order that their lines will have. */
#include "export/folded.h"

#include "base/memory.h"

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
    item *pending; /* a stack: the next to write is last */
    size_t count, capacity;
    char *prefix;
    size_t prefix_capacity;
} writer;

static void writer_clear(writer *w)
{
    ff_profile_unref(w->tree);
    g_free(w->pending);
    g_free(w->prefix);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(writer, writer_clear)

static uint32_t folded_frame(ff_frames *frames, const ff_frame *frame, GError **error)
{
    g_autofree char *name = g_strdelimit(g_strdelimit(g_strdup(frame->full), ";", ':'), "\n", ' ');
    return ff_frames_add(frames, &(ff_frame_spec){.name = ff_bytes_of(name)}, error);
}

/* The stacks that have weight, with frames that differ only as their written names do. */
static bool merge_by_name(ff_profile *tree, const ff_profile *profile, int column, GError **error)
{
    const ff_column *weights = &profile->columns[column];
    g_autofree int64_t *totals = ff_profile_totals(profile, weights->self, error);
    g_autofree uint32_t *nodes = totals ? FF_NEW(uint32_t, profile->node_count, error) : NULL;
    g_autofree uint32_t *frames = nodes ? FF_NEW(uint32_t, profile->frames.count, error) : NULL;
    if (!frames || ff_profile_add_metric(tree, weights->metric, error) < 0)
        return false;
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if ((frames[i] = folded_frame(&tree->frames, &profile->frames.items[i], error)) == FF_NONE)
            return false;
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

bool ff_write_folded(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    g_auto(writer) w = {.tree = ff_profile_new()};
    if (!merge_by_name(w.tree, profile, column, error) || !push_children(&w, FF_ROOT, 0, error))
        return false;
    while (w.count && !ff_output_failed(output)) {
        item next = w.pending[--w.count];
        ff_figure ending = ending_of(&next, &w.tree->columns[0].metric);
        size_t length = next.prefix_length + strlen(next.name) + strlen(ending.text);
        if (!FF_RESERVE(w.prefix, w.prefix_capacity, length + 1, error))
            return false;
        g_stpcpy(g_stpcpy(w.prefix + next.prefix_length, next.name), ending.text);
        w.prefix[length] = '\n';
        if (next.weight)
            ff_output_write(output, w.prefix, length + 1);
        else if (!push_children(&w, next.node, length, error))
            return false;
    }
    return true;
}
