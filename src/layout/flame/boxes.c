#include "layout/flame/boxes.h"

#include "base/memory.h"

#include <math.h>

typedef struct {
    ff_boxes *boxes;
    const ff_profile *profile;
    const int64_t *totals;
    ff_box_options options;
    GArray *children; /* those of one box that are wide enough: at most one a pixel */
} arranger;

static double pixels(const arranger *a, int64_t weight)
{
    return ff_share(weight, a->totals[FF_ROOT]) * a->options.width;
}

static int compare_nodes(const void *first, const void *second, void *data)
{
    const arranger *a = data;
    uint32_t x = *(const uint32_t *)first;
    uint32_t y = *(const uint32_t *)second;
    const int64_t *weights = a->options.order ? a->options.order : a->totals;
    if (!a->options.by_name && weights[x] != weights[y])
        return weights[x] > weights[y] ? -1 : 1;
    const ff_frame *left = ff_profile_frame(a->profile, x);
    const ff_frame *right = ff_profile_frame(a->profile, y);
    int order = strcmp(left->full, right->full);
    return order ? order : strcmp(left->source, right->source);
}

/* Both edges are rounded from the exact offsets, so children stay inside their parent. */
static bool append(arranger *a, ff_box box, GError **error)
{
    ff_boxes *boxes = a->boxes;
    box.last = box.node;
    box.rows = 1;
    box.left = (int)lround(pixels(a, box.offset));
    box.right = (int)lround(pixels(a, box.offset + box.weight));
    if (box.right == box.left)
        return true;
    if (!FF_RESERVE(boxes->items, boxes->capacity, boxes->count + 1, error))
        return false;
    boxes->items[boxes->count++] = box;
    boxes->rows = MAX(boxes->rows, box.row + 1);
    return true;
}

static bool append_children(arranger *a, uint32_t index, GError **error)
{
    const ff_box parent = a->boxes->items[index];
    const ff_node *nodes = a->profile->nodes;
    ff_box slivers = {FF_BOX_SLIVERS, .node = parent.node, .parent = index, .row = parent.row + 1};
    g_array_set_size(a->children, 0);
    for (uint32_t child = nodes[parent.node].first_child; child;
         child = nodes[child].next_sibling) {
        if (pixels(a, a->totals[child]) >= MAX(a->options.min_width, 1)) {
            g_array_append_val(a->children, child);
        } else if (a->totals[child] > 0) {
            slivers.count++;
            slivers.weight += a->totals[child];
        }
    }
    g_array_sort_with_data(a->children, compare_nodes, a);

    slivers.offset = parent.offset;
    for (guint i = 0; i < a->children->len; i++) {
        uint32_t child = g_array_index(a->children, uint32_t, i);
        ff_box box = {FF_BOX_FRAME,
                      .node = child,
                      .count = 1,
                      .parent = index,
                      .offset = slivers.offset,
                      .weight = a->totals[child],
                      .row = parent.row + 1};
        if (!append(a, box, error))
            return false;
        slivers.offset += box.weight;
    }
    return append(a, slivers, error);
}

bool ff_boxes_arrange(ff_boxes *boxes, const ff_profile *profile, const int64_t *totals,
                      ff_box_options options, GError **error)
{
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    arranger a = {boxes, profile, totals, options, children};
    ff_box root = {FF_BOX_FRAME, .count = 1, .parent = FF_NONE, .weight = totals[FF_ROOT]};
    for (uint32_t top = profile->nodes[FF_ROOT].first_child; top;
         top = profile->nodes[top].next_sibling)
        if (totals[top] == totals[FF_ROOT])
            root.node = top;
    *boxes = (ff_boxes){0};
    if (!append(&a, root, error))
        return false;
    for (uint32_t i = 0; i < boxes->count; i++)
        if (boxes->items[i].kind == FF_BOX_FRAME && !append_children(&a, i, error))
            return false;
    return true;
}

void ff_boxes_clear(ff_boxes *boxes)
{
    g_free(boxes->items);
    *boxes = (ff_boxes){0};
}
