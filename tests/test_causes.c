/* The picture names the cause: findings with their badges, own code, and a name on each branch. */
#include "random_profile.h"

#include "blame/hot_spots.h"
#include "kind/flame/arrange.h"
#include "layout/flame/condense.h"
#include "layout/flame/frame_boxes.h"

static const ff_style usual = FF_DEFAULT_STYLE;

static const char orders[] = "App.main;App.load;Lib.format;Lib.parse;Lib.scan 630\n"
                             "App.main;App.load 140\n"
                             "App.main;App.rank;Lib.sort 190\n"
                             "App.main;App.log;App.line;Lib.write;Lib.flush 40\n";

static void release_scene(void *scene)
{
    ff_scene_free(scene);
}

static const ff_profile *owning_app(const char *stacks)
{
    ff_profile *profile = import_text(stacks);
    for (uint32_t i = 0; i < profile->frames.count; i++)
        ff_frames_set_own(&profile->frames, i, strcmp(profile->frames.items[i].module, "App") == 0);
    return profile;
}

static const ff_scene *scene_of(const ff_profile *profile, const ff_style *style)
{
    g_auto(ff_findings) findings = {0};
    CHECK(ff_find_hot_spots(profile, 0, &findings, NULL));
    const ff_scene *scene =
        keep(ff_layout_flame(profile, 0, &findings, style, &fixed_pitch, NULL), release_scene);
    CHECK(scene != NULL);
    return scene;
}

static const ff_label *last_label(const ff_scene *scene, const char *start)
{
    for (guint i = scene->labels->len; i-- > 0;)
        if (g_str_has_prefix(g_array_index(scene->labels, ff_label, i).text, start))
            return &g_array_index(scene->labels, ff_label, i);
    fail(__FILE__, __LINE__, "no label %s", start);
}

static const ff_fill *box_of(const ff_scene *scene, const char *start)
{
    const ff_label *label = last_label(scene, start);
    for (guint i = 0; i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        ff_rect r = fill->rect;
        if (label->x >= r.x && label->x < r.x + r.width && label->baseline > r.y &&
            label->baseline <= r.y + r.height)
            return fill;
    }
    fail(__FILE__, __LINE__, "%s is on no box", start);
}

TEST(findings_are_the_heading_and_the_description_and_their_boxes_have_badges)
{
    const ff_scene *scene = scene_of(owning_app(orders), &usual);
    const char *labels = labels_of(scene);
    CHECK_HAS(labels, "\n1\nApp.load\ntakes 77%, most of it in\nLib.format\n(63%)\n2\nApp.rank\n");
    CHECK_HAS(labels, "\n1\nApp.load\n77.0%\n2\nApp.rank\n19.0%\n");
    CHECK(last_label(scene, "App.load")->font.bold);
    CHECK(!last_label(scene, "App.main")->font.bold);
    CHECK_HAS(scene->description, "App.load takes 77%, most of it in Lib.format (63%). App.rank");
}

TEST(own_code_stands_out_from_the_page_more_than_libraries_do)
{
    for (int theme = FF_THEME_LIGHT; theme <= FF_THEME_DARK; theme++) {
        ff_style style = usual;
        style.theme = theme;
        const ff_scene *scene = scene_of(owning_app(orders), &style);
        double own =
            ff_colour_distance(box_of(scene, "App.load")->colour, scene->background, false);
        double library =
            ff_colour_distance(box_of(scene, "Lib.sort")->colour, scene->background, false);
        CHECK(own > 1.5 * library);
        CHECK(library > 0.05);
        CHECK_HAS(labels_of(scene), "\nSelf cost by module:\nApp\n14.0%\nLib\n86.0%\n");
    }
}

TEST(library_frames_that_pass_their_cost_on_share_a_row_and_a_narrow_stack_is_one_box)
{
    const ff_scene *scene = scene_of(owning_app(orders), &usual);
    CHECK_HAS(labels_of(scene), "\nLib.format › parse\n63.0%\n");
    CHECK_HAS(labels_of(scene), "log\n› \nline\n");
    CHECK(!last_label(scene, "line")->upward);
    const char *longer = replaced(orders, "App.line", "App.longer_line");
    CHECK(last_label(scene_of(owning_app(longer), &usual), "longer")->upward);

    ff_style style = usual;
    style.max_depth = 0;
    const char *labels = labels_of(scene_of(owning_app(orders), &style));
    CHECK_LACKS(labels, "›");
    CHECK_HAS(labels, "\nflush\n");
}

TEST(own_code_that_shares_a_row_with_a_library_keeps_its_colour)
{
    ff_style style = usual;
    style.max_depth = 3;
    const char *stacks = "Lib.start;Lib.run;App.main;App.a;App.b;App.hot 100\nLib.other 100\n";
    const ff_scene *scene = scene_of(owning_app(stacks), &style);
    ff_colour shared = box_of(scene, "Lib.start › run › main")->colour;
    CHECK_NUMBER(shared, box_of(scene_of(owning_app(stacks), &usual), "App.main")->colour);
}

TEST(a_finding_deep_in_a_narrow_stack_keeps_its_box)
{
    const char *stacks = "App.main;App.a;App.b;App.hot;Lib.c 55\nApp.main;App.big 945\n";
    CHECK_HAS(labels_of(scene_of(owning_app(stacks), &usual)), "\na › b\n2\nApp.hot\n");
}

static int four_rows(const void *data, const ff_box *box)
{
    (void)data;
    (void)box;
    return 4;
}

static bool starts_a_box(const ff_boxes *boxes, uint32_t node)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (boxes->items[i].kind != FF_BOX_SLIVERS && boxes->items[i].node == node)
            return true;
    return false;
}

TEST(every_branch_of_two_percent_starts_a_box)
{
    for (guint32 seed = 0; seed < RANDOM_SEEDS; seed++) {
        int64_t total;
        const ff_profile *profile = random_profile(seed, &total);
        g_autofree int64_t *totals = ff_profile_totals(profile, profile->columns[0].self, NULL);
        g_auto(ff_boxes) boxes = {0};
        CHECK(ff_boxes_arrange(&boxes, profile, totals, (ff_box_options){1177, 3, false, NULL},
                               NULL));
        for (size_t i = 0; i < boxes.count; i++)
            boxes.items[i].is_library = (boxes.items[i].node + seed) % 5 != 0;
        ff_condensing how = {60, .narrow = 73, .thinnest = 14, .name_rows = 4,
                             .rows_for_label = four_rows};
        CHECK(ff_boxes_condense(&boxes, &how, NULL));
        for (uint32_t node = 1; node < profile->node_count; node++) {
            int64_t rest = totals[profile->nodes[node].parent] - totals[node];
            if (MIN(totals[node], rest) * 50 > total)
                CHECK(starts_a_box(&boxes, node));
        }
    }
}

TEST(a_guess_is_hatched_within_its_box)
{
    g_auto(ff_page) page = {0};
    ff_page_begin(&page, &usual, &fixed_pitch);
    ff_rect rect = {20, 30, 50, 18};
    ff_draw_frame_box(&page, rect, NULL, (ff_box_look){.fill = 0x88B1FC});
    CHECK_NUMBER(page.scene->points->len, 0);
    ff_draw_frame_box(&page, rect, NULL, (ff_box_look){.fill = 0x88B1FC, .guessed = true});
    CHECK_NUMBER(page.scene->points->len, 7 * 4);
    for (guint i = 0; i < page.scene->points->len; i++) {
        ff_point point = g_array_index(page.scene->points, ff_point, i);
        CHECK(point.x >= 20 && point.x <= 70 && point.y >= 30 && point.y <= 48);
    }
}
