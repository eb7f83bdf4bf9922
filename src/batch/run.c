#include "batch/find.h"
#include "batch/index.h"
#include "batch/item.h"
#include "job/load.h"
#include "job/targets.h"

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

static GPtrArray *parse_kinds(const char *list, GError **error)
{
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit(list && list[0] ? list : "svg", ",", -1);
    for (char **name = names; *name; name++) {
        const ff_kind *kind = ff_kind_find(g_strstrip(*name), FF_PICTURE | FF_PAGE, error);
        if (!kind)
            return NULL;
        if (!g_ptr_array_find(kinds, kind, NULL))
            g_ptr_array_add(kinds, (ff_kind *)kind);
    }
    return g_steal_pointer(&kinds);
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

typedef struct {
    ff_settings settings; /* borrows from the job's */
    const GPtrArray *kinds;
    GAsyncQueue *typesetters; /* idle ones, since each takes a while to make */
    GAsyncQueue *finished;    /* items */
} crew;

static void work(void *item, void *data)
{
    crew *c = data;
    ff_job job = {.settings = &c->settings,
                  .inputs =
                      (char *[]){((ff_item *)item)->path, ((ff_item *)item)->baseline_path, NULL},
                  .typesetter = g_async_queue_try_pop(c->typesetters)};
    ff_batch_process(&job, c->kinds, item);
    if (job.typesetter)
        g_async_queue_push(c->typesetters, job.typesetter);
    g_async_queue_push(c->finished, item);
}

static void tell_of(const ff_job *job, const ff_item *item)
{
    ff_job_warn(job, item->notices);
    if (item->status == FF_ITEM_ERROR)
        ff_job_say(job, FF_SAY_ERROR, item->error);
}

static void typesetter_free(void *typesetter)
{
    ff_typesetter_free(typesetter);
}

static bool process_all(ff_job *job, const GPtrArray *kinds, const GPtrArray *items, GError **error)
{
    /* The font libraries set themselves up on first use, which is best done by one thread. */
    ff_measurer *measurer = ff_job_measurer(job, error);
    if (!measurer)
        return false;
    measurer->width(measurer, "λ", (ff_font){job->settings->style.font_size, false});
    g_autoptr(GAsyncQueue) typesetters = g_async_queue_new_full(typesetter_free);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    g_async_queue_push(typesetters, g_steal_pointer(&job->typesetter));

    crew c = {*job->settings, kinds, typesetters, finished};
    /* A pattern is for the whole batch, and some of its files will lack that function. */
    c.settings.style.highlight_may_miss = c.settings.view.lenient = true;
    guint threads = job->settings->jobs ? (guint)job->settings->jobs : g_get_num_processors();
    GThreadPool *pool =
        g_thread_pool_new(work, &c, (int)CLAMP(items->len, 1, threads), TRUE, error);
    if (!pool)
        return false;
    for (guint i = 0; i < items->len; i++)
        g_thread_pool_push(pool, items->pdata[i], NULL);
    for (guint done = 1; done <= items->len; done++) {
        const ff_item *item = g_async_queue_pop(finished);
        tell_of(job, item);
        if (job->listener.finished_one)
            job->listener.finished_one(done, items->len, item->name);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return true;
}

static char *find_problem(const ff_job *job, const ff_batch *batch)
{
    const ff_settings *settings = job->settings;
    bool any_tried = false;
    bool any_compared = false;
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        any_tried |= item->status != FF_ITEM_SKIPPED;
        any_compared |= item->baseline_totals != NULL;
    }
    if (!any_tried)
        return g_strdup(batch->items->len
                            ? "every input was skipped; see the notes on them"
                            : "found no profile; in a folder, their names must end in "
                              ".prof, .eventlog, .folded or the like");
    if (!settings->baseline || any_compared)
        return NULL;
    g_autofree char *text = g_strdup_printf("%s: nothing pairs with this baseline; it needs the "
                                            "earlier profiles under the same relative "
                                            "paths, and a first run goes without --baseline",
                                            settings->baseline);
    if (settings->max_growth >= 0)
        return g_steal_pointer(&text);
    ff_job_say(job, FF_SAY_WARNING, text);
    return NULL;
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

static bool conclude(ff_job *job, const ff_batch *batch, GError **error)
{
    guint failed = 0;
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        failed += item->status == FF_ITEM_ERROR;
        job->limit_exceeded |= ff_item_failed_gate(item);
        for (guint k = 0; k < item->verdicts->len; k++) {
            g_autofree char *line = g_strconcat(item->name, ": ", item->verdicts->pdata[k], NULL);
            ff_job_say(job, FF_SAY_VERDICT, line);
        }
    }
    g_autofree char *tally = ff_batch_tally(batch);
    g_autofree char *index = g_build_filename(job->settings->out_dir, overviews[0].name, NULL);
    if (batch->problem)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s", batch->problem);
    if (failed)
        return FF_FAIL(error, FF_ERROR_INPUT, "%s" FF_ADVICE "see %s", tally, index);
    ff_job_say(job, FF_SAY_WROTE, index);
    return true;
}

bool ff_job_batch(ff_job *job, GError **error)
{
    const ff_settings *settings = job->settings;
    g_autoptr(GPtrArray) kinds =
        check_usage(job, error) ? parse_kinds(settings->formats, error) : NULL;
    if (!kinds || !prepare_folder(settings->out_dir, error))
        return false;
    g_auto(ff_batch) batch = {0};
    ff_batch_init(&batch);
    ff_batch_find(&batch, job);
    if (!process_all(job, kinds, batch.items, error))
        return false;
    batch.problem = find_problem(job, &batch);
    return write_overviews(&batch, settings->out_dir, error) && conclude(job, &batch, error);
}
