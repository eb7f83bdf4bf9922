#include "report/report.h"

#include "base/text.h"
#include "profile/short_name.h"

#include <math.h>

static void table_free(void *data)
{
    ff_table *table = data;
    json_decref(table->rows);
    g_array_unref(table->fields);
    g_free(table);
}

ff_report *ff_report_new(const ff_notices *notices, int column)
{
    ff_report *report = g_new(ff_report, 1);
    g_autoptr(json_t) warnings = json_array();
    *report = (ff_report){.document = json_pack("{s:i, s:O}", "schema", 1, "warnings", warnings),
                          .facts = g_array_new(FALSE, FALSE, sizeof(ff_fact)),
                          .tables = g_ptr_array_new_with_free_func(table_free),
                          .notes = g_array_new(FALSE, FALSE, sizeof(ff_fact)),
                          .texts = g_string_chunk_new(1024)};
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        g_autofree char *text = ff_notice_text(notice, column);
        ff_report_note(report, "%s", text);
        if (notice->kind != FF_NOTICE_CAPTION)
            json_array_append_new(warnings, ff_json_text(text));
    }
    return report;
}

void ff_report_free(ff_report *report)
{
    if (!report)
        return;
    json_decref(report->document);
    g_array_unref(report->facts);
    g_ptr_array_unref(report->tables);
    g_array_unref(report->notes);
    g_string_chunk_free(report->texts);
    g_free(report);
}

void ff_report_extend(ff_report *report, const ff_report *more)
{
    for (guint i = 0; i < more->facts->len; i++) {
        const ff_fact *fact = &g_array_index(more->facts, ff_fact, i);
        ff_report_fact(report, fact->label, fact->text);
    }
    const char *key;
    json_t *value;
    json_object_foreach(more->document, key, value)
    {
        json_t *own = json_object_get(report->document, key);
        /* A later report has the earlier one's warnings too. */
        if (strcmp(key, "warnings") == 0)
            json_array_clear(own);
        if (json_is_array(own))
            json_array_extend(own, value);
    }
}

void ff_report_set(ff_report *report, const char *key, json_t *value)
{
    json_object_set_new(report->document, key, value);
}

void ff_report_describe_metric(json_t *object, const ff_metric *metric)
{
    json_object_set_new(object, "metric", json_string(metric->name));
    json_object_set_new(object, "unit", json_string(metric->unit));
    if (metric->dimension == FF_DIMENSION_TIME)
        json_object_set_new(object, "unit_ns", json_integer(metric->unit_ns));
    json_object_set_new(object, "estimated", json_boolean(metric->estimated));
}

static const char *keep(ff_report *report, const char *text)
{
    if (!text)
        return NULL;
    g_autofree char *line = ff_text_line(text);
    return g_string_chunk_insert_const(report->texts, line);
}

void ff_report_fact(ff_report *report, const char *label, const char *text)
{
    ff_fact fact = {.label = keep(report, label), .text = keep(report, text)};
    if (text && text[0])
        g_array_append_val(report->facts, fact);
}

void ff_report_note(ff_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ff_fact note = {.text = keep(report, text)};
    g_array_append_val(report->notes, note);
}

void ff_report_command(ff_report *report, const char *subject, const char *command,
                       const char *brief)
{
    g_autofree char *text = g_strdup_printf("%s: %s", subject, brief);
    g_autofree char *whole = g_strdup_printf("%s: %s", subject, command);
    ff_fact note = {.text = keep(report, text), .with_command = keep(report, whole)};
    g_array_append_val(report->notes, note);
}

ff_table *ff_report_table(ff_report *report, const char *key, const char *title, bool in_document)
{
    ff_table *table = g_new(ff_table, 1);
    *table = (ff_table){.title = keep(report, title),
                        .key = keep(report, key),
                        .rows = json_array(),
                        .fields = g_array_new(FALSE, FALSE, sizeof(ff_field))};
    g_ptr_array_add(report->tables, table);
    if (in_document)
        json_object_set(report->document, key, table->rows);
    return table;
}

void ff_report_field(ff_report *report, ff_table *table, ff_field field)
{
    field.heading = keep(report, field.heading);
    field.key = keep(report, field.key);
    for (size_t i = 0; i < FF_PATH_LENGTH; i++)
        field.path[i] = keep(report, field.path[i]);
    g_array_append_val(table->fields, field);
}

void ff_report_fields(ff_report *report, ff_table *table, const ff_field *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ff_report_field(report, table, fields[i]);
}

void ff_report_link_sources(ff_report *report, const char *pattern)
{
    for (guint t = 0; t < report->tables->len; t++) {
        ff_table *table = report->tables->pdata[t];
        table->source_url = pattern;
    }
}

const json_t *ff_field_value(const ff_field *field, const json_t *row)
{
    for (size_t i = 0; i < FF_PATH_LENGTH && field->path[i]; i++)
        row = json_object_get(row, field->path[i]);
    return json_is_null(row) ? NULL : row;
}

static char *text_of(const json_t *value)
{
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "yes" : "no");
    if (json_is_string(value))
        return ff_text_line(json_string_value(value));
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(value); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "",
                               json_string_value(json_array_get(value, i)));
    return ff_text_line(list->str);
}

/* The inverse of ff_json_weight(). */
static int64_t weight_of(const ff_metric *metric, const json_t *value)
{
    int64_t scale = ff_power_of_ten(metric->decimals);
    return json_is_integer(value) ? json_integer_value(value) * scale
                                  : llround(json_real_value(value) * (double)scale);
}

static ff_figure figure_of(const ff_field *field, const json_t *value)
{
    if (field->kind == FF_CELL_POINTS)
        return ff_show_points(json_number_value(value));
    if (field->kind == FF_CELL_SHARE && field->whole == 0)
        return ff_show_share(json_number_value(value));
    int64_t weight = weight_of(&field->metric, value);
    if (field->kind == FF_CELL_SHARE)
        return ff_show_share(ff_share(weight, field->whole));
    if (field->kind == FF_CELL_CHANGE)
        return ff_show_change(&field->metric, weight);
    return ff_show_weight(&field->metric, weight);
}

char *ff_field_text(const ff_field *field, const json_t *row)
{
    const json_t *value = ff_field_value(field, row);
    if (!value)
        return g_strdup("");
    if (field->is_symbol) {
        g_autofree char *symbol = text_of(value);
        return ff_readable_name(ff_bytes_of(symbol));
    }
    return ff_field_is_text(field) ? text_of(value) : g_strdup(figure_of(field, value).text);
}
