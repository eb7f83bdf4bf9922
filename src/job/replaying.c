#include "job/replaying.h"

#include "import/refusals.h"

bool ff_replaying_settle(const ff_replaying *replaying, GError *failure, GError **error)
{
    bool strict = ff_settings_are_strict(replaying->job->settings);
    return ff_input_finish(replaying->input, failure, replaying->notices, strict, error);
}

/* An input that was copied for an earlier reader has nothing left to peek at. */
static bool refuse_other_files(ff_input *input, GError **error)
{
    ff_bytes head = ff_input_peek(input, strlen("hdrb"));
    if (head.length == 0 || ff_eventlog_probe(head))
        return true;
    if (ff_refuse_by_name(input, error))
        return false;
    return FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                   "this command needs a GHC eventlog" FF_ADVICE "run the program with +RTS -l");
}

static bool find_stretches(ff_replaying *r, GError **error)
{
    const ff_settings *settings = r->job->settings;
    ff_range_request request = {.from = settings->import.from,
                                .to = settings->import.to,
                                .window = r->window,
                                .start_prefix = settings->timeline.start_prefix,
                                .stop_prefix = settings->timeline.stop_prefix,
                                .any_subscript = r->any_subscript};
    if (!refuse_other_files(r->input, error))
        return false;
    r->log = ff_eventlog_open(r->input, r->notices, error);
    if (!r->log || !ff_range_find(&r->range, r->log, &request, error))
        return false;
    if (r->range.count > FF_MAX_WINDOWS)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "there are %zu windows, and the limit is %u" FF_ADVICE
                       "choose some with --from and --to",
                       r->range.count, FF_MAX_WINDOWS);
    return true;
}

static void note_other_subscripts(const ff_replaying *r)
{
    ff_span_name window = ff_span_name_parse(ff_bytes_of(r->window));
    if (window.has_subscript)
        return;
    ff_notices_add(
        r->notices, FF_NOTICE_WARNING,
        "--window '%s' means subscript 0, and leaves out the span's other subscripts" FF_ADVICE
        "name one as in --window '%" G_GINT64_FORMAT " %s'",
        r->window, r->range.other_subscript, r->window);
}

bool ff_replaying_begin(ff_replaying *replaying, GError **error)
{
    GError *failure = NULL;
    if (find_stretches(replaying, &failure) && replaying->range.other_subscripts)
        note_other_subscripts(replaying);
    return ff_replaying_settle(replaying, failure, error);
}

void ff_replaying_clear(ff_replaying *replaying)
{
    ff_range_clear(&replaying->range);
    ff_eventlog_free(replaying->log);
}

ff_replay *ff_replaying_start(const ff_replaying *replaying, ff_replay_options options,
                              GError **error)
{
    options.start_prefix = replaying->job->settings->timeline.start_prefix;
    options.stop_prefix = replaying->job->settings->timeline.stop_prefix;
    GError *failure = NULL;
    g_autoptr(ff_replay) replay = ff_replay_new(replaying->log, &options, &failure);
    if (!ff_replaying_settle(replaying, failure, error))
        return NULL;
    return g_steal_pointer(&replay);
}

const ff_timeline *ff_replaying_stretch(const ff_replaying *replaying, ff_replay *replay,
                                        ff_stretch stretch, uint32_t buckets, GError **error)
{
    GError *failure = NULL;
    const ff_timeline *timeline = ff_replay_stretch(replay, stretch, buckets, &failure);
    if (!ff_replaying_settle(replaying, failure, error))
        return NULL;
    return timeline;
}
