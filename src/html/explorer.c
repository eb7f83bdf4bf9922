#include "html/explorer.h"

#include "html/markup.h"
#include "html/metric.h"

static bool has_weight(const ff_profile *profile, int column)
{
    return profile->columns[column].total || profile->columns[column + profile->pair_offset].total;
}

static bool pack_metrics(const ff_explorer *explorer, ff_packer *packer, json_t *data,
                         GError **error)
{
    json_t *metrics = json_array();
    json_object_set_new(data, "metrics", metrics);
    for (int column = 0; column < ff_profile_metric_count(explorer->profile); column++) {
        if (!has_weight(explorer->profile, column))
            continue;
        json_t *metric =
            ff_pack_metric(packer, column, explorer->style, explorer->normalize, error);
        if (!metric)
            return false;
        json_array_append_new(metrics, metric);
    }
    return true;
}

static json_t *pack_settings(const ff_explorer *explorer)
{
    const ff_style *style = explorer->style;
    return json_pack(
        "{s:s, s:b, s:b, s:b, s:b, s:b, s:o, s:o, s:o, s:s}", "metric",
        explorer->profile->columns[explorer->column].metric.name, "icicle", style->icicle, "byName",
        style->order == FF_ORDER_NAME, "reversed", explorer->profile->reversed, "normalize",
        explorer->normalize, "canFocus", explorer->can_focus, "command",
        ff_json_texts(explorer->command), "zoom", ff_json_text(explorer->zoom), "search",
        ff_json_text(style->highlight ? style->highlight[0] : ""), "withheld", FF_WITHHELD_PATTERN);
}

/* With no "<" in it, nothing in the data can end its element or start a comment. */
static int write_json_part(const char *bytes, size_t count, void *output)
{
    for (ff_bytes rest = {bytes, count}; rest.length;) {
        ff_bytes plain = ff_bytes_split(&rest, '<');
        ff_output_write(output, plain.data, plain.length);
        if (ff_bytes_end(plain) != rest.data)
            ff_output_text(output, "\\u003c");
    }
    return 0;
}

static char *title_of(const ff_explorer *explorer)
{
    const char *given = explorer->style->title;
    if (given && given[0])
        return g_strdup(given);
    char *program = ff_run_title(&explorer->profile->run);
    return program ? program : g_strdup("profile");
}

static bool write_document(const ff_explorer *explorer, const json_t *data, ff_arrays *arrays,
                           ff_output *output, GError **error)
{
    g_autofree char *title = title_of(explorer);
    ff_html_begin(output, title, "script-src 'unsafe-inline'; img-src data:", ff_html_explorer_css);
    ff_output_printf(output, "%s<script type=\"application/json\" id=\"data\">",
                     ff_html_explorer_html);
    json_dump_callback(data, write_json_part, output, JSON_COMPACT);
    ff_output_text(output, "</script>\n<script type=\"text/plain\" id=\"arrays\">");
    if (!ff_arrays_write(arrays, output, error))
        return false;
    ff_output_printf(output, "</script>\n<script type=\"module\">\n%s</script>\n</body>\n</html>\n",
                     ff_html_explorer_js);
    return ff_output_flush(output, error);
}

char *ff_explorer_html(const ff_explorer *explorer, GError **error)
{
    g_auto(ff_packer) packer = {0};
    if (!ff_packer_init(&packer, explorer->profile, error))
        return NULL;
    g_autoptr(json_t) data = json_pack("{s:o}", "settings", pack_settings(explorer));
    ff_pack_tree(&packer, data);
    if (!pack_metrics(explorer, &packer, data, error))
        return NULL;
    json_object_set_new(data, "swatches", ff_pack_swatches(&packer));
    g_autoptr(ff_output) output = ff_output_to_memory();
    if (!write_document(explorer, data, &packer.arrays, output, error))
        return NULL;
    return g_strdup(ff_output_bytes(output).data);
}
