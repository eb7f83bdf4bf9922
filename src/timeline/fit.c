#include "timeline/fit.h"

#include "base/memory.h"
#include "base/redact.h"
#include "base/units.h"

/* A thread hardly ran if it has less than both of these: of the time, and of all threads' work. */
#define SLIGHT_SHARE_OF_TIME 0.001
#define SLIGHT_SHARE_OF_WORK 0.01

/* The rows that one command made, whose members lie side by side, and what they would be once
 * merged. */
typedef struct {
    ff_row *rows;
    size_t count, member_count;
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
    if (a->total == b->total)
        return 0;
    return a->total > b->total ? -1 : 1;
}

/* The row of the members from `first` on that are of one group, as far as `end`. */
static ff_row group_at(const ff_rows *rows, const ff_step *step, size_t first, size_t end)
{
    void *timeline = (void *)rows->timeline;
    size_t next = first + 1;
    while (next < end && by_group(&rows->members[first], &rows->members[next], timeline) == 0)
        next++;
    return ff_row_make(rows, step, first, next - first);
}

/* Groups a copy of the run's members, since its rows may yet stay as they are. */
static bool find_groups(ff_rows *rows, run *r, GError **error)
{
    size_t first = rows->member_count;
    size_t end = first + r->member_count;
    r->groups = FF_NEW(ff_row, r->member_count, error);
    if (!r->groups || !FF_RESERVE(rows->members, rows->member_capacity, end, error))
        return false;
    uint32_t *members = rows->members + first;
    memcpy(members, rows->members + r->rows->first_member, r->member_count * sizeof *members);
    rows->member_count = end;
    ff_sort(members, r->member_count, sizeof *members, by_group, (void *)rows->timeline);
    while (first < end) {
        ff_row group = group_at(rows, r->rows->step, first, end);
        r->groups[r->group_count++] = group;
        first += group.member_count;
    }
    ff_sort(r->groups, r->group_count, sizeof *r->groups, heaviest_first, NULL);
    return true;
}

/* The run that starts at this row. */
static run run_at(const ff_rows *rows, size_t first)
{
    run r = {.rows = rows->items + first};
    while (first + r.count < rows->count && r.rows[r.count].step == r.rows->step)
        r.member_count += r.rows[r.count++].member_count;
    return r;
}

static const char *plural_of(const ff_row *row)
{
    if (row->mixed)
        return "rows";
    return row->kind == FF_TRACK_THREAD ? "threads" : "spans";
}

static char *group_title(const ff_rows *rows, const ff_row *group)
{
    if (group->member_count == 1)
        return NULL;
    const char *name = name_of(rows->timeline, ff_row_track(rows, group, 0));
    g_autofree char *line = ff_public_line(name ? name : "no label");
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
    for (size_t i = 0; i < r->count; i++)
        g_free(r->rows[i].title);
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
    for (size_t first = 0; first < rows->count;) {
        run r = run_at(rows, first);
        bool grouped = r.count == 1 || find_groups(rows, &r, error);
        g_array_append_val(runs, r);
        if (!grouped)
            return false;
        first += r.count;
    }
    size_t most = allowance(runs, room);
    ff_row *end = rows->items;
    for (guint i = 0; i < runs->len; i++)
        end = place_run(rows, &g_array_index(runs, run, i), most, end);
    rows->count = (size_t)(end - rows->items);
    return true;
}

/* The next three write rows at `out`, which is not past the run's own, and return their end. */

static ff_row *condense_spans(const ff_rows *rows, const run *r, ff_row *out)
{
    const ff_step *step = r->rows->step;
    size_t end = r->rows->first_member + r->member_count;
    for (size_t first = r->rows->first_member; first < end; out++) {
        *out = group_at(rows, step, first, end);
        first += out->member_count;
        int64_t times = 0;
        for (uint32_t member = 0; member < out->member_count; member++)
            times += ff_row_track(rows, out, member)->times;
        if (times == 1)
            continue;
        g_autofree char *name = ff_public_line(name_of(rows->timeline, ff_row_track(rows, out, 0)));
        out->title = g_strdup_printf("%s × %s", name, ff_show_count(times).text);
    }
    return out;
}

/* The members of `all` each ran less than `least`. `spare` has room for them. */
static ff_row *condense_slight_threads(ff_rows *rows, ff_row all, double least, uint32_t *spare,
                                       ff_row *out)
{
    uint32_t *members = rows->members;
    size_t kept = all.first_member;
    size_t end = kept + all.member_count;
    size_t left_over = 0;
    ff_sort(members + kept, all.member_count, sizeof *members, by_group, (void *)rows->timeline);
    for (size_t first = kept; first < end;) {
        ff_row group = group_at(rows, all.step, first, end);
        size_t bytes = group.member_count * sizeof *members;
        if ((double)group.total < least) {
            memcpy(spare + left_over, members + first, bytes);
            left_over += group.member_count;
        } else {
            memmove(members + kept, members + first, bytes);
            group.first_member = (uint32_t)kept;
            group.title = group_title(rows, &group);
            *out++ = group;
            kept += group.member_count;
        }
        first += group.member_count;
    }
    if (left_over == 0)
        return out;
    memcpy(members + kept, spare, left_over * sizeof *members);
    *out = ff_row_make(rows, all.step, kept, left_over);
    out->slight = left_over > 1;
    if (out->slight)
        out->title = g_strdup_printf("%s that hardly ran", ff_show_count((int64_t)left_over).text);
    return out + 1;
}

static ff_row *condense_threads(ff_rows *rows, const run *r, uint32_t *spare, ff_row *out)
{
    ff_row all = ff_row_make(rows, r->rows->step, r->rows->first_member, r->member_count);
    double least = MIN((double)ff_timeline_length(rows->timeline) * SLIGHT_SHARE_OF_TIME,
                       (double)all.total * SLIGHT_SHARE_OF_WORK);
    size_t kept = all.first_member;
    size_t slight = 0;
    for (uint32_t member = 0; member < all.member_count; member++) {
        uint32_t track = rows->members[all.first_member + member];
        if ((double)rows->timeline->tracks[track].total < least) {
            spare[slight++] = track;
            continue;
        }
        rows->members[kept] = track;
        *out++ = ff_row_make(rows, all.step, kept++, 1);
    }
    memcpy(rows->members + kept, spare, slight * sizeof *spare);
    return condense_slight_threads(rows, ff_row_make(rows, all.step, kept, slight), least, spare,
                                   out);
}

bool ff_rows_condense(ff_rows *rows, GError **error)
{
    g_autofree uint32_t *spare = FF_NEW(uint32_t, rows->member_count, error);
    if (!spare)
        return false;
    ff_row *out = rows->items;
    for (size_t first = 0; first < rows->count;) {
        run r = run_at(rows, first);
        first += r.count;
        if (r.rows->step->kind != FF_STEP_ALL)
            *out++ = *r.rows;
        else if (r.rows->kind == FF_TRACK_SPAN)
            out = condense_spans(rows, &r, out);
        else
            out = condense_threads(rows, &r, spare, out);
    }
    rows->count = (size_t)(out - rows->items);
    return true;
}
