#include "kind/diff/side_by_side.h"

#include "base/text.h"
#include "layout/flame/chart.h"
#include "layout/flame/picture.h"
#include "layout/flame/shading.h"
#include "profile/summary.h"

#include <math.h>

/* In font sizes. */
#define GAP 1.5
#define NARROWEST_PAIR 44   /* a page's text is wider, and one of its two columns is not */
#define NARROWEST_COLUMN 12 /* so that its title has room */

#define BELOW_TITLE 3 /* px */
#define LONGEST_NAME_IN_LEGEND 20

typedef struct {
    const ff_flame_picture *picture;
    char *name; /* owned */
    const ff_column *weights;
    int64_t *totals;      /* by node; owned */
    const int64_t *order; /* the larger side's totals, so that a function has one place in both */
    bool shows_shares;
    double size; /* of the larger side's */
} side;

typedef struct {
    side sides[FF_SIDES];
} pair_of_sides;

static void pair_of_sides_clear(pair_of_sides *pair)
{
    for (int i = 0; i < FF_SIDES; i++) {
        g_free(pair->sides[i].name);
        g_free(pair->sides[i].totals);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pair_of_sides, pair_of_sides_clear)

static ff_figure figure_of(const side *s, int64_t weight)
{
    if (s->shows_shares)
        return ff_show_share(ff_share(weight, s->weights->total));
    return ff_show_amount(&s->weights->metric, weight);
}

static ff_box_look look_of(const void *data, uint32_t node)
{
    const side *s = data;
    const ff_profile *pair = s->picture->profile;
    ff_box_look look =
        ff_flame_picture_look(s->picture, node == FF_ROOT ? NULL : ff_profile_frame(pair, node));
    look.figure = figure_of(s, s->totals[node]);
    look.guessed = pair->nodes[node].guessed;
    if (pair->reversed)
        look.costs = g_strdup_printf("%s: total %s", s->name, look.figure.text);
    else
        look.costs = g_strdup_printf("%s: self %s, total %s", s->name,
                                     figure_of(s, s->weights->self[node]).text, look.figure.text);
    return look;
}

static int gap_of(const ff_page *page)
{
    return (int)lround(GAP * page->font.size);
}

/* The amount goes first if both do not fit, since the heading and the root have it too. */
static void draw_title(ff_page *page, const side *s)
{
    ff_font bold = {page->font.size, true};
    ff_figure amount = ff_show_amount(&s->weights->metric, s->weights->total);
    ff_paragraph p = ff_page_paragraph(page, bold, 1);
    ff_paragraph_put(&p, s->name, bold, page->theme->ink);
    if (p.x + ff_page_measure(page, amount.text, page->font) <= page->right)
        ff_paragraph_put(&p, amount.text, page->font, page->theme->quiet_ink);
    ff_paragraph_end_line(&p);
    page->y += BELOW_TITLE;
}

/* From the page's left margin, `width` px wide. */
static bool draw_graph(ff_page *page, const side *s, int width, int room, GError **error)
{
    if (s->weights->total == 0)
        return true;
    ff_page column = *page;
    column.right = column.left + MAX(width, 1);
    ff_chart chart = {.profile = s->picture->profile,
                      .totals = s->totals,
                      .order = s->order,
                      .downwards = page->style->icicle,
                      .room = room,
                      .look = look_of,
                      .data = s};
    if (!ff_chart_draw(&column, &chart, s->picture->footnote, error))
        return false;
    page->y = column.y;
    return true;
}

/* By a trial on a page of its own. Negative on failure. */
static int height_of_graph(const ff_page *page, const side *s, int width, int room, GError **error)
{
    g_auto(ff_page) trial = {0};
    ff_page_begin(&trial, page->style, page->measurer);
    trial.findings = page->findings;
    trial.y = 0;
    return draw_graph(&trial, s, width, room, error) ? trial.y : -1;
}

/* Both roots are on one line. */
static bool draw_beside(ff_page *page, const side *sides, GError **error)
{
    double span = page->right - page->left - gap_of(page);
    double narrowest = NARROWEST_COLUMN * page->font.size;
    double scale = fmin(span / (sides[0].size + sides[1].size), span - narrowest);
    int room = ff_page_room(page) - ff_line_height(page->font) - BELOW_TITLE;
    int widths[FF_SIDES];
    int heights[FF_SIDES];
    for (int i = 0; i < FF_SIDES; i++) {
        widths[i] = (int)(scale * sides[i].size);
        heights[i] = height_of_graph(page, &sides[i], widths[i], room, error);
        if (heights[i] < 0)
            return false;
    }
    ff_page column = *page;
    int bottom = page->y;
    for (int i = 0; i < FF_SIDES; i++) {
        column.y = page->y;
        column.right = column.left + MAX(widths[i], (int)narrowest);
        draw_title(&column, &sides[i]);
        if (!page->style->icicle)
            column.y += MAX(heights[0], heights[1]) - heights[i];
        if (!draw_graph(&column, &sides[i], widths[i], room, error))
            return false;
        bottom = MAX(bottom, column.y);
        column.left = column.right + gap_of(page);
    }
    page->y = bottom;
    return true;
}

static bool draw_stacked(ff_page *page, const side *sides, GError **error)
{
    int gap = gap_of(page) / 2;
    for (int i = 0; i < FF_SIDES; i++) {
        page->y += i ? gap : 0;
        int room = (ff_page_room(page) - (i ? 0 : gap)) / (FF_SIDES - i) -
                   ff_line_height(page->font) - BELOW_TITLE;
        draw_title(page, &sides[i]);
        if (!draw_graph(page, &sides[i], (int)(sides[i].size * (page->right - page->left)), room,
                        error))
            return false;
    }
    return true;
}

static bool find_sides(side *sides, const ff_comparison *c, const ff_flame_picture *p,
                       GError **error)
{
    double larger = (double)MAX(ff_before(c)->total, ff_after(c)->total);
    for (int i = 0; i < FF_SIDES; i++) {
        const ff_column *weights = i == FF_BEFORE ? ff_before(c) : ff_after(c);
        sides[i] = (side){.picture = p,
                          .name = ff_style_side_name(p->page.style, i),
                          .weights = weights,
                          .totals = ff_profile_totals(c->pair, weights->self, error),
                          .shows_shares = c->normalize,
                          .size = c->normalize ? 1 : (double)weights->total / larger};
        if (!sides[i].totals)
            return false;
    }
    return true;
}

/* The legend's shares are those of one side, so its caption says which. */
static void name_side_in_legend(GArray *legend, const char *name)
{
    if (legend->len == 0)
        return;
    ff_legend_entry *caption = &g_array_index(legend, ff_legend_entry, 0);
    g_autofree char *usual = caption->figure;
    g_autofree char *brief = ff_text_excerpt(ff_bytes_of(name), LONGEST_NAME_IN_LEGEND);
    caption->figure = g_strdup_printf("%.*s (%s):", (int)strlen(usual) - 1, usual, brief);
}

static bool draw_top(ff_flame_picture *p, const ff_comparison *c, const side *larger,
                     GError **error)
{
    const ff_style *style = p->page.style;
    ff_heading_clear(&p->heading);
    ff_describe_comparison(c, style, c->pair->notices, &p->heading);
    if (!style->subtitle && style->side_names[FF_BEFORE] && style->side_names[FF_AFTER])
        g_clear_pointer(&p->heading.subtitle, g_free);
    if (!ff_highlight_init(&p->highlight, c->pair, c->column, style, &p->heading, error))
        return false;
    /* The larger side has most of the ink, so it chooses the colours. */
    int column = (int)(larger->weights - c->pair->columns);
    if (!ff_colouring_init(&p->colouring, c->pair, column, style, error))
        return false;
    name_side_in_legend(p->colouring.legend, larger->name);
    ff_page_heading(&p->page, &p->heading);
    ff_page_legend(&p->page, p->colouring.legend);
    return true;
}

ff_scene *ff_layout_side_by_side(const ff_comparison *c, const ff_style *style,
                                 ff_measurer *measurer, GError **error)
{
    g_auto(ff_flame_picture) p;
    ff_flame_picture_init(&p, c->pair, c->column, style, measurer);
    g_auto(pair_of_sides) pair = {0};
    if (!find_sides(pair.sides, c, &p, error))
        return NULL;
    const side *larger = &pair.sides[pair.sides[FF_AFTER].size < 1 ? FF_BEFORE : FF_AFTER];
    for (int i = 0; i < FF_SIDES; i++)
        pair.sides[i].order = larger->totals;
    if (!draw_top(&p, c, larger, error))
        return NULL;
    g_string_printf(p.footnote,
                    c->normalize ? "Width is the share of each side's %s."
                                 : "Width is %s, on one scale for both sides.",
                    ff_metric_noun(&ff_after(c)->metric));
    bool is_narrow = style->width < NARROWEST_PAIR * style->font_size;
    bool drawn = is_narrow ? draw_stacked(&p.page, pair.sides, error)
                           : draw_beside(&p.page, pair.sides, error);
    return drawn ? ff_page_finish(&p.page, p.footnote->str, error) : NULL;
}
