#include "kind/latency/bars.h"

#include "base/units.h"
#include "layout/activity_colours.h"
#include "layout/label.h"
#include "timeline/finding.h"

#include <math.h>

/* In font sizes. */
#define ROW_HEIGHT 1.75
#define FIGURE_WIDTH 4.8
#define WIDEST_TITLE 16
#define WIDEST_BYSTANDER 18
#define GAP 0.7

typedef struct {
    ff_page *page;
    int height;
    int title_width, bar_left, bar_width;
    int64_t longest;
} columns;

static char *title_of(const ff_slow_span *span)
{
    return g_strdup_printf("%s at %s", span->name,
                           ff_show_duration((double)span->timing.start).text);
}

static char *bystander_of(const ff_slow_span *span)
{
    const ff_bystander *busiest = span->bystanders;
    if (!busiest->name)
        return g_strdup("");
    return g_strdup_printf("%s ran %s", busiest->name,
                           ff_show_duration((double)busiest->running).text);
}

static int widest(const ff_page *page, const GPtrArray *spans,
                  char *(*text_of)(const ff_slow_span *), double most)
{
    double width = 0;
    for (guint i = 0; i < spans->len; i++) {
        g_autofree char *text = text_of(spans->pdata[i]);
        width = fmax(width, ff_page_measure(page, text, page->font));
    }
    return (int)ceil(fmin(width, most));
}

static columns place_columns(ff_page *page, const GPtrArray *spans)
{
    double size = page->font.size;
    int room = page->right - page->left;
    columns c = {.page = page, .height = (int)lround(ROW_HEIGHT * size), .longest = 1};
    c.title_width = widest(page, spans, title_of, fmin(WIDEST_TITLE * size, room * 0.3));
    c.bar_left = page->left + c.title_width + (int)fmin(FIGURE_WIDTH * size, room * 0.3);
    /* On a narrow page the other threads give way. */
    int bystanders = widest(page, spans, bystander_of, WIDEST_BYSTANDER * size) + (int)(GAP * size);
    c.bar_width = page->right - c.bar_left;
    if (c.bar_width > 2 * bystanders)
        c.bar_width -= bystanders;
    for (guint i = 0; i < spans->len; i++)
        c.longest = MAX(c.longest, ((const ff_slow_span *)spans->pdata[i])->timing.duration);
    return c;
}

static void write_text(const columns *c, const char *text, double x, double room, ff_colour colour)
{
    const ff_page *page = c->page;
    int baseline = ff_label_baseline(page->y, c->height, page->font);
    ff_page_label(page, (ff_label){text, round(x), baseline, page->font, .colour = colour}, room);
}

static void draw_part(const columns *c, const ff_slow_span *span, ff_activity part, ff_rect box)
{
    const ff_page *page = c->page;
    ff_colour colour = ff_activity_colour(page, part);
    ff_scene_fill(page->scene, FF_LAYER_BOXES, box, colour);
    ff_figure time = ff_show_duration((double)span->parts[part]);
    g_autofree char *full = g_strdup_printf("%s, %s", ff_activity_phrase(part), time.text);
    g_autofree char *brief = g_strdup_printf("%s %s", ff_activity_name(part), time.text);
    /* Parts touch, so their words keep further from the ends than a box's do. */
    int inset = MAX((int)lround(page->font.size / 2) - FF_BOX_PADDING, 0);
    ff_page_region(
        page, (ff_region){.kind = FF_REGION_BOX,
                          .rect = {box.x + inset, box.y, box.width - 2 * inset, box.height},
                          .weight = box.width,
                          .fill = colour,
                          .names = (const char *[]){full, brief, ff_activity_name(part), NULL}});
}

static int x_of(const columns *c, int64_t time)
{
    return c->bar_left + (int)lround(ff_share(time, c->longest) * c->bar_width);
}

static void add_row(const columns *c, const ff_slow_span *span)
{
    const ff_page *page = c->page;
    g_autofree char *title = title_of(span);
    g_autoptr(GString) tooltip = g_string_new(title);
    for (ff_activity part = FF_RUNNING; part < FF_ACTIVITIES; part++)
        if (span->parts[part] > 0)
            g_string_append_printf(tooltip, "\n%s, %s", ff_activity_phrase(part),
                                   ff_show_duration((double)span->parts[part]).text);
    g_autofree char *others = ff_slow_span_bystanders(span);
    if (others[0])
        g_string_append_printf(tooltip, "\nmeanwhile: %s", others);
    ff_page_region(page,
                   (ff_region){.kind = FF_REGION_ROW,
                               .rect = {page->left, page->y, page->right - page->left, c->height},
                               .weight = (double)span->timing.duration,
                               .names = (const char *[]){title, NULL},
                               .subject = span->name,
                               .tooltip = tooltip->str,
                               .name_width = c->title_width});
}

static void draw_span(const columns *c, const ff_slow_span *span)
{
    ff_page *page = c->page;
    double gap = GAP * page->font.size;
    add_row(c, span);
    ff_figure duration = ff_show_duration((double)span->timing.duration);
    double width = ff_page_measure(page, duration.text, page->font);
    double figure_room = c->bar_left - gap - page->left - c->title_width;
    if (width <= figure_room)
        write_text(c, duration.text, c->bar_left - gap - width, figure_room, page->theme->ink);

    int64_t done = 0;
    for (ff_activity part = FF_RUNNING; part < FF_ACTIVITIES; part++) {
        if (span->parts[part] <= 0)
            continue;
        int left = x_of(c, done);
        done += span->parts[part];
        draw_part(c, span, part, (ff_rect){left, page->y + 2, x_of(c, done) - left, c->height - 4});
    }
    g_autofree char *bystander = bystander_of(span);
    double left = c->bar_left + c->bar_width + gap;
    if (left < page->right)
        write_text(c, bystander, left, page->right - left + 1, page->theme->quiet_ink);
    page->y += c->height;
}

static void draw_legend(ff_page *page, const GPtrArray *spans)
{
    g_autoptr(GArray) legend = ff_legend_new();
    for (ff_activity part = FF_RUNNING; part < FF_ACTIVITIES; part++) {
        ff_colour colour = ff_activity_colour(page, part);
        if (ff_any_span_has(spans, part))
            ff_legend_add(legend, ff_activity_name(part), NULL, &colour, 1);
    }
    ff_page_legend(page, legend);
}

void ff_slow_bars_draw(ff_page *page, const GPtrArray *spans)
{
    draw_legend(page, spans);
    columns c = place_columns(page, spans);
    for (guint i = 0; i < spans->len; i++)
        draw_span(&c, spans->pdata[i]);
}
