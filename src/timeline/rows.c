#include "timeline/rows.h"

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    ff_rows *rows;
    const ff_timeline *timeline;
    const ff_script *script;
    const ff_step *step;
    const ff_step **chosen_by; /* by track: the last step that chose it */
} selection;

static bool choose(selection *s, uint32_t track, GError **error)
{
    ff_rows *rows = s->rows;
    if (track == FF_NONE || !s->timeline->tracks[track].active || s->chosen_by[track] == s->step)
        return true;
    if (rows->member_count == FF_MAX_ROW_MEMBERS)
        return FF_FAIL(
            error, FF_ERROR_LIMIT,
            "the script selects more than %u threads and spans in all, which is the limit" FF_ADVICE
            "narrow its filters",
            FF_MAX_ROW_MEMBERS);
    if (!FF_RESERVE(rows->members, rows->member_capacity, rows->member_count + 1, error))
        return false;
    s->chosen_by[track] = s->step;
    rows->members[rows->member_count++] = track;
    return true;
}

/* Whether the thread's id or any of its labels matches. */
static bool match_thread(const ff_timeline *timeline, const ff_track *track, const GRegex *pattern,
                         bool *found, GError **error)
{
    char id[16];
    g_snprintf(id, sizeof id, "%u", track->id);
    g_autoptr(GError) fault = NULL;
    *found = g_regex_match_full(pattern, id, -1, 0, 0, NULL, &fault);
    for (uint32_t label = track->label; !*found && !fault && label != FF_NONE;
         label = timeline->labels[label].older)
        *found = g_regex_match_full(pattern, ff_timeline_label_text(timeline, label), -1, 0, 0,
                                    NULL, &fault);
    if (!fault)
        return true;
    g_autofree char *excerpt = ff_text_excerpt(ff_bytes_of(g_regex_get_pattern(pattern)), 60);
    return FF_FAIL(error, FF_ERROR_LIMIT,
                   "the script's pattern \"%s\" takes too long on thread %s" FF_ADVICE
                   "simplify it",
                   excerpt, id);
}

static ff_track_kind kind_named(const ff_term *term)
{
    if (term->kind == FF_TERM_GC)
        return FF_TRACK_GC;
    if (term->kind == FF_TERM_SPAN || term->kind == FF_TERM_ALL_SPANS)
        return FF_TRACK_SPAN;
    return FF_TRACK_THREAD;
}

static uint32_t track_named(const ff_timeline *timeline, const ff_term *term)
{
    if (term->kind == FF_TERM_GC)
        return FF_GC_TRACK;
    if (term->kind == FF_TERM_SPAN)
        return ff_timeline_find_span(timeline, term->span);
    return ff_timeline_find_thread(timeline, term->thread);
}

static bool choose_matches(selection *s, const ff_term *term, GError **error)
{
    const ff_timeline *timeline = s->timeline;
    if (term->kind != FF_TERM_ALL_SPANS && term->kind != FF_TERM_ALL_THREADS)
        return choose(s, track_named(timeline, term), error);
    for (uint32_t i = 0; i < timeline->active_count; i++) {
        const ff_track *track = &timeline->tracks[timeline->active[i]];
        if (track->kind != kind_named(term))
            continue;
        bool matches = true;
        if (term->labels && !match_thread(timeline, track, term->labels, &matches, error))
            return false;
        if (matches != term->excludes && !choose(s, timeline->active[i], error))
            return false;
    }
    return true;
}

static int compare_tracks(const void *first, const void *second, void *data)
{
    const selection *s = data;
    const ff_track *a = &s->timeline->tracks[*(const uint32_t *)first];
    const ff_track *b = &s->timeline->tracks[*(const uint32_t *)second];
    if (s->step->order == FF_BY_TOTAL && a->total != b->total)
        return a->total > b->total ? -1 : 1;
    if (s->step->order == FF_BY_START && a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return ff_timeline_by_name(first, second, (void *)s->timeline);
}

ff_row ff_row_make(const ff_rows *rows, const ff_step *step, size_t first_member, size_t count)
{
    ff_row row = {step, .first_member = (uint32_t)first_member, .member_count = (uint32_t)count,
                  .kind = FF_TRACK_SPAN};
    for (uint32_t i = 0; i < count; i++) {
        const ff_track *track = ff_row_track(rows, &row, i);
        if (i > 0 && track->kind != row.kind)
            row.mixed = true;
        row.kind = track->kind;
        if (__builtin_add_overflow(row.total, track->total, &row.total))
            row.total = INT64_MAX;
    }
    return row;
}

static ff_row *add_row(selection *s, size_t first_member, size_t count, GError **error)
{
    ff_rows *rows = s->rows;
    if (!FF_RESERVE(rows->items, rows->capacity, rows->count + 1, error))
        return NULL;
    rows->items[rows->count] = ff_row_make(rows, s->step, first_member, count);
    return &rows->items[rows->count++];
}

/* An event that the script names has a row even if it did not occur. */
static void name_absent_row(const ff_timeline *timeline, const ff_term *term, ff_row *row)
{
    uint32_t known = track_named(timeline, term);
    row->kind = kind_named(term);
    if (row->step->title)
        return;
    if (known != FF_NONE)
        row->title = ff_track_title(timeline, &timeline->tracks[known]);
    else if (term->kind == FF_TERM_SPAN)
        row->title = ff_span_name_title(ff_span_name_parse(ff_bytes_of(term->span)));
    else
        row->title = g_strdup_printf("%u", term->thread);
}

static bool run_step(selection *s, GError **error)
{
    const ff_step *step = s->step;
    const GArray *terms = s->script->terms;
    size_t first = s->rows->member_count;
    for (guint i = 0; i < step->term_count; i++)
        if (!choose_matches(s, &g_array_index(terms, ff_term, step->first_term + i), error))
            return false;
    size_t count = s->rows->member_count - first;
    if (step->kind != FF_STEP_ALL) {
        ff_row *row = add_row(s, first, count, error);
        if (!row)
            return false;
        if (step->kind == FF_STEP_ONE && count == 0)
            name_absent_row(s->timeline, &g_array_index(terms, ff_term, step->first_term), row);
        return true;
    }
    if (step->order != FF_AS_LISTED && count > 1)
        ff_sort(s->rows->members + first, count, sizeof(uint32_t), compare_tracks, s);
    for (size_t i = 0; i < count; i++)
        if (!add_row(s, first + i, 1, error))
            return false;
    return true;
}

bool ff_rows_init(ff_rows *rows, const ff_timeline *timeline, const ff_script *script,
                  GError **error)
{
    *rows = (ff_rows){.timeline = timeline};
    g_autofree const ff_step **chosen_by = FF_NEW(const ff_step *, timeline->track_count, error);
    if (!chosen_by)
        return false;
    selection s = {rows, timeline, script, .chosen_by = chosen_by};
    for (guint i = 0; i < script->steps->len; i++) {
        s.step = &g_array_index(script->steps, ff_step, i);
        if (!run_step(&s, error))
            return false;
    }
    return true;
}

void ff_rows_clear(ff_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        g_free(rows->items[i].title);
    g_free(rows->items);
    g_free(rows->members);
    *rows = (ff_rows){0};
}

char *ff_row_title(const ff_rows *rows, const ff_row *row)
{
    if (row->title || row->step->title)
        return g_strdup(row->title ? row->title : row->step->title);
    if (row->step->kind == FF_STEP_SUM)
        return g_strdup("TOTAL");
    return ff_track_title(rows->timeline, ff_row_track(rows, row, 0));
}

void ff_row_shares(const ff_rows *rows, const ff_row *row, double *shares)
{
    memset(shares, 0, rows->timeline->bucket_count * sizeof *shares);
    for (uint32_t member = 0; member < row->member_count; member++) {
        const ff_track *track = ff_row_track(rows, row, member);
        for (uint32_t i = 0; i < track->cell_count; i++)
            shares[track->cells[i].bucket] += (double)track->cells[i].share;
    }
}
