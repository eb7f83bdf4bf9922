#include "transform/zoom.h"

#include "base/memory.h"
#include "profile/function.h"
#include "profile/pattern.h"
#include "transform/copier.h"

/* Keeps the `chosen` nodes of the row at `depth`, and all on them. Those of earlier rows are the
 * way there. */
static ff_profile *keep_boxes(const ff_profile *profile, bool *chosen, uint32_t depth,
                              GError **error)
{
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        bool is_on_way = profile->nodes[node].depth < depth;
        if (profile->nodes[node].depth > depth)
            chosen[node] = chosen[profile->nodes[node].parent];
        if (!chosen[node] || (is_on_way && !profile->reversed))
            continue;
        uint32_t target = ff_copier_child(&copier, ff_copier_parent(&copier, node), node, error);
        copier.nodes[node] = target;
        if (target == FF_NONE || (!is_on_way && !ff_copier_place(&copier, node, target, error)))
            return NULL;
    }
    return ff_copier_finish(&copier, error);
}

/* `fold` keeps the line in "work (app.py:4)", which the views have merged by now. */
static bool spells_without_line(const char *step, const char *full)
{
    size_t same = 0;
    while (full[same] && step[same] == full[same])
        same++;
    ff_bytes rest = ff_bytes_of(step + same);
    int64_t line;
    return ff_bytes_take(&rest, ":") && ff_bytes_take_number(&rest, &line) &&
           ff_bytes_is(rest, full + same);
}

static bool spells_name(const char *step, const char *full)
{
    return ff_pattern_spells(step, full) || spells_without_line(step, full);
}

/* A step is a frame's full name. NAME@SOURCE or NAME@MODULE picks one of several with that name. */
static bool step_names(const char *step, const ff_frame *frame)
{
    if (spells_name(step, frame->full) || spells_name(step, ff_frame_recorded_full(frame)))
        return true;
    size_t length = strlen(frame->full);
    if (strlen(step) <= length || step[length] != '@')
        return false;
    g_autofree char *name = g_strndup(step, length);
    if (!ff_pattern_spells(name, frame->full))
        return false;
    const char *place = step + length + 1;
    return ff_pattern_spells(place, frame->source) ||
           ff_pattern_spells(place, ff_frame_recorded_source(frame)) ||
           (place[0] && ff_pattern_spells(place, frame->module));
}

ff_profile *ff_zoom(const ff_profile *profile, const char *stack, GError **error)
{
    g_auto(GStrv) names = g_strsplit(stack, ";", -1);
    uint32_t last = g_strv_length(names);
    g_autofree bool *chosen = FF_NEW(bool, profile->node_count, error);
    if (!chosen)
        return NULL;
    chosen[FF_ROOT] = true;
    bool found = false;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t depth = profile->nodes[node].depth;
        chosen[node] = depth <= last && chosen[profile->nodes[node].parent] &&
                       step_names(names[depth - 1], ff_profile_frame(profile, node));
        found |= chosen[node] && depth == last;
    }
    if (found)
        return keep_boxes(profile, chosen, last, error);
    ff_set_error(error, FF_ERROR_NOTHING,
                 "--zoom names no stack" FF_ADVICE "copy one, or its start, from `flamefold fold`");
    return NULL;
}

/* Follows ranks from the root, and marks each box that they take. */
typedef struct {
    const ff_profile *profile;
    int64_t *after, *before; /* totals; one profile is both its sides */
    bool *chosen;
    uint32_t node; /* the last box taken */
} climber;

static void climber_clear(climber *c)
{
    g_free(c->after);
    g_free(c->before);
    g_free(c->chosen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(climber, climber_clear)

static bool climber_init(climber *c, const ff_profile *profile, int column, GError **error)
{
    *c = (climber){profile, .chosen = FF_NEW(bool, profile->node_count, error)};
    if (!c->chosen)
        return false;
    c->after = ff_profile_totals(profile, profile->columns[column].self, error);
    if (!c->after)
        return false;
    c->before =
        ff_profile_totals(profile, profile->columns[column + profile->pair_offset].self, error);
    return c->before != NULL;
}

static uint64_t weight_of(const climber *c, uint32_t node)
{
    return (uint64_t)c->after[node] + (uint64_t)c->before[node];
}

static int heavier_first(const void *first, const void *second, void *data)
{
    const climber *c = data;
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    if (weight_of(c, a) != weight_of(c, b))
        return weight_of(c, a) > weight_of(c, b) ? -1 : 1;
    return ff_compare_frames(ff_profile_frame(c->profile, a), ff_profile_frame(c->profile, b));
}

static GArray *ranked_children(climber *c)
{
    const ff_node *nodes = c->profile->nodes;
    GArray *children = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t node = nodes[c->node].first_child; node; node = nodes[node].next_sibling)
        g_array_append_val(children, node);
    g_array_sort_with_data(children, heavier_first, c);
    return children;
}

/* `ranks` is "2", or "3-5,9". */
static bool take_boxes(climber *c, ff_bytes ranks)
{
    g_autoptr(GArray) children = ranked_children(c);
    do {
        int64_t first;
        if (!ff_bytes_take_number(&ranks, &first))
            return false;
        int64_t last = first;
        if (ff_bytes_take(&ranks, "-") && !ff_bytes_take_number(&ranks, &last))
            return false;
        if (first < 1 || last < first || last > children->len)
            return false;
        for (int64_t rank = first; rank <= last; rank++) {
            c->node = g_array_index(children, uint32_t, rank - 1);
            c->chosen[c->node] = true;
        }
    } while (ff_bytes_take(&ranks, ","));
    return ranks.length == 0;
}

static bool climb(climber *c, ff_bytes rows)
{
    while (rows.length) {
        ff_bytes repeats = ff_bytes_split(&rows, '.');
        ff_bytes ranks = ff_bytes_split(&repeats, 'x');
        int64_t count = 1;
        if (repeats.length && !ff_bytes_to_number(repeats, &count))
            return false;
        for (; count > 0; count--)
            if (!take_boxes(c, ranks))
                return false;
    }
    return c->node != FF_ROOT;
}

ff_profile *ff_zoom_by_rank(const ff_profile *profile, int column, const char *ranks,
                            GError **error)
{
    g_auto(climber) c = {0};
    if (!climber_init(&c, profile, column, error))
        return NULL;
    if (climb(&c, ff_bytes_of(ranks)))
        return keep_boxes(profile, c.chosen, profile->nodes[c.node].depth, error);
    ff_set_error(error, FF_ERROR_NOTHING,
                 "no box has the ranks '%s'" FF_ADVICE
                 "they hold only for the profile and options of the page that gave them",
                 ranks);
    return NULL;
}

static bool copy_part(const ff_copier *copier, ff_profile *to, int column, int64_t start,
                      int64_t end, GError **error)
{
    const ff_sequence *sequence = copier->from->sequence;
    g_autofree int64_t *totals = FF_NEW(int64_t, sequence->lanes->len, error);
    for (size_t i = 0; totals && i < sequence->count; i++) {
        ff_sequence_step step = sequence->steps[i];
        if (step.column != column)
            continue;
        int64_t before = totals[step.lane];
        totals[step.lane] += step.weight;
        step.weight = MIN(totals[step.lane], end) - MAX(before, start);
        step.node = copier->nodes[step.node];
        if (step.weight > 0 && (!ff_profile_add(to, step.node, column, step.weight, error) ||
                                !ff_sequence_add(to->sequence, step, error)))
            return false;
    }
    return totals != NULL;
}

ff_profile *ff_zoom_in_order(const ff_profile *profile, int column, const char *part,
                             GError **error)
{
    ff_bytes rest = ff_bytes_of(part);
    int64_t start;
    int64_t end;
    if (!profile->sequence || !ff_bytes_to_number(ff_bytes_split(&rest, '-'), &start) ||
        !ff_bytes_to_number(rest, &end)) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "part=%s names no part of a flame chart" FF_ADVICE
                     "give --order time, and two running totals as in part=100-250",
                     part);
        return NULL;
    }
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    for (int i = 0; i < profile->column_count; i++)
        copier.columns[i] = -1;
    if (!ff_copier_copy_all(&copier, error))
        return NULL;
    g_autoptr(ff_profile) kept = ff_copier_finish(&copier, error);
    if (!kept || !copy_part(&copier, kept, column, start, end, error))
        return NULL;
    return g_steal_pointer(&kept);
}
