/* The batch command: its options, and what the console says. */
#include "batch/overview.h"
#include "batch/run.h"
#include "cli/batch_folder.h"
#include "cli/console.h"
#include "cli/run.h"
#include "job/load.h"

static bool check_usage(const ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!settings->out_dir || !settings->out_dir[0])
        return FF_FAIL(error, FF_ERROR_USAGE, "name the folder for the outputs with --out-dir DIR");
    if (g_strv_contains((const char *const *)job->inputs, "-"))
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "batch does not read standard input" FF_ADVICE "name files or folders");
    if (settings->max_growth >= 0 && !settings->baseline)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--max-growth needs earlier profiles" FF_ADVICE "give --baseline DIR");
    return ff_check_gate(settings, error);
}

static GPtrArray *parse_writers(const char *list, GError **error)
{
    g_autoptr(GPtrArray) writers = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit(list && list[0] ? list : "svg", ",", -1);
    for (char **name = names; *name; name++) {
        const ff_writer *writer =
            ff_writer_named(g_strstrip(*name), FF_FORM_PICTURE | FF_FORM_HTML, error);
        if (!writer)
            return NULL;
        if (!g_ptr_array_find(writers, writer, NULL))
            g_ptr_array_add(writers, (ff_writer *)writer);
    }
    return g_steal_pointer(&writers);
}

/* `said` is a set of warnings: one that holds for many inputs is said once. */
static void tell_of(void *said, const ff_item *item, size_t done, size_t count)
{
    for (guint i = 0; i < item->notices->len; i++) {
        const ff_notice *notice = item->notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION && g_hash_table_add(said, notice->text))
            ff_console_say(FF_SAY_WARNING, notice->text);
    }
    if (item->status == FF_ITEM_ERROR)
        ff_console_say(FF_SAY_ERROR, item->error);
    ff_console_count(done, count, item->name);
}

static void say_verdict(const char *subject, const char *verdict)
{
    g_autofree char *line = g_strconcat(subject, ": ", verdict, NULL);
    ff_console_say(FF_SAY_VERDICT, line);
}

static void say_verdicts_of(const ff_batch *batch, ff_outcome outcome)
{
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        if (ff_item_outcome(item) != outcome)
            continue;
        for (guint k = 0; k < item->verdicts->len; k++)
            say_verdict(item->name, item->verdicts->pdata[k]);
    }
}

/* The bad news comes last, since the end of a CI job's log is what people see. */
static void say_verdicts(const ff_batch *batch)
{
    say_verdicts_of(batch, FF_OUTCOME_PASSED);
    say_verdicts_of(batch, FF_OUTCOME_ERROR);
    say_verdicts_of(batch, FF_OUTCOME_FAILED);
    if (batch->metrics->len == 1)
        return;
    for (guint i = 0; i < batch->metrics->len; i++) {
        g_autofree char *tally = ff_batch_metric_tally(batch, i);
        say_verdict(batch->metrics->pdata[i], tally);
    }
}

static bool conclude(const ff_batch *batch, const char *folder, GError **error)
{
    g_autofree char *tally = ff_batch_tally(batch);
    g_autofree char *index = g_build_filename(folder, ff_overview_index.name, NULL);
    if (ff_batch_is_gated(batch))
        say_verdicts(batch);
    if (ff_batch_count(batch, FF_OUTCOME_ERROR) && !batch->problem)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s" FF_ADVICE "see %s", tally, index);
    ff_console_say(ff_batch_is_gated(batch) ? FF_SAY_VERDICT : FF_SAY_WARNING, tally);
    if (batch->problem)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s", batch->problem);
    ff_console_say(FF_SAY_WROTE, index);
    return true;
}

bool ff_run_batch(ff_job *job, bool *grew, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!check_usage(job, error))
        return false;
    g_autoptr(GPtrArray) writers = parse_writers(settings->formats, error);
    if (!writers || !ff_batch_folder_prepare(settings->out_dir, error))
        return false;
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    ff_batch_client client = {
        .writers = writers, .store = ff_batch_folder_store, .finished = tell_of, .data = said};
    g_autoptr(ff_batch) batch = ff_batch_run(job, &client, error);
    if (!batch || !ff_batch_folder_finish(job, batch, error))
        return false;
    *grew = ff_batch_count(batch, FF_OUTCOME_FAILED) > 0;
    return conclude(batch, settings->out_dir, error);
}
