#include "compare/sides.h"

#include "base/memory.h"

uint8_t *ff_sides_of_nodes(const ff_profile *pair, GError **error)
{
    uint8_t *sides = FF_NEW(uint8_t, pair->node_count, error);
    if (!sides)
        return NULL;
    for (uint32_t node = pair->node_count - 1; node > FF_ROOT; node--) {
        for (int column = 0; column < pair->column_count; column++)
            if (pair->columns[column].self[node])
                sides[node] |= column < pair->pair_offset ? FF_SIDE_AFTER : FF_SIDE_BEFORE;
        sides[pair->nodes[node].parent] |= sides[node];
    }
    return sides;
}

uint8_t *ff_sides_of_frames(const ff_profile *pair, const uint8_t *of_node, GError **error)
{
    uint8_t *sides = FF_NEW(uint8_t, pair->frames.count, error);
    for (uint32_t node = 1; sides && node < pair->node_count; node++)
        sides[pair->nodes[node].frame] |= of_node[node];
    return sides;
}

bool ff_sides_are_related(const ff_profile *pair, bool *related, GError **error)
{
    g_autofree uint8_t *of_node = ff_sides_of_nodes(pair, error);
    g_autofree uint8_t *of_frame = of_node ? ff_sides_of_frames(pair, of_node, error) : NULL;
    if (!of_frame)
        return false;
    *related = memchr(of_frame, FF_BOTH_SIDES, pair->frames.count) != NULL;
    return true;
}
