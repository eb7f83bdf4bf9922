#include "import/ghc/log_parts.h"

#include "base/memory.h"
#include "eventlog/identity.h"
#include "import/format.h"
#include "profile/heap.h"

/* A period does not hold its end, but the log's last instant belongs to the period before it. */
static bool keep_range(ff_sink *sink, ff_eventlog *log, ff_range *range, GError **error)
{
    const ff_import_options *options = sink->options;
    ff_range_request request = {options->from, options->to, options->window, .any_subscript = true};
    if (!ff_range_find(range, log, &request, error))
        return false;
    g_autofree ff_period *periods = FF_NEW(ff_period, range->count, error);
    if (!periods)
        return false;
    for (size_t i = 0; i < range->count; i++) {
        ff_stretch stretch = range->stretches[i];
        periods[i] = (ff_period){stretch.start, stretch.end < log->end ? stretch.end : INT64_MAX};
    }
    return ff_sink_keep_periods(sink, periods, range->count, error);
}

static void note_range(const ff_sink *sink, const ff_range *range, const char *what)
{
    const ff_import_options *options = sink->options;
    ff_notices *notices = sink->profile->notices;
    g_autofree char *words = ff_range_words(range->from, range->to);
    if (options->from || options->to)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only the %s %s.", what, words);
    if (options->window)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only the %s taken while '%s' was open.", what,
                       options->window);
    if (options->capability)
        ff_notices_add(notices, FF_NOTICE_CAPTION, "Only the samples of capability %s.",
                       options->capability);
}

typedef struct {
    bool samples, censuses;
} wishes;

static wishes wishes_of(const ff_import_options *options)
{
    if (options->heap || !options->metrics) {
        bool of_heap = options->heap || options->at;
        return (wishes){.samples = !of_heap, .censuses = of_heap};
    }
    wishes asked = {false, false};
    for (ff_bytes rest = ff_bytes_of(options->metrics); rest.length;) {
        if (ff_bytes_is(ff_bytes_trim(ff_bytes_split(&rest, ',')), FF_LIVE))
            asked.censuses = true;
        else
            asked.samples = true;
    }
    return asked;
}

/* Time is the first metric, wherever it stands among those asked for. */
static bool read_both(ff_sink *sink, ff_eventlog *log, const ff_range *range, GError **error)
{
    g_autoptr(GError) no_samples = NULL;
    if (!ff_ghc_read_samples(sink, log, range, &no_samples) &&
        no_samples->code != FF_ERROR_NO_SAMPLES)
        return ff_fail_with(error, no_samples);
    if (no_samples)
        ff_profile_remove_metric(sink->profile, 0);
    bool found;
    if (!ff_ghc_read_censuses(sink, log, range, &found, error))
        return false;
    return found || !no_samples || ff_fail_with(error, no_samples);
}

static bool read_heap(ff_sink *sink, ff_eventlog *log, const ff_range *range, GError **error)
{
    bool found;
    if (!ff_ghc_read_censuses(sink, log, range, &found, error))
        return false;
    if (found)
        return true;
    const char *cut = log->cut ? " before it is cut short" : "";
    if (sink->options->heap)
        return FF_FAIL(error, FF_ERROR_NO_SAMPLES,
                       "the eventlog has neither heap censuses nor the heap's size%s" FF_ADVICE
                       "run with +RTS -hT -l%s",
                       cut, log->cut ? ", or give the .hp file, which outlives a kill" : "");
    return FF_FAIL(error, FF_ERROR_NO_SAMPLES,
                   "the eventlog has no heap censuses%s" FF_ADVICE
                   "run with +RTS -hT -l, or -hc -l in a profiling build; `flamefold info` says "
                   "what the log holds",
                   cut);
}

static bool read_log(ff_sink *sink, ff_input *input, GError **error)
{
    const char *capability = sink->options->capability;
    int64_t number;
    if (capability && !ff_bytes_to_number(ff_bytes_of(capability), &number))
        return FF_FAIL(error, FF_ERROR_USAGE, "--capability takes a number from 0, not '%s'",
                       capability);
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, sink->profile->notices, error);
    g_auto(ff_range) range = {0};
    if (!log || !keep_range(sink, log, &range, error))
        return false;
    wishes asked = wishes_of(sink->options);
    bool read;
    if (!asked.censuses)
        read = ff_ghc_read_samples(sink, log, &range, error);
    else if (!asked.samples)
        read = read_heap(sink, log, &range, error);
    else
        read = read_both(sink, log, &range, error);
    if (read)
        note_range(sink, &range, asked.censuses && !asked.samples ? "censuses" : "samples");
    return read;
}

static ff_score probe(ff_bytes head)
{
    return ff_eventlog_probe(head) ? FF_SCORE_SURE : FF_SCORE_NO;
}

const ff_format ff_format_eventlog = {
    .name = FF_EVENTLOG_FORMAT,
    .extensions = {".eventlog"},
    .abilities = FF_HAS_CLOCK | FF_HAS_EVENTS | FF_HAS_CENSUSES,
    .probe = probe,
    .read = read_log,
};
