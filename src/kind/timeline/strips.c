#include "kind/timeline/strips.h"

#include "base/units.h"
#include "layout/value_axis.h"

#include <math.h>

/* In font sizes. The heap's margins hold the halves of its scale's outer labels. */
#define ACTIVITY_HEIGHT 3.6
#define HEAP_HEIGHT 4.9
#define HEAP_MARGIN 0.8

/* More capabilities than this share the height of so many rows. */
#define MOST_FULL_ROWS 16

static int in_px(const ff_page *page, double font_sizes)
{
    return (int)lround(page->font.size * font_sizes);
}

int64_t ff_strips_heap_peak(const ff_timeline *timeline)
{
    int64_t peak = 0;
    for (uint32_t i = 0; i < timeline->bucket_count; i++)
        peak = MAX(peak, MAX(timeline->buckets[i].heap_size, timeline->buckets[i].heap_live));
    return peak;
}

static int activity_height(const ff_plot *plot)
{
    return plot->timeline->threads_ran ? in_px(plot->page, ACTIVITY_HEIGHT) : 0;
}

/* A lone capability is all in the activity strip. */
static int capability_height(const ff_plot *plot)
{
    int count = (int)plot->timeline->capability_count;
    if (!plot->timeline->threads_ran || count < 2)
        return 0;
    return MIN(plot->row_height, MOST_FULL_ROWS * plot->row_height / count);
}

static int heap_height(const ff_plot *plot)
{
    if (ff_strips_heap_peak(plot->timeline) == 0)
        return 0;
    return in_px(plot->page, HEAP_HEIGHT) + 2 * in_px(plot->page, HEAP_MARGIN);
}

int ff_strips_height(const ff_plot *plot)
{
    return activity_height(plot) + (int)plot->timeline->capability_count * capability_height(plot) +
           heap_height(plot);
}

/* Stacks the amounts as running, and pauses on them, over a ground that stands for idle. */
static void draw_use(const ff_plot *plot, int height, double capabilities)
{
    const ff_page *page = plot->page;
    ff_rect band = ff_plot_band(plot, height);
    ff_scene_fill(page->scene, FF_LAYER_GRID, band, ff_style_grey(page->style));
    ff_plot_begin_chart(plot);
    ff_plot_stack(plot, band, capabilities, ff_activity_colour(page, FF_RUNNING));
    ff_plot_stack_pauses(plot, band);
}

static void draw_activity(const ff_plot *plot, int height)
{
    const ff_timeline *timeline = plot->timeline;
    double busy = 0;
    for (uint32_t capability = 0; capability < timeline->capability_count; capability++) {
        const ff_track *track = &timeline->tracks[ff_capability_track(capability)];
        ff_plot_add_shares(plot, track, 1);
        busy += ff_share(track->total, ff_timeline_length(timeline));
    }
    draw_use(plot, height, MAX(timeline->capability_count, 1));
    g_autofree char *figure =
        g_strdup_printf("%s of %u", ff_show_fixed(busy, 1).text, timeline->capability_count);
    ff_plot_end_row(plot, height,
                    (ff_row_words){FF_ACTIVITY_TITLE, figure,
                                   .details = "how many ran a thread; the figure is the mean"});
}

static void draw_capability(const ff_plot *plot, int height, uint32_t capability)
{
    const ff_track *track = &plot->timeline->tracks[ff_capability_track(capability)];
    ff_plot_add_shares(plot, track, 1);
    draw_use(plot, height, 1);
    ff_figure total = ff_show_duration((double)track->total);
    g_autofree char *title = g_strdup_printf("Capability %u", capability);
    g_autofree char *details = g_strdup_printf("ran threads for %s", total.text);
    ff_plot_end_row(plot, height, (ff_row_words){title, total.text, details, (double)track->total});
}

/* The largest figures of a column's buckets. */
static ff_bucket heap_in_column(const ff_plot *plot, uint32_t column)
{
    ff_bucket most = {0};
    for (uint32_t i = ff_plot_bucket(plot, column); i < ff_plot_bucket(plot, column + 1); i++) {
        most.heap_size = MAX(most.heap_size, plot->timeline->buckets[i].heap_size);
        most.heap_live = MAX(most.heap_live, plot->timeline->buckets[i].heap_live);
    }
    return most;
}

static void draw_heap(const ff_plot *plot, int height)
{
    ff_page *page = plot->page;
    double peak = (double)ff_strips_heap_peak(plot->timeline);
    ff_value_axis scale = {.metric = {.dimension = FF_DIMENSION_BYTES},
                           .high = peak,
                           .top = page->y + in_px(page, HEAP_MARGIN),
                           .height = in_px(page, HEAP_HEIGHT)};
    ff_value_axis_round(page, &scale);
    ff_value_axis_draw(page, &scale, plot->axis.left, plot->axis.left + plot->axis.width);

    ff_rect band = {plot->axis.left, scale.top, plot->axis.width, scale.height};
    ff_plot_begin_chart(plot);
    for (uint32_t column = 0; column < plot->column_count; column++)
        plot->amounts[column] = (double)heap_in_column(plot, column).heap_live;
    ff_plot_stack(plot, band, scale.high, ff_ink_colour(page, FF_INK_LIVE_DATA));
    for (uint32_t column = 0; column < plot->column_count; column++) {
        ff_bucket most = heap_in_column(plot, column);
        plot->amounts[column] = (double)(most.heap_size - most.heap_live);
    }
    ff_plot_stack(plot, band, scale.high, ff_ink_colour(page, FF_INK_HEAP_SIZE));

    g_autofree char *details =
        g_strdup_printf("its size, up to %s, and the live data at the last major collection",
                        ff_show_bytes(peak).text);
    ff_plot_end_row(plot, height, (ff_row_words){"Heap", "", .details = details});
}

void ff_strips_draw(const ff_plot *plot)
{
    if (activity_height(plot) > 0)
        draw_activity(plot, activity_height(plot));
    for (uint32_t i = 0; capability_height(plot) > 0 && i < plot->timeline->capability_count; i++)
        draw_capability(plot, capability_height(plot), i);
    if (heap_height(plot) > 0)
        draw_heap(plot, heap_height(plot));
}
