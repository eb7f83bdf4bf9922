/* Delivers a batch: its folder, its overviews, and what the console says. */
#include "batch/find.h"
#include "batch/index.h"
#include "batch/run.h"
#include "cli/console.h"
#include "cli/run.h"
#include "cli/targets.h"
#include "job/load.h"

#include <errno.h>

static const struct {
    const char *name, *mark;
    void (*write)(const ff_batch *batch, ff_output *output);
} overviews[] = {
    {"index.html", FF_INDEX_MARK, ff_batch_write_index},
    {"summary.md", FF_SUMMARY_MARK, ff_batch_write_summary},
    {"report.json", FF_REPORT_JSON_MARK, ff_batch_write_json},
};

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

static bool prepare_folder(const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++) {
        g_autofree char *path = g_build_filename(folder, overviews[i].name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !(g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                                                       ff_file_has_mark(path, overviews[i].mark)))
            return FF_FAIL(error, FF_ERROR_OUTPUT,
                           "%s: flamefold did not write this file and will not replace it" FF_ADVICE
                           "choose another --out-dir",
                           path);
    }
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           FF_FAIL(error, FF_ERROR_OUTPUT, "%s: cannot make the folder: %s", folder,
                   g_strerror(errno));
}

static bool store(const ff_job *job, const ff_result *result, const ff_sheet *sheet, GError **error)
{
    g_autoptr(ff_targets) targets = ff_targets_new();
    for (guint i = 0; i < sheet->outputs->len; i++) {
        g_autofree char *path =
            g_build_filename(job->settings->out_dir, sheet->outputs->pdata[i], NULL);
        ff_targets_add(targets, path, ff_writer_of_path(path, FF_FORM_PICTURE | FF_FORM_HTML));
    }
    g_autofree char *folder = g_path_get_dirname(ff_target_at(targets, 0)->path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return FF_FAIL(error, FF_ERROR_OUTPUT, "%s: cannot make the folder: %s", folder,
                       g_strerror(errno));
    return ff_targets_write(targets, job, result, error);
}

static void tell_of(const ff_job *job, const ff_item *item, size_t done, size_t count)
{
    ff_job_warn(job, item->notices);
    if (item->status == FF_ITEM_ERROR)
        ff_console_say(FF_SAY_ERROR, item->error);
    ff_console_count(done, count, item->name);
}

static bool write_overviews(const ff_batch *batch, const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(overviews); i++) {
        g_autofree char *path = g_build_filename(folder, overviews[i].name, NULL);
        g_autoptr(ff_output) output = ff_output_open(path, error);
        if (!output)
            return false;
        overviews[i].write(batch, output);
        if (!ff_output_commit(output, error))
            return false;
    }
    return true;
}

static bool conclude(const ff_job *job, const ff_batch *batch, bool *grew, GError **error)
{
    guint failed = 0;
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        failed += item->status == FF_ITEM_ERROR;
        *grew |= ff_item_failed_gate(item);
        for (guint k = 0; k < item->verdicts->len; k++) {
            g_autofree char *line = g_strconcat(item->name, ": ", item->verdicts->pdata[k], NULL);
            ff_console_say(FF_SAY_VERDICT, line);
        }
    }
    g_autofree char *tally = ff_batch_tally(batch);
    g_autofree char *index = g_build_filename(job->settings->out_dir, overviews[0].name, NULL);
    if (batch->problem)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s", batch->problem);
    if (failed)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s" FF_ADVICE "see %s", tally, index);
    ff_console_say(FF_SAY_WROTE, index);
    return true;
}

bool ff_run_batch(ff_job *job, bool *grew, GError **error)
{
    const ff_settings *settings = job->settings;
    if (!check_usage(job, error))
        return false;
    g_autoptr(GPtrArray) writers = parse_writers(settings->formats, error);
    if (!writers || !prepare_folder(settings->out_dir, error))
        return false;
    g_auto(ff_batch) batch = {0};
    ff_batch_init(&batch);
    ff_batch_client client = {.writers = writers, .store = store, .finished = tell_of};
    if (!ff_batch_run(&batch, job, &client, error))
        return false;
    return write_overviews(&batch, settings->out_dir, error) && conclude(job, &batch, grew, error);
}
