#include "random_profile.h"

#include "kind/flame/arrange.h"
#include "layout/flame/condense.h"
#include "layout/label.h"

#define WIDTH 1000

static const ff_style usual = FF_DEFAULT_STYLE;

static void release_boxes(void *boxes)
{
    ff_boxes_clear(boxes);
    g_free(boxes);
}

static ff_boxes *boxes_of(const ff_profile *profile, bool by_name)
{
    ff_boxes *boxes = keep(g_new0(ff_boxes, 1), release_boxes);
    const int64_t *totals =
        keep(ff_profile_totals(profile, profile->columns[0].self, NULL), g_free);
    CHECK(
        ff_boxes_arrange(boxes, profile, totals, (ff_box_options){WIDTH, 3, by_name, NULL}, NULL));
    return boxes;
}

/* "name row left-right", a line each. */
static const char *listed(const ff_profile *profile, const ff_boxes *boxes)
{
    const char *text = "";
    for (size_t i = 0; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        const char *name = box->kind == FF_BOX_SLIVERS ? text_of("thin*%u", box->count)
                           : box->node == FF_ROOT      ? "all"
                                                       : ff_profile_frame(profile, box->node)->name;
        if (box->last != box->node)
            name = text_of("%s>%s", name, ff_profile_frame(profile, box->last)->name);
        text = text_of("%s%s %d %d-%d%s\n", text, name, box->row, box->left, box->right,
                       box->cut ? " cut" : "");
    }
    return text;
}

static int four_rows(const void *data, const ff_box *box)
{
    (void)data;
    (void)box;
    return 4;
}

static void condense(ff_boxes *boxes, int max_rows)
{
    ff_condensing how = {max_rows, .narrow = 65, .thinnest = 14, .name_rows = 4,
                         .rows_for_label = four_rows};
    CHECK(ff_boxes_condense(boxes, &how, NULL));
}

static void release_scene(void *scene)
{
    ff_scene_free(scene);
}

static const ff_scene *scene_of(const ff_profile *profile, const ff_style *style)
{
    const ff_scene *scene =
        keep(ff_layout_flame(profile, 0, NULL, style, &fixed_pitch, NULL), release_scene);
    CHECK(scene != NULL);
    return scene;
}

static const char *chain(const char *prefix, int length)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < length; i++)
        g_string_append_printf(text, "%s%s%d", i ? ";" : "", prefix, i);
    return keep_text(g_string_free(text, FALSE));
}

TEST(siblings_stand_heaviest_first_and_thin_ones_merge)
{
    ff_profile *profile = import_text("m;a 300\nm;b 500\nm;x 2\nm;y;deep 2\nm;z 1\nm 195\n");
    CHECK_TEXT(listed(profile, boxes_of(profile, false)),
               "m 0 0-1000\nb 1 0-500\na 1 500-800\nthin*3 1 800-805\n");
    CHECK_HAS(listed(profile, boxes_of(profile, true)), "a 1 0-300\nb 1 300-800\n");
    profile = import_text("a 1\nb 1\n");
    CHECK_TEXT(listed(profile, boxes_of(profile, false)),
               "all 0 0-1000\na 1 0-500\nb 1 500-1000\n");
}

TEST(the_longest_run_folds_first_and_keeps_its_ends)
{
    ff_profile *profile = import_text(text_of("m;%s 1\nm;%s 1\n", chain("a", 1540), chain("b", 7)));
    ff_boxes *boxes = boxes_of(profile, false);
    condense(boxes, 10);
    const char *text = listed(profile, boxes);
    CHECK_HAS(text, "a1 2 0-500\n");
    CHECK_HAS(text, "a2>a1537 3 0-500\n");
    CHECK_HAS(text, "a1539 5 0-500\n");
    CHECK_HAS(text, "b6 7 500-1000\n");
    CHECK(!boxes->cut);
}

TEST(folding_never_hides_a_frame_with_much_self_cost)
{
    ff_profile *profile = import_text(
        text_of("%s;hot 1\n%s;hot;%s 1\n", chain("a", 90), chain("a", 90), chain("b", 90)));
    ff_boxes *boxes = boxes_of(profile, false);
    condense(boxes, 12);
    CHECK_HAS(listed(profile, boxes), "hot 5 0-1000\n");
}

TEST(a_hairline_tower_does_not_set_the_height)
{
    ff_profile *profile = import_text(text_of("m 995\nm;%s 5\n", chain("t", 50)));
    ff_boxes *boxes = boxes_of(profile, false);
    condense(boxes, 70);
    CHECK_TEXT(listed(profile, boxes), "m 0 0-1000\nt0>t49 1 0-5\n");
    CHECK_NUMBER(boxes->rows, 2);
}

static void check_nesting(const ff_boxes *boxes)
{
    int *filled_to = keep(g_new0(int, boxes->count), g_free);
    bool sound = true;
    for (size_t i = 1; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        const ff_box *parent = &boxes->items[box->parent];
        sound &= box->parent < i && box->row == parent->row + parent->rows &&
                 box->left < box->right && box->left >= MAX(parent->left, filled_to[box->parent]) &&
                 box->right <= parent->right;
        filled_to[box->parent] = box->right;
    }
    CHECK(sound);
}

TEST(weight_is_conserved_from_reader_to_rectangles)
{
    for (guint32 seed = 0; seed < RANDOM_SEEDS; seed++) {
        int64_t total;
        ff_profile *profile = random_profile(seed, &total);
        ff_boxes *boxes = boxes_of(profile, seed % 2);
        int64_t *uncovered = keep(g_new0(int64_t, boxes->count), g_free);
        CHECK_NUMBER(boxes->items[0].weight, total);
        CHECK_NUMBER(boxes->items[0].right, WIDTH);
        for (size_t i = 1; i < boxes->count; i++)
            uncovered[boxes->items[i].parent] -= boxes->items[i].weight;
        /* What a box's children leave free is its self cost, to within the pixel that draws
         * nothing. */
        bool sound = true;
        for (size_t i = 0; i < boxes->count; i++) {
            const ff_box *box = &boxes->items[i];
            int64_t excess = box->weight + uncovered[i] - profile->columns[0].self[box->node];
            sound &= box->kind == FF_BOX_SLIVERS || (excess >= 0 && excess * WIDTH <= total);
            sound &= llabs((box->right - box->left) * total - box->weight * WIDTH) <= total;
        }
        CHECK(sound);
        check_nesting(boxes);
        int rows = 1 + (int)seed % 20;
        condense(boxes, rows);
        CHECK(boxes->rows <= rows);
        check_nesting(boxes);
    }
}

static const ff_fill *fill_under(const ff_scene *scene, const ff_label *label)
{
    for (guint i = 0; i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        ff_rect r = fill->rect;
        if (label->x >= r.x && label->x < r.x + r.width && label->baseline > r.y &&
            label->baseline <= r.y + r.height)
            return fill;
    }
    return NULL;
}

TEST(every_label_is_readable_and_inside_its_box_and_the_page)
{
    for (guint32 seed = 0; seed < RANDOM_SEEDS / 3; seed++) {
        int64_t total;
        ff_style style = usual;
        style.theme = (int)seed % 2;
        style.icicle = seed % 3 == 0;
        style.width = 300 + 60 * (int)seed;
        style.colour_by = seed % 4 ? FF_COLOUR_BY_MODULE : FF_COLOUR_BY_FUNCTION;
        const ff_scene *scene = scene_of(random_profile(seed, &total), &style);
        CHECK(scene->height <= FF_USUAL_MAX_HEIGHT);
        bool sound = true;
        for (guint i = 0; i < scene->labels->len; i++) {
            const ff_label *label = &g_array_index(scene->labels, ff_label, i);
            const ff_fill *fill = fill_under(scene, label);
            double end = label->x + fixed_pitch.width(&fixed_pitch, label->text, label->font);
            if (label->upward)
                sound &= fill && label->baseline - (end - label->x) >= fill->rect.y;
            else
                sound &= end <= (fill ? fill->rect.x + fill->rect.width : scene->width);
            sound &=
                ff_colour_contrast(label->colour, fill ? fill->colour : scene->background) >= 4.5;
        }
        CHECK(sound);
    }
}

TEST(a_label_is_the_full_name_the_name_a_part_of_it_or_nothing)
{
    const char *labels = labels_of(
        scene_of(import_text("Text.Pandoc.Readers.wide 900\nText.Pandoc.Readers.medium 60\n"
                             "Text.Pandoc.Readers.narrow 30\nText.Pandoc.Readers.zzzzzz 20\n"),
                 &usual));
    CHECK_HAS(labels, "\nText.Pandoc.Readers.wide\n89.1%\nmedium\nnarrow\nzzzzzz\nWidth is");
    ff_font font = {2, false};
    CHECK_TEXT(keep_text(ff_label_fit(&fixed_pitch, "abcdefghijklmnopqrst", font, 13)),
               "abcdefgh…qrst");
    CHECK_TEXT(keep_text(ff_label_fit(&fixed_pitch, "abce\u0301fgh", font, 5)), "abc…");
    CHECK_TEXT(keep_text(ff_label_fit(&fixed_pitch, "abcdef", font, 3)), NULL);
}

TEST(labels_drop_what_only_tools_need)
{
    const char *labels =
        labels_of(scene_of(import_text("run_[j];read_[k] 9\nrun_[j];void std::vector<int, "
                                       "std::allocator<int> >::push_back(int const&) 2\n"),
                           &usual));
    CHECK_HAS(labels, "\nrun\n100%\nread\n81.8%\nstd::vector::push_back\n");
    CHECK_LACKS(labels, "_[");
}

TEST(the_heading_and_legend_explain_the_picture)
{
    ff_profile *profile = import_bytes(read_file(source_path("samples/interp.prof")), NULL, NULL);
    CHECK_HAS(labels_of(scene_of(profile, &usual)),
              "\ninterp\ntime, 2.12 s\n"
              "Self cost by module:\nData.Env\n33.2%\nLang.Eval\n28.4%\n");
    ff_style style = usual;
    style.title = "Mine";
    style.subtitle = "";
    style.no_legend = true;
    CHECK_HAS(labels_of(scene_of(profile, &style)), "\nMine\ntime, 2.12 s\nMAIN.MAIN\n");
    style = usual;
    style.module_depth = 1;
    CHECK_HAS(labels_of(scene_of(profile, &style)), "\nLang.*\n63.2%\nData.*\n36.5%\n");
    CHECK_HAS(labels_of(scene_of(import_text("a;b 1\nbroken\n"), &usual)),
              "\nDamaged input: in:2:");
}

TEST(the_legend_lists_twelve_and_then_the_rest)
{
    const char *text = "";
    for (int i = 0; i < 20; i++)
        text = text_of("%sM%02d.f 5\n", text, i);
    const char *labels = labels_of(scene_of(import_text(text), &usual));
    CHECK_HAS(labels, "\nM11\n5.0%\nother\n40.0%\n");
}

static ff_colour colour_of(const ff_scene *scene, const char *name)
{
    for (guint i = scene->labels->len; i-- > 0;)
        if (strcmp(g_array_index(scene->labels, ff_label, i).text, name) == 0)
            return fill_under(scene, &g_array_index(scene->labels, ff_label, i))->colour;
    fail(__FILE__, __LINE__, "no label %s", name);
}

TEST(colour_is_the_module_and_highlight_greys_the_rest)
{
    ff_profile *profile = import_text("A.f;A.g 2\nA.f;B.h;B.i 1\nA.f;B.h 1\n");
    const ff_scene *scene = scene_of(profile, &usual);
    CHECK(ff_colour_distance(colour_of(scene, "A.f"), colour_of(scene, "A.g"), false) < 0.09);
    CHECK(ff_colour_distance(colour_of(scene, "A.f"), colour_of(scene, "B.h"), false) > 0.09);
    CHECK_NUMBER(colour_of(scene_of(import_text("A.f 1\n"), &usual), "A.f"),
                 colour_of(scene, "A.f"));

    ff_style style = usual;
    style.highlight = (char *[]){"B.h", NULL};
    const ff_scene *picked = scene_of(profile, &style);
    CHECK_NUMBER(colour_of(picked, "B.h"), colour_of(scene, "B.h"));
    CHECK_NUMBER(colour_of(picked, "A.g"), ff_style_grey(&style));
    CHECK_HAS(labels_of(picked), "Highlighted: B.h, with a total of 50.0% (2 samples).");
}

TEST(the_legend_keeps_to_two_lines_and_to_what_costs_something)
{
    const char *text = "";
    for (int i = 0; i < 10; i++)
        text = text_of("%sStart.up;A.Module.With.A.Long.Name%d.f 1\n", text, i);
    const char *labels = labels_of(scene_of(import_text(text), &usual));
    CHECK_HAS(labels, "\nA.Module.With.A.Long.Name7\n10.0%\nother\n20.0%\n");
    CHECK_LACKS(labels, "\nStart\n");
    ff_style narrow = usual;
    narrow.width = 400;
    CHECK_HAS(labels_of(scene_of(import_text(text), &narrow)),
              "\n…A.Long.Name3\n10.0%\nother\n60.0%\n");
    const char *tower = text_of("m 980\nm;%s 20\n", chain("t", 50));
    CHECK_HAS(replaced(labels_of(scene_of(import_text(tower), &narrow)), "\n", " "),
              "A tall box is a whole stack. › points to a callee. --max-depth 0 draws every row.");
}

static const char native_samples[] = "app 1 1.0: 1 cycles:\n"
                                     "\t1 clear_page ([kernel.kallsyms])\n"
                                     "\t2 std::vector<int>::resize (/bin/app)\n"
                                     "\t3 geo::Mesh::grow (/bin/app)\n"
                                     "\t4 Scene::load (/bin/app)\n\n"
                                     "app 1 2.0: 1 cycles:\n"
                                     "\t2 std::sort<int*> (/bin/app)\n\n"
                                     "app 1 3.0: 1 cycles:\n"
                                     "\t3 geo::area (/bin/app)\n\n"
                                     "app 1 4.0: 1 cycles:\n"
                                     "\t4 Scene::load (/bin/app)\n\n";

TEST(native_code_is_coloured_by_namespace_and_the_kernel_is_orange)
{
    ff_profile *profile = import_text(native_samples);
    const ff_scene *scene = scene_of(profile, &usual);
    CHECK_HAS(labels_of(scene), "\nSelf cost by module or namespace:\napp\n25.0%\ngeo::*\n25.0%\n"
                                "kernel\n25.0%\nstd::*\n25.0%\n");
    CHECK_NUMBER(colour_of(scene, "clear_page"), ff_style_washed_out(&usual, 0xF5A02E));
    CHECK_NUMBER(colour_of(scene_of(import_text("A.f;plain 1\n"), &usual), "plain"), 0xB0B6BF);
    ff_style style = usual;
    style.highlight_modules = (char *[]){"std::*", NULL};
    CHECK_HAS(labels_of(scene_of(profile, &style)), "Highlighted: std::*, with a total of 50.0%");
}

TEST(start_up_frames_fold_unless_they_are_asked_for)
{
    const char *start = chain("s", 12);
    ff_profile *profile = import_text(text_of("%s;a;c 60\n%s;b;d 40\n", start, start));
    const char *labels = labels_of(scene_of(profile, &usual));
    CHECK_HAS(labels, " › s7 › s8 › s9\n");
    CHECK_HAS(labels, "\ns10\n100%\n");
    CHECK_HAS(labels, "--max-depth 0");
    ff_style style = usual;
    style.max_depth = 0;
    CHECK_LACKS(labels_of(scene_of(profile, &style)), "›");
    style = usual;
    style.highlight = (char *[]){"s5", NULL};
    CHECK_HAS(labels_of(scene_of(profile, &style)), "\ns5\n100%\n");
}

TEST(a_fold_ends_at_a_branch_of_two_percent)
{
    const char *start = chain("s", 12);
    ff_profile *profile =
        import_text(text_of("%s;a;c 60\n%s;b;d 38\ns0;s1;s2;s3;side 2\n", start, start));
    ff_boxes *boxes = boxes_of(profile, false);
    condense(boxes, 70);
    CHECK_HAS(listed(profile, boxes), "s3 3 0-1000\ns4 4 0-980\nside 4 980-1000\n");
}

TEST(a_label_keeps_what_tells_its_name_from_the_others)
{
    ff_style rows = usual;
    rows.max_depth = 0;
    const char *labels = labels_of(
        scene_of(import_text("hot 960\nP.lowerAlpha 42\nP.lowerRoman 42\nP.unrelatedName 42\n"
                             "ns::Index::insert 57\nns::Table::insert 57\n"),
                 &rows));
    CHECK_HAS(labels, "\n…Alpha\n…Roman\nunrel…\n");
    CHECK_HAS(labels, "\ninsert\ninsert\n");
    labels = labels_of(scene_of(
        import_text("hot 1040\nns::Indexer::insert 80\nns::Tabulator::insert 80\n"), &rows));
    CHECK_HAS(labels, "\nInde…insert\nTab…insert\n");
}

TEST(the_bold_box_keeps_its_figure_before_its_module)
{
    const char *text = "Text.Pandoc.Readers.HTML.htmlTag 20\n";
    for (int i = 0; i < 8; i++)
        text = text_of("%sf%d 10\n", text, i);
    CHECK_HAS(labels_of(scene_of(import_text(text), &usual)), "\nhtmlTag\n20.0%\n");
}

TEST(highlights_add_up_and_a_module_is_named_whole)
{
    ff_profile *profile = import_text("A.f;A.g 4\nA.f;B.h 2\nA.f;B.C.i 1\nA.f;D.j 1\n");
    ff_style style = usual;
    style.highlight = (char *[]){"D.j", NULL};
    style.highlight_modules = (char *[]){"B", NULL};
    const ff_scene *picked = scene_of(profile, &style);
    CHECK(colour_of(picked, "B.h") != ff_style_grey(&style));
    CHECK_NUMBER(colour_of(picked, "B.C.i"), ff_style_grey(&style));
    CHECK_HAS(labels_of(picked), "Highlighted: D.j, B, with a total of 37.5% (3 samples).");

    write_file("a", "A.f 1\n");
    outcome miss = shell("flamefold a --highlight-module f -o a.svg");
    CHECK_NUMBER(miss.status, 1);
    CHECK_HAS(miss.err, "no module is called 'f'");
}

TEST(captions_beyond_the_eighth_are_counted)
{
    ff_profile *profile = import_text("A.f 1\n");
    for (int i = 1; i <= 10; i++)
        ff_notices_add(profile->notices, FF_NOTICE_CAPTION, "Note %d.", i);
    CHECK_HAS(labels_of(scene_of(profile, &usual)), "\nNote 7.\nand 3 more notes\n");
}
