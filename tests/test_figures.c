/* Figures for documents: --note, --bare and --size. */
#include "random_profile.h"

#include "kind/flame/arrange.h"
#include "layout/size.h"

#define INTERP "$SAMPLES/interp.prof"

static const ff_style usual = FF_DEFAULT_STYLE;

static void release_scene(void *scene)
{
    ff_scene_free(scene);
}

static ff_scene *arrange(const void *profile, const ff_style *style, GError **error)
{
    return ff_layout_flame(profile, 0, NULL, style, &fixed_pitch, error);
}

static const ff_scene *scene_of(const ff_profile *profile, ff_style style)
{
    const ff_scene *scene =
        keep(ff_size_arrange(arrange, profile, style, false, NULL), release_scene);
    CHECK(scene != NULL);
    return scene;
}

static const ff_scene *noted(const char *stacks, const char *note)
{
    ff_style style = usual;
    style.notes = (char *[]){(char *)note, NULL};
    return scene_of(import_text(stacks), style);
}

/* The tooltip of the box that is outlined. */
static const char *pointed_at(const ff_scene *scene)
{
    for (guint i = 0; i < scene->tooltips->len; i++) {
        const ff_tooltip *tooltip = &g_array_index(scene->tooltips, ff_tooltip, i);
        for (guint k = 0; k < scene->shapes->len; k++) {
            guint first = g_array_index(scene->shapes, ff_shape, k).first;
            ff_point corner = g_array_index(scene->points, ff_point, first);
            if (corner.x == tooltip->rect.x - 0.5 && corner.y == tooltip->rect.y - 0.5)
                return tooltip->text;
        }
    }
    return "";
}

TEST(a_note_points_at_the_widest_match_even_inside_a_narrow_stack)
{
    CHECK_HAS(pointed_at(noted("m;a;f 20\nm;b;f 30\nm 50\n", "f=Here")), "f\nself 30 samples");
    CHECK_HAS(pointed_at(noted("m;a;b;c;deep 3\nm 97\n", "^dee=Here")), "deep\nself 3 samples");
}

TEST(a_note_is_divided_at_the_last_equals_sign_that_leaves_a_match)
{
    const char *stacks = "m;A.>>= 1\nm;f 1\n";
    CHECK_HAS(labels_of(noted(stacks, ">>==Binds")), "\nBinds\n");
    const ff_scene *scene = noted(stacks, "f=n=2 <b> & x=y");
    CHECK_HAS(labels_of(scene), "\nn=2 <b> & x=y\n");
    CHECK_HAS(scene->description, "Note: n=2 <b> & x=y");
}

TEST(a_note_without_spaces_loses_no_character)
{
    const char *word = keep_text(g_strnfill(100, 'z'));
    CHECK_HAS(replaced(labels_of(noted("m 1\n", text_of("m=%s", word))), "\n", ""), word);
}

static bool overlap(ff_rect a, ff_rect b)
{
    return MAX(a.x, b.x) < MIN(a.x + a.width, b.x + b.width) &&
           MAX(a.y, b.y) < MIN(a.y + a.height, b.y + b.height);
}

static bool covers_nothing(const ff_scene *scene, const ff_fill *note)
{
    for (guint i = 0; i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        if (fill != note && overlap(fill->rect, note->rect))
            return false;
    }
    ff_rect r = note->rect;
    return r.x >= 0 && r.x + r.width <= scene->width && r.y + r.height <= scene->height;
}

TEST(notes_cover_no_box_and_no_other_note)
{
    for (guint32 seed = 0; seed < 6; seed++) {
        int64_t total;
        ff_style style = usual;
        style.width = 260 + 150 * (int)seed;
        style.icicle = seed % 2;
        style.notes = (char *[]){"f0=One", "f0=A second note that needs more than one line of text",
                                 "f1=Three", NULL};
        const ff_scene *scene = scene_of(random_profile(seed, &total), style);
        int notes = 0;
        for (guint i = 0; i < scene->fills->len; i++) {
            const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
            notes += fill->layer == FF_LAYER_FRONT && covers_nothing(scene, fill);
        }
        CHECK_NUMBER(notes, 3);
    }
}

TEST(a_note_on_nothing_is_an_error_and_leaves_no_file)
{
    outcome miss = shell("flamefold " INTERP " --note 'varable=Here' -o a.svg");
    CHECK_NUMBER(miss.status, 1);
    CHECK_HAS(miss.err, "--note 'varable' matches no box, band or row");
    CHECK_HAS(miss.err, "did you mean Lang.Eval.variable");
    CHECK_NUMBER(shell("flamefold " INTERP " --note eval -o a.svg").status, 2);
    CHECK_TEXT(output_of("ls"), "");
}

TEST(a_bare_figure_keeps_its_legend_and_the_warning_about_damage)
{
    ff_style style = usual;
    style.bare = true;
    CHECK_TEXT(labels_of(scene_of(import_text("A.f 1\n"), style)),
               "\nSelf cost by module:\nA\n100%\nA.f\n100%\n");
    CHECK_HAS(labels_of(scene_of(import_text("a;b 1\nbroken\n"), style)), "\nDamaged input: in:2:");
}

static ff_size size_of(const char *text)
{
    ff_size size = {0};
    ff_size_parse(text, &size, NULL);
    return size;
}

TEST(a_size_has_one_unit)
{
    CHECK(size_of("1600x900").height == 900 && !size_of("1600pxx900px").is_print);
    CHECK(size_of("640px").width == 640 && size_of("640px").height == 0);
    CHECK(size_of("3.5x2in").width == 252 && size_of("3.5inx2in").height == 144);
    CHECK(size_of("240pt").width == 240 && size_of("240pt").is_print);
    const char *wrong[] = {"",     "mm",       "0",           "0x900", "900x0",
                           "-5mm", "85mmx2in", "85 furlongs", "1e3"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        CHECK(size_of(wrong[i]).width == 0);
}

TEST(print_has_the_size_asked_for_and_no_text_below_seven_points)
{
    for (guint32 seed = 0; seed < 6; seed++) {
        int64_t total;
        ff_style style = usual;
        style.size = size_of(seed % 2 ? "240pt" : "450x300pt");
        style.font_size = 6 + 2 * seed;
        const ff_scene *scene = scene_of(random_profile(seed, &total), style);
        CHECK(scene->paper.x == style.size.width && (seed % 2 || scene->paper.y == 300));
        for (guint i = 0; i < scene->labels->len; i++) {
            const ff_label *label = &g_array_index(scene->labels, ff_label, i);
            CHECK(label->font.size * scene->paper.x / scene->width >= 7);
            CHECK(label->baseline < scene->height);
        }
    }
    CHECK_HAS(output_of("flamefold " INTERP " --size 85x90mm -o a.svg && head -n 2 a.svg"),
              "width=\"85.00mm\" height=\"90.00mm\"");
}

TEST(every_kind_fills_a_slide_and_takes_a_note)
{
    const char *kinds[] = {"$SAMPLES/interp.prof",
                           "$SAMPLES/interp.eventlog --order time",
                           "heap $SAMPLES/till.eventlog",
                           "latency $SAMPLES/quotes.eventlog",
                           "timeline $SAMPLES/server.eventlog",
                           "trend $SAMPLES/history/*.prof",
                           "diff $SAMPLES/interp.prof $SAMPLES/interp-slower.prof"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        output_of("flamefold %s --size 1600x900 --note '.=Look <here>' -o a.svg", kinds[i]);
        CHECK_HAS(read_file("a.svg").data, "width=\"1600px\" height=\"900px\"");
        CHECK_HAS(read_file("a.svg").data, ">Look &lt;here&gt;</text>");
    }
}

TEST(a_size_that_is_too_small_is_refused_with_one_that_would_do)
{
    const char *sizes[] = {"85x20mm", "600x50", "20mm"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        outcome refusal = shell("flamefold " INTERP " --size %s -o a.svg", sizes[i]);
        CHECK_NUMBER(refusal.status, 1);
        CHECK_HAS(refusal.err, "the picture does not fit --size");
        write_file("message", refusal.err);
        output_of("flamefold " INTERP
                  " -o a.svg --size $(grep -o '[0-9xm]* would' message | cut -d' ' -f1)");
    }
}
