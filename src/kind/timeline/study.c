#include "kind/timeline/study.h"

#include "export/timeline_trace.h"
#include "job/draw.h"
#include "kind/timeline/arrange.h"
#include "kind/timeline/table.h"
#include "kind/timeline/text.h"

#define USUAL_BUCKETS 1000
#define DRAWN (FF_FORM_PICTURE | FF_FORM_HTML)

static uint32_t buckets_of(const ff_job *job)
{
    int buckets = job->settings->timeline.look.buckets;
    return buckets ? (uint32_t)buckets : USUAL_BUCKETS;
}

typedef struct {
    const ff_timeline *timeline;
    const ff_script *script;
    const ff_notices *captions;
    const ff_timeline_look *look;
} subject;

static ff_scene *lay_out(const void *data, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const subject *s = data;
    return ff_layout_timeline(s->timeline, s->script, s->captions, s->look, style, measurer, error);
}

/* `script` is NULL unless the user gave one. */
static ff_scene *draw(const ff_replaying *r, const ff_timeline *timeline, const ff_script *script,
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
    subject s = {timeline, script, captions, &settings->timeline.look};
    return ff_job_draw(r->job, lay_out, &s, error);
}

ff_scene *ff_timeline_default_picture(ff_job *job, ff_input *input, ff_notices *notices,
                                      GError **error)
{
    g_auto(ff_replaying) r = {job, input, .notices = notices};
    if (!ff_replaying_begin(&r, error))
        return NULL;
    g_autoptr(ff_replay) replay =
        ff_replaying_start(&r, (ff_replay_options){.detailed = true}, error);
    if (!replay)
        return NULL;
    const ff_timeline *timeline =
        ff_replaying_stretch(&r, replay, r.range.stretches[0], buckets_of(job), error);
    if (!timeline)
        return NULL;
    return draw(&r, timeline, NULL, error);
}

struct ff_windows {
    ff_replaying log;
    ff_replay *replay;
    size_t made; /* how many windows */
    ff_script *totals_script, *timed_script;
    ff_rows totals, timed; /* of the last one */

    /* A trace is too large to hold, so the log is replayed once more while it is written. */
    ff_timeline_trace tracer;
    ff_replay *trace_replay;
    size_t traced; /* how many windows that has passed */
};

void ff_windows_free(ff_windows *windows)
{
    if (!windows)
        return;
    ff_rows_clear(&windows->totals);
    ff_rows_clear(&windows->timed);
    ff_script_free(windows->totals_script);
    ff_script_free(windows->timed_script);
    ff_timeline_trace_clear(&windows->tracer);
    ff_replay_free(windows->trace_replay);
    ff_replay_free(windows->replay);
    ff_replaying_clear(&windows->log);
    ff_input_free(windows->log.input);
    g_ptr_array_unref(windows->log.notices);
    g_free(windows);
}

static bool is_given(const char *path)
{
    return path && path[0];
}

static ff_script *load_script(const char *path, const char *otherwise, GError **error)
{
    if (!is_given(path))
        return ff_script_parse("default script", ff_bytes_of(otherwise), error);
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    if (!input)
        return NULL;
    return ff_script_read(input, error);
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
    windows->log =
        (ff_replaying){.job = job, .notices = ff_notices_new(), .window = settings->import.window};
    windows->totals_script =
        load_script(settings->timeline.totals_script, ff_default_totals_script, error);
    if (!windows->totals_script)
        return NULL;
    windows->timed_script =
        load_script(settings->timeline.timed_script, ff_default_timed_script, error);
    if (!windows->timed_script)
        return NULL;
    windows->log.input = ff_job_open(job, job->inputs[0], error);
    if (!windows->log.input || !ff_replaying_begin(&windows->log, error))
        return NULL;
    return g_steal_pointer(&windows);
}

size_t ff_windows_count(const ff_windows *windows)
{
    return windows->log.range.count;
}

static ff_stretch last_stretch(const ff_windows *windows)
{
    return windows->log.range.stretches[windows->made - 1];
}

uint32_t ff_windows_number(const ff_windows *windows)
{
    return last_stretch(windows).number;
}

ff_report *ff_windows_summary(const ff_windows *windows)
{
    return ff_report_timeline_summary(windows->totals.timeline);
}

static bool tabulate(const ff_windows *windows, ff_report **report, GError **error)
{
    const ff_replaying *r = &windows->log;
    if (!*report)
        *report = ff_report_totals(&windows->totals.timeline->run, r->notices, r->window != NULL);
    return ff_report_add_totals(*report, &windows->totals, error);
}

static bool write_trace(ff_windows *windows, ff_output *output, GError **error)
{
    if (!windows->trace_replay || windows->traced == windows->made) {
        ff_replay_free(windows->trace_replay);
        ff_replay_options options = {.detailed = true,
                                     .observer = ff_timeline_trace_observer(&windows->tracer)};
        windows->trace_replay = ff_replaying_start(&windows->log, options, error);
        if (!windows->trace_replay)
            return false;
    }
    windows->traced = windows->made;
    ff_timeline_trace_begin(&windows->tracer, output);
    const ff_timeline *timeline =
        ff_replaying_stretch(&windows->log, windows->trace_replay, last_stretch(windows), 0, error);
    if (!timeline)
        return false;
    ff_timeline_trace_end(&windows->tracer, timeline);
    return true;
}

static bool write_streamed(void *data, ff_form form, ff_output *output, GError **error)
{
    ff_windows *windows = data;
    if (form == FF_FORM_TRACE)
        return write_trace(windows, output, error);
    if (form == FF_FORM_TIMED_TEXT)
        return ff_write_timed(&windows->timed, output, error);
    ff_write_totals(&windows->totals, output);
    return true;
}

static const ff_timeline *replay_next(ff_windows *windows, GError **error)
{
    const ff_replaying *r = &windows->log;
    if (!windows->replay) {
        ff_replay_options options = {.window = r->window, .detailed = ff_job_wants(r->job, DRAWN)};
        windows->replay = ff_replaying_start(r, options, error);
        if (!windows->replay)
            return NULL;
    }
    windows->made++;
    bool timed = ff_job_wants(r->job, DRAWN | FF_FORM_TIMED_TEXT);
    return ff_replaying_stretch(r, windows->replay, last_stretch(windows),
                                timed ? buckets_of(r->job) : 0, error);
}

bool ff_windows_next(ff_windows *windows, ff_result *result, ff_report **shared_table,
                     GError **error)
{
    const ff_replaying *r = &windows->log;
    ff_rows_clear(&windows->totals);
    ff_rows_clear(&windows->timed);
    const ff_timeline *timeline = replay_next(windows, error);
    if (!timeline)
        return false;
    if (windows->made == r->range.count)
        ff_job_warn(r->job, r->notices);

    if (!ff_rows_init(&windows->totals, timeline, windows->totals_script, error))
        return false;
    if (ff_job_wants(r->job, FF_FORM_TIMED_TEXT) &&
        !ff_rows_init(&windows->timed, timeline, windows->timed_script, error))
        return false;
    result->streamed = (ff_streamed){.write = write_streamed, .data = windows};
    if (ff_job_wants(r->job, FF_FORM_TABLE | FF_FORM_HTML) &&
        !tabulate(windows, &result->report, error))
        return false;
    if (shared_table && !tabulate(windows, shared_table, error))
        return false;
    if (!ff_job_wants(r->job, DRAWN))
        return true;
    bool has_script = is_given(r->job->settings->timeline.timed_script);
    result->scene = draw(r, timeline, has_script ? windows->timed_script : NULL, error);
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
