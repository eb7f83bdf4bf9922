/* Whole scenes of one profile's pictures. */
#include "golden.h"

#include "blame/hot_spots.h"
#include "kind/flame/arrange.h"
#include "transform/filter.h"
#include "transform/reshape.h"

static const char stacks[] = "Main.main;Parser.parse;Lexer.token 30\n"
                             "Main.main;Parser.parse 10\n"
                             "Main.main;Eval.run;Env.lookup 35\n"
                             "Main.main;Eval.run;Parser.parse;Lexer.token 20\n"
                             "Main.main;Main.report 5\n";

static ff_scene *flame_graph(bool icicle)
{
    ff_style style = FF_DEFAULT_STYLE;
    style.icicle = icicle;
    const ff_profile *profile = import_text(stacks);
    g_auto(ff_findings) findings = {0};
    CHECK(ff_find_hot_spots(profile, 0, &findings, NULL));
    return ff_layout_flame(profile, 0, &findings, &style, &fixed_pitch, NULL);
}

TEST(a_flame_graph_is_as_it_was)
{
    check_golden("flame", flame_graph(false));
}

TEST(an_icicle_graph_is_as_it_was)
{
    check_golden("icicle", flame_graph(true));
}

TEST(a_callers_picture_is_as_it_was)
{
    const ff_profile *whole = import_text(stacks);
    bool *chosen = keep(g_new0(bool, whole->frames.count), g_free);
    for (uint32_t i = 0; i < whole->frames.count; i++)
        chosen[i] = strcmp(whole->frames.items[i].name, "parse") == 0;
    const ff_profile *paths = keep_profile(ff_focus_callers(whole, chosen, NULL));
    ff_neighbourhood views = {.whole = whole,
                              .callers = keep_profile(ff_reverse(paths, 0, NULL)),
                              .callees = keep_profile(ff_focus(whole, chosen, NULL))};
    ff_style style = FF_DEFAULT_STYLE;
    check_golden("callers", ff_layout_callers(&views, 0, &style, &fixed_pitch, NULL));
}
