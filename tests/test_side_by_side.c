/* diff --side-by-side, --before-name and --after-name */
#include "support.h"

#include "compare/combine.h"
#include "kind/diff/side_by_side.h"

#define BEFORE "main;A.slow 600\nmain;B.kept 300\n"
#define AFTER "main;A.slow 100\nmain;B.kept 200\n"

static void release_scene(void *scene)
{
    ff_scene_free(scene);
}

static const ff_scene *scene_of(const char *after, int width, bool normalize)
{
    ff_style style = FF_DEFAULT_STYLE;
    style.width = width;
    ff_profile *pair = ff_profile_pair(import_text(BEFORE), import_text(after), normalize, NULL);
    ff_comparison comparison = {.pair = keep_profile(pair), .normalize = normalize};
    ff_scene *scene = ff_layout_side_by_side(&comparison, &style, &fixed_pitch, NULL);
    CHECK(scene != NULL);
    return keep(scene, release_scene);
}

/* The function's box on one side. */
static const ff_fill *box_of(const ff_scene *scene, const char *function, const char *side)
{
    const ff_rect *rect = NULL;
    for (guint i = 0; i < scene->tooltips->len; i++) {
        const ff_tooltip *tooltip = &g_array_index(scene->tooltips, ff_tooltip, i);
        if (g_str_has_prefix(tooltip->text, function) && strstr(tooltip->text, side))
            rect = &tooltip->rect;
    }
    for (guint i = 0; rect && i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        if (memcmp(&fill->rect, rect, sizeof *rect) == 0)
            return fill;
    }
    fail(__FILE__, __LINE__, "%s has no box %s", function, side);
}

/* Each box leaves a pixel to its neighbour, and its edges are rounded. */
static void check_ratio(const ff_fill *a, const ff_fill *b, double ratio)
{
    CHECK(ABS((a->rect.width + 1) * ratio - (b->rect.width + 1)) <= 2);
}

TEST(both_sides_have_one_scale_and_a_function_one_colour_and_place)
{
    static const int widths[] = {1200, 400};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        const ff_scene *scene = scene_of(AFTER, widths[i], false);
        const ff_fill *slow = box_of(scene, "A.slow", "before");
        const ff_fill *mended = box_of(scene, "A.slow", "after");
        const ff_fill *kept = box_of(scene, "B.kept", "after");
        check_ratio(slow, mended, 100.0 / 600);
        check_ratio(slow, kept, 200.0 / 600);
        CHECK_NUMBER(mended->colour, slow->colour);
        CHECK(kept->colour != slow->colour);
        CHECK(mended->rect.x < kept->rect.x);
    }
}

TEST(the_roots_are_level_on_a_wide_page_and_above_each_other_on_a_narrow_one)
{
    const char *deeper = "main;A.slow;A.helper;A.more 900\nmain;A.slow 300\n";
    const ff_scene *wide = scene_of(deeper, 1200, false);
    ff_rect before = box_of(wide, "main", "before")->rect;
    ff_rect after = box_of(wide, "main", "after")->rect;
    CHECK_NUMBER(after.y, before.y);
    CHECK(before.x + before.width < after.x && after.x + after.width <= 1200);
    const ff_scene *narrow = scene_of(deeper, 400, false);
    before = box_of(narrow, "main", "before")->rect;
    after = box_of(narrow, "main", "after")->rect;
    CHECK_NUMBER(after.x, before.x);
    CHECK(before.y < after.y);
}

TEST(shares_make_the_sides_equally_wide)
{
    const ff_scene *scene = scene_of(AFTER, 1200, true);
    check_ratio(box_of(scene, "main", "before"), box_of(scene, "main", "after"), 1);
}

TEST(a_side_that_is_a_sliver_keeps_its_title)
{
    CHECK_HAS(labels_of(scene_of("main;A.slow 1\n", 1200, false)), "\nafter\n");
}

TEST(the_sides_have_their_names_in_every_output)
{
    write_file("old", BEFORE);
    write_file("new", AFTER);
    const char *diff = "flamefold diff old new --before-name '<v1>' --after-name Cached";
    static const char *const outputs[][2] = {{"--format text", "<v1>"},
                                             {"--format markdown", "| \\<v1\\> | Cached |"},
                                             {"--format svg", "&lt;v1&gt;"},
                                             {"--format svg --side-by-side", "&lt;v1&gt;"},
                                             {"--format svg --normalize", "&lt;v1&gt;"},
                                             {"--format html", "Cached"},
                                             {"--format json", "\"before_name\": \"<v1>\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        const char *text = output_of("%s %s", diff, outputs[i][0]);
        CHECK_HAS(text, outputs[i][1]);
        CHECK_HAS(text, "Cached");
    }
    CHECK_HAS(output_of("%s --side-by-side --format html", diff), "on one scale");
    CHECK_HAS(output_of("%s --side-by-side --highlight slow --format svg", diff), "33.3% (100");
    CHECK_HAS(output_of("flamefold heap $SAMPLES/till.hp $SAMPLES/till-fixed.hp --after-name Strict"
                        " --format svg"),
              "After: Strict");
}
