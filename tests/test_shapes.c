/* Areas, lines and dots, and the axis that measures them. */
#include "support.h"

#include "layout/markers.h"
#include "layout/palette.h"
#include "layout/value_axis.h"
#include "render/render.h"

#include <math.h>
#include <png.h>

static const ff_style plain = FF_DEFAULT_STYLE;
static const ff_metric bytes = {.dimension = FF_DIMENSION_BYTES};
static const ff_metric milliseconds = {.dimension = FF_DIMENSION_TIME, .unit_ns = 1000000};
static const ff_metric nanoseconds = {.dimension = FF_DIMENSION_TIME, .unit_ns = 1};
static const ff_metric counts = {.dimension = FF_DIMENSION_COUNT};

static const char *ticks_of(ff_metric metric, double low, double high, bool logarithmic)
{
    g_auto(ff_page) page;
    ff_page_begin(&page, &plain, &fixed_pitch);
    ff_value_axis axis = {metric, low, high, logarithmic, .top = 10, .height = 160};
    ff_value_axis_round(&page, &axis);
    CHECK(axis.low <= MAX(low, 1) && axis.high >= high);
    CHECK_NUMBER(lround(ff_value_axis_y(&axis, axis.low)), 170);
    CHECK_NUMBER(lround(ff_value_axis_y(&axis, axis.high)), 10);
    ff_value_axis_draw(&page, &axis, 100, 200);
    return replaced(labels_of(page.scene), "\n", "|");
}

TEST(a_dot_joins_no_shape_across_other_points)
{
    g_autoptr(ff_scene) scene = ff_scene_new();
    ff_pen pen = {.width = 4};
    ff_scene_dot(scene, FF_LAYER_FRONT, (ff_point){1, 1}, pen);
    g_array_append_val(scene->points, ((ff_point){2, 2}));
    ff_scene_dot(scene, FF_LAYER_FRONT, (ff_point){3, 3}, pen);
    CHECK_NUMBER(scene->shapes->len, 2);
    CHECK_NUMBER(g_array_index(scene->shapes, ff_shape, 1).first, 2);
}

TEST(a_value_axis_has_round_ticks_in_real_units)
{
    CHECK_TEXT(ticks_of(bytes, 0, 16.3 * FF_MIB, false), "|0|5 MiB|10 MiB|15 MiB|20 MiB|");
    CHECK_TEXT(ticks_of(milliseconds, 0, 1400, false), "|0|0.5 s|1.0 s|1.5 s|");
    CHECK_TEXT(ticks_of(counts, 0, 2, false), "|0|1|2|");
    CHECK_TEXT(ticks_of(counts, 0, 0, false), "|0|1|");
    CHECK_TEXT(ticks_of(counts, 0, 31000, false), "|0|10 k|20 k|30 k|40 k|");
    CHECK_TEXT(ticks_of(nanoseconds, 3e5, 2.2e9, true), "|100 µs|1 ms|10 ms|100 ms|1 s|10 s|");
    CHECK_TEXT(ticks_of(nanoseconds, 0, 0, true), "|1 ns|10 ns|");
    CHECK_TEXT(ticks_of(bytes, 200, 10240, true), "|100 B|1 KiB|10 KiB|");
}

TEST(markers_stand_at_their_times_and_their_labels_make_way)
{
    g_auto(ff_page) page;
    ff_page_begin(&page, &plain, &fixed_pitch);
    ff_axis axis = {.left = 100, .width = 1000, .start = 1000, .end = 2000};
    ff_marker items[] = {{0, "early"}, {1500, "one"}, {1510, "two"}, {3000, "late"}};
    ff_axis_markers markers = {.items = items, .count = G_N_ELEMENTS(items)};
    ff_axis_draw_marker_lines(&page, &axis, markers, 50, 90);
    CHECK_NUMBER(page.scene->fills->len, 2);
    CHECK_NUMBER(g_array_index(page.scene->fills, ff_fill, 0).rect.x, 600);
    int top = page.y;
    ff_axis_draw_marker_labels(&page, &axis, markers);
    CHECK_TEXT(labels_of(page.scene), "\none\ntwo\n");
    CHECK_TEXT(g_array_index(page.regions, ff_region, 0).tooltip, "one\nat 1.50 µs");
    CHECK_NUMBER(page.y - top, ff_axis_markers_height(&page, &axis, markers));
    axis.untimed = true;
    ff_axis_draw_marker_labels(&page, &axis, markers);
    CHECK_TEXT(g_array_index(page.regions, ff_region, 2).tooltip, "one");
}

TEST(bands_take_their_modules_colours_in_shades)
{
    const char *modules[] = {"Main", "Lang.Eval", "Main"};
    ff_colour colours[3];
    ff_palette_bands(&plain, modules, 3, colours);
    CHECK_NUMBER(colours[0], ff_palette_usual(&plain, FF_ALL_TONES, "Main"));
    CHECK_NUMBER(colours[1], ff_palette_usual(&plain, FF_ALL_TONES, "Lang.Eval"));
    double apart = ff_colour_distance(colours[0], colours[2], false);
    CHECK(apart > 0.06 && apart < 0.15);
}

TEST(areas_lines_and_dots_are_painted_in_their_layers)
{
    g_autoptr(ff_scene) scene = ff_scene_new();
    scene->width = scene->height = 40;
    ff_scene_line(scene, FF_LAYER_MARKS, (ff_point[]){{0, 30.5}, {40, 30.5}}, 2,
                  (ff_pen){0x00FF00, 1, true});
    ff_scene_area(scene, FF_LAYER_BOXES, (ff_point[]){{0, 0}, {0, 40}, {40, 40}}, 3, 0xFF0000);
    ff_scene_dot(scene, FF_LAYER_MARKS, (ff_point){20, 5}, (ff_pen){0x0000FF, 6, false});
    ff_scene_dot(scene, FF_LAYER_MARKS, (ff_point){34, 5}, (ff_pen){0x0000FF, 6, false});
    CHECK_NUMBER(scene->shapes->len, 3);

    g_autoptr(ff_typesetter) typesetter = ff_typesetter_new(NULL, NULL);
    g_autoptr(ff_output) output = ff_output_to_memory();
    ff_drawing drawing = {.scene = scene, .typesetter = typesetter, .scale = 1};
    CHECK(ff_render_png(&drawing, output, NULL));
    png_image image = {.version = PNG_IMAGE_VERSION};
    ff_bytes png = ff_output_bytes(output);
    CHECK(png_image_begin_read_from_memory(&image, png.data, png.length));
    uint8_t pixels[40][40][3];
    CHECK(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    CHECK(memcmp(pixels[30][1], "\x00\xFF\x00", 3) == 0);
    CHECK(memcmp(pixels[30][5], "\xFF\x00\x00", 3) == 0);
    CHECK(memcmp(pixels[5][34], "\x00\x00\xFF", 3) == 0);
    CHECK(memcmp(pixels[5][27], "\x00\x00\x00", 3) == 0);
}
