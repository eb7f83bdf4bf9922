#include "batch/batch.h"

#include "base/redact.h"

ff_picture *ff_picture_new(ff_picture_role role)
{
    ff_picture *picture = g_new0(ff_picture, 1);
    picture->role = role;
    picture->outputs = g_ptr_array_new_with_free_func(g_free);
    return picture;
}

void ff_picture_free(ff_picture *picture)
{
    g_free(picture->subject);
    g_free(picture->summary);
    g_ptr_array_unref(picture->outputs);
    ff_report_free(picture->table);
    ff_findings_clear(&picture->findings);
    json_decref(picture->findings_json);
    g_free(picture);
}

static void picture_free(void *picture)
{
    ff_picture_free(picture);
}

ff_item *ff_item_new(const char *path, const char *below)
{
    ff_item *item = g_new(ff_item, 1);
    *item = (ff_item){.path = g_strdup(path),
                      .below = g_strdup(below),
                      .runs = g_strdupv((char *[]){(char *)path, NULL}),
                      .notices = ff_notices_new(),
                      .pictures = g_ptr_array_new_with_free_func(picture_free),
                      .outcomes = g_array_new(FALSE, TRUE, sizeof(ff_outcome)),
                      .verdicts = g_ptr_array_new_with_free_func(g_free),
                      .metrics = json_object(),
                      .totals = json_object()};
    return item;
}

static void item_free(void *data)
{
    ff_item *item = data;
    g_free(item->path);
    g_free(item->below);
    g_strfreev(item->runs);
    g_free(item->why_no_profile);
    g_free(item->name);
    g_free(item->stem);
    g_free(item->baseline_path);
    g_strfreev(item->baseline_runs);
    g_clear_error(&item->ambiguity);
    g_free(item->error);
    g_ptr_array_unref(item->notices);
    g_ptr_array_unref(item->pictures);
    g_array_unref(item->outcomes);
    g_ptr_array_unref(item->verdicts);
    json_decref(item->metrics);
    json_decref(item->totals);
    json_decref(item->baseline_totals);
    json_decref(item->gate);
    g_free(item);
}

GPtrArray *ff_items_new(void)
{
    return g_ptr_array_new_with_free_func(item_free);
}

void ff_item_note(ff_item *item, const GError *problem)
{
    ff_notices_add_parts(item->notices, FF_NOTICE_WARNING, problem->message,
                         ff_error_advice(problem));
}

char *ff_item_publish(const ff_item *item, const char *text)
{
    if (!text)
        return NULL;
    g_autoptr(GString) edited = g_string_new(text);
    if (ff_path_anchor_length(ff_bytes_of(item->path)))
        g_string_replace(edited, item->path, item->below, 0);
    char *redacted = ff_redact(ff_bytes_of(edited->str));
    return redacted ? redacted : g_strdup(edited->str);
}

void ff_item_fail(ff_item *item, const GError *failure)
{
    if (item->error) {
        ff_item_note(item, failure);
        return;
    }
    item->status = FF_ITEM_ERROR;
    g_autofree char *text = ff_error_text(failure);
    item->error = ff_item_publish(item, text);
}

ff_outcome ff_item_outcome(const ff_item *item)
{
    ff_outcome outcome = FF_OUTCOME_UNGATED;
    for (guint i = 0; i < item->outcomes->len; i++)
        outcome = MAX(outcome, g_array_index(item->outcomes, ff_outcome, i));
    return outcome;
}

void ff_batch_free(ff_batch *batch)
{
    g_ptr_array_unref(batch->items);
    g_ptr_array_unref(batch->ignored);
    g_ptr_array_unref(batch->metrics);
    g_ptr_array_unref(batch->gone);
    g_free(batch->problem);
    g_free(batch);
}

unsigned ff_batch_count(const ff_batch *batch, ff_outcome outcome)
{
    if (outcome == FF_OUTCOME_GONE)
        return batch->gone->len;
    unsigned count = 0;
    for (guint i = 0; i < batch->items->len; i++)
        if (ff_item_outcome(batch->items->pdata[i]) == outcome)
            count++;
    return count;
}

static const char *errors_word(unsigned count)
{
    return count == 1 ? "error" : "errors";
}

static void append_unless_zero(GString *text, unsigned count, const char *word)
{
    if (count)
        g_string_append_printf(text, ", %u %s", count, word);
}

static char *gate_tally(const unsigned counts[FF_OUTCOME_COUNT])
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u passed, %u failed, %u new, %u gone, %u %s", counts[FF_OUTCOME_PASSED],
                    counts[FF_OUTCOME_FAILED], counts[FF_OUTCOME_NEW], counts[FF_OUTCOME_GONE],
                    counts[FF_OUTCOME_ERROR], errors_word(counts[FF_OUTCOME_ERROR]));
    append_unless_zero(text, counts[FF_OUTCOME_UNGATED], "not gated");
    return g_string_free(text, FALSE);
}

char *ff_batch_tally(const ff_batch *batch)
{
    unsigned counts[FF_OUTCOME_COUNT];
    for (ff_outcome outcome = 0; outcome < FF_OUTCOME_COUNT; outcome++)
        counts[outcome] = ff_batch_count(batch, outcome);
    if (ff_batch_is_gated(batch))
        return gate_tally(counts);

    unsigned statuses[FF_ITEM_ERROR + 1] = {0};
    for (guint i = 0; i < batch->items->len; i++)
        statuses[((const ff_item *)batch->items->pdata[i])->status]++;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u drawn", statuses[FF_ITEM_OK]);
    append_unless_zero(text, statuses[FF_ITEM_SKIPPED], "skipped");
    append_unless_zero(text, counts[FF_OUTCOME_NEW], "new");
    append_unless_zero(text, counts[FF_OUTCOME_GONE], "gone");
    append_unless_zero(text, statuses[FF_ITEM_ERROR], errors_word(statuses[FF_ITEM_ERROR]));
    return g_string_free(text, FALSE);
}

char *ff_batch_metric_tally(const ff_batch *batch, guint metric)
{
    unsigned counts[FF_OUTCOME_COUNT] = {[FF_OUTCOME_GONE] = batch->gone->len};
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        counts[g_array_index(item->outcomes, ff_outcome, metric)]++;
    }
    return gate_tally(counts);
}
