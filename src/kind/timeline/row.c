#include "kind/timeline/row.h"

#include "base/memory.h"
#include "base/units.h"
#include "layout/label.h"
#include "timeline/bars.h"

#include <math.h>

#define BLOCKED_LINE_PX 3
#define TAG_PADDING 4

/* The row in hand. */
typedef struct {
    const ff_plot *plot;
    const ff_rows *rows;
    const ff_row *row;
    ff_rect band;
} drawing;

static ff_font small_font(const ff_page *page, bool bold)
{
    return (ff_font){round(page->font.size * 0.88), bold};
}

/* Writes on a plate of `colour` in the middle of a bar, if that leaves both of its ends to see. */
static void tag_bar(const drawing *d, ff_bar bar, const char *text, ff_colour colour)
{
    const ff_page *page = d->plot->page;
    ff_font font = small_font(page, false);
    int left = ff_axis_x(&d->plot->axis, bar.start);
    int room = ff_axis_x(&d->plot->axis, bar.end) - left;
    if (room < 3 * font.size || d->band.height < font.size)
        return;
    int width = (int)ceil(ff_page_measure(page, text, font)) + 2 * TAG_PADDING;
    if (width + 2 * TAG_PADDING > room)
        return;
    ff_rect plate = {left + (room - width) / 2, d->band.y, width, d->band.height};
    ff_scene_fill(page->scene, FF_LAYER_FRONT, plate, colour);
    ff_plot_write(page, text, plate.x + TAG_PADDING, d->plot->row_height, font,
                  ff_colour_ink(colour));
}

ff_pen ff_wait_pen(const ff_page *page, ff_activity cause)
{
    return (ff_pen){.colour = ff_activity_colour(page, cause),
                    .width = ff_is_blocked(cause) ? BLOCKED_LINE_PX : 1};
}

static ff_activity wait_in_column(const ff_plot *plot, const ff_activity *waits, uint32_t column)
{
    return waits[(ff_plot_bucket(plot, column) + ff_plot_bucket(plot, column + 1)) / 2];
}

static bool draw_waits(const drawing *d, GError **error)
{
    const ff_plot *plot = d->plot;
    g_autofree ff_activity *waits = ff_row_waits(d->rows, d->row, error);
    if (!waits)
        return false;
    for (uint32_t column = 0, end; column < plot->column_count; column = end) {
        ff_activity cause = wait_in_column(plot, waits, column);
        end = column + 1;
        while (end < plot->column_count && wait_in_column(plot, waits, end) == cause)
            end++;
        if (cause == FF_ABSENT)
            continue;
        ff_pen pen = ff_wait_pen(plot->page, cause);
        int thickness = MIN((int)pen.width, d->band.height);
        int x = ff_plot_x(plot, column);
        ff_rect line = {x, d->band.y + (d->band.height - thickness) / 2, ff_plot_x(plot, end) - x,
                        thickness};
        ff_scene_fill(plot->page->scene, FF_LAYER_GRID, line, pen.colour);
    }
    return true;
}

static void tag_waits(const drawing *d, const ff_track *thread)
{
    for (uint32_t i = 0; i < thread->bar_count; i++) {
        ff_bar bar = thread->bars[i];
        if (!ff_is_blocked(bar.activity))
            continue;
        g_autofree char *text =
            g_strdup_printf("%s, %s", ff_activity_name(bar.activity),
                            ff_show_duration((double)(bar.end - bar.start)).text);
        tag_bar(d, bar, text, d->plot->page->theme->background);
    }
}

static bool draw_threads(const drawing *d, GError **error)
{
    const ff_plot *plot = d->plot;
    for (uint32_t member = 0; member < d->row->member_count; member++)
        ff_plot_add_shares(plot, ff_row_track(d->rows, d->row, member), 1);
    ff_plot_stack(plot, d->band, fmax(ff_plot_largest_amount(plot), 1),
                  ff_activity_colour(plot->page, FF_RUNNING));
    if (!ff_row_shows_waits(d->row))
        return true;
    if (d->row->member_count == 1)
        tag_waits(d, ff_row_track(d->rows, d->row, 0));
    return draw_waits(d, error);
}

/* Lanes are filled from the top, away from the brief spans. */
static void draw_bar(const drawing *d, const ff_placed_bar *placed, double lanes)
{
    const ff_plot *plot = d->plot;
    double lane_px = d->band.height / lanes;
    int top = (int)lround(placed->lane * lane_px);
    int height = (int)lround((placed->lane + 1) * lane_px) - top;
    int left = ff_axis_x(&plot->axis, placed->bar.start);
    int width = ff_axis_x(&plot->axis, placed->bar.end) - left;
    /* Gaps keep a bar apart from its neighbours. */
    ff_rect box = {left, d->band.y + top, MAX(width - 1, 1), height};
    if (lanes > 1 && lane_px >= 3)
        box.height--;
    ff_scene_fill(plot->page->scene, FF_LAYER_MARKS, box, ff_ink_colour(plot->page, FF_INK_SPAN));
}

static void tag_span(const drawing *d, ff_bar bar, ff_colour colour)
{
    tag_bar(d, bar, ff_show_duration((double)(bar.end - bar.start)).text, colour);
}

static bool draw_spans(const drawing *d, GError **error)
{
    const ff_plot *plot = d->plot;
    const ff_page *page = plot->page;
    ff_lanes lanes;
    if (!ff_row_lanes(d->rows, d->row, &lanes, error))
        return false;
    for (uint32_t member = 0; member < d->row->member_count; member++)
        ff_plot_add_brief(plot, ff_row_track(d->rows, d->row, member));
    /* The margin keeps a rounding error from adding a lane. */
    double most_open = fmax(ceil(ff_plot_largest_amount(plot) - 0.01), MAX(lanes.count, 1));
    /* However brief they are, it must show when spans were open. */
    for (uint32_t column = 0; column < plot->column_count; column++)
        if (plot->amounts[column] > 0)
            plot->amounts[column] = fmax(plot->amounts[column], most_open / d->band.height);
    ff_plot_stack(plot, d->band, most_open, ff_ink_colour(page, FF_INK_BRIEF_SPANS));

    ff_bar longest = {0};
    for (size_t i = 0; i < lanes.bar_count; i++) {
        ff_bar bar = lanes.bars[i].bar;
        draw_bar(d, &lanes.bars[i], most_open);
        if (most_open == 1)
            tag_span(d, bar, ff_ink_colour(page, FF_INK_SPAN));
        else if (bar.end - bar.start > longest.end - longest.start)
            longest = bar;
    }
    tag_span(d, longest, page->theme->background);
    g_free(lanes.bars);
    return true;
}

static void draw_section(const ff_plot *plot, const char *title)
{
    ff_page *page = plot->page;
    ff_font font = small_font(page, true);
    g_autofree char *fitted = ff_label_fit(page->measurer, title, font, page->right - page->left);
    ff_plot_write(page, fitted, page->left, plot->row_height + 2, font, page->theme->quiet_ink);
    ff_scene_fill(page->scene, FF_LAYER_GRID,
                  (ff_rect){page->left, page->y, page->right - page->left, 1}, page->theme->rule);
    page->y += plot->row_height;
}

static void end_span_row(const drawing *d, const char *title)
{
    double elapsed = 0;
    int64_t longest = 0;
    for (uint32_t member = 0; member < d->row->member_count; member++) {
        const ff_track *track = ff_row_track(d->rows, d->row, member);
        elapsed += (double)track->elapsed;
        longest = MAX(longest, track->longest);
    }
    g_autofree char *details = g_strdup_printf(
        "open for %s in all, and %s outside GC\nlongest %s", ff_show_duration(elapsed).text,
        ff_show_duration((double)d->row->total).text, ff_show_duration((double)longest).text);
    ff_plot_end_row(d->plot, d->plot->row_height,
                    (ff_row_words){title, ff_show_duration(elapsed).text, details, elapsed});
}

static void end_other_row(const drawing *d, const char *title)
{
    ff_figure total = ff_show_duration((double)d->row->total);
    double share = ff_share(d->row->total, ff_timeline_length(d->plot->timeline));
    g_autofree char *details =
        g_strdup_printf("total %s (%s of the time shown)", total.text, ff_show_share(share).text);
    ff_plot_end_row(d->plot, d->plot->row_height,
                    (ff_row_words){title, total.text, details, (double)d->row->total});
}

bool ff_plot_row(const ff_plot *plot, const ff_rows *rows, const ff_row *row, GError **error)
{
    g_autofree char *title = ff_row_title(rows, row);
    if (ff_row_is_section(row)) {
        draw_section(plot, title);
        return true;
    }
    drawing d = {plot, rows, row, ff_plot_band(plot, plot->row_height)};
    ff_plot_begin_chart(plot);
    if (!row->mixed && row->kind == FF_TRACK_SPAN) {
        if (!draw_spans(&d, error))
            return false;
        end_span_row(&d, title);
        return true;
    }
    if (!row->mixed && row->kind == FF_TRACK_GC)
        ff_plot_stack_pauses(plot, d.band);
    else if (!draw_threads(&d, error))
        return false;
    end_other_row(&d, title);
    return true;
}
