#include "layout/flame/flame.h"

#include "layout/colouring.h"
#include "layout/flame/chart.h"
#include "layout/flame/describe.h"
#include "layout/flame/highlight.h"
#include "profile/short_name.h"

typedef struct {
    int column;
    ff_page page;
    ff_heading heading;
    ff_colouring colouring;
    ff_highlight highlight;
    const ff_frame *emphasised;
    int64_t whole; /* what shares are of */
    GString *footnote;
} picture;

static void picture_clear(picture *p)
{
    ff_page_clear(&p->page);
    ff_heading_clear(&p->heading);
    ff_colouring_clear(&p->colouring);
    ff_highlight_clear(&p->highlight);
    g_string_free(p->footnote, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture, picture_clear)

typedef struct {
    const picture *picture;
    const ff_profile *profile;
    const int64_t *totals;
} tree;

static ff_box_look look_of(const void *data, uint32_t node)
{
    const tree *t = data;
    const picture *p = t->picture;
    const ff_column *weights = &t->profile->columns[p->column];
    ff_box_look look = {.fill = p->page.theme->neutral};
    if (node != FF_ROOT)
        look = ff_highlight_look(&p->highlight, &p->colouring, ff_profile_frame(t->profile, node),
                                 p->emphasised);
    look.figure = ff_show_share(ff_share(t->totals[node], p->whole));
    ff_figure total = ff_show_amount(&weights->metric, t->totals[node]);
    /* What ends at a caller in a reversed tree is not that caller's own cost. */
    if (t->profile->reversed)
        look.costs = g_strdup_printf("total %s (%s)", total.text, look.figure.text);
    else
        look.costs = g_strdup_printf("self %s (%s)\ntotal %s (%s)",
                                     ff_show_amount(&weights->metric, weights->self[node]).text,
                                     ff_show_share(ff_share(weights->self[node], p->whole)).text,
                                     total.text, look.figure.text);
    return look;
}

/* `chart` needs only its direction and room. */
static bool draw_tree(picture *p, const ff_profile *profile, ff_chart chart, GError **error)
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

/* Chooses the colours and draws the heading, which must have been described. */
static bool draw_top(picture *p, const ff_profile *profile, GError **error)
{
    const ff_style *style = p->page.style;
    p->whole = profile->columns[p->column].total;
    if (!ff_highlight_init(&p->highlight, profile, p->column, style, &p->heading, error))
        return false;
    if (!ff_colouring_init(&p->colouring, profile, p->column, style, error))
        return false;
    ff_page_heading(&p->page, &p->heading);

    g_string_printf(p->footnote, "Width is the share of %s.",
                    ff_metric_noun(&profile->columns[p->column].metric));
    return true;
}

ff_scene *ff_layout_flame(const ff_profile *profile, int column, const ff_style *style,
                          ff_measurer *measurer, GError **error)
{
    g_auto(picture) p = {.column = column, .footnote = g_string_new(NULL)};
    ff_page_begin(&p.page, style, measurer);
    ff_describe_run(&p.heading, profile, column, style, profile->notices);
    if (!ff_describe_hottest(&p.heading, profile, column, &p.emphasised, error))
        return NULL;
    if (!draw_top(&p, profile, error))
        return NULL;
    ff_page_legend(&p.page, p.colouring.legend);
    g_string_append_printf(
        p.footnote,
        profile->reversed
            ? " A function's callers are %s it."
            : " What a function calls is %s it; the width left over is its self cost.",
        style->icicle ? "below" : "above");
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

ff_scene *ff_layout_callers(const ff_neighbourhood *views, int column, const ff_style *style,
                            ff_measurer *measurer, GError **error)
{
    const ff_profile *callees = views->callees;
    const ff_column *weights = &callees->columns[column];
    g_auto(picture) p = {.column = column, .footnote = g_string_new(NULL)};
    ff_page_begin(&p.page, style, measurer);
    ff_describe_run(&p.heading, views->whole, column, style, views->whole->notices);
    p.emphasised = ff_profile_frame(callees, callees->nodes[FF_ROOT].first_child);
    p.heading.lead = g_strdup("Callers and callees of");
    p.heading.lead_name = ff_title_name(p.emphasised->full);
    p.heading.lead_detail = g_strdup_printf(
        "%s (%s)",
        ff_show_share(ff_share(weights->total, views->whole->columns[column].total)).text,
        ff_show_amount(&weights->metric, weights->total).text);
    if (!draw_top(&p, views->whole, error))
        return NULL;
    drop_absent_from_legend(&p.colouring, views);
    ff_page_legend(&p.page, p.colouring.legend);
    g_string_append(p.footnote, " The function fills the bold row; its callers are above it, and "
                                "what it calls is below.");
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
