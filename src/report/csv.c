/* Reports as one CSV table of raw values. Several tables share its columns, and a first column says
 * which a row is from. */
#include "report/report.h"

static void write_text(const char *text, ff_output *output)
{
    /* A spreadsheet would run these as formulas, even after blanks. */
    const char *start = text + strspn(text, " \t\n");
    bool formula = *start && strchr("=+-@", *start);
    if (!formula && !strpbrk(text, ",;\"\t\n")) {
        ff_output_text(output, text);
        return;
    }
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\"", "\"\"", 0);
    ff_output_printf(output, "\"%s%s\"", formula ? "'" : "", quoted->str);
}

static void write_value(const ff_field *field, const json_t *row, ff_output *output)
{
    const json_t *value = field ? ff_field_value(field, row) : NULL;
    if (json_is_string(value)) {
        write_text(json_string_value(value), output);
    } else if (json_is_array(value)) {
        g_autofree char *list = ff_field_text(field, row);
        write_text(list, output);
    } else if (value) {
        ff_json_dump(value, FF_JSON_PRECISION, output);
    }
}

static const ff_field *find_field(const ff_table *table, const char *key)
{
    for (guint i = 0; i < table->fields->len; i++)
        if (g_strcmp0(g_array_index(table->fields, ff_field, i).key, key) == 0)
            return &g_array_index(table->fields, ff_field, i);
    return NULL;
}

static GPtrArray *all_keys(const ff_report *report)
{
    GPtrArray *keys = g_ptr_array_new();
    for (guint t = 0; t < report->tables->len; t++) {
        const ff_table *table = report->tables->pdata[t];
        for (guint i = 0; i < table->fields->len; i++) {
            const char *key = g_array_index(table->fields, ff_field, i).key;
            if (key && !g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL))
                g_ptr_array_add(keys, (char *)key);
        }
    }
    return keys;
}

void ff_report_write_csv(const ff_report *report, ff_output *output)
{
    g_autoptr(GPtrArray) keys = all_keys(report);
    bool several = report->tables->len > 1;
    ff_output_text(output, several ? "table," : "");
    for (guint k = 0; k < keys->len; k++) {
        write_text(keys->pdata[k], output);
        ff_output_text(output, k + 1 < keys->len ? "," : "\n");
    }
    for (guint t = 0; t < report->tables->len; t++) {
        const ff_table *table = report->tables->pdata[t];
        for (size_t row = 0; row < json_array_size(table->rows); row++) {
            if (several)
                ff_output_printf(output, "%s,", table->key);
            for (guint k = 0; k < keys->len; k++) {
                write_value(find_field(table, keys->pdata[k]), json_array_get(table->rows, row),
                            output);
                ff_output_text(output, k + 1 < keys->len ? "," : "\n");
            }
        }
    }
}
