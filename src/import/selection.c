#include "import/selection.h"

#include "base/memory.h"
#include "base/text.h"

#define LABELS_IN_A_MESSAGE 12U

static bool parse_time(const char *option, const char *text, int64_t *time, GError **error)
{
    if (!text || ff_parse_duration(text, time))
        return true;
    return FF_FAIL(error, FF_ERROR_USAGE,
                   "%s %s is not a time, and only eventlogs have markers" FF_ADVICE
                   "write it like 1.5s or 200ms",
                   option, text);
}

bool ff_time_filter_parse(ff_time_filter *filter, const ff_import_options *options, GError **error)
{
    if (!options->from && !options->to)
        return true;
    ff_period period = {0, INT64_MAX};
    if (!parse_time("--from", options->from, &period.start, error) ||
        !parse_time("--to", options->to, &period.end, error))
        return false;
    if (period.start >= period.end)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--to is not later than --from" FF_ADVICE "give a wider range");
    return ff_time_filter_set(filter, &period, 1, error);
}

bool ff_time_filter_set(ff_time_filter *filter, const ff_period *periods, size_t count,
                        GError **error)
{
    if (!ff_resize(&filter->periods, count, sizeof *periods, error))
        return false;
    memcpy(filter->periods, periods, count * sizeof *periods);
    filter->count = count;
    return true;
}

/* The first period that ends after `time`, or NULL. */
static const ff_period *period_after(const ff_time_filter *filter, int64_t time)
{
    size_t low = 0;
    size_t high = filter->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (filter->periods[middle].end <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low < filter->count ? &filter->periods[low] : NULL;
}

bool ff_time_filter_holds(ff_time_filter *filter, int64_t time)
{
    if (filter->count == 0)
        return true;
    /* Samples from several processors can come a little before the first one in the file. */
    time = MAX(time, 0);
    const ff_period *period = period_after(filter, time);
    bool holds = period && period->start <= time;
    filter->latest = MAX(filter->latest, time);
    filter->met |= holds;
    return holds;
}

ff_period ff_time_filter_clip(ff_time_filter *filter, ff_period whole)
{
    if (filter->count == 0)
        return whole;
    filter->latest = MAX(filter->latest, whole.end);
    const ff_period *period = period_after(filter, whole.start);
    if (!period || period->start >= whole.end)
        return (ff_period){whole.start, whole.start};
    filter->met = true;
    return (ff_period){MAX(whole.start, period->start), MIN(whole.end, period->end)};
}

bool ff_time_filter_finish(const ff_time_filter *filter, ff_profile *profile, GError **error)
{
    if (filter->count == 0)
        return true;
    ff_figure length = ff_show_duration((double)filter->latest);
    if (!filter->met)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "no sample lies in that range" FF_ADVICE
                       "--from and --to count from the first sample, and the recording lasts %s",
                       length.text);
    ff_period period = filter->periods[0];
    ff_notices_add(profile->notices, FF_NOTICE_CAPTION, "Only from %s to %s of %s.",
                   ff_show_duration((double)period.start).text,
                   ff_show_duration((double)MIN(period.end, filter->latest)).text, length.text);
    return true;
}

void ff_time_filter_clear(ff_time_filter *filter)
{
    g_clear_pointer(&filter->periods, g_free);
}

static ff_sample_label split_label(const char *text)
{
    ff_sample_label label = {.value = ff_bytes_of(text)};
    label.key = ff_bytes_split(&label.value, '=');
    return label;
}

/* The bit of a key that was asked for. */
static uint64_t bit_of(GStrv asked, ff_bytes key)
{
    unsigned place = 0;
    while (!ff_bytes_equal(split_label(asked[place]).key, key))
        place++;
    return UINT64_C(1) << place;
}

bool ff_label_filter_init(ff_label_filter *filter, GStrv asked, GError **error)
{
    *filter = (ff_label_filter){.asked = asked};
    if (asked && g_strv_length(asked) > FF_MAX_LABELS_ASKED)
        return FF_FAIL(error, FF_ERROR_USAGE, "--label may be given %u times at most",
                       FF_MAX_LABELS_ASKED);
    for (char **text = asked; text && *text; text++) {
        if (!strchr(*text, '='))
            return FF_FAIL(error, FF_ERROR_USAGE,
                           "--label takes KEY=VALUE, not '%s'" FF_ADVICE
                           "`flamefold info` lists a profile's labels",
                           *text);
        filter->needs |= bit_of(asked, split_label(*text).key);
    }
    return true;
}

static bool list_label(ff_label_filter *filter, ff_sample_label label, GError **error)
{
    if (filter->seen.count == FF_MAX_LABELS_LISTED)
        return true;
    g_autoptr(GString) text = g_string_new_len(label.key.data, (gssize)label.key.length);
    g_string_append_c(text, '=');
    g_string_append_len(text, label.value.data, (gssize)label.value.length);
    return ff_names_add(&filter->seen, (ff_bytes){text->str, text->len}, error) != FF_NONE;
}

bool ff_label_filter_see(ff_label_filter *filter, ff_sample_label label, uint64_t *meets,
                         GError **error)
{
    if (label.value.length == 0)
        return true;
    for (char **text = filter->asked; text && *text; text++) {
        ff_sample_label asked = split_label(*text);
        if (ff_bytes_equal(asked.key, label.key) && ff_bytes_equal(asked.value, label.value))
            *meets |= bit_of(filter->asked, label.key);
    }
    return list_label(filter, label, error);
}

static int compare_texts(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv sorted_labels(const ff_names *seen)
{
    GStrv labels = g_new0(char *, seen->count + 1);
    for (uint32_t i = 0; i < seen->count; i++)
        labels[i] = ff_text_line(seen->items[i].text);
    ff_sort(labels, seen->count, sizeof *labels, compare_texts, NULL);
    return labels;
}

/* A label's value is often a customer's name. */
static void caption_keys(char *const *labels, ff_notices *notices)
{
    for (; *labels; labels++)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only some samples, chosen by their %.*s.",
                       (int)strcspn(*labels, "="), *labels);
}

bool ff_label_filter_finish(const ff_label_filter *filter, bool met, ff_profile *profile,
                            GError **error)
{
    if (filter->seen.count)
        profile->run.labels = sorted_labels(&filter->seen);
    if (!filter->asked)
        return true;
    if (met) {
        caption_keys(filter->asked, profile->notices);
        return true;
    }
    g_autofree char *asked = g_strjoinv(", ", filter->asked);
    if (!profile->run.labels)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "its samples have no labels" FF_ADVICE
                       "--label needs pprof's labels, or a recording of threads");
    if (filter->seen.count > LABELS_IN_A_MESSAGE)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "no sample is labelled %s" FF_ADVICE "`flamefold info` lists the labels",
                       asked);
    g_autofree char *known = g_strjoinv(", ", profile->run.labels);
    return FF_FAIL(error, FF_ERROR_NOTHING, "no sample is labelled %s" FF_ADVICE "there is %s",
                   asked, known);
}

void ff_label_filter_clear(ff_label_filter *filter)
{
    ff_names_clear(&filter->seen);
}
