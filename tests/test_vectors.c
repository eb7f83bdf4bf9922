/* The explorer's script formats numbers, lays out boxes and fits labels as the C does. Both are
 * held to tests/data/vectors.json; tests/browser/vectors.test.js is the other half. */
#include "support.h"

#include "layout/flame/boxes.h"
#include "layout/flame/frame_boxes.h"
#include "layout/label.h"

/* An array of at least one case. */
static json_t *cases_of(const char *kind)
{
    json_t *all = json_load_file(source_path("tests/data/vectors.json"), 0, NULL);
    CHECK(all != NULL);
    json_t *cases = json_at(keep(all, (GDestroyNotify)json_delete), kind);
    CHECK(json_array_size(cases) > 0);
    return cases;
}

static double real_at(json_t *value, const char *path)
{
    return json_number_value(json_at(value, path));
}

static const char *lines_of(json_t *texts, const char *ending)
{
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(texts); i++)
        g_string_append_printf(lines, "%s%s", json_string_value(json_array_get(texts, i)), ending);
    return keep_text(g_string_free(lines, FALSE));
}

static ff_metric metric_of(json_t *unit)
{
    ff_metric metric = {.unit_ns = number_at(unit, "unitNs"),
                        .decimals = (int)number_at(unit, "decimals")};
    if (strcmp(text_at(unit, "dimension"), "time") == 0)
        metric.dimension = FF_DIMENSION_TIME;
    if (strcmp(text_at(unit, "dimension"), "bytes") == 0)
        metric.dimension = FF_DIMENSION_BYTES;
    return metric;
}

TEST(weights_read_as_the_vectors_say)
{
    json_t *cases = cases_of("weights");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *vector = json_array_get(cases, i);
        ff_metric metric = metric_of(json_at(vector, "unit"));
        const char *digits;
        json_t *text;
        json_object_foreach(json_at(vector, "texts"), digits, text)
        {
            int64_t weight = g_ascii_strtoll(digits, NULL, 10);
            ff_figure shown = (weight < 0 ? ff_show_change : ff_show_weight)(&metric, weight);
            CHECK_TEXT(shown.text, json_string_value(text));
        }
    }
}

TEST(fractions_read_as_the_vectors_say)
{
    json_t *cases = cases_of("fractions");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *vector = json_array_get(cases, i);
        double fraction = real_at(vector, "fraction");
        CHECK_TEXT(ff_show_share(fraction).text, text_at(vector, "share"));
        CHECK_TEXT(ff_show_points(-fraction).text, text_at(vector, "fall"));
    }
}

static const char *name_of(const ff_profile *profile, const ff_box *box)
{
    if (box->kind == FF_BOX_SLIVERS)
        return text_of("%u thin", box->count);
    return box->node == FF_ROOT ? "all" : ff_profile_frame(profile, box->node)->full;
}

TEST(boxes_lie_where_the_vectors_say)
{
    json_t *cases = cases_of("layouts");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *vector = json_array_get(cases, i);
        ff_profile *profile = import_text(lines_of(json_at(vector, "stacks"), "\n"));
        int64_t *totals = keep(ff_profile_totals(profile, profile->columns[0].self, NULL), g_free);
        ff_box_options options = {.width = (int)number_at(vector, "geometry/width"),
                                  .min_width = real_at(vector, "geometry/minWidth"),
                                  .by_name = json_is_true(json_at(vector, "geometry/byName"))};
        g_auto(ff_boxes) boxes = {0};
        CHECK(ff_boxes_arrange(&boxes, profile, totals, options, NULL));
        const char *found = "";
        for (const ff_box *box = boxes.items; box < boxes.items + boxes.count; box++)
            found = text_of("%s%d: %d-%d %s\n", found, box->row, box->left, box->right,
                            name_of(profile, box));
        CHECK_TEXT(found, lines_of(json_at(vector, "boxes"), "\n"));
    }
}

TEST(texts_are_cut_as_the_vectors_say)
{
    json_t *cases = cases_of("cuts");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *vector = json_array_get(cases, i);
        g_autofree char *cut = ff_label_fit(&fixed_pitch, text_at(vector, "text"),
                                            (ff_font){.size = 10}, real_at(vector, "room"));
        CHECK_TEXT(cut ? cut : "", text_at(vector, "cut"));
    }
}

/* What boxes of one width say, for each frame of the profile. */
static const char *labels_in_boxes(const ff_profile *profile, json_t *row)
{
    const ff_style style = FF_DEFAULT_STYLE;
    g_auto(ff_page) page = {0};
    ff_page_begin(&page, &style, &fixed_pitch);
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        ff_rect rect = {.width = (int)number_at(row, "width"), .height = 18};
        ff_box_look look = {
            .bold = json_is_true(json_at(row, "bold")), .figure = {"12.5%"}, .costs = g_strdup("")};
        ff_draw_frame_box(&page, rect, &profile->frames.items[i], look);
    }
    g_autoptr(ff_scene) scene = ff_page_finish(&page, NULL, NULL);
    return labels_of(scene) + strlen("\n");
}

TEST(boxes_say_what_the_vectors_say)
{
    json_t *cases = cases_of("labels");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        json_t *vector = json_array_get(cases, i);
        ff_profile *profile = import_text(lines_of(json_at(vector, "names"), " 1\n"));
        json_t *rows = json_at(vector, "rows");
        for (size_t k = 0; k < json_array_size(rows); k++) {
            json_t *row = json_array_get(rows, k);
            CHECK_TEXT(labels_in_boxes(profile, row), lines_of(json_at(row, "texts"), "\n"));
        }
    }
}
