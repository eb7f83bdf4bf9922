#include "batch/run.h"

#include "base/json_memory.h"
#include "batch/inputs.h"
#include "batch/task.h"
#include "job/load.h"

#include <fnmatch.h>

#define DEFAULT_ROWS 5

/* What the workers share. */
typedef struct {
    const ff_settings *settings;
    const GPtrArray *writers;
    ff_folder *folder;
    GAsyncQueue *typesetters; /* idle ones, since each takes a while to make */
    GAsyncQueue *finished;    /* items */
} workload;

/* Borrows from `asked`. */
static ff_settings settings_for(const ff_item *item, const ff_settings *asked)
{
    ff_settings settings = *asked;
    settings.max_growth = item->limit;
    settings.limit = ff_settings_rows(asked, DEFAULT_ROWS);
    /* A pattern is for the whole batch, and some of its files will lack that function. */
    settings.style.highlight_may_miss = true;
    settings.view.lenient = true;
    return settings;
}

static void work(void *task, void *data)
{
    ff_item *item = task;
    const workload *w = data;
    ff_json_memory_watch();
    ff_settings settings = settings_for(item, w->settings);
    char *alone[] = {item->path, NULL};
    char *both[] = {item->baseline_path, item->path, NULL};
    ff_typesetter *typesetter = g_async_queue_try_pop(w->typesetters);
    ff_job job = {.settings = &settings,
                  .inputs = item->baseline_path ? both : alone,
                  .typesetter = &typesetter};
    ff_task_run(&(ff_task){&job, item, w->writers, w->folder});
    if (typesetter)
        g_async_queue_push(w->typesetters, typesetter);
    g_async_queue_push(w->finished, item);
}

static void typesetter_free(void *typesetter)
{
    ff_typesetter_free(typesetter);
}

static bool process_all(const ff_job *job, workload *w, const GPtrArray *items,
                        ff_batch_listener listener, GError **error)
{
    /* The font libraries set themselves up on first use, which is best done by one thread. */
    ff_measurer *measurer = ff_job_measurer(job, error);
    if (!measurer)
        return false;
    measurer->width(measurer, "λ", (ff_font){job->settings->style.font_size, false});
    g_autoptr(GAsyncQueue) typesetters = g_async_queue_new_full(typesetter_free);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    g_async_queue_push(typesetters, g_steal_pointer(job->typesetter));

    w->typesetters = typesetters;
    w->finished = finished;
    guint threads = job->settings->jobs ? (guint)job->settings->jobs : g_get_num_processors();
    GThreadPool *pool = g_thread_pool_new(work, w, (int)CLAMP(items->len, 1, threads), TRUE, error);
    if (!pool)
        return false;
    for (guint i = 0; i < items->len; i++)
        g_thread_pool_push(pool, items->pdata[i], NULL);
    for (guint done = 1; done <= items->len; done++) {
        const ff_item *item = g_async_queue_pop(finished);
        listener.finished(listener.data, item, done, items->len);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return true;
}

static bool any_item(const ff_batch *batch, bool (*holds)(const ff_item *))
{
    for (guint i = 0; i < batch->items->len; i++)
        if (holds(batch->items->pdata[i]))
            return true;
    return false;
}

static bool was_tried(const ff_item *item)
{
    return item->status != FF_ITEM_SKIPPED;
}

static bool has_match(const ff_item *item)
{
    return item->baseline_path || item->ambiguity;
}

static char *say_nothing_pairs(const ff_job *job)
{
    g_autofree char *name = ff_job_input_name(job, job->settings->baseline);
    return g_strdup_printf("%s: nothing pairs with this baseline; it needs the earlier profiles "
                           "under the same relative paths, and a first run goes without --baseline",
                           name);
}

/* An error counts, since it has a message of its own and gives the same status. */
static bool was_ruled_on(const ff_batch *batch, guint metric)
{
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        if (g_array_index(item->outcomes, ff_outcome, metric) >= FF_OUTCOME_PASSED)
            return true;
    }
    return false;
}

static char *find_hole_in_gate(const ff_job *job, const ff_batch *batch)
{
    if (!any_item(batch, has_match))
        return say_nothing_pairs(job);
    g_autoptr(GString) missed = g_string_new(NULL);
    for (guint i = 0; i < batch->metrics->len; i++) {
        const char *name = batch->metrics->pdata[i];
        if (was_ruled_on(batch, i))
            continue;
        if (!name)
            return g_strdup("no pair of profiles was held to the limit; see the notes on them");
        g_string_append_printf(missed, "%s'%s'", missed->len ? " or " : "", name);
    }
    if (missed->len == 0)
        return NULL;
    return g_strdup_printf("no pair of profiles has the metric %s, so it was not held to the "
                           "limit; `flamefold info` lists a profile's metrics",
                           missed->str);
}

static char *find_problem(const ff_job *job, const ff_batch *batch)
{
    if (batch->items->len == 0)
        return g_strdup("found no profile; `flamefold info FILE` says why a file is none");
    if (!any_item(batch, was_tried))
        return g_strdup("every input was skipped; see the notes on them");
    return ff_batch_is_gated(batch) ? find_hole_in_gate(job, batch) : NULL;
}

/* What is no profile stays only if it has taken the place of one. */
static void set_aside_other_files(ff_batch *batch)
{
    gsize count;
    g_autofree void **all = g_ptr_array_steal(batch->items, &count);
    for (gsize i = 0; i < count; i++) {
        ff_item *item = all[i];
        g_ptr_array_add(item->why_no_profile && !has_match(item) ? batch->ignored : batch->items,
                        item);
    }
}

static ff_batch *plan_batch(const ff_job *job)
{
    const ff_settings *settings = job->settings;
    ff_batch *batch = g_new(ff_batch, 1);
    *batch = (ff_batch){.items = ff_find_inputs(job),
                        .ignored = ff_items_new(),
                        .metrics = ff_metrics_asked(settings),
                        .has_baseline = settings->baseline != NULL,
                        .limit = settings->max_growth,
                        .has_own_limits = settings->own_limits != NULL,
                        .has_light_pictures = settings->style.theme == FF_THEME_LIGHT,
                        .gone = g_ptr_array_new_with_free_func(g_free)};
    if (batch->has_baseline)
        ff_batch_pair(batch, job);
    set_aside_other_files(batch);
    for (guint i = 0; i < batch->items->len; i++) {
        ff_item *item = batch->items->pdata[i];
        g_array_set_size(item->outcomes, batch->metrics->len + 1);
        item->limit = batch->limit;
    }
    return batch;
}

static bool apply_own_limit(ff_batch *batch, const ff_own_limit *limit, GError **error)
{
    bool has_matched = false;
    for (guint i = 0; i < batch->items->len; i++) {
        ff_item *item = batch->items->pdata[i];
        if (fnmatch(limit->glob, item->name, 0) != 0 && fnmatch(limit->glob, item->path, 0) != 0)
            continue;
        item->limit = limit->percent;
        has_matched = true;
    }
    if (has_matched || batch->items->len == 0)
        return true;
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "--max-growth: no input matches '%s'" FF_ADVICE
                   "a glob must match a whole name, such as %s",
                   limit->glob, ((const ff_item *)batch->items->pdata[0])->name);
}

/* Of several that match an input, the last counts. */
static bool apply_own_limits(ff_batch *batch, const GArray *limits, GError **error)
{
    for (guint i = 0; limits && i < limits->len; i++)
        if (!apply_own_limit(batch, &g_array_index(limits, ff_own_limit, i), error))
            return false;
    return true;
}

static GPtrArray *parse_writers(const char *list, GError **error)
{
    g_autoptr(GPtrArray) writers = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit(list && list[0] ? list : "svg", ",", -1);
    for (char **name = names; *name; name++) {
        const ff_writer *writer = ff_writer_named(g_strstrip(*name), FF_BATCH_FORMS, error);
        if (!writer)
            return NULL;
        if (!g_ptr_array_find(writers, writer, NULL))
            g_ptr_array_add(writers, (ff_writer *)writer);
    }
    return g_steal_pointer(&writers);
}

static bool has_picture(const ff_item *item)
{
    return item->pictures->len > 0;
}

ff_batch *ff_batch_run(const ff_job *job, ff_batch_listener listener, GError **error)
{
    g_autoptr(GPtrArray) writers = parse_writers(job->settings->formats, error);
    if (!writers)
        return NULL;
    g_autoptr(ff_batch) batch = plan_batch(job);
    if (!apply_own_limits(batch, job->settings->own_limits, error))
        return NULL;
    g_autoptr(ff_folder) folder = ff_folder_open(job->settings->out_dir, error);
    workload w = {.settings = job->settings, .writers = writers, .folder = folder};
    if (!folder || !process_all(job, &w, batch->items, listener, error))
        return NULL;
    batch->problem = find_problem(job, batch);
    bool pairs_in_vain = batch->has_baseline && !any_item(batch, has_match);
    if (pairs_in_vain && !batch->problem && job->listener.warning) {
        g_autofree char *text = say_nothing_pairs(job);
        job->listener.warning(text);
    }
    bool worked = !batch->problem && any_item(batch, has_picture);
    batch->was_written = worked || ff_folder_is_new(folder);
    if (batch->was_written && !ff_folder_commit(folder, job, batch, error))
        return NULL;
    return g_steal_pointer(&batch);
}
