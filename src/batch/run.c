#include "batch/run.h"

#include "batch/find.h"

typedef struct {
    ff_settings settings; /* borrows from the job's */
    const ff_batch_client *client;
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
    ff_batch_process(&job, c->client, item);
    if (job.typesetter)
        g_async_queue_push(c->typesetters, job.typesetter);
    g_async_queue_push(c->finished, item);
}

static void typesetter_free(void *typesetter)
{
    ff_typesetter_free(typesetter);
}

static bool process_all(ff_job *job, const ff_batch_client *client, const GPtrArray *items,
                        GError **error)
{
    /* The font libraries set themselves up on first use, which is best done by one thread. */
    ff_measurer *measurer = ff_job_measurer(job, error);
    if (!measurer)
        return false;
    measurer->width(measurer, "λ", (ff_font){job->settings->style.font_size, false});
    g_autoptr(GAsyncQueue) typesetters = g_async_queue_new_full(typesetter_free);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    g_async_queue_push(typesetters, g_steal_pointer(&job->typesetter));

    crew c = {*job->settings, client, typesetters, finished};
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
        client->finished(job, item, done, items->len);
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
    if (job->listener.warning)
        job->listener.warning(text);
    return NULL;
}

bool ff_batch_run(ff_batch *batch, ff_job *job, const ff_batch_client *client, GError **error)
{
    ff_batch_find(batch, job);
    if (!process_all(job, client, batch->items, error))
        return false;
    batch->problem = find_problem(job, batch);
    return true;
}
