#include "kind/flame/arrange.h"

#include "layout/flame/chart.h"
#include "layout/flame/picture.h"
#include "profile/summary.h"

typedef struct {
    const ff_flame_picture *picture;
    const ff_profile *profile;
    const int64_t *totals;
} tree;

static ff_figure share_of(const ff_flame_picture *p, int64_t weight)
{
    return ff_show_share(ff_share(weight, p->profile->columns[p->column].total));
}

static ff_box_look look_of(const void *data, uint32_t node)
{
    const tree *t = data;
    const ff_flame_picture *p = t->picture;
    const ff_column *weights = &t->profile->columns[p->column];
    ff_box_look look =
        ff_flame_picture_look(p, node == FF_ROOT ? NULL : ff_profile_frame(t->profile, node));
    look.figure = share_of(p, t->totals[node]);
    look.guessed = t->profile->nodes[node].guessed;
    ff_figure total = ff_show_amount(&weights->metric, t->totals[node]);
    /* What ends at a caller in a reversed tree is not that caller's own cost. */
    if (t->profile->reversed)
        look.costs = g_strdup_printf("total %s (%s)", total.text, look.figure.text);
    else
        look.costs =
            g_strdup_printf("self %s (%s)\ntotal %s (%s)",
                            ff_show_amount(&weights->metric, weights->self[node]).text,
                            share_of(p, weights->self[node]).text, total.text, look.figure.text);
    return look;
}

/* `chart` needs only its direction and room. */
static bool draw_tree(ff_flame_picture *p, const ff_profile *profile, ff_chart chart,
                      GError **error)
{
    g_autofree int64_t *totals =
        ff_profile_totals(profile, profile->columns[p->column].self, error);
    if (!totals)
        return false;
    tree t = {p, profile, totals};
    chart.profile = profile;
    chart.totals = totals;
    chart.look = look_of;
    chart.data = &t;
    return ff_chart_draw(&p->page, &chart, p->footnote, error);
}

static void explain_width(ff_flame_picture *p)
{
    g_string_printf(p->footnote, "Width is the share of %s.",
                    ff_metric_noun(&p->profile->columns[p->column].metric));
}

ff_scene *ff_layout_flame(const ff_profile *profile, int column, const ff_findings *findings,
                          const ff_style *style, ff_measurer *measurer, GError **error)
{
    g_auto(ff_flame_picture) p;
    ff_flame_picture_init(&p, profile, column, style, measurer);
    p.heading.findings = findings;
    if (!ff_flame_picture_draw_top(&p, error))
        return NULL;
    explain_width(&p);
    g_string_append_printf(p.footnote,
                           profile->reversed ? " A function's callers are %s it."
                                             : " Callees are %s; what is left over is self cost.",
                           style->icicle ? "below" : "above");
    if (p.colouring.has_libraries && !ff_style_highlights(style))
        g_string_append_printf(p.footnote, " Libraries are %s.",
                               style->theme == FF_THEME_DARK ? "dim" : "pale");
    ff_chart chart = {.downwards = style->icicle, .room = ff_page_room(&p.page)};
    if (!draw_tree(&p, profile, chart, error))
        return NULL;
    return ff_page_finish(&p.page, p.footnote->str, error);
}

/* The colours are those of the whole profile, but only some of its modules are in this picture. */
static void drop_absent_from_legend(ff_colouring *colouring, const ff_neighbourhood *views)
{
    const ff_frames *sides[] = {&views->callers->frames, &views->callees->frames};
    bool present[FF_LEGEND_SIZE] = {false};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (uint32_t i = 0; i < sides[side]->count; i++) {
            uint32_t place = ff_colouring_place(colouring, &sides[side]->items[i]);
            if (place != FF_NONE)
                present[place] = true;
        }
    }
    for (uint32_t place = colouring->listed.count; place-- > 0;)
        if (!present[place])
            g_array_remove_index(colouring->legend, place + 1);
}

static void name_function(const ff_flame_picture *p, const ff_profile *callees,
                          ff_findings *findings)
{
    const ff_column *weights = &callees->columns[p->column];
    const ff_frame *frame = ff_profile_frame(callees, callees->nodes[FF_ROOT].first_child);
    ff_finding *finding = ff_findings_add(findings, &callees->frames, frame, weights->total);
    ff_finding_say(finding, "Callers and callees of ");
    ff_finding_say_function(finding, frame);
    ff_finding_say(finding, ", which takes %s (%s)", share_of(p, weights->total).text,
                   ff_show_amount(&weights->metric, weights->total).text);
}

ff_scene *ff_layout_callers(const ff_neighbourhood *views, int column, const ff_style *style,
                            ff_measurer *measurer, GError **error)
{
    const ff_profile *callees = views->callees;
    g_auto(ff_flame_picture) p;
    ff_flame_picture_init(&p, views->whole, column, style, measurer);
    g_auto(ff_findings) findings = {0};
    name_function(&p, views->callees, &findings);
    p.heading.findings = &findings;
    if (!ff_flame_picture_draw_heading(&p, error))
        return NULL;
    drop_absent_from_legend(&p.colouring, views);
    ff_page_legend(&p.page, p.colouring.legend);
    explain_width(&p);
    g_string_append(p.footnote, " Callers are above the bold row, and callees below it.");
    int gap = ff_style_row_height(style) / 4;
    ff_chart above = {.without_root_row = true, .room = ff_page_room(&p.page) / 2};
    if (!draw_tree(&p, views->callers, above, error))
        return NULL;
    p.page.y += gap;
    ff_chart below = {.downwards = true, .room = ff_page_room(&p.page)};
    if (!draw_tree(&p, callees, below, error))
        return NULL;
    return ff_page_finish(&p.page, p.footnote->str, error);
}
