#include "layout/area_axis.h"

#include "layout/axis.h"
#include "layout/label.h"

#include <math.h>

#define MARK_ROWS 3
#define MARK_GAP 5 /* px between a line and its label */
#define DOT_WIDTH 7
#define TICK_HEIGHT 4

/* In font sizes. */
#define WIDEST_NAME 14
#define COUNT_TICK_GAP 9

double ff_area_x(const ff_area_frame *frame, int64_t x)
{
    const ff_area_chart *chart = frame->chart;
    double part = (double)(x - chart->start) / (double)MAX(chart->end - chart->start, 1);
    if (chart->names)
        part = ((double)x + 0.5) / (double)MAX(frame->plot->count, 1);
    return frame->left + CLAMP(part, 0, 1) * frame->width;
}

static int pixel_of(const ff_area_frame *frame, int64_t x)
{
    return MIN((int)ff_area_x(frame, x), frame->left + frame->width - 1);
}

/* A mark's label, and the room that it takes together with its line. */
typedef struct {
    const ff_area_mark *mark;
    int x, row; /* row 0 is next to the plot */
    double from, to;
} flag;

/* A line runs down from its label, so it must not pass through one in a lower row. */
static bool collide(const flag *a, const flag *b)
{
    if (a->row == b->row)
        return a->from < b->to && b->from < a->to;
    const flag *upper = a->row > b->row ? a : b;
    const flag *lower = a->row > b->row ? b : a;
    return upper->x >= lower->from && upper->x <= lower->to;
}

static bool is_free(const ff_area_frame *frame, const GArray *flags, const flag *wanted)
{
    if (wanted->from < frame->page->left - MARK_GAP || wanted->to > frame->page->right + MARK_GAP)
        return false;
    for (guint i = 0; i < flags->len; i++)
        if (collide(&g_array_index(flags, flag, i), wanted))
            return false;
    return true;
}

static ff_font font_of(const ff_page *page, const ff_area_mark *mark)
{
    return (ff_font){page->font.size, mark->bold};
}

static char *fitted_text(const ff_area_frame *frame, const ff_area_mark *mark)
{
    const ff_page *page = frame->page;
    return ff_label_fit(page->measurer, mark->text, font_of(page, mark), frame->width / 2.0);
}

/* In the lowest row that has room, to the right of its line or else to the left. */
static bool place_flag(const ff_area_frame *frame, const ff_area_mark *mark, GArray *flags)
{
    g_autofree char *text = fitted_text(frame, mark);
    if (!text)
        return false;
    double width = ff_page_measure(frame->page, text, font_of(frame->page, mark)) + 2 * MARK_GAP;
    int x = pixel_of(frame, mark->x);
    for (int row = 0; row < MARK_ROWS; row++) {
        const flag sides[] = {{mark, x, row, x - 1, x + width}, {mark, x, row, x - width, x + 1}};
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            if (is_free(frame, flags, &sides[i])) {
                g_array_append_val(flags, sides[i]);
                return true;
            }
        }
    }
    return false;
}

/* The line lies behind the bands, where it cannot cross their labels. */
static void draw_flag(const ff_area_frame *frame, const flag *f)
{
    const ff_page *page = frame->page;
    const ff_area_mark *mark = f->mark;
    int height = ff_axis_height(page);
    int top = frame->values.top - (f->row + 1) * height - TICK_HEIGHT;
    ff_colour ink = mark->bold ? page->theme->ink : page->theme->quiet_ink;
    ff_font font = font_of(page, mark);
    g_autofree char *text = fitted_text(frame, mark);
    ff_scene_label(page->scene, (ff_label){text, round(f->from + MARK_GAP),
                                           ff_label_baseline(top, height, font), font, ink});
    ff_scene_tooltip(page->scene, (ff_rect){(int)f->from, top, (int)(f->to - f->from), height},
                     mark->text);
    ff_point ends[] = {{f->x + 0.5, top + 3},
                       {f->x + 0.5, ff_value_axis_y(&frame->values, (double)mark->value)}};
    ff_scene_line(page->scene, FF_LAYER_GRID, ends, 2, (ff_pen){ink, 1, false});
    if (mark->value > 0)
        ff_scene_dot(page->scene, FF_LAYER_FRONT, ends[1], (ff_pen){ink, DOT_WIDTH, false});
}

void ff_area_draw_marks(ff_area_frame *frame)
{
    ff_page *page = frame->page;
    const ff_area_plot *plot = frame->plot;
    g_autoptr(GArray) flags = g_array_new(FALSE, FALSE, sizeof(flag));
    g_autofree bool *has_tick = g_new0(bool, (size_t)frame->width);
    for (size_t i = 0; i < plot->mark_count; i++)
        if (!place_flag(frame, &plot->marks[i], flags))
            has_tick[pixel_of(frame, plot->marks[i].x) - frame->left] = true;

    int rows = 0;
    for (guint i = 0; i < flags->len; i++)
        rows = MAX(rows, g_array_index(flags, flag, i).row + 1);
    page->y += MAX(rows * ff_axis_height(page), ff_axis_height(page) / 3) + TICK_HEIGHT;
    frame->values.top = page->y;
    for (guint i = 0; i < flags->len; i++)
        draw_flag(frame, &g_array_index(flags, flag, i));
    for (int x = 0; x < frame->width; x++)
        if (has_tick[x])
            ff_scene_fill(page->scene, FF_LAYER_GRID,
                          (ff_rect){frame->left + x, page->y - TICK_HEIGHT, 1, TICK_HEIGHT},
                          page->theme->quiet_ink);
}

/* `free_from` is where the last label ended. */
static void label_tick(const ff_area_frame *frame, int64_t x, const char *text, double *free_from)
{
    const ff_page *page = frame->page;
    double width = ff_page_measure(page, text, page->font);
    double left = round(MAX(MIN(ff_area_x(frame, x) - width / 2, page->right - width), page->left));
    if (left < *free_from)
        return;
    int top = page->y + TICK_HEIGHT / 2;
    int baseline = ff_label_baseline(top, ff_axis_height(page), page->font);
    ff_scene_label(page->scene,
                   (ff_label){text, left, baseline, page->font, page->theme->quiet_ink});
    ff_scene_fill(page->scene, FF_LAYER_GRID,
                  (ff_rect){pixel_of(frame, x), page->y, 1, TICK_HEIGHT}, page->theme->quiet_ink);
    *free_from = left + width + page->font.size / 2;
}

/* As many as fit, at even steps that end on the last. */
static void label_names(const ff_area_frame *frame)
{
    const ff_page *page = frame->page;
    size_t count = frame->plot->count;
    double room = MIN(WIDEST_NAME * page->font.size, frame->width / 3.0);
    double widest = 0;
    for (size_t i = 0; i < count; i++)
        widest = fmax(widest, ff_page_measure(page, frame->chart->names[i], page->font));
    double needed = MIN(widest, room) + page->font.size;
    double column = (double)frame->width / (double)count;
    /* The last label may be pushed in from the page's edge. */
    double pushed = MAX(MIN(widest, room) - column, 0) / 2;
    size_t stride = (size_t)ceil((needed + pushed) / column);
    double free_from = 0;
    for (size_t i = (count - 1) % stride; i < count; i += stride) {
        g_autofree char *text =
            ff_label_fit(page->measurer, frame->chart->names[i], page->font, room);
        if (text)
            label_tick(frame, (int64_t)i, text, &free_from);
    }
}

static void label_counts(const ff_area_frame *frame)
{
    const ff_area_chart *chart = frame->chart;
    double per_px = (double)(chart->end - chart->start) / frame->width;
    double step = ff_axis_round_step(MAX(COUNT_TICK_GAP * frame->page->font.size * per_px, 1));
    double free_from = 0;
    for (int number = 0; number < frame->width; number++) {
        double x = (ceil((double)chart->start / step) + number) * step;
        if (x > (double)chart->end)
            break;
        label_tick(frame, (int64_t)x, ff_show_count((int64_t)x).text, &free_from);
    }
}

void ff_area_draw_axis(const ff_area_frame *frame)
{
    const ff_area_chart *chart = frame->chart;
    ff_page *page = frame->page;
    if (!chart->names && !chart->x_is_count) {
        ff_axis axis = {frame->left, frame->width, .start = chart->start, .end = chart->end};
        ff_axis_draw_grid(page, &axis, frame->values.top, page->y + TICK_HEIGHT);
        page->y += TICK_HEIGHT / 2;
        ff_axis_draw_labels(page, &axis);
        return;
    }
    if (!chart->names)
        label_counts(frame);
    else if (frame->plot->count > 0)
        label_names(frame);
    page->y += TICK_HEIGHT / 2 + ff_axis_height(page);
}
