#include "timeline/fit.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"

/* The rows that one command made, and what they would be once merged. */
typedef struct {
    ff_row *rows;
    size_t count;
    ff_row *groups; /* heaviest first */
    size_t group_count;
} run;

/* What the tracks of one group have in common; NULL for GC and for threads with no label. */
static const char *name_of(const ff_timeline *timeline, const ff_track *track)
{
    if (track->kind == FF_TRACK_SPAN)
        return timeline->spans.items[track->id].name.data;
    return track->label == FF_NONE ? NULL : ff_timeline_label_text(timeline, track->label);
}

static int by_group(const void *first, const void *second, void *data)
{
    const ff_timeline *timeline = data;
    const ff_track *a = &timeline->tracks[*(const uint32_t *)first];
    const ff_track *b = &timeline->tracks[*(const uint32_t *)second];
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return g_strcmp0(name_of(timeline, a), name_of(timeline, b));
}

static int heaviest_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const ff_row *a = first;
    const ff_row *b = second;
    return (a->total < b->total) - (a->total > b->total);
}

/* Groups a copy of the run's members, since its rows may yet stay as they are. */
static bool find_groups(ff_rows *rows, run *r, GError **error)
{
    size_t first = rows->member_count;
    r->groups = FF_NEW(ff_row, r->count, error);
    if (!r->groups || !FF_RESERVE(rows->members, rows->member_capacity, first + r->count, error))
        return false;
    uint32_t *members = rows->members + first;
    memcpy(members, rows->members + r->rows->first_member, r->count * sizeof *members);
    rows->member_count += r->count;
    void *timeline = (void *)rows->timeline;
    ff_sort(members, r->count, sizeof *members, by_group, timeline);
    for (size_t start = 0, end = 1; end <= r->count; end++) {
        if (end < r->count && by_group(&members[start], &members[end], timeline) == 0)
            continue;
        r->groups[r->group_count++] = ff_row_make(rows, r->rows->step, first + start, end - start);
        start = end;
    }
    ff_sort(r->groups, r->group_count, sizeof *r->groups, heaviest_first, NULL);
    return true;
}

static const char *plural_of(const ff_row *row)
{
    return row->mixed ? "rows" : row->kind == FF_TRACK_THREAD ? "threads" : "spans";
}

static char *group_title(const ff_rows *rows, const ff_row *group)
{
    if (group->member_count == 1)
        return NULL;
    const char *name = name_of(rows->timeline, ff_row_track(rows, group, 0));
    g_autofree char *line = ff_text_line(name ? name : "no label");
    return g_strdup_printf("%s (%s %s)", line, ff_show_count(group->member_count).text,
                           plural_of(group));
}

/* Gathers the members of the groups from `first` on where the run's own members were. */
static ff_row rest_of(ff_rows *rows, const run *r, size_t first)
{
    size_t start = r->rows->first_member;
    size_t count = 0;
    for (const ff_row *group = r->groups + first; group < r->groups + r->group_count; group++) {
        memcpy(rows->members + start + count, rows->members + group->first_member,
               group->member_count * sizeof *rows->members);
        count += group->member_count;
    }
    ff_row rest = ff_row_make(rows, r->rows->step, start, count);
    rest.title = g_strdup_printf("%s %s%s", ff_show_count((int64_t)count).text,
                                 first ? "other " : "", plural_of(&rest));
    return rest;
}

/* Writes at most `most` rows at `out`, which is not past the run's own. Returns their end. */
static ff_row *place_run(ff_rows *rows, const run *r, size_t most, ff_row *out)
{
    if (r->count <= most) {
        memmove(out, r->rows, r->count * sizeof *out);
        return out + r->count;
    }
    rows->merged = true;
    size_t kept = r->group_count <= most ? r->group_count : most - 1;
    if (kept < r->group_count)
        out[kept] = rest_of(rows, r, kept);
    for (size_t i = 0; i < kept; i++) {
        out[i] = r->groups[i];
        out[i].title = group_title(rows, &out[i]);
    }
    return out + MIN(r->group_count, most);
}

/* The most rows that any one run may have, if all are to fit. */
static size_t allowance(const GArray *runs, size_t room)
{
    for (size_t most = room; most > 1; most--) {
        size_t needed = 0;
        for (guint i = 0; i < runs->len; i++) {
            const run *r = &g_array_index(runs, run, i);
            needed += r->count <= most ? r->count : MIN(r->group_count, most);
        }
        if (needed <= room)
            return most;
    }
    return 1;
}

static void run_clear(void *data)
{
    g_free(((run *)data)->groups);
}

bool ff_rows_fit(ff_rows *rows, size_t room, GError **error)
{
    if (rows->count <= room)
        return true;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(run));
    g_array_set_clear_func(runs, run_clear);
    for (size_t start = 0, end = 1; end <= rows->count; end++) {
        if (end < rows->count && rows->items[end].step == rows->items[start].step)
            continue;
        run r = {rows->items + start, .count = end - start};
        bool grouped = r.count == 1 || find_groups(rows, &r, error);
        g_array_append_val(runs, r);
        if (!grouped)
            return false;
        start = end;
    }
    size_t most = allowance(runs, room);
    ff_row *end = rows->items;
    for (guint i = 0; i < runs->len; i++)
        end = place_run(rows, &g_array_index(runs, run, i), most, end);
    rows->count = (size_t)(end - rows->items);
    return true;
}
