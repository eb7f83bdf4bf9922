#include "html/explorer.h"

#include "html/markup.h"
#include "html/metric.h"
#include "html/recording.h"
#include "layout/flame/highlight.h"

static bool is_offered(const ff_explorer *explorer, int column)
{
    const ff_profile *profile = explorer->profile;
    if (explorer->is_only_metric || column == explorer->column)
        return column == explorer->column;
    if (profile->sequence)
        return ff_has_order(profile, column);
    return profile->columns[column].total || profile->columns[column + profile->pair_offset].total;
}

static bool pack_metrics(const ff_explorer *explorer, ff_packer *packer, json_t *data,
                         GError **error)
{
    g_autoptr(json_t) metrics = json_array();
    json_object_set(data, "metrics", metrics);
    for (int column = 0; column < ff_profile_metric_count(explorer->profile); column++) {
        if (!is_offered(explorer, column))
            continue;
        g_autoptr(json_t) metric = json_object();
        if (!ff_pack_metric(packer, column, explorer->style, explorer->comparison, metric, error))
            return false;
        if (explorer->profile->sequence && !ff_pack_recording(packer, column, metric, error))
            return false;
        json_array_append(metrics, metric);
    }
    return true;
}

/* Adds one option with the frames that it picks out. Each stands alone, since the command for a
 * zoomed view may hold only those that match in it. */
static bool pack_highlight(const ff_explorer *explorer, ff_packer *packer, bool is_module,
                           char *value, json_t *list, GError **error)
{
    char *values[] = {value, NULL};
    ff_style style = *explorer->style;
    style.highlight = is_module ? NULL : values;
    style.highlight_modules = is_module ? values : NULL;
    style.highlight_may_miss = true;
    g_auto(ff_heading) unused = {.captions = ff_notices_new()};
    g_auto(ff_highlight) highlight = {0};
    if (!ff_highlight_init(&highlight, explorer->profile, explorer->column, &style, &unused, error))
        return false;
    json_t *matches = ff_arrays_begin(&packer->arrays, packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++)
        ff_arrays_put(&packer->arrays,
                      ff_highlight_matches(&highlight, ff_packer_frame(packer, i)));
    json_array_append_new(list, json_pack("{s:[s, o], s:o}", "words",
                                          is_module ? "--highlight-module" : "--highlight",
                                          ff_json_text(value), "matches", matches));
    return true;
}

static bool pack_highlights(const ff_explorer *explorer, ff_packer *packer, json_t *data,
                            GError **error)
{
    g_autoptr(json_t) list = json_array();
    json_object_set(data, "highlights", list);
    for (char **pattern = explorer->style->highlight; pattern && *pattern; pattern++)
        if (!pack_highlight(explorer, packer, false, *pattern, list, error))
            return false;
    for (char **module = explorer->style->highlight_modules; module && *module; module++)
        if (!pack_highlight(explorer, packer, true, *module, list, error))
            return false;
    return true;
}

static json_t *pack_settings(const ff_explorer *explorer)
{
    static const char *const themes[] = {
        [FF_THEME_LIGHT] = "light", [FF_THEME_DARK] = "dark", [FF_THEME_AUTO] = NULL};
    const ff_style *style = explorer->style;
    const ff_profile *profile = explorer->profile;
    g_autofree char *before = ff_style_side_name(style, FF_BEFORE);
    g_autofree char *after = ff_style_side_name(style, FF_AFTER);
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"metric", json_string(profile->columns[explorer->column].metric.name)},
        {"icicle", json_boolean(style->icicle)},
        {"byName", json_boolean(style->order == FF_ORDER_NAME)},
        {"ordered", json_boolean(profile->sequence != NULL)},
        {"reversed", json_boolean(profile->reversed)},
        {"normalize", json_boolean(explorer->comparison && explorer->comparison->normalize)},
        {"sideNames", json_pack("[s, s]", before, after)},
        {"theme", ff_json_text(themes[style->theme])},
        {"font", ff_json_text(style->font)},
        {"fontSize", json_real(style->font_size)},
        {"rowHeight", json_integer(ff_style_row_height(style))},
        {"minWidth", json_real(style->min_width)},
        {"command", json_incref(explorer->command)},
    };
    json_t *settings = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(settings, fields[i].key, fields[i].value);
    return settings;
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
    g_autofree char *theme = ff_html_theme_css(explorer->style->theme);
    g_autofree char *css = g_strconcat(ff_html_explorer_css, theme, NULL);
    ff_html_begin(output, title, "script-src 'unsafe-inline'; img-src data:", css);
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
    if (!ff_pack_tree(&packer, explorer->style->source_url, data, error))
        return NULL;
    if (!pack_highlights(explorer, &packer, data, error))
        return NULL;
    if (!pack_metrics(explorer, &packer, data, error))
        return NULL;
    if (!ff_pack_swatches(&packer, data, error))
        return NULL;
    g_autoptr(ff_output) output = ff_output_to_memory();
    if (!write_document(explorer, data, &packer.arrays, output, error))
        return NULL;
    return g_strdup(ff_output_bytes(output).data);
}
