#include "job/timeline.h"

#include "eventlog/replay.h"
#include "import/format.h"
#include "job/timeline_targets.h"
#include "report/timeline.h"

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

typedef struct {
    reading *reading;
    ff_job writer; /* the job, with the scripts among the inputs that no output may replace */
    ff_targets *targets;
    guint first_unnamed;
    ff_script *totals_script, *timed_script;
    ff_targets *streams; /* the tables that all windows share */
    ff_report *all_windows;
} command;

static void command_clear(command *c)
{
    g_strfreev(c->writer.inputs);
    g_clear_pointer(&c->targets, g_array_unref);
    g_clear_pointer(&c->streams, g_array_unref);
    ff_script_free(c->totals_script);
    ff_script_free(c->timed_script);
    ff_report_free(c->all_windows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(command, command_clear)

static bool plan(command *c, const ff_job *job, GError **error)
{
    const ff_timeline_options *options = &job->settings->timeline;
    const char *const paths[] = {job->inputs[0], options->totals_script, options->timed_script};
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        if (paths[i])
            g_strv_builder_add(inputs, paths[i]);
    c->writer = *job;
    c->writer.inputs = g_strv_builder_end(inputs);
    c->streams = ff_targets_new();
    return (c->targets = ff_timeline_targets(&c->writer, &c->first_unnamed, error)) &&
           (c->totals_script = load_script(paths[1], ff_default_totals_script, error)) &&
           (c->timed_script = load_script(paths[2], ff_default_timed_script, error));
}

/* Tables of several windows go to a stream as one table, at the end. */
static bool set_streams_aside(command *c, GError **error)
{
    for (guint i = c->first_unnamed; c->reading->range.count > 1 && i-- > 0;) {
        const ff_target *target = &g_array_index(c->targets, ff_target, i);
        if (!ff_target_is_stream(target) || !target->kind->family)
            continue;
        if (target->kind->family == FF_PICTURE)
            return FF_FAIL(error, FF_ERROR_USAGE,
                           "each of the %zu windows makes a picture" FF_ADVICE
                           "name a file with -o",
                           c->reading->range.count);
        ff_targets_add(c->streams, target->path, target->kind);
        g_array_remove_index(c->targets, i);
        c->first_unnamed--;
    }
    return true;
}

static bool write_result(command *c, const ff_timeline_result *result, uint32_t window,
                         GError **error)
{
    g_autoptr(ff_targets) targets = ff_targets_new();
    bool printing = c->streams->len > 0;
    for (guint i = 0; i < c->targets->len; i++) {
        const ff_target *target = &g_array_index(c->targets, ff_target, i);
        bool stream = i < c->first_unnamed && ff_target_is_stream(target);
        g_autofree char *numbered =
            c->reading->window && !stream ? ff_window_path(target->path, window) : NULL;
        ff_targets_add(targets, numbered ? numbered : target->path, target->kind);
        printing |= stream;
    }
    c->writer.typesetter = c->reading->job->typesetter;
    if (!ff_targets_write(targets, &c->writer, &result->result, error))
        return false;
    /* Names go to standard output, where they must not land in a report. */
    for (guint i = c->first_unnamed; !printing && i < targets->len; i++)
        ff_job_say(&c->writer, FF_SAY_WROTE, g_array_index(targets, ff_target, i).path);
    return true;
}

static bool tabulate(const reading *r, const ff_rows *totals, ff_report **report, GError **error)
{
    if (!*report)
        *report = ff_report_totals(&totals->timeline->run, r->notices, r->window != NULL);
    return ff_report_add_totals(*report, totals, error);
}

static bool report_stretch(command *c, size_t place, GError **error)
{
    reading *r = c->reading;
    bool picture = ff_targets_want(c->targets, FF_PICTURE);
    bool table = ff_targets_want(c->targets, FF_TABLE);
    bool timed_text = ff_targets_have(c->targets, &ff_timed_text_kind);
    const ff_timeline *timeline = read_stretch(r, place, picture || timed_text, error);
    if (!timeline)
        return false;
    if (place + 1 == r->range.count)
        ff_job_warn(r->job, r->notices);
    g_auto(ff_rows) totals = {0};
    g_auto(ff_rows) timed = {0};
    g_autoptr(ff_report) report = NULL;
    g_autoptr(ff_scene) scene = NULL;
    if (!ff_rows_init(&totals, timeline, c->totals_script, error) ||
        (timed_text && !ff_rows_init(&timed, timeline, c->timed_script, error)) ||
        (table && !tabulate(r, &totals, &report, error)) ||
        (c->streams->len && !tabulate(r, &totals, &c->all_windows, error)) ||
        (picture && !(scene = draw(r, timeline, c->timed_script, error))))
        return false;
    g_autofree char *heading =
        g_strdup_printf("%sWINDOW %u\n\n", place ? "\n" : "", timeline->stretch.number);
    ff_timeline_result result = {
        {.scene = scene, .report = report}, &totals, &timed, r->range.count > 1 ? heading : NULL};
    return write_result(c, &result, timeline->stretch.number, error);
}

static bool describe_scripts(GError **error)
{
    g_autoptr(ff_output) output = ff_output_open("-", error);
    if (!output)
        return false;
    ff_output_printf(output, "%s\nThe default --script-totals is\n\n%s", ff_script_grammar,
                     ff_default_totals_script);
    ff_output_printf(output, "\nThe default --script-timed is\n\n%s", ff_default_timed_script);
    return ff_output_commit(output, error);
}

bool ff_job_timeline(ff_job *job, GError **error)
{
    if (job->settings->timeline.help_script)
        return describe_scripts(error);
    if (job->inputs[1])
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "timeline shows one eventlog" FF_ADVICE "name only one");
    g_auto(command) c = {0};
    g_autoptr(ff_input) input =
        plan(&c, job, error) ? ff_input_open(job->inputs[0], job->listener.reading, error) : NULL;
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_auto(reading) r = {job, input, notices, .window = job->settings->import.window};
    c.reading = &r;
    if (!input || !begin_reading(&r, error) || !set_streams_aside(&c, error))
        return false;
    for (size_t place = 0; place < r.range.count; place++)
        if (!report_stretch(&c, place, error))
            return false;
    return ff_targets_write(c.streams, &c.writer, &(ff_result){.report = c.all_windows}, error);
}
