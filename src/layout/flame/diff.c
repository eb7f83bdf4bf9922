#include "layout/flame/diff.h"

#include "layout/flame/chart.h"
#include "layout/flame/highlight.h"
#include "layout/flame/shading.h"

typedef struct {
    const ff_style *style;
    const ff_shading *shading;
    const ff_highlight *highlight;
    const ff_frame *most_changed;
} looks;

static ff_box_look look_of(const void *data, uint32_t node)
{
    static const char *const marks[] = {
        [FF_ON_BOTH_SIDES] = "", [FF_NEW] = "new ", [FF_GONE] = "gone "};
    const looks *l = data;
    const ff_comparison *c = l->shading->comparison;
    int64_t before = l->shading->before[node];
    int64_t after = l->shading->after[node];
    int64_t self_before = ff_before(c)->self[node];
    int64_t self_after = ff_after(c)->self[node];
    ff_presence presence = ff_shading_presence(l->shading, node);
    ff_box_look look = {.fill = ff_shade_colour(l->style, 0),
                        .underlined = presence != FF_ON_BOTH_SIDES};
    if (node != FF_ROOT) {
        const ff_frame *frame = ff_profile_frame(c->pair, node);
        look.fill =
            ff_highlight_fill(l->highlight, l->style, frame,
                              ff_shade_colour(l->style, ff_shade_of_node(l->shading, node)));
        look.bold = ff_highlight_emphasises(l->highlight, frame, l->most_changed);
    }
    ff_figure change = ff_change_show(c, before, after);
    if (ff_change_of(c, before, after).amount != 0)
        g_snprintf(look.figure.text, sizeof look.figure.text, "%s%s", marks[presence], change.text);
    g_autofree char *self =
        g_strdup_printf("self %s (%s)\n", ff_change_show_sides(c, self_before, self_after).text,
                        ff_change_show(c, self_before, self_after).text);
    look.costs =
        g_strdup_printf("%stotal %s (%s%s)", c->pair->reversed ? "" : self,
                        ff_change_show_sides(c, before, after).text, marks[presence], change.text);
    return look;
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
    g_autoptr(GString) footnote = g_string_new(
        "Width is the larger of before and after. Figures are the change of the whole box.");
    ff_page_begin(&page, style, measurer);
    ff_page_heading(&page, &heading);
    ff_page_legend(&page, key);
    ff_chart chart = {.profile = pair,
                      .totals = shading.width,
                      .downwards = style->icicle,
                      .room = ff_page_room(&page),
                      .look = look_of,
                      .data = &l};
    return ff_chart_draw(&page, &chart, footnote, error)
               ? ff_page_finish(&page, footnote->str, error)
               : NULL;
}
