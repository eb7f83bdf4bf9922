#include "timeline/finding.h"

#include "base/text.h"
#include "base/units.h"

#define NAME_CHARACTERS 60
/* A span stands out if it takes this many times the median. */
#define OUTLIER_FACTOR 4
/* A second part is named if it has this share of the span. */
#define NOTABLE_SHARE 0.25
/* A thread is named if it ran for this share of the wait. Pauses and a busy machine take the rest.
 */
#define BYSTANDER_SHARE 0.1

static ff_figure show(int64_t time)
{
    return ff_show_duration((double)time);
}

ff_gc_totals ff_latency_gc(const ff_latency *latency)
{
    ff_gc_totals gc = {0};
    for (size_t i = 0; i < FF_SYNC_PAUSES; i++) {
        const ff_durations *collections = &latency->pauses[i];
        gc.count += (int64_t)collections->count;
        gc.total += collections->total;
        if (collections->longest.duration > gc.longest.duration)
            gc.longest = collections->longest;
    }
    return gc;
}

static ff_timing longest_pause(const ff_latency *latency)
{
    ff_timing collection = ff_latency_gc(latency).longest;
    ff_timing sync = latency->pauses[FF_SYNC_PAUSES].longest;
    return sync.duration > collection.duration ? sync : collection;
}

ff_timing ff_finding_subject(const ff_latency *latency)
{
    return latency->row_count > 0 ? latency->rows->durations.longest : longest_pause(latency);
}

char *ff_finding_figures(const ff_latency *latency)
{
    if (latency->row_count == 0)
        return g_strdup_printf("longest GC pause %s", show(longest_pause(latency).duration).text);
    const ff_span_row *row = latency->rows;
    g_autofree char *name = ff_text_excerpt(ff_bytes_of(row->name), NAME_CHARACTERS);
    ff_figure slowest = show(row->durations.longest.duration);
    if (row->durations.count == 1)
        return g_strdup_printf("%s took %s", name, slowest.text);
    return g_strdup_printf("%s: median %s, slowest %s", name, show(row->percentiles.p50).text,
                           slowest.text);
}

static ff_activity largest_part_but(const ff_slow_span *span, ff_activity left_out)
{
    ff_activity largest = left_out == FF_RUNNING ? FF_PAUSED : FF_RUNNING;
    for (ff_activity part = FF_RUNNING; part < FF_ACTIVITIES; part++)
        if (part != left_out && span->parts[part] > span->parts[largest])
            largest = part;
    return largest;
}

ff_activity ff_slow_span_cause(const ff_slow_span *span)
{
    return largest_part_but(span, FF_ABSENT);
}

char *ff_slow_span_bystanders(const ff_slow_span *span)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < FF_MAX_BYSTANDERS && span->bystanders[i].name; i++)
        g_string_append_printf(text, "%s%s %s", i ? ", " : "", span->bystanders[i].name,
                               show(span->bystanders[i].running).text);
    return g_string_free(text, FALSE);
}

/* Those that come near the slowest, if that stands out. */
static void append_outliers(GString *text, const ff_span_row *row)
{
    const ff_durations *durations = &row->durations;
    int64_t slowest = durations->longest.duration;
    if (slowest / OUTLIER_FACTOR <= row->percentiles.p50)
        return;
    int64_t count = 0;
    int64_t least = slowest;
    for (size_t i = 0; i < durations->count; i++) {
        if (durations->items[i].duration < slowest / 2)
            continue;
        count++;
        least = MIN(least, durations->items[i].duration);
    }
    g_string_append_printf(text, "%s of %s took ", ff_show_count(count).text,
                           ff_show_count((int64_t)durations->count).text);
    if (strcmp(show(least).text, show(slowest).text) != 0)
        g_string_append_printf(text, "%s to ", show(least).text);
    g_string_append_printf(text, "%s. ", show(slowest).text);
}

static void append_part(GString *text, const ff_slow_span *span, ff_activity part)
{
    g_string_append_printf(text, "%s %s",
                           ff_show_share(ff_share(span->parts[part], span->timing.duration)).text,
                           ff_activity_phrase(part));
}

/* Only a wait that another thread can cause is worth laying at that thread's door. */
static bool may_be_held_up(ff_activity cause)
{
    return cause == FF_ON_MVAR || cause == FF_ON_STM || cause == FF_ON_BLACK_HOLE ||
           cause == FF_RUNNABLE;
}

static void append_cause(GString *text, const ff_slow_span *span)
{
    ff_activity cause = ff_slow_span_cause(span);
    append_part(text, span, cause);
    const ff_bystander *busiest = span->bystanders;
    if (may_be_held_up(cause) && busiest->name &&
        ff_share(busiest->running, span->parts[cause]) >= BYSTANDER_SHARE) {
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(busiest->name), NAME_CHARACTERS);
        g_string_append_printf(text, " while %s ran", name);
    }
    ff_activity second = largest_part_but(span, cause);
    if (ff_share(span->parts[second], span->timing.duration) >= NOTABLE_SHARE) {
        g_string_append(text, ", and ");
        append_part(text, span, second);
    }
}

char *ff_finding_cause(const ff_latency *latency)
{
    if (latency->row_count == 0) {
        ff_gc_totals gc = ff_latency_gc(latency);
        return g_strdup_printf("GC took %s of the time. The longest pause began at %s.",
                               ff_show_share(ff_share(gc.total, latency->elapsed)).text,
                               show(longest_pause(latency).start).text);
    }
    const ff_span_row *row = latency->rows;
    const char *subject = row->durations.count == 1 ? "It" : "The slowest";
    GString *text = g_string_new(NULL);
    append_outliers(text, row);
    if (row->slowest->thread == FF_NONE) {
        g_string_append_printf(text, "%s began at %s", subject,
                               show(row->slowest->timing.start).text);
    } else {
        g_string_append_printf(text, "%s spent ", subject);
        append_cause(text, row->slowest);
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
