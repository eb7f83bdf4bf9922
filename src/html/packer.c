/* Headings, legends and colours are those of the still picture, worked out by the same code. */
#include "html/packer.h"

#include "layout/colouring.h"
#include "layout/flame/describe.h"
#include "layout/flame/shading.h"

#define THEMES 2

/* Swatches are few, so only a lack of memory could fail; the first then stands in. */
static int64_t swatch_of(ff_packer *packer, ff_colour light, ff_colour dark)
{
    const ff_colour pair[THEMES] = {light, dark};
    uint32_t id =
        ff_names_add(&packer->swatches, (ff_bytes){(const char *)pair, sizeof pair}, NULL);
    return id == FF_NONE ? 0 : id;
}

json_t *ff_pack_swatches(const ff_packer *packer)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < packer->swatches.count; i++) {
        ff_colour pair[THEMES];
        memcpy(pair, packer->swatches.items[i].text, sizeof pair);
        json_t *colours = json_array();
        for (int theme = 0; theme < THEMES; theme++) {
            json_array_append_new(colours, json_sprintf("#%06x", pair[theme]));
            json_array_append_new(colours, json_sprintf("#%06x", ff_colour_ink(pair[theme])));
        }
        json_array_append_new(list, colours);
    }
    return list;
}

static json_t *pack_heading(const ff_heading *heading)
{
    json_t *captions = json_array();
    for (guint i = 0; i < heading->captions->len; i++) {
        const ff_notice *caption = heading->captions->pdata[i];
        json_array_append_new(captions, json_pack("{s:s, s:b}", "text", caption->text, "damage",
                                                  caption->kind == FF_NOTICE_DAMAGE));
    }
    return json_pack("{s:s, s:s, s:s?, s:s?, s:s?, s:s?, s:o}", "title", heading->title, "summary",
                     heading->summary, "lead", heading->lead, "leadName", heading->lead_name,
                     "leadDetail", heading->lead_detail, "subtitle", heading->subtitle, "captions",
                     captions);
}

static json_t *pack_legend(ff_packer *packer, const GArray *light, const GArray *dark)
{
    json_t *entries = json_array();
    for (guint i = 0; !packer->explorer->style->no_legend && i < light->len; i++) {
        const ff_legend_entry *entry = &g_array_index(light, ff_legend_entry, i);
        json_t *swatches = json_array();
        for (int k = 0; k < entry->swatch_count; k++)
            json_array_append_new(
                swatches,
                json_integer(swatch_of(packer, entry->swatches[k],
                                       g_array_index(dark, ff_legend_entry, i).swatches[k])));
        json_array_append_new(entries, json_pack("{s:s, s:s, s:o}", "name", entry->name, "figure",
                                                 entry->figure, "swatches", swatches));
    }
    return entries;
}

static json_t *pack_by_node(ff_packer *packer, const int64_t *values)
{
    json_t *id = ff_series_begin(&packer->series, packer->node_count);
    for (uint32_t i = 0; i < packer->node_count; i++)
        ff_series_put(&packer->series, values[packer->nodes[i]]);
    return id;
}

/* For each frame, its function's self and then its total, as `top` gives them. */
static json_t *pack_costs(ff_packer *packer, const ff_cost *costs)
{
    json_t *id = ff_series_begin(&packer->series, 2 * (size_t)packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        ff_cost cost = costs[packer->functions.of_frame[packer->frames[i]]];
        ff_series_put(&packer->series, cost.self);
        ff_series_put(&packer->series, cost.total);
    }
    return id;
}

static json_t *pack_side(ff_packer *packer, int column, GError **error)
{
    static const char *const dimensions[] = {[FF_DIMENSION_COUNT] = "count",
                                             [FF_DIMENSION_TIME] = "time",
                                             [FF_DIMENSION_BYTES] = "bytes"};
    const ff_column *weights = &packer->profile->columns[column];
    const ff_metric *metric = &weights->metric;
    g_autofree ff_cost *costs = ff_group_costs(&packer->functions, packer->profile, column, error);
    if (!costs)
        return NULL;
    double unit = (double)MAX(metric->unit_ns, 1) / (double)ff_power_of_ten(metric->decimals);
    json_t *self = pack_by_node(packer, weights->self);
    return json_pack("{s:s, s:f, s:o, s:o}", "dimension", dimensions[metric->dimension], "unit",
                     unit, "self", self, "costs", pack_costs(packer, costs));
}

static json_t *pack_colours(ff_packer *packer, const ff_colouring colourings[THEMES],
                            ff_colour (*fill)(const ff_colouring *, const ff_frame *))
{
    json_t *id = ff_series_begin(&packer->series, packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        const ff_frame *frame = &packer->profile->frames.items[packer->frames[i]];
        ff_series_put(&packer->series,
                      swatch_of(packer, fill(&colourings[0], frame), fill(&colourings[1], frame)));
    }
    return id;
}

/* For each frame, its entry in the legend, or 0, which is the legend's caption. */
static json_t *pack_places(ff_packer *packer, const ff_colouring *colouring)
{
    json_t *id = ff_series_begin(&packer->series, packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        uint32_t place =
            ff_colouring_place(colouring, &packer->profile->frames.items[packer->frames[i]]);
        ff_series_put(&packer->series, place == FF_NONE ? 0 : place + 1);
    }
    return id;
}

static bool pack_flame(ff_packer *packer, int column, const ff_style styles[THEMES], json_t *out,
                       GError **error)
{
    g_auto(ff_heading) heading = {0};
    ff_colouring colourings[THEMES] = {{0}};
    const ff_frame *hottest;
    ff_describe_run(&heading, packer->profile, column, styles, packer->notices);
    bool done = ff_describe_hottest(&heading, packer->profile, column, &hottest, error) &&
                ff_colouring_init(&colourings[0], packer->profile, column, &styles[0], error) &&
                ff_colouring_init(&colourings[1], packer->profile, column, &styles[1], error);
    if (done) {
        json_object_set_new(out, "heading", pack_heading(&heading));
        json_object_set_new(out, "legend",
                            pack_legend(packer, colourings[0].legend, colourings[1].legend));
        json_object_set_new(
            out, "legendOption",
            json_string(colourings[0].by == FF_BY_MODULE ? "--highlight-module" : "--highlight"));
        json_object_set_new(out, "places", pack_places(packer, &colourings[0]));
        json_object_set_new(out, "colours", pack_colours(packer, colourings, ff_colouring_fill));
        json_object_set_new(out, "vivid",
                            pack_colours(packer, colourings, ff_colouring_vivid_fill));
    }
    for (int theme = 0; theme < THEMES; theme++)
        ff_colouring_clear(&colourings[theme]);
    return done;
}

static int64_t swatch_of_shade(ff_packer *packer, const ff_style styles[THEMES], int shade)
{
    return swatch_of(packer, ff_shade_colour(&styles[0], shade),
                     ff_shade_colour(&styles[1], shade));
}

static void pack_shades(ff_packer *packer, const ff_shading *shading, const ff_style styles[THEMES],
                        json_t *out)
{
    json_object_set_new(out, "colours", ff_series_begin(&packer->series, packer->frame_count));
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        int shade = ff_shade_of_function(shading, shading->functions.of_frame[packer->frames[i]]);
        ff_series_put(&packer->series, swatch_of_shade(packer, styles, shade));
    }
    json_object_set_new(out, "shades", ff_series_begin(&packer->series, packer->node_count));
    for (uint32_t i = 0; i < packer->node_count; i++) {
        int shade = i == 0 ? 0 : ff_shade_of_node(shading, packer->nodes[i]);
        ff_series_put(&packer->series, swatch_of_shade(packer, styles, shade));
    }
    json_object_set_new(out, "presence", ff_series_begin(&packer->series, packer->node_count));
    for (uint32_t i = 0; i < packer->node_count; i++)
        ff_series_put(&packer->series, ff_shading_presence(shading, packer->nodes[i]));
}

static bool pack_diff(ff_packer *packer, int column, const ff_style styles[THEMES], json_t *out,
                      GError **error)
{
    ff_comparison comparison = {packer->profile, column, packer->explorer->normalize};
    g_auto(ff_shading) shading = {0};
    g_auto(ff_heading) heading = {0};
    if (!ff_shading_init(&shading, &comparison, error))
        return false;
    ff_shading_describe(&shading, styles, packer->notices, &heading);
    g_autoptr(GArray) light = ff_shading_key(&styles[0]);
    g_autoptr(GArray) dark = ff_shading_key(&styles[1]);
    json_object_set_new(out, "heading", pack_heading(&heading));
    json_object_set_new(out, "legend", pack_legend(packer, light, dark));
    json_object_set_new(out, "width", pack_by_node(packer, shading.own_width));
    pack_shades(packer, &shading, styles, out);
    return json_object_set_new(
               out, "before", pack_side(packer, column + packer->profile->pair_offset, error)) == 0;
}

json_t *ff_pack_metric(ff_packer *packer, int column, GError **error)
{
    ff_style styles[THEMES] = {*packer->explorer->style, *packer->explorer->style};
    styles[0].theme = FF_THEME_LIGHT;
    styles[1].theme = FF_THEME_DARK;
    g_autoptr(json_t) out =
        json_pack("{s:s}", "name", packer->profile->columns[column].metric.name);
    bool done =
        json_object_set_new(out, "after", pack_side(packer, column, error)) == 0 &&
        (packer->profile->pair_offset ? pack_diff : pack_flame)(packer, column, styles, out, error);
    return done ? g_steal_pointer(&out) : NULL;
}
