#include "batch/batch.h"

static void sheet_free(void *data)
{
    ff_sheet *sheet = data;
    g_free(sheet->summary);
    g_ptr_array_unref(sheet->outputs);
    g_free(sheet->thumbnail);
    ff_report_free(sheet->table);
    g_free(sheet);
}

ff_item *ff_item_new(const char *path, const char *name)
{
    ff_item *item = g_new(ff_item, 1);
    *item = (ff_item){.path = g_strdup(path),
                      .name = g_strdup(name),
                      .notices = ff_notices_new(),
                      .sheets = g_ptr_array_new_with_free_func(sheet_free),
                      .verdicts = g_ptr_array_new_with_free_func(g_free),
                      .metrics = json_object(),
                      .totals = json_object()};
    return item;
}

void ff_item_free(void *data)
{
    ff_item *item = data;
    g_free(item->path);
    g_free(item->name);
    g_free(item->baseline_path);
    g_free(item->error);
    g_ptr_array_unref(item->notices);
    g_ptr_array_unref(item->sheets);
    g_ptr_array_unref(item->verdicts);
    json_decref(item->metrics);
    json_decref(item->totals);
    json_decref(item->baseline_totals);
    json_decref(item->gate);
    g_free(item);
}

ff_sheet *ff_item_add_sheet(ff_item *item)
{
    ff_sheet *sheet = g_new0(ff_sheet, 1);
    sheet->outputs = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(item->sheets, sheet);
    return sheet;
}

bool ff_item_failed_gate(const ff_item *item)
{
    return g_strcmp0(json_string_value(json_object_get(item->gate, "verdict")), "fail") == 0;
}

void ff_batch_init(ff_batch *batch)
{
    *batch = (ff_batch){.items = g_ptr_array_new_with_free_func(ff_item_free),
                        .gone = g_ptr_array_new_with_free_func(g_free)};
}

void ff_batch_clear(ff_batch *batch)
{
    g_clear_pointer(&batch->items, g_ptr_array_unref);
    g_clear_pointer(&batch->gone, g_ptr_array_unref);
    g_clear_pointer(&batch->problem, g_free);
}

char *ff_batch_tally(const ff_batch *batch)
{
    enum { OVER = FF_ITEM_ERROR + 1, NEW, GONE, KINDS };
    static const char *const words[KINDS] = {[FF_ITEM_OK] = "drawn",
                                             [FF_ITEM_SKIPPED] = "skipped",
                                             [FF_ITEM_ERROR] = "failed",
                                             [OVER] = "over the growth limit",
                                             [NEW] = "new",
                                             [GONE] = "gone"};
    unsigned counts[KINDS] = {[GONE] = batch->gone->len};
    for (guint i = 0; i < batch->items->len; i++) {
        const ff_item *item = batch->items->pdata[i];
        counts[item->status]++;
        counts[OVER] += ff_item_failed_gate(item);
        counts[NEW] += batch->has_baseline && !item->baseline_path && item->status == FF_ITEM_OK;
    }
    GString *text = g_string_new(NULL);
    for (int kind = 0; kind < KINDS; kind++)
        if (kind == FF_ITEM_OK || counts[kind])
            g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", counts[kind],
                                   words[kind]);
    return g_string_free(text, FALSE);
}

static int urgency_of(const ff_item *item)
{
    if (item->status != FF_ITEM_OK)
        return item->status == FF_ITEM_ERROR ? 2 : -1;
    return ff_item_failed_gate(item);
}

static int compare_urgency(const void *a, const void *b)
{
    return urgency_of(*(const ff_item *const *)b) - urgency_of(*(const ff_item *const *)a);
}

GPtrArray *ff_batch_by_urgency(const ff_batch *batch)
{
    GPtrArray *items = g_ptr_array_new();
    g_ptr_array_extend(items, batch->items, NULL, NULL);
    g_ptr_array_sort(items, compare_urgency);
    return items;
}

static void append_texts(json_t *list, const GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, ff_json_text(texts->pdata[i]));
}

static json_t *json_of_item(const ff_item *item, json_t *all_warnings)
{
    static const char *const statuses[] = {
        [FF_ITEM_OK] = "ok", [FF_ITEM_SKIPPED] = "skipped", [FF_ITEM_ERROR] = "error"};
    json_t *outputs = json_array();
    for (guint i = 0; i < item->sheets->len; i++)
        append_texts(outputs, ((const ff_sheet *)item->sheets->pdata[i])->outputs);
    g_autoptr(ff_notices) notices = ff_notices_discreet(item->notices);
    g_autoptr(ff_report) holder = ff_report_new(notices, 0);
    json_t *warnings = json_object_get(holder->document, "warnings");
    json_array_extend(all_warnings, warnings);
    return json_pack("{s:o, s:o, s:s, s:o, s:O, s:o, s:O, s:O, s:o, s:O?, s:O?}", "path",
                     ff_json_text(item->path), "name", ff_json_text(item->name), "status",
                     statuses[item->status], "error", ff_json_text(item->error), "warnings",
                     warnings, "outputs", outputs, "metrics", item->metrics, "totals", item->totals,
                     "baseline", ff_json_text(item->baseline_path), "baseline_totals",
                     item->baseline_totals, "gate", item->gate);
}

void ff_batch_write_json(const ff_batch *batch, ff_output *output)
{
    json_t *warnings = json_array();
    json_t *inputs = json_array();
    json_t *gone = json_array();
    for (guint i = 0; i < batch->items->len; i++)
        json_array_append_new(inputs, json_of_item(batch->items->pdata[i], warnings));
    append_texts(gone, batch->gone);
    g_autoptr(json_t) document = json_pack(
        "{s:i, s:s, s:o, s:o, s:o, s:o}", "schema", 1, "generator", "flamefold", "error",
        ff_json_text(batch->problem), "warnings", warnings, "inputs", inputs, "gone", gone);
    ff_json_write(document, output);
}
