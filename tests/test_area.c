/* The stacked area chart. */
#include "golden.h"

#include "layout/area.h"

static const ff_area_band bands[] = {
    {.name = "a band with a long name", .short_name = "band", .colour = 0xFF8800, .bold = true},
    {.name = "thin", .figure = "1%", .colour = 0x0088FF},
    {.name = "steady", .colour = 0x88FF88},
};
static const double values[] = {0, 1, 30, 20, 1, 30, 60, 1, 30};

static ff_scene *drawn(ff_area_chart chart, int width)
{
    ff_style style = FF_DEFAULT_STYLE;
    style.width = width;
    g_auto(ff_page) page;
    ff_page_begin(&page, &style, &fixed_pitch);
    chart.bands = bands;
    chart.band_count = G_N_ELEMENTS(bands);
    ff_area_draw(&page, &chart);
    return ff_page_finish(&page, NULL, NULL);
}

static const char *labels_in(ff_area_chart chart, int width)
{
    g_autoptr(ff_scene) scene = drawn(chart, width);
    return replaced(labels_of(scene), "\n", "|");
}

TEST(bands_lines_and_marks_over_time)
{
    ff_area_line line = {"limit", NULL, {0, 1, true}, (ff_area_point[]){{0, 95}, {2000, 99}}, 2};
    ff_area_mark marks[] = {{2000, "peak", 91, true}, {500, "one", 0, 0}, {510, "two", 0, 0}};
    ff_area_plot plot = {NULL, 3, (int64_t[]){0, 1000, 2000}, values, &line, 1, marks, 3};
    check_golden("area", drawn((ff_area_chart){.end = 2000, .plots = &plot, .plot_count = 1}, 600));
}

TEST(named_points_are_columns_and_a_band_is_labelled_only_where_it_fits)
{
    ff_area_plot plot = {.count = 3, .values = values};
    ff_area_chart chart = {.names = (const char *[]){"v1", "v2", "v3"}, &plot, 1};
    CHECK_HAS(labels_in(chart, 1200), "|90|a band with a long name|steady|v1|v2|v3|");
    CHECK_HAS(labels_in(chart, 220), "|80|band|steady|v1|v2|v3|");
}

TEST(two_plots_share_one_scale)
{
    ff_area_plot plots[] = {{.title = "big", .count = 3, .x = (int64_t[]){0, 5, 9}, values},
                            {.title = "small", .count = 1, .x = (int64_t[]){4}, values}};
    ff_area_chart chart = {.end = 9, .x_is_count = true, .plots = plots, .plot_count = 2};
    CHECK_HAS(labels_in(chart, 400), "|big|0|20|40|60|80|");
    CHECK_HAS(labels_in(chart, 400), "|small|0|20|40|60|80|0|5|");
}
