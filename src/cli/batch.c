#include "cli/batch.h"

#include "batch/overview.h"
#include "batch/run.h"
#include "cli/console.h"
#include "job/load.h"

#include <malloc.h>

#define NAMED_FILES 5

/* glibc would give each bitmap's memory back to the kernel, and fault it in again for the next. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, (int)(16 * FF_MIB));
    mallopt(M_TRIM_THRESHOLD, (int)(32 * FF_MIB));
#endif
}

static bool check_usage(const ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!settings->out_dir || !settings->out_dir[0])
        return FF_FAIL(error, FF_ERROR_USAGE, "name the folder for the outputs with --out-dir DIR");
    if (g_strv_contains((const char *const *)job->inputs, "-"))
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "batch does not read standard input" FF_ADVICE "name files or folders");
    if (ff_settings_have_gate(settings) && !settings->baseline)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--max-growth needs earlier profiles" FF_ADVICE "give --baseline DIR");
    return ff_check_gate(settings, error);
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

static void say_ignored(const GPtrArray *files)
{
    if (files->len == 0)
        return;
    g_autoptr(GString) text = g_string_new("ignored, as no profile:");
    for (guint i = 0; i < MIN(files->len, NAMED_FILES); i++)
        g_string_append_printf(text, "%s %s", i ? "," : "",
                               ((const ff_item *)files->pdata[i])->name);
    if (files->len > NAMED_FILES)
        g_string_append_printf(text, " and %u more", files->len - NAMED_FILES);
    ff_console_say(FF_SAY_WARNING, text->str);
}

static bool conclude(const ff_batch *batch, const char *folder, GError **error)
{
    g_autofree char *tally = ff_batch_tally(batch);
    g_autofree char *index = g_build_filename(folder, ff_overview_index.name, NULL);
    g_autofree char *advice = batch->was_written ? g_strconcat("see ", index, NULL)
                                                 : g_strconcat(folder, " is as it was", NULL);
    say_ignored(batch->ignored);
    if (ff_batch_is_gated(batch))
        say_verdicts(batch);
    if (ff_batch_count(batch, FF_OUTCOME_ERROR) && !batch->problem)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s" FF_ADVICE "%s", tally, advice);
    ff_console_say(ff_batch_is_gated(batch) ? FF_SAY_VERDICT : FF_SAY_WARNING, tally);
    if (batch->problem)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s%s", batch->problem,
                       batch->was_written ? "" : ". Nothing was written");
    ff_console_say(FF_SAY_WROTE, index);
    return true;
}

bool ff_run_batch(const ff_job *job, bool *grew, GError **error)
{
    keep_freed_memory();
    const ff_settings *settings = job->settings;
    if (!check_usage(job, error))
        return false;
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(ff_batch) batch = ff_batch_run(job, (ff_batch_listener){tell_of, said}, error);
    if (!batch)
        return false;
    *grew = ff_batch_count(batch, FF_OUTCOME_FAILED) > 0;
    return conclude(batch, settings->out_dir, error);
}
