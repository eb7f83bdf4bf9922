#include "kind/diff/arrange.h"

#include "layout/flame/chart.h"
#include "layout/flame/highlight.h"
#include "layout/flame/shading.h"
#include "layout/label.h"

#include <math.h>

#define GAP 8
#define LEAST_ROOM 20
#define WIDEST_NAME 0.35 /* of the page */

typedef struct {
    const char *name;
    double total, margin; /* in stored weight */
    ff_figure figure;
} bar;

typedef struct {
    int left;
    double pixels_per_weight;
    double common; /* what both bars have */
    ff_colour excess;
} scale;

static bar bar_of(const char *name, const ff_column *weights, double margin_cost)
{
    const ff_metric *metric = &weights->metric;
    int64_t margin = ff_weight_of_cost(metric, margin_cost);
    bar b = {name, (double)weights->total, (double)margin, ff_show_weight(metric, weights->total)};
    if (margin > 0) {
        g_strlcat(b.figure.text, " ± ", sizeof b.figure.text);
        g_strlcat(b.figure.text, ff_show_weight(metric, margin).text, sizeof b.figure.text);
    }
    return b;
}

static int x_of(const scale *s, double weight)
{
    return s->left + (int)lround(fmax(weight, 0) * s->pixels_per_weight);
}

static void draw_interval(ff_page *page, int from, int to, ff_rect row)
{
    ff_colour ink = page->theme->ink;
    int middle = row.y + row.height / 2;
    if (to - from < 3)
        return;
    ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){from, middle - 3, 1, 7}, ink);
    ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){from + 1, middle, to - from - 2, 1}, ink);
    ff_scene_fill(page->scene, FF_LAYER_MARKS, (ff_rect){to - 1, middle - 3, 1, 7}, ink);
}

static void draw_bar(ff_page *page, const scale *s, const bar *b)
{
    int height = (int)lround(page->font.size * 1.3);
    int common = x_of(s, s->common);
    int end = x_of(s, b->total + b->margin);
    ff_rect row = {s->left, page->y + 3, common - s->left, height - 6};
    ff_rect excess = {common, row.y, x_of(s, b->total) - common, row.height};
    ff_scene_fill(page->scene, FF_LAYER_BOXES, row, page->theme->neutral);
    ff_scene_fill(page->scene, FF_LAYER_BOXES, excess, s->excess);
    draw_interval(page, x_of(s, b->total - b->margin), end, row);

    int baseline = ff_label_baseline(page->y, height, page->font);
    ff_page_label(
        page,
        (ff_label){b->name, page->left, baseline, page->font, .colour = page->theme->quiet_ink},
        s->left - GAP - page->left);
    ff_scene_label(page->scene, (ff_label){b->figure.text, end + GAP, baseline, page->font,
                                           .colour = page->theme->ink});
    page->y += height;
}

static ff_colour colour_of_excess(const ff_page *page, const ff_comparison *c)
{
    const int shade = FF_STRONGEST_SHADE - 1;
    ff_change change = ff_total_change(c);
    if (change.noise)
        return page->theme->neutral;
    return ff_shade_colour(page->style, change.amount > 0 ? shade : -shade);
}

/* The totals before and after, as two bars on one scale, with 95% intervals for repeats. */
static void draw_totals(ff_page *page, const ff_comparison *comparison)
{
    const ff_repeats *repeats = comparison->repeats;
    bool varies = repeats && !repeats->exact;
    g_autofree char *before_name = ff_style_side_name(page->style, FF_BEFORE);
    g_autofree char *after_name = ff_style_side_name(page->style, FF_AFTER);
    bar before = bar_of(before_name, ff_before(comparison), varies ? repeats->margin_before : 0);
    bar after = bar_of(after_name, ff_after(comparison), varies ? repeats->margin_after : 0);
    double figure_width = fmax(ff_page_measure(page, before.figure.text, page->font),
                               ff_page_measure(page, after.figure.text, page->font));
    double name_width = fmax(ff_page_measure(page, before.name, page->font),
                             ff_page_measure(page, after.name, page->font));
    int left = page->left + (int)ceil(fmin(name_width, WIDEST_NAME * page->style->width)) + GAP;
    double room = page->right - left - GAP - ceil(figure_width);
    if (room < LEAST_ROOM)
        return;
    scale s = {.left = left,
               .pixels_per_weight =
                   room / fmax(before.total + before.margin, after.total + after.margin),
               .common = fmin(before.total, after.total),
               .excess = colour_of_excess(page, comparison)};
    draw_bar(page, &s, &before);
    draw_bar(page, &s, &after);
    page->y += GAP;
}

typedef struct {
    const ff_style *style;
    const ff_shading *shading;
    const ff_highlight *highlight;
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
        look.guessed = l->shading->comparison->pair->nodes[node].guessed;
        look.fill = ff_highlight_fill(l->highlight, l->style, frame, look.fill);
        look.bold = ff_highlight_matches(l->highlight, frame);
        look.guessed = l->shading->comparison->pair->nodes[node].guessed;
        look.stressed = ABS(ff_shade_of_node(l->shading, node)) > 1;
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
    ff_describe_comparison(comparison, style, pair->notices, &heading);
    looks l = {style, &shading, &highlight};
    if (!ff_highlight_init(&highlight, pair, comparison->column, style, &heading, error))
        return NULL;

    g_auto(ff_page) page = {0};
    g_autoptr(GArray) key = ff_shading_key(style);
    g_autoptr(GString) footnote = footnote_of(comparison);
    ff_page_begin(&page, style, measurer);
    ff_page_heading(&page, &heading);
    if (!comparison->normalize)
        draw_totals(&page, comparison);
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
