#include "job/timeline.h"

#include "eventlog/replay.h"
#include "import/format.h"
#include "report/timeline.h"
#include "report/timeline_text.h"

#define USUAL_BUCKETS 1000

/* A log on its way from one stretch to the next. */
typedef struct {
    ff_job *job;
    ff_input *input;
    ff_notices *notices;
    const char *window;
    ff_eventlog *log;
    ff_range range;
    ff_replay *replay;
} reading;

static void reading_clear(reading *r)
{
    ff_replay_free(r->replay);
    ff_range_clear(&r->range);
    ff_eventlog_free(r->log);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, reading_clear)

static bool settle(const reading *r, GError *failure, GError **error)
{
    const ff_settings *settings = r->job->settings;
    return ff_input_finish(r->input, failure, r->notices,
                           settings->import.strict || settings->max_growth >= 0, error);
}

/* An input that was copied for an earlier reader has nothing left to peek at. */
static bool refuse_other_files(ff_input *input, GError **error)
{
    ff_bytes head = ff_input_peek(input, FF_PROBE_BYTES);
    if (head.length == 0 || ff_eventlog_probe(head))
        return true;
    const char *known = ff_recognise_non_profile(head);
    return FF_FAIL(error, FF_ERROR_NOT_PROFILE, "%s",
                   known ? known : "a timeline needs a GHC eventlog; run the program with +RTS -l");
}

static bool begin_reading(reading *r, GError **error)
{
    const ff_settings *settings = r->job->settings;
    ff_range_request request = {settings->import.from, settings->import.to, r->window,
                                .start_prefix = settings->timeline.start_prefix,
                                .stop_prefix = settings->timeline.stop_prefix};
    GError *failure = NULL;
    if (refuse_other_files(r->input, &failure) &&
        (r->log = ff_eventlog_open(r->input, r->notices, &failure)) &&
        ff_range_find(&r->range, r->log, &request, &failure))
        r->replay = ff_replay_new(r->log, &request, &failure);
    if (r->replay && r->range.count > FF_MAX_WINDOWS)
        ff_set_error(&failure, FF_ERROR_LIMIT,
                     "there are %zu windows, and the limit is %u" FF_ADVICE
                     "choose some with --from and --to",
                     r->range.count, FF_MAX_WINDOWS);
    return settle(r, failure, error) && r->replay;
}

static const ff_timeline *read_stretch(reading *r, size_t place, bool timed, GError **error)
{
    int buckets = r->job->settings->timeline.look.buckets;
    buckets = !timed ? 0 : buckets ? buckets : USUAL_BUCKETS;
    GError *failure = NULL;
    const ff_timeline *timeline =
        ff_replay_stretch(r->replay, r->range.stretches[place], (uint32_t)buckets, &failure);
    return settle(r, failure, error) ? timeline : NULL;
}

static ff_scene *draw(const reading *r, const ff_timeline *timeline, const ff_script *script,
                      GError **error)
{
    const ff_settings *settings = r->job->settings;
    g_autoptr(ff_notices) captions = ff_notices_new();
    ff_notices_copy(captions, r->notices);
    g_autofree char *words = ff_range_words(timeline->stretch.start, timeline->stretch.end);
    if (r->window)
        ff_notices_add(captions, FF_NOTICE_CAPTION, "Window %u of '%s', %s.",
                       timeline->stretch.number, r->window, words);
    else if (settings->import.from || settings->import.to)
        ff_notices_add(captions, FF_NOTICE_CAPTION, "Only the events %s.", words);
    ff_measurer *measurer = ff_job_measurer(r->job, error);
    return measurer ? ff_layout_timeline(timeline, script, captions, &settings->timeline.look,
                                         &settings->style, measurer, error)
                    : NULL;
}

static ff_script *load_script(const char *path, const char *otherwise, GError **error)
{
    if (!path || !path[0])
        return ff_script_parse("default script", ff_bytes_of(otherwise), error);
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    return input ? ff_script_read(input, error) : NULL;
}

ff_scene *ff_timeline_default_picture(ff_job *job, ff_input *input, ff_notices *notices,
                                      GError **error)
{
    g_auto(reading) r = {job, input, .notices = notices};
    const ff_timeline *timeline =
        begin_reading(&r, error) ? read_stretch(&r, 0, true, error) : NULL;
    g_autoptr(ff_script) script =
        timeline ? load_script(NULL, ff_default_timed_script, error) : NULL;
    return script ? draw(&r, timeline, script, error) : NULL;
}

struct ff_windows {
    reading reading;
    size_t made; /* how many windows */
    ff_script *totals_script, *timed_script;
    ff_rows totals, timed; /* of the last one */
};

void ff_windows_free(ff_windows *windows)
{
    if (!windows)
        return;
    ff_rows_clear(&windows->totals);
    ff_rows_clear(&windows->timed);
    ff_script_free(windows->totals_script);
    ff_script_free(windows->timed_script);
    reading_clear(&windows->reading);
    ff_input_free(windows->reading.input);
    g_ptr_array_unref(windows->reading.notices);
    g_free(windows);
}

ff_windows *ff_windows_open(ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    if (job->inputs[1]) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "timeline shows one eventlog" FF_ADVICE "name only one");
        return NULL;
    }
    g_autoptr(ff_windows) windows = g_new0(ff_windows, 1);
    windows->reading =
        (reading){.job = job, .notices = ff_notices_new(), .window = settings->import.window};
    windows->totals_script =
        load_script(settings->timeline.totals_script, ff_default_totals_script, error);
    if (!windows->totals_script)
        return NULL;
    windows->timed_script =
        load_script(settings->timeline.timed_script, ff_default_timed_script, error);
    if (!windows->timed_script)
        return NULL;
    windows->reading.input = ff_job_open(job, job->inputs[0], error);
    if (!windows->reading.input || !begin_reading(&windows->reading, error))
        return NULL;
    return g_steal_pointer(&windows);
}

size_t ff_windows_count(const ff_windows *windows)
{
    return windows->reading.range.count;
}

uint32_t ff_windows_number(const ff_windows *windows)
{
    return windows->reading.range.stretches[windows->made - 1].number;
}

static bool tabulate(const ff_windows *windows, ff_report **report, GError **error)
{
    const reading *r = &windows->reading;
    if (!*report)
        *report = ff_report_totals(&windows->totals.timeline->run, r->notices, r->window != NULL);
    return ff_report_add_totals(*report, &windows->totals, error);
}

static bool write_text(void *data, ff_form form, ff_output *output, GError **error)
{
    const ff_windows *windows = data;
    if (form == FF_FORM_TIMED_TEXT)
        return ff_write_timed(&windows->timed, output, error);
    ff_write_totals(&windows->totals, output);
    return true;
}

bool ff_windows_next(ff_windows *windows, ff_result *result, ff_report **shared_table,
                     GError **error)
{
    reading *r = &windows->reading;
    ff_rows_clear(&windows->totals);
    ff_rows_clear(&windows->timed);
    bool timed = ff_job_wants(r->job, FF_FORM_PICTURE | FF_FORM_TIMED_TEXT);
    const ff_timeline *timeline = read_stretch(r, windows->made++, timed, error);
    if (!timeline)
        return false;
    if (windows->made == r->range.count)
        ff_job_warn(r->job, r->notices);

    if (!ff_rows_init(&windows->totals, timeline, windows->totals_script, error))
        return false;
    if (ff_job_wants(r->job, FF_FORM_TIMED_TEXT) &&
        !ff_rows_init(&windows->timed, timeline, windows->timed_script, error))
        return false;
    result->streamed = (ff_streamed){.write = write_text, .data = windows};
    if (ff_job_wants(r->job, FF_FORM_TABLE) && !tabulate(windows, &result->report, error))
        return false;
    if (shared_table && !tabulate(windows, shared_table, error))
        return false;
    if (!ff_job_wants(r->job, FF_FORM_PICTURE))
        return true;
    result->scene = draw(r, timeline, windows->timed_script, error);
    return result->scene != NULL;
}

static void windows_free(void *windows)
{
    ff_windows_free(windows);
}

/* One result has the tables of all windows, or else one window. */
bool ff_job_timeline(ff_job *job, ff_result *result, GError **error)
{
    g_autoptr(ff_windows) windows = ff_windows_open(job, error);
    if (!windows)
        return false;
    size_t count = ff_windows_count(windows);
    if (count > 1 && job->forms != FF_FORM_TABLE)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "there are %zu windows" FF_ADVICE "choose one with --from and --to", count);
    for (size_t place = 0; place < count; place++)
        if (!ff_windows_next(windows, result, NULL, error))
            return false;
    result->streamed.free = windows_free;
    result->streamed.data = g_steal_pointer(&windows);
    return true;
}
