#include "kind/timeline/study.h"

#include "export/timeline_trace.h"
#include "job/replaying.h"
#include "kind/timeline/arrange.h"
#include "kind/timeline/table.h"
#include "kind/timeline/text.h"

#define USUAL_BUCKETS 1000
/* A report says in words what the picture shows. */
#define DRAWN (FF_FORM_PICTURE | FF_FORM_HTML | FF_FORM_REPORT)

/* Its parts are the windows. Without --window there is one. */
typedef struct {
    ff_study base;
    ff_replaying log;
    ff_replay *replay;
    size_t made; /* how many windows */
    ff_script *totals_script, *timed_script;
    ff_rows totals, timed; /* of the last one */
    size_t earlier_rows;   /* of the totals of those before it */

    /* A trace is too large to hold, so the log is replayed once more while it is written. */
    ff_timeline_trace tracer;
    ff_replay *trace_replay;
    size_t traced; /* how many windows that has passed */
} timeline_study;

static void clear(ff_study *study)
{
    timeline_study *s = (timeline_study *)study;
    ff_rows_clear(&s->totals);
    ff_rows_clear(&s->timed);
    ff_script_free(s->totals_script);
    ff_script_free(s->timed_script);
    ff_timeline_trace_clear(&s->tracer);
    ff_replay_free(s->trace_replay);
    ff_replay_free(s->replay);
    ff_replaying_clear(&s->log);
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

static bool load_scripts(timeline_study *s, const ff_timeline_options *options, GError **error)
{
    s->totals_script = load_script(options->totals_script, ff_default_totals_script, error);
    if (!s->totals_script)
        return false;
    s->timed_script = load_script(options->timed_script, ff_default_timed_script, error);
    return s->timed_script != NULL;
}

static ff_study *study_inputs(const ff_job *job, ff_input *first, GError **error)
{
    if (job->inputs[1]) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "timeline shows one eventlog" FF_ADVICE "name only one");
        return NULL;
    }
    g_autoptr(ff_study) study = ff_study_new(&ff_kind_timeline, job, sizeof(timeline_study));
    timeline_study *s = (timeline_study *)study;
    if (!load_scripts(s, &job->settings->timeline, error))
        return NULL;
    ff_input *input = ff_study_open(study, first, job->inputs[0], error);
    if (!input)
        return NULL;
    s->log = (ff_replaying){job, input, study->notices, .window = job->settings->import.window};
    if (!ff_replaying_begin(&s->log, error))
        return NULL;
    study->part_count = s->log.range.count;
    study->has_numbered_parts = s->log.window != NULL;
    return g_steal_pointer(&study);
}

static ff_stretch last_stretch(const timeline_study *s)
{
    return s->log.range.stretches[s->made - 1];
}

static uint32_t buckets_of(const ff_job *job)
{
    if (!ff_job_wants(job, DRAWN | FF_FORM_TIMED_TEXT))
        return 0;
    int buckets = job->settings->timeline.look.buckets;
    return buckets ? (uint32_t)buckets : USUAL_BUCKETS;
}

static const ff_timeline *replay_next(timeline_study *s, GError **error)
{
    const ff_replaying *r = &s->log;
    if (!s->replay) {
        ff_replay_options options = {.window = r->window, .detailed = ff_job_wants(r->job, DRAWN)};
        s->replay = ff_replaying_start(r, options, error);
        if (!s->replay)
            return NULL;
    }
    s->made++;
    s->base.part_number = last_stretch(s).number;
    return ff_replaying_stretch(r, s->replay, last_stretch(s), buckets_of(r->job), error);
}

static bool advance(ff_study *study, GError **error)
{
    timeline_study *s = (timeline_study *)study;
    s->earlier_rows += s->totals.count;
    ff_rows_clear(&s->totals);
    ff_rows_clear(&s->timed);
    const ff_timeline *timeline = replay_next(s, error);
    if (!timeline)
        return false;
    if (s->made == study->part_count)
        ff_job_warn(study->job, study->notices);
    if (!ff_rows_init(&s->totals, timeline, s->totals_script, error))
        return false;
    return !ff_job_wants(study->job, FF_FORM_TIMED_TEXT) ||
           ff_rows_init(&s->timed, timeline, s->timed_script, error);
}

static ff_brief brief(const ff_study *study)
{
    (void)study;
    return (ff_brief){.sentence = g_strdup("timeline of the threads and of garbage collection"),
                      .measure = "timeline"};
}

static ff_report *tabulate(const ff_study *study, GError **error)
{
    const timeline_study *s = (const timeline_study *)study;
    /* The tables of all windows may be gathered into one. */
    if (s->earlier_rows + s->totals.count > FF_MAX_TOTALS_ROWS) {
        ff_set_error(error, FF_ERROR_LIMIT,
                     "the table would have more than %u rows, which is the limit" FF_ADVICE
                     "write the totals as text, or sum threads in a script",
                     FF_MAX_TOTALS_ROWS);
        return NULL;
    }
    ff_report *report = ff_report_totals(&s->totals, study->notices, study->has_numbered_parts);
    if (ff_job_wants(study->job, FF_FORM_HTML | FF_FORM_REPORT))
        ff_report_highlights(report, s->totals.timeline);
    return report;
}

static ff_scene *arrange(const ff_study *study, const ff_style *style, ff_measurer *measurer,
                         GError **error)
{
    const timeline_study *s = (const timeline_study *)study;
    const ff_settings *settings = study->job->settings;
    const ff_timeline *timeline = s->totals.timeline;
    g_autoptr(ff_notices) captions = ff_notices_new();
    ff_notices_copy(captions, study->notices);
    g_autofree char *words = ff_range_words(timeline->stretch.start, timeline->stretch.end);
    if (s->log.window)
        ff_notices_add(captions, FF_NOTICE_CAPTION, "Window %u of '%s', %s.",
                       timeline->stretch.number, s->log.window, words);
    else if (settings->import.from || settings->import.to)
        ff_notices_add(captions, FF_NOTICE_CAPTION, "Only the events %s.", words);
    const ff_script *script = is_given(settings->timeline.timed_script) ? s->timed_script : NULL;
    return ff_layout_timeline(timeline, script, captions, &settings->timeline.look, style, measurer,
                              error);
}

static bool write_trace(timeline_study *s, ff_output *output, GError **error)
{
    if (!s->trace_replay || s->traced == s->made) {
        ff_replay_free(s->trace_replay);
        ff_replay_options options = {.detailed = true,
                                     .observer = ff_timeline_trace_observer(&s->tracer)};
        s->trace_replay = ff_replaying_start(&s->log, options, error);
        if (!s->trace_replay)
            return false;
    }
    s->traced = s->made;
    ff_timeline_trace_begin(&s->tracer, output);
    const ff_timeline *timeline =
        ff_replaying_stretch(&s->log, s->trace_replay, last_stretch(s), 0, error);
    if (!timeline)
        return false;
    ff_timeline_trace_end(&s->tracer, timeline);
    return true;
}

static void write_summary(const timeline_study *s, ff_terminal terminal, ff_output *output)
{
    g_autoptr(ff_report) summary = ff_report_timeline_summary(s->totals.timeline);
    ff_report_write_text(summary, terminal, output);
    ff_output_text(output, "\n");
}

static bool stream(ff_study *study, ff_form form, ff_terminal terminal, ff_output *output,
                   GError **error)
{
    timeline_study *s = (timeline_study *)study;
    if (form == FF_FORM_TRACE)
        return write_trace(s, output, error);
    if (form == FF_FORM_TIMED_TEXT)
        return ff_write_timed(&s->timed, output, error);
    if (form == FF_FORM_SUMMARY)
        write_summary(s, terminal, output);
    else
        ff_write_totals(&s->totals, output);
    return true;
}

const ff_kind ff_kind_timeline = {
    .name = "timeline",
    .usage = {"EVENTLOG [-o FILE]...",
              "show GC, threads and user spans over time",
              {"flamefold timeline prog.eventlog -o timeline.png",
               "flamefold timeline prog.eventlog --totals --window WINDOW"}},
    .groups = FF_OPTIONS_OUTPUT | FF_DRAWS_CHARTS | FF_OPTIONS_TIMELINE,
    .forms = FF_FORM_TABLE | DRAWN | FF_FORM_TRACE | FF_FORM_TOTALS_TEXT | FF_FORM_TIMED_TEXT,
    .needs = FF_HOLDS_SPANS,
    .yields_to = FF_HOLDS_STACKS,
    .study = study_inputs,
    .clear = clear,
    .advance = advance,
    .brief = brief,
    .tabulate = tabulate,
    .arrange = arrange,
    .stream = stream,
};
