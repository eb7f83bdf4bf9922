/* Delivers a timeline's reports, which have usual names, and are made for each window. */
#include "cli/console.h"
#include "cli/run.h"
#include "cli/timeline_targets.h"
#include "kind/timeline/study.h"
#include "timeline/script.h"

typedef struct {
    ff_job *job;
    ff_windows *windows;
    ff_targets *targets;
    guint first_unnamed;
    ff_targets *streams; /* the tables that all windows share */
    ff_result shared;    /* and what those are written from */
} delivery;

static void delivery_clear(delivery *d)
{
    ff_windows_free(d->windows);
    g_clear_pointer(&d->targets, g_array_unref);
    g_clear_pointer(&d->streams, g_array_unref);
    ff_result_clear(&d->shared);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(delivery, delivery_clear)

/* Tables of several windows go to a stream as one table, at the end. */
static bool set_streams_aside(delivery *d, GError **error)
{
    size_t count = ff_windows_count(d->windows);
    for (guint i = d->first_unnamed; count > 1 && i-- > 0;) {
        const ff_target *target = ff_target_at(d->targets, i);
        if (!ff_target_is_stream(target) || ff_target_is_text(target))
            continue;
        if (target->writer->form != FF_FORM_TABLE)
            return FF_FAIL(error, FF_ERROR_USAGE,
                           "each of the %zu windows makes a file of its own" FF_ADVICE
                           "name a file with -o",
                           count);
        ff_targets_add(d->streams, target->path, target->writer);
        g_array_remove_index(d->targets, i);
        d->first_unnamed--;
    }
    return true;
}

/* `heading` stands before text on standard output, or is NULL. */
static bool write_window(const delivery *d, const ff_result *result, const char *heading,
                         GError **error)
{
    g_autoptr(ff_targets) targets = ff_targets_new();
    bool printing = d->streams->len > 0;
    for (guint i = 0; i < d->targets->len; i++) {
        const ff_target *target = ff_target_at(d->targets, i);
        bool is_stream = i < d->first_unnamed && ff_target_is_stream(target);
        g_autofree char *numbered = NULL;
        if (d->job->settings->import.window && !is_stream)
            numbered = ff_window_path(target->path, ff_windows_number(d->windows));
        ff_target *added =
            ff_targets_add(targets, numbered ? numbered : target->path, target->writer);
        if (strcmp(target->path, "-") == 0)
            added->preface = heading;
        printing |= is_stream;
    }
    if (!ff_targets_write(targets, d->job, result, error))
        return false;
    /* Names go to standard output, where they must not land in a report. */
    for (guint i = d->first_unnamed; !printing && i < targets->len; i++)
        ff_console_say(FF_SAY_WROTE, ff_target_at(targets, i)->path);
    return true;
}

/* Scripts read the names that a bare `timeline` prints, so only a terminal gets more than those. */
static bool print_summary(const delivery *d, GError **error)
{
    const ff_timeline_options *options = &d->job->settings->timeline;
    bool is_bare =
        d->first_unnamed == 0 && !options->totals && !options->timed && !options->timed_text;
    ff_terminal terminal = ff_console_terminal();
    if (!is_bare || !terminal.columns || ff_windows_count(d->windows) > 1)
        return true;
    g_autoptr(ff_output) output = ff_output_open("-", error);
    if (!output)
        return false;
    g_autoptr(ff_report) summary = ff_windows_summary(d->windows);
    ff_console_settle();
    ff_report_write_text(summary, terminal, output);
    ff_output_text(output, "\n");
    return ff_output_commit(output, error);
}

static bool deliver_window(delivery *d, bool is_first, GError **error)
{
    g_auto(ff_result) result = {0};
    if (!ff_windows_next(d->windows, &result, d->streams->len ? &d->shared.report : NULL, error))
        return false;
    if (!print_summary(d, error))
        return false;
    g_autofree char *heading = NULL;
    if (ff_windows_count(d->windows) > 1)
        heading =
            g_strdup_printf("%sWINDOW %u\n\n", is_first ? "" : "\n", ff_windows_number(d->windows));
    return write_window(d, &result, heading, error);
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

bool ff_run_timeline(const ff_command *command, ff_job *job, GError **error)
{
    if (job->settings->timeline.help_script)
        return describe_scripts(error);
    g_auto(delivery) d = {.job = job, .streams = ff_targets_new()};
    d.targets = ff_timeline_targets(job, command->forms, &d.first_unnamed, error);
    if (!d.targets)
        return false;
    d.windows = ff_windows_open(job, error);
    if (!d.windows || !set_streams_aside(&d, error))
        return false;
    job->forms = ff_targets_forms(d.targets);
    for (size_t place = 0; place < ff_windows_count(d.windows); place++)
        if (!deliver_window(&d, place == 0, error))
            return false;
    return ff_targets_write(d.streams, job, &d.shared, error);
}
