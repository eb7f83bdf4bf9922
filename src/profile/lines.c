#include "profile/lines.h"

#include "base/memory.h"

static char *key_of(ff_bytes file, uint32_t line)
{
    return g_strdup_printf("%.*s:%u", (int)file.length, file.data, line);
}

bool ff_line_costs_init(ff_line_costs *lines, const ff_profile *profile, int column, GError **error)
{
    *lines = (ff_line_costs){.groups.of_frame = FF_NEW(uint32_t, profile->frames.count, error)};
    if (!lines->groups.of_frame)
        return false;
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        const ff_frame *frame = &profile->frames.items[i];
        g_autofree char *key = key_of(frame->location.file, ff_frame_line(frame));
        lines->groups.of_frame[i] = ff_names_add(&lines->groups.keys, ff_bytes_of(key), error);
        if (lines->groups.of_frame[i] == FF_NONE)
            return false;
    }
    lines->costs = ff_group_costs(&lines->groups, profile, column, error);
    return lines->costs != NULL;
}

void ff_line_costs_clear(ff_line_costs *lines)
{
    ff_groups_clear(&lines->groups);
    g_free(lines->costs);
}

ff_cost ff_line_cost(const ff_line_costs *lines, ff_bytes file, uint32_t line)
{
    g_autofree char *key = key_of(file, line);
    uint32_t group = ff_names_find(&lines->groups.keys, ff_bytes_of(key));
    return group == FF_NONE ? (ff_cost){0} : lines->costs[group];
}
