/* report.json */
#include "batch/overview.h"

static void append_texts(json_t *list, const GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, ff_json_text(texts->pdata[i]));
}

static json_t *outputs_of(const ff_item *item)
{
    json_t *outputs = json_array();
    for (guint i = 0; i < item->pictures->len; i++) {
        const ff_picture *picture = item->pictures->pdata[i];
        append_texts(outputs, picture->outputs);
    }
    return outputs;
}

static json_t *warnings_of(const ff_item *item)
{
    g_autoptr(ff_report) holder = ff_report_new(item->notices, 0);
    return json_incref(json_object_get(holder->document, "warnings"));
}

static json_t *shared_or_null(json_t *value)
{
    return value ? json_incref(value) : json_null();
}

static json_t *json_of_path(const ff_item *item, const char *path)
{
    g_autofree char *published = ff_item_publish(item, path);
    return ff_json_text(published);
}

static void set_findings(json_t *input, const ff_picture *picture)
{
    json_t *findings = picture ? picture->findings_json : NULL;
    json_object_set_new(input, "findings", findings ? json_incref(findings) : json_array());
    json_object_set_new(input, "findings_of", ff_json_text(picture ? picture->subject : NULL));
}

static json_t *json_of_item(const ff_item *item)
{
    static const char *const statuses[] = {
        [FF_ITEM_OK] = "ok", [FF_ITEM_SKIPPED] = "skipped", [FF_ITEM_ERROR] = "error"};
    json_t *input = json_object();
    json_object_set_new(input, "path", json_of_path(item, item->path));
    json_object_set_new(input, "name", ff_json_text(item->name));
    json_object_set_new(input, "status", json_string(statuses[item->status]));
    json_object_set_new(input, "error", ff_json_text(item->error));
    json_object_set_new(input, "warnings", warnings_of(item));
    set_findings(input, ff_leading_picture(item));
    json_object_set_new(input, "outputs", outputs_of(item));
    json_object_set(input, "metrics", item->metrics);
    json_object_set(input, "totals", item->totals);
    json_object_set_new(input, "baseline", json_of_path(item, item->baseline_path));
    json_object_set_new(input, "baseline_totals", shared_or_null(item->baseline_totals));
    json_object_set_new(input, "gate", shared_or_null(item->gate));
    return input;
}

static json_t *json_of_ignored(const GPtrArray *files)
{
    json_t *list = json_array();
    for (guint i = 0; i < files->len; i++) {
        const ff_item *file = files->pdata[i];
        json_array_append_new(list, json_pack("{s:o, s:o}", "name", ff_json_text(file->name),
                                              "reason", ff_json_text(file->why_no_profile)));
    }
    return list;
}

static void write_json(const ff_batch *batch, ff_output *output)
{
    json_t *warnings = json_array();
    json_t *inputs = json_array();
    for (guint i = 0; i < batch->items->len; i++) {
        json_t *input = json_of_item(batch->items->pdata[i]);
        json_array_extend(warnings, json_object_get(input, "warnings"));
        json_array_append_new(inputs, input);
    }
    json_t *gone = json_array();
    append_texts(gone, batch->gone);

    g_autoptr(json_t) document = json_pack("{s:i, s:s}", "schema", 1, "generator", "flamefold");
    json_object_set_new(document, "error", ff_json_text(batch->problem));
    json_object_set_new(document, "warnings", warnings);
    json_object_set_new(document, "inputs", inputs);
    json_object_set_new(document, "gone", gone);
    json_object_set_new(document, "ignored", json_of_ignored(batch->ignored));
    ff_json_write(document, output);
}

const ff_overview ff_overview_json = {"report.json", "\"generator\": \"flamefold\"", write_json};
