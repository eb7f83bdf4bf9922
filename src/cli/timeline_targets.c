#include "cli/timeline_targets.h"

#include "cli/console.h"

static ff_form text_form(const ff_timeline_options *options, const char *path)
{
    if (g_str_has_suffix(path, ".totals.txt"))
        return FF_FORM_TOTALS_TEXT;
    bool timed = g_str_has_suffix(path, ".timed.txt") || strcmp(path, "timed.txt") == 0 ||
                 (options->timed_text && !options->totals);
    return timed ? FF_FORM_TIMED_TEXT : FF_FORM_TOTALS_TEXT;
}

static void add_usual(ff_targets *targets, const ff_job *job, const char *ending, ff_form form)
{
    bool nameless = strcmp(job->inputs[0], "-") == 0;
    g_autofree char *stem = g_path_get_basename(nameless ? "eventlog" : job->inputs[0]);
    if (g_str_has_suffix(stem, ".gz"))
        stem[ff_stem_length(stem)] = '\0';
    stem[ff_stem_length(stem)] = '\0';
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    ff_targets_add(targets, path, ff_writer_usual(form))->is_unnamed = true;
}

ff_targets *ff_timeline_targets(const ff_job *job, unsigned forms, GError **error)
{
    const ff_timeline_options *options = &job->settings->timeline;
    bool named = job->settings->outputs || job->settings->format;
    ff_targets *targets =
        named ? ff_targets_plan(job, forms, FF_FORM_PICTURE, error) : ff_targets_new();
    if (!targets)
        return NULL;
    for (guint i = 0; i < targets->len; i++) {
        ff_target *target = ff_target_at(targets, i);
        if (strcmp(target->writer->name, "text") == 0)
            target->writer = ff_writer_usual(text_form(options, target->path));
    }
    unsigned placed = ff_targets_forms(targets);
    bool all = !named && !options->totals && !options->timed && !options->timed_text;
    if ((all || options->totals) &&
        !(placed & (FF_FORM_TOTALS_TEXT | FF_FORM_TABLE | FF_FORM_REPORT)))
        add_usual(targets, job, ".totals.txt", FF_FORM_TOTALS_TEXT);
    if ((all || options->timed) && !(placed & FF_FORM_PICTURE))
        add_usual(targets, job, ".timed.svg", FF_FORM_PICTURE);
    if ((all || options->timed_text) && !(placed & FF_FORM_TIMED_TEXT))
        add_usual(targets, job, ".timed.txt", FF_FORM_TIMED_TEXT);
    /* Scripts read the names that a bare `timeline` prints, so only a terminal gets more. */
    if (all && ff_console_terminal().columns && !job->settings->import.window)
        ff_targets_add(targets, "-", ff_writer_usual(FF_FORM_SUMMARY))->is_unnamed = true;
    return targets;
}
