#include "html/metric.h"

#include "blame/hot_spots.h"
#include "compare/findings.h"
#include "html/changes.h"
#include "html/packer.h"
#include "layout/colouring.h"
#include "layout/flame/picture.h"
#include "layout/flame/shading.h"
#include "layout/page.h"

/* Plain text and names, by turns. */
static json_t *pack_sentence(const ff_finding *finding)
{
    const char *text = finding->text->str;
    json_t *parts = json_array();
    size_t done = 0;
    for (int i = 0; i < finding->name_count; i++) {
        ff_emphasis name = finding->names[i];
        json_array_append_new(parts, json_stringn(text + done, name.start - done));
        json_array_append_new(parts, json_stringn(text + name.start, name.length));
        done = name.start + name.length;
    }
    json_array_append_new(parts, json_string(text + done));
    return parts;
}

/* A frame of the function that the finding is about, or null. */
static json_t *pack_subject(const ff_packer *packer, const ff_finding *finding)
{
    for (uint32_t place = 0; place < packer->frame_count; place++)
        if (ff_finding_is_about(finding, ff_packer_frame(packer, place)))
            return json_integer(place);
    return json_null();
}

static json_t *pack_findings(const ff_packer *packer, const ff_findings *findings)
{
    json_t *packed = json_array();
    for (int i = 0; i < findings->count; i++) {
        const ff_finding *finding = &findings->items[i];
        json_array_append_new(packed, json_pack("{s:o, s:s?, s:o}", "parts", pack_sentence(finding),
                                                "source", finding->source, "frame",
                                                pack_subject(packer, finding)));
    }
    return packed;
}

static json_t *pack_captions(const ff_notices *captions)
{
    json_t *packed = json_array();
    for (guint i = 0; i < captions->len; i++) {
        const ff_notice *caption = captions->pdata[i];
        json_array_append_new(packed, json_pack("{s:s, s:b}", "text", caption->text, "damage",
                                                caption->kind == FF_NOTICE_DAMAGE));
    }
    return packed;
}

/* `findings` are of the packer's profile. */
static json_t *pack_heading(const ff_packer *packer, const ff_heading *heading,
                            const ff_findings *findings)
{
    return json_pack("{s:s, s:s, s:o, s:s?, s:s?, s:s?, s:o}", "title", heading->title, "summary",
                     heading->summary, "findings", pack_findings(packer, findings), "remark",
                     findings->remark, "footnote", findings->footnote, "subtitle",
                     heading->subtitle, "captions", pack_captions(heading->captions));
}

typedef struct {
    ff_packer *packer;
    int column;
    ff_style light, dark;
    const ff_notices *notices;
    json_t *out;
} metric_packer;

static void set(const metric_packer *m, const char *key, json_t *value)
{
    json_object_set_new(m->out, key, value);
}

static json_t *pack_legend_entry(ff_packer *packer, const ff_legend_entry *light,
                                 const ff_legend_entry *dark)
{
    json_t *swatches = json_array();
    for (int i = 0; i < light->swatch_count; i++) {
        int64_t swatch = ff_packer_swatch(packer, light->swatches[i], dark->swatches[i]);
        json_array_append_new(swatches, json_integer(swatch));
    }
    return json_pack("{s:s, s:s, s:o}", "name", light->name, "figure", light->figure, "swatches",
                     swatches);
}

static json_t *pack_legend(const metric_packer *m, const GArray *light, const GArray *dark)
{
    json_t *entries = json_array();
    if (m->light.no_legend)
        return entries;
    for (guint i = 0; i < light->len; i++)
        json_array_append_new(entries, pack_legend_entry(m->packer,
                                                         &g_array_index(light, ff_legend_entry, i),
                                                         &g_array_index(dark, ff_legend_entry, i)));
    return entries;
}

/* For each frame, its function's self and then its total, as `top` gives them. */
static json_t *pack_costs(ff_packer *packer, const ff_cost *costs)
{
    json_t *id = ff_arrays_begin(&packer->arrays, 2 * (size_t)packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        ff_cost cost = costs[ff_packer_function(packer, i)];
        ff_arrays_put(&packer->arrays, cost.self);
        ff_arrays_put(&packer->arrays, cost.total);
    }
    return id;
}

static json_t *pack_unit(const ff_metric *metric)
{
    static const char *const dimensions[] = {[FF_DIMENSION_COUNT] = "count",
                                             [FF_DIMENSION_TIME] = "time",
                                             [FF_DIMENSION_BYTES] = "bytes"};
    ff_figure amount = ff_show_amount(metric, 0);
    const char *noun = amount.text + strlen(ff_show_weight(metric, 0).text);
    return json_pack("{s:s, s:I, s:i, s:s, s:f, s:b}", "dimension", dimensions[metric->dimension],
                     "unitNs", (json_int_t)metric->unit_ns, "decimals", metric->decimals, "noun",
                     noun, "sampleWeight", metric->sample_weight, "countsCalls",
                     ff_metric_counts_calls(metric));
}

static bool pack_side(const metric_packer *m, const char *key, int column, GError **error)
{
    ff_packer *packer = m->packer;
    const ff_column *weights = &packer->profile->columns[column];
    g_autofree ff_cost *costs = ff_group_costs(&packer->functions, packer->profile, column, error);
    if (!costs)
        return false;
    json_t *side = json_pack("{s:o}", "unit", pack_unit(&weights->metric));
    json_object_set_new(side, "self", ff_arrays_begin(&packer->arrays, packer->node_count));
    for (uint32_t i = 0; i < packer->node_count; i++)
        ff_arrays_put(&packer->arrays, weights->self[packer->nodes[i]]);
    json_object_set_new(side, "costs", pack_costs(packer, costs));
    set(m, key, side);
    return true;
}

static json_t *pack_colours(ff_packer *packer, const ff_colouring *light, const ff_colouring *dark,
                            ff_colour (*fill)(const ff_colouring *, const ff_frame *))
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        const ff_frame *frame = ff_packer_frame(packer, i);
        ff_arrays_put(&packer->arrays,
                      ff_packer_swatch(packer, fill(light, frame), fill(dark, frame)));
    }
    return id;
}

/* For each frame, its entry in the legend, or 0, which is the legend's caption. */
static json_t *pack_places(ff_packer *packer, const ff_colouring *colouring)
{
    json_t *id = ff_arrays_begin(&packer->arrays, packer->frame_count);
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        uint32_t place = ff_colouring_place(colouring, ff_packer_frame(packer, i));
        ff_arrays_put(&packer->arrays, place == FF_NONE ? 0 : place + 1);
    }
    return id;
}

static bool pack_flame(const metric_packer *m, GError **error)
{
    const ff_profile *profile = m->packer->profile;
    g_auto(ff_heading) heading = {0};
    g_auto(ff_colouring) light = {0};
    g_auto(ff_colouring) dark = {0};
    g_auto(ff_findings) findings = {0};
    ff_describe_run(&heading, profile, m->column, &m->light, m->notices);
    if (!ff_find_hot_spots(profile, m->column, &findings, error))
        return false;
    if (!ff_colouring_init(&light, profile, m->column, &m->light, error))
        return false;
    if (!ff_colouring_init(&dark, profile, m->column, &m->dark, error))
        return false;
    set(m, "heading", pack_heading(m->packer, &heading, &findings));
    set(m, "legend", pack_legend(m, light.legend, dark.legend));
    set(m, "legendOption",
        json_string(light.by == FF_BY_MODULE ? "--highlight-module" : "--highlight"));
    set(m, "places", pack_places(m->packer, &light));
    set(m, "colours", pack_colours(m->packer, &light, &dark, ff_colouring_fill));
    set(m, "vivid", pack_colours(m->packer, &light, &dark, ff_colouring_vivid_fill));
    return true;
}

static int64_t swatch_of_shade(const metric_packer *m, int shade)
{
    return ff_packer_swatch(m->packer, ff_shade_colour(&m->light, shade),
                            ff_shade_colour(&m->dark, shade));
}

static void pack_shades(const metric_packer *m, const ff_shading *shading)
{
    ff_packer *packer = m->packer;
    set(m, "colours", ff_arrays_begin(&packer->arrays, packer->frame_count));
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        int shade = ff_shade_of_function(shading, shading->functions.of_frame[packer->frames[i]]);
        ff_arrays_put(&packer->arrays, swatch_of_shade(m, shade));
    }
    json_t *scale = json_array();
    for (int shade = -FF_STRONGEST_SHADE; shade <= FF_STRONGEST_SHADE; shade++)
        json_array_append_new(scale, json_integer(swatch_of_shade(m, shade)));
    set(m, "scale", scale);
}

/* The comparison that the page was made for has its findings already. */
static bool pack_diff_heading(const metric_packer *m, const ff_comparison *comparison,
                              bool has_findings, GError **error)
{
    g_auto(ff_findings) findings = {0};
    if (!has_findings && !ff_find_changes(comparison, (ff_latest){0}, &findings, error))
        return false;
    g_auto(ff_heading) heading = {0};
    ff_describe_comparison(comparison, &m->light, m->notices, &heading);
    set(m, "heading",
        pack_heading(m->packer, &heading, has_findings ? &comparison->findings : &findings));
    return true;
}

static bool pack_diff(const metric_packer *m, const ff_comparison *first, GError **error)
{
    ff_comparison comparison = *first;
    comparison.column = m->column;
    g_auto(ff_shading) shading = {0};
    if (!ff_shading_init(&shading, &comparison, error) ||
        !pack_diff_heading(m, &comparison, m->column == first->column, error))
        return false;
    g_autoptr(GArray) light = ff_shading_key(&m->light);
    g_autoptr(GArray) dark = ff_shading_key(&m->dark);
    set(m, "legend", pack_legend(m, light, dark));
    pack_shades(m, &shading);
    return ff_pack_changes(m->packer, &shading, m->out, error) &&
           pack_side(m, "before", m->column + comparison.pair->pair_offset, error);
}

bool ff_pack_metric(ff_packer *packer, int column, const ff_style *style,
                    const ff_comparison *comparison, json_t *out, GError **error)
{
    const ff_profile *profile = packer->profile;
    json_object_set_new(out, "name", json_string(profile->columns[column].metric.name));
    metric_packer m = {packer, column, *style, *style, profile->notices, out};
    m.light.theme = FF_THEME_LIGHT;
    m.dark.theme = FF_THEME_DARK;
    if (!pack_side(&m, "after", column, error))
        return false;
    return comparison ? pack_diff(&m, comparison, error) : pack_flame(&m, error);
}
