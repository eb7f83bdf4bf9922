#include "kind/latency/study.h"
#include "eventlog/bystanders.h"
#include "job/replaying.h"

#include "job/command_line.h"
#include "kind/latency/arrange.h"
#include "kind/latency/table.h"
#include "timeline/finding.h"

#define USUAL_ROWS 100

static bool time_spans(const ff_replaying *r, ff_latency *latency, GError **error)
{
    ff_replay_options options = {.detailed = true, .observer = ff_latency_observer(latency)};
    g_autoptr(ff_replay) replay = ff_replaying_start(r, options, error);
    if (!replay)
        return false;
    const ff_timeline *timeline = NULL;
    for (size_t i = 0; i < r->range.count; i++) {
        timeline = ff_replaying_stretch(r, replay, r->range.stretches[i], 0, error);
        if (!timeline)
            return false;
        ff_latency_add_stretch(latency, timeline);
    }
    size_t rows = (size_t)ff_settings_rows(r->job->settings, USUAL_ROWS);
    ff_latency_finish(latency, timeline, rows, r->notices);
    return true;
}

static bool find_bystanders(const ff_replaying *r, const ff_latency *latency, GError **error)
{
    if (!latency->threads_ran || latency->row_count == 0)
        return true;
    g_autoptr(GPtrArray) spans = ff_latency_slowest(latency);
    GError *failure = NULL;
    ff_find_bystanders(r->log, spans, &failure);
    return ff_replaying_settle(r, failure, error);
}

static void note_scope(const ff_replaying *r, const ff_latency *latency, bool has_pauses)
{
    const ff_import_options *options = &r->job->settings->import;
    g_autofree char *words = ff_range_words(r->range.from, r->range.to);
    if (options->from || options->to)
        ff_notices_add(r->notices, FF_NOTICE_CAPTION, "Only the events %s.", words);
    if (r->window)
        ff_notices_add(r->notices, FF_NOTICE_CAPTION, "Only the events while '%s' was open.",
                       r->window);
    if (latency->row_count == 0)
        ff_notices_add(r->notices, FF_NOTICE_CAPTION,
                       "There are no user spans; put traceEventIO \"START name\" and \"STOP name\" "
                       "around what you want timed.");
    else if (!latency->threads_ran)
        ff_notices_add(
            r->notices, FF_NOTICE_WARNING,
            "the log has no thread%s events, so it cannot say why a span was slow" FF_ADVICE
            "record with +RTS -l and no further letters",
            has_pauses ? "" : " or GC");
}

static void append_option(GString *command, const char *option, const char *value)
{
    if (!value)
        return;
    ff_append_shell_word(command, option);
    ff_append_shell_word(command, value);
}

static char *timeline_command(const ff_job *job, const char *log)
{
    GString *command = g_string_new("flamefold timeline");
    ff_append_shell_word(command, log);
    append_option(command, "--start", job->settings->timeline.start_prefix);
    append_option(command, "--stop", job->settings->timeline.stop_prefix);
    return g_string_free(command, FALSE);
}

/* For what gets published. */
static char *brief_command(const ff_job *job)
{
    g_autofree char *file = g_path_get_basename(job->inputs[0]);
    return timeline_command(job, file);
}

typedef struct {
    ff_study base;
    ff_replaying log;
    ff_latency latency;
} latency_study;

static void clear(ff_study *study)
{
    latency_study *s = (latency_study *)study;
    ff_latency_clear(&s->latency);
    ff_replaying_clear(&s->log);
}

static bool measure(ff_replaying *r, ff_latency *latency, GError **error)
{
    if (!ff_replaying_begin(r, error) || !time_spans(r, latency, error))
        return false;
    bool has_pauses = ff_latency_gc(latency).count > 0 || latency->pauses[FF_SYNC_PAUSES].count > 0;
    if (latency->row_count == 0 && !has_pauses)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "%s: there is neither a whole user span nor a GC pause to time" FF_ADVICE
                       "record with +RTS -l and no further letters, or widen --from and --to",
                       ff_input_name(r->input));
    if (!find_bystanders(r, latency, error))
        return false;
    note_scope(r, latency, has_pauses);
    return true;
}

static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    if (job->inputs[1]) {
        ff_set_error(error, FF_ERROR_USAGE, "latency reads one eventlog" FF_ADVICE "name only one");
        return NULL;
    }
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_latency, job, sizeof(latency_study));
    latency_study *s = (latency_study *)study;
    ff_input *input = ff_study_open(study, first, job->inputs[0], error);
    if (!input)
        return NULL;
    s->log = (ff_replaying){job, input, study->notices, job->settings->import.window,
                            .any_subscript = true};
    if (!measure(&s->log, &s->latency, error))
        return NULL;
    ff_job_warn(job, study->notices);
    return g_steal_pointer(&study);
}

static ff_report *tabulate(const ff_study *study, GError **error)
{
    (void)error;
    const latency_study *s = (const latency_study *)study;
    g_autofree char *command = timeline_command(study->job, study->job->inputs[0]);
    g_autofree char *brief = brief_command(study->job);
    return ff_report_latency(&s->latency, command, brief, study->notices);
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const latency_study *s = (const latency_study *)study;
    g_autofree char *command = brief_command(study->job);
    g_autofree char *zoom = ff_zoom_command(command, ff_finding_subject(&s->latency));
    ff_latency_picture picture = {.latency = &s->latency, .zoom = zoom, .notices = study->notices};
    return ff_layout_latency(&picture, style, measurer, error);
}

const ff_kind ff_kind_latency = {
    .name = "latency",
    .usage = {"EVENTLOG [-o FILE]...",
              "show how long spans and GC pauses took, and why the slowest was slow",
              {"flamefold latency prog.eventlog -o latency.png",
               "flamefold latency prog.eventlog --from 100ms --format json"}},
    .groups = FF_OPTIONS_OUTPUT | FF_DRAWS_CHARTS | FF_OPTIONS_ROWS | FF_OPTIONS_LATENCY,
    .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
    .study = study_inputs,
    .clear = clear,
    .tabulate = tabulate,
    .arrange = arrange,
};
