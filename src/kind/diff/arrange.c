#include "kind/diff/arrange.h"

#include "kind/diff/totals.h"
#include "layout/flame/chart.h"
#include "layout/flame/highlight.h"
#include "layout/flame/shading.h"

typedef struct {
    const ff_style *style;
    const ff_shading *shading;
    const ff_highlight *highlight;
    const ff_frame *most_changed;
} looks;

static const char *mark_of(const ff_shading *shading, uint32_t node)
{
    static const char *const marks[] = {
        [FF_ON_BOTH_SIDES] = "", [FF_ONLY_AFTER] = "new ", [FF_ONLY_BEFORE] = "gone "};
    return marks[ff_shading_presence(shading, node)];
}

/* A box in the colour of "same" has no figure. */
static ff_figure figure_of(const ff_shading *shading, uint32_t node)
{
    const ff_comparison *c = shading->comparison;
    ff_figure figure = {""};
    if (ff_shade_of_node(shading, node) == 0)
        return figure;
    ff_figure change = c->repeats ? ff_change_show(c, 0, shading->proven[node])
                                  : ff_change_show(c, shading->before[node], shading->after[node]);
    g_snprintf(figure.text, sizeof figure.text, "%s%s", mark_of(shading, node), change.text);
    return figure;
}

static char *costs_of(const ff_shading *shading, uint32_t node)
{
    const ff_comparison *c = shading->comparison;
    GString *costs = g_string_new(NULL);
    int64_t before = ff_before(c)->self[node];
    int64_t after = ff_after(c)->self[node];
    if (!c->pair->reversed)
        g_string_printf(costs, "self %s (%s)\n", ff_change_show_sides(c, before, after).text,
                        ff_change_show(c, before, after).text);
    before = shading->before[node];
    after = shading->after[node];
    g_string_append_printf(costs, "total %s (%s%s)", ff_change_show_sides(c, before, after).text,
                           mark_of(shading, node), ff_change_show(c, before, after).text);
    return g_string_free(costs, FALSE);
}

static ff_box_look look_of(const void *data, uint32_t node)
{
    const looks *l = data;
    ff_box_look look = {.fill = ff_shade_colour(l->style, ff_shade_of_node(l->shading, node)),
                        .underlined = ff_shading_presence(l->shading, node) != FF_ON_BOTH_SIDES,
                        .figure = figure_of(l->shading, node),
                        .costs = costs_of(l->shading, node)};
    if (node != FF_ROOT) {
        const ff_frame *frame = ff_profile_frame(l->shading->comparison->pair, node);
        look.fill = ff_highlight_fill(l->highlight, l->style, frame, look.fill);
        look.bold = ff_highlight_emphasises(l->highlight, frame, l->most_changed);
    }
    return look;
}

static GString *footnote_of(const ff_comparison *c)
{
    GString *footnote = g_string_new("Width is the larger of before and after. ");
    g_string_append(footnote, c->repeats ? "Only significant changes have a colour and a figure. "
                                         : "Figures are the change of the whole box. ");
    return g_string_append(footnote, "Underlined: new or gone.");
}

ff_scene *ff_layout_diff(const ff_comparison *comparison, const ff_style *style,
                         ff_measurer *measurer, GError **error)
{
    const ff_profile *pair = comparison->pair;
    g_auto(ff_shading) shading = {0};
    g_auto(ff_heading) heading = {0};
    g_auto(ff_highlight) highlight = {0};
    if (!ff_shading_init(&shading, comparison, error))
        return NULL;
    looks l = {style, &shading, &highlight,
               ff_shading_describe(&shading, style, pair->notices, &heading)};
    if (!ff_highlight_init(&highlight, pair, comparison->column, style, &heading, error))
        return NULL;

    g_auto(ff_page) page = {0};
    g_autoptr(GArray) key = ff_shading_key(style);
    g_autoptr(GString) footnote = footnote_of(comparison);
    ff_page_begin(&page, style, measurer);
    ff_page_heading(&page, &heading);
    if (!comparison->normalize)
        ff_draw_diff_totals(&page, comparison);
    ff_page_legend(&page, key);
    ff_chart chart = {.profile = pair,
                      .totals = shading.width,
                      .downwards = style->icicle,
                      .room = ff_page_room(&page),
                      .look = look_of,
                      .data = &l};
    if (!ff_chart_draw(&page, &chart, footnote, error))
        return NULL;
    return ff_page_finish(&page, footnote->str, error);
}
