#include "timeline/latency.h"

#include "base/memory.h"
#include "base/redact.h"
#include "base/units.h"

/* With fewer spans, the median is too little to hold the slowest against. */
#define LEAST_FOR_A_TAIL 5
#define NAME_CHARACTERS 60

static void keep_slowest(ff_span_row *row, uint32_t count)
{
    for (; row->slowest_count > count; row->slowest_count--)
        for (int i = 0; i < FF_MAX_BYSTANDERS; i++)
            g_free(row->slowest[row->slowest_count - 1].bystanders[i].name);
}

static void keep_rows(ff_latency *latency, size_t count)
{
    for (; latency->row_count > count; latency->row_count--) {
        ff_span_row *row = &latency->rows[latency->row_count - 1];
        keep_slowest(row, 0);
        g_free(row->slowest);
        g_free(row->name);
        ff_durations_clear(&row->durations);
    }
}

void ff_latency_clear(ff_latency *latency)
{
    ff_run_clear(&latency->run);
    keep_rows(latency, 0);
    g_free(latency->rows);
    for (size_t i = 0; i < FF_PAUSE_KINDS; i++)
        ff_durations_clear(&latency->pauses[i]);
    g_free(latency->accounts);
}

static inline bool open_accounts(ff_latency *latency, const ff_meter *meter, GError **error)
{
    size_t needed = meter->timeline->track_count;
    if (!FF_RESERVE(latency->accounts, latency->account_capacity, needed, error))
        return false;
    while (latency->account_count < needed)
        latency->accounts[latency->account_count++] = (ff_account){0};
    return true;
}

/* Being blocked goes before a pause, and a pause before running. An account holds only how much of
 * the program's pauses was not the thread's; to be runnable is what is left. */
static inline void book(ff_account *account, const ff_interval *interval)
{
    int64_t length = interval->end - interval->start;
    if (interval->activity == FF_RUNNING) {
        account->spent[FF_RUNNING] += length - interval->paused;
    } else if (ff_is_blocked(interval->activity)) {
        account->spent[interval->activity] += length;
        account->spent[FF_PAUSED] -= interval->paused;
    }
}

static inline void read_account(const ff_latency *latency, const ff_meter *meter, uint32_t thread,
                                ff_account *reading)
{
    *reading = latency->accounts[thread];
    ff_interval present = ff_meter_so_far(meter, thread);
    book(reading, &present);
    reading->spent[FF_PAUSED] += meter->paused;
}

static bool open_span(void *data, const ff_meter *meter, ff_open_span *span, GError **error)
{
    ff_latency *latency = data;
    if (span->thread == FF_NONE)
        return true;
    if (!open_accounts(latency, meter, error))
        return false;
    span->has_note = true;
    read_account(latency, meter, span->thread, &span->note.account);
    return true;
}

static ff_timing timing_of(const ff_interval *interval)
{
    return (ff_timing){interval->start, interval->end - interval->start};
}

static ff_slow_span explain(const ff_latency *latency, const ff_meter *meter,
                            const ff_open_span *open, ff_timing timing)
{
    ff_slow_span span = {.timing = timing, .thread = FF_NONE};
    if (!open->has_note)
        return span;
    span.thread = meter->timeline->tracks[open->thread].id;
    ff_account now;
    read_account(latency, meter, open->thread, &now);
    int64_t rest = span.timing.duration;
    for (ff_activity part = FF_RUNNING; part < FF_ACTIVITIES; part++) {
        span.parts[part] = now.spent[part] - open->note.account.spent[part];
        rest -= span.parts[part];
    }
    span.parts[FF_RUNNABLE] = rest;
    return span;
}

static bool is_among_slowest(const ff_span_row *row, int64_t duration)
{
    return row->slowest_count < FF_SLOWEST_OF_FIRST ||
           duration > row->slowest[FF_SLOWEST_OF_FIRST - 1].timing.duration;
}

static bool add_slow_span(ff_span_row *row, ff_slow_span span, GError **error)
{
    if (row->slowest_count < FF_SLOWEST_OF_FIRST) {
        if (!ff_resize(&row->slowest, row->slowest_count + 1, sizeof span, error))
            return false;
        row->slowest_count++;
    }
    uint32_t place = row->slowest_count - 1;
    for (; place > 0 && row->slowest[place - 1].timing.duration < span.timing.duration; place--)
        row->slowest[place] = row->slowest[place - 1];
    span.name = row->name;
    row->slowest[place] = span;
    return true;
}

static bool add_timing(ff_latency *latency, ff_durations *durations, ff_timing timing,
                       GError **error)
{
    if (++latency->timings > FF_MAX_TIMINGS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the log has more than %u spans and pauses, which is the limit" FF_ADVICE
                       "choose some with --from and --to",
                       FF_MAX_TIMINGS);
    return ff_durations_add(durations, timing, error);
}

static ff_span_row *row_of(ff_latency *latency, ff_span_name name, GError **error)
{
    if (!FF_RESERVE(latency->rows, latency->row_capacity, (size_t)name.number + 1, error))
        return NULL;
    while (latency->row_count <= name.number)
        latency->rows[latency->row_count++] = (ff_span_row){0};
    ff_span_row *row = &latency->rows[name.number];
    if (!row->name)
        row->name = ff_public_line(name.name.data);
    return row;
}

static bool add_span(void *data, const ff_meter *meter, const ff_open_span *span, bool cut,
                     GError **error)
{
    ff_latency *latency = data;
    int64_t start = MAX(span->start, meter->timeline->stretch.start);
    ff_timing timing = {start, meter->now - start};
    if (cut) {
        if (latency->cut_count++ == 0 || timing.duration > latency->longest_cut) {
            latency->longest_cut = timing.duration;
            latency->longest_cut_name = span->name.name.data;
        }
        return true;
    }
    ff_span_row *row = row_of(latency, span->name, error);
    if (!row || !add_timing(latency, &row->durations, timing, error))
        return false;
    if (!is_among_slowest(row, timing.duration))
        return true;
    return add_slow_span(row, explain(latency, meter, span, timing), error);
}

static bool add_interval(void *data, const ff_meter *meter, const ff_interval *interval,
                         GError **error)
{
    ff_latency *latency = data;
    switch (meter->timeline->tracks[interval->track].kind) {
    case FF_TRACK_THREAD:
        if (!open_accounts(latency, meter, error))
            return false;
        book(&latency->accounts[interval->track], interval);
        return true;
    case FF_TRACK_GC:
        return add_timing(latency, &latency->pauses[MIN(interval->tag, FF_ANY_GENERATION)],
                          timing_of(interval), error);
    case FF_TRACK_SYNC:
        return add_timing(latency, &latency->pauses[FF_SYNC_PAUSES], timing_of(interval), error);
    default:
        return true;
    }
}

ff_observer ff_latency_observer(ff_latency *latency)
{
    return (ff_observer){
        .span_opened = open_span, .span_ended = add_span, .ended = add_interval, .data = latency};
}

void ff_latency_add_stretch(ff_latency *latency, const ff_timeline *timeline)
{
    if (latency->elapsed == 0)
        latency->start = timeline->stretch.start;
    latency->end = timeline->stretch.end;
    latency->elapsed += ff_timeline_length(timeline);
    latency->allocated += timeline->allocated;
    latency->residency = MAX(latency->residency, timeline->residency);
}

typedef enum { FREQUENT, RARE, EMPTY } row_class;

static row_class class_of(const ff_span_row *row)
{
    if (row->durations.count == 0)
        return EMPTY;
    return row->durations.count < LEAST_FOR_A_TAIL ? RARE : FREQUENT;
}

static int64_t excess_of(const ff_span_row *row)
{
    int64_t usual = class_of(row) == FREQUENT ? row->percentiles.p50 : 0;
    return row->durations.longest.duration - usual;
}

static int most_uneven_first(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    if (class_of(a) != class_of(b))
        return class_of(a) < class_of(b) ? -1 : 1;
    if (excess_of(a) != excess_of(b))
        return excess_of(a) > excess_of(b) ? -1 : 1;
    return 0;
}

static void note_gaps(const ff_latency *latency, const ff_timeline *timeline, ff_notices *notices)
{
    if (latency->cut_count > 0) {
        g_autofree char *name =
            ff_public_excerpt(ff_bytes_of(latency->longest_cut_name), NAME_CHARACTERS);
        g_autofree char *others =
            g_strdup_printf(", with %s more like it", ff_show_count(latency->cut_count - 1).text);
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "a span '%s' was open for %s, but does not both start and stop in the time "
                       "shown, so it is left out%s",
                       name, ff_show_duration((double)latency->longest_cut).text,
                       latency->cut_count > 1 ? others : "");
    }
    if (!timeline->guessed_span)
        return;
    g_autofree char *name = ff_public_excerpt(ff_bytes_of(timeline->guessed_span), NAME_CHARACTERS);
    ff_notices_add(notices, FF_NOTICE_WARNING,
                   "'%s' was open more than once, and with no thread events each STOP was taken "
                   "for the latest START's" FF_ADVICE
                   "give each a subscript of its own, as in 'START 3 %s'",
                   name, name);
}

void ff_latency_finish(ff_latency *latency, const ff_timeline *timeline, size_t most_rows,
                       ff_notices *notices)
{
    ff_run_copy(&latency->run, &timeline->run);
    latency->threads_ran = timeline->threads_ran;
    latency->generations = timeline->generations;
    note_gaps(latency, timeline, notices);

    size_t filled = 0;
    for (size_t i = 0; i < latency->row_count; i++) {
        ff_span_row *row = &latency->rows[i];
        if (row->durations.count == 0)
            continue;
        row->percentiles = ff_durations_percentiles(&row->durations, 1);
        filled++;
    }
    if (latency->row_count > 1)
        ff_sort(latency->rows, latency->row_count, sizeof *latency->rows, most_uneven_first, NULL);
    keep_rows(latency, most_rows ? MIN(filled, most_rows) : filled);
    if (latency->row_count < filled)
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "only %zu of the %s names of spans are listed" FF_ADVICE
                       "--limit 0 lists all",
                       latency->row_count, ff_show_count((int64_t)filled).text);
    for (size_t i = 1; i < latency->row_count; i++)
        keep_slowest(&latency->rows[i], i < FF_MAX_EXPLAINED_ROWS ? FF_SLOWEST_OF_OTHERS : 0);
}

static int slowest_first(const void *first, const void *second)
{
    const ff_slow_span *a = *(const ff_slow_span *const *)first;
    const ff_slow_span *b = *(const ff_slow_span *const *)second;
    if (a->timing.duration == b->timing.duration)
        return 0;
    return a->timing.duration > b->timing.duration ? -1 : 1;
}

GPtrArray *ff_latency_slowest(const ff_latency *latency)
{
    GPtrArray *spans = g_ptr_array_new();
    for (size_t i = 0; i < latency->row_count; i++)
        for (uint32_t place = 0; place < latency->rows[i].slowest_count; place++)
            g_ptr_array_add(spans, &latency->rows[i].slowest[place]);
    g_ptr_array_sort(spans, slowest_first);
    return spans;
}

bool ff_any_span_has(const GPtrArray *spans, ff_activity part)
{
    for (guint i = 0; i < spans->len; i++)
        if (((const ff_slow_span *)spans->pdata[i])->parts[part] > 0)
            return true;
    return false;
}
