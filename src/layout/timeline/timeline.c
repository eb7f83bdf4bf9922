#include "layout/timeline/timeline.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"
#include "layout/timeline/strips.h"
#include "timeline/fit.h"

#include <math.h>

/* Thinner columns read as noise, and make an SVG large. */
#define USUAL_COLUMN_PX 2.5
#define PLOT_PADDING 4
#define NARROWEST_PAGE 600
/* In font sizes. */
#define WIDEST_TITLE 17
#define TOTAL_WIDTH 5.6
#define TITLE_CHARACTERS_MEASURED 100

typedef struct {
    const ff_timeline *timeline;
    const ff_timeline_look *look;
    ff_style style; /* with the width that --bucket-width makes */
    ff_page page;
    ff_rows rows;
    ff_plot plot;
} picture;

static void picture_clear(picture *p)
{
    ff_page_clear(&p->page);
    ff_rows_clear(&p->rows);
    g_free(p->plot.shares);
    g_free(p->plot.alive);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture, picture_clear)

static char *describe_activity(const ff_timeline *timeline)
{
    int64_t length = ff_timeline_length(timeline);
    int64_t work = timeline->tracks[FF_WORK_TRACK].total;
    int64_t gc = timeline->tracks[FF_GC_TRACK].total;
    if (timeline->threads_ran)
        return g_strdup_printf("Working %s of the time, collecting garbage %s, waiting %s",
                               ff_show_share(ff_share(work, length)).text,
                               ff_show_share(ff_share(gc, length)).text,
                               ff_show_share(ff_share(length - work - gc, length)).text);
    if (gc > 0)
        return g_strdup_printf("Collecting garbage %s of the time",
                               ff_show_share(ff_share(gc, length)).text);
    return NULL;
}

/* On a busy machine one capability resumes long before the last has ended its collection. */
static bool threads_outlast_work(const ff_timeline *timeline)
{
    int64_t plausible = timeline->tracks[FF_WORK_TRACK].total + ff_timeline_length(timeline) / 100;
    for (uint32_t i = 0; i < timeline->active_count; i++) {
        const ff_track *track = &timeline->tracks[timeline->active[i]];
        if (track->kind == FF_TRACK_THREAD && track->total > plausible)
            return true;
    }
    return false;
}

static void draw_heading(picture *p, const ff_notices *notices)
{
    const ff_timeline *timeline = p->timeline;
    g_autofree char *title = ff_run_title(&timeline->run);
    g_autofree char *command = ff_run_command_line(&timeline->run);
    g_auto(ff_heading) heading = {0};
    ff_heading_init(&heading, &p->style, title, command, notices, 0);
    ff_figure length = ff_show_duration((double)ff_timeline_length(timeline));
    heading.summary = timeline->run.capabilities > 1
                          ? g_strdup_printf("timeline, %s on %s capabilities", length.text,
                                            ff_show_count(timeline->run.capabilities).text)
                          : g_strdup_printf("timeline, %s", length.text);
    heading.lead = describe_activity(timeline);
    if (!timeline->threads_ran && !timeline->tracks[FF_GC_TRACK].active)
        ff_notices_add(heading.captions, FF_NOTICE_CAPTION,
                       "There are no GC or thread events here; +RTS -l without further letters "
                       "records them.");
    if (threads_outlast_work(timeline))
        ff_notices_add(heading.captions, FF_NOTICE_CAPTION,
                       "Threads also ran while another capability was still collecting; the "
                       "Program strip counts that time as GC.");
    ff_page_heading(&p->page, &heading);
}

static bool has_rows_of(const ff_rows *rows, ff_track_kind kind)
{
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i].member_count > 0 && rows->items[i].kind == kind)
            return true;
    return false;
}

static void add_key(GArray *legend, const char *name, ff_colour colour)
{
    ff_legend_add(legend, name, NULL, &colour, 1);
}

static void draw_legend(picture *p)
{
    ff_page *page = &p->page;
    bool activity = p->timeline->threads_ran;
    g_autoptr(GArray) legend = ff_legend_new();
    if (activity)
        add_key(legend, "running", ff_plot_colour(page, FF_TRACK_THREAD, FF_SHADES));
    if (p->timeline->tracks[FF_GC_TRACK].active)
        add_key(legend, "collecting garbage", ff_plot_colour(page, FF_TRACK_GC, FF_SHADES));
    if (activity)
        add_key(legend, "waiting", page->theme->neutral);
    bool spans = has_rows_of(&p->rows, FF_TRACK_SPAN);
    if (spans)
        add_key(legend, "in a user span", ff_plot_colour(page, FF_TRACK_SPAN, FF_SHADES));
    if (ff_strips_heap_peak(p->timeline) > 0) {
        add_key(legend, "heap size", ff_strips_heap_colour(page, false));
        add_key(legend, "live data", ff_strips_heap_colour(page, true));
    }
    ff_colour shades[FF_SHADES];
    ff_track_kind usual = activity ? FF_TRACK_THREAD : spans ? FF_TRACK_SPAN : FF_TRACK_GC;
    for (int i = 0; i < FF_SHADES; i++)
        shades[i] = ff_plot_colour(page, usual, i + 1);
    ff_legend_add(legend, "from briefly to all the time", NULL, shades, FF_SHADES);
    ff_page_legend(page, legend);
}

static int widest_title(const picture *p)
{
    const ff_page *page = &p->page;
    double widest = ff_page_measure(page, "Heap, up to", page->font);
    for (size_t i = 0; i < p->rows.count; i++) {
        if (ff_row_is_section(&p->rows.items[i]))
            continue;
        g_autofree char *title = ff_row_title(&p->rows, &p->rows.items[i]);
        g_autofree char *start = ff_text_excerpt(ff_bytes_of(title), TITLE_CHARACTERS_MEASURED);
        widest = MAX(widest, ff_page_measure(page, start, page->font));
    }
    return (int)ceil(MIN(widest, WIDEST_TITLE * page->font.size));
}

static void place_axis(picture *p)
{
    const ff_page *page = &p->page;
    const ff_timeline *timeline = p->timeline;
    int room = page->right - page->left;
    int total_width = (int)lround(TOTAL_WIDTH * page->font.size);
    int buckets_width = (int)ceil(p->look->bucket_width * timeline->bucket_count);
    int titles = widest_title(p);
    /* On a narrow page the totals give way first, and then the titles. */
    if (!buckets_width) {
        total_width = total_width > room / 4 ? (int)lround(page->font.size / 2) : total_width;
        titles = MIN(titles, room / 3);
    }
    int left = page->left + titles + total_width;
    double bucket_ns = (double)ff_timeline_length(timeline) / timeline->bucket_count;
    p->plot.total_width = total_width;
    p->plot.axis = (ff_axis){.left = left,
                             .width = buckets_width ? buckets_width : MAX(page->right - left, 1),
                             .start = timeline->stretch.start,
                             .end = timeline->stretch.end,
                             .step = p->look->tick_every * bucket_ns,
                             .milliseconds = p->look->milliseconds};
}

static bool place_columns(picture *p, GError **error)
{
    ff_plot *plot = &p->plot;
    uint32_t buckets = p->timeline->bucket_count;
    double bucket_px = (double)plot->axis.width / buckets;
    double least_px = p->look->buckets || p->look->bucket_width > 0 ? 1 : USUAL_COLUMN_PX;
    plot->buckets_per_column = (uint32_t)ceil(least_px / bucket_px);
    plot->column_count = MAX(buckets / plot->buckets_per_column, 1);
    plot->border = (int)MIN(ceil(p->look->border_width), floor(bucket_px / 3));
    if ((uint64_t)p->rows.count * plot->column_count > FF_MAX_TIMELINE_BOXES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the picture would have more than %u boxes, which is the limit" FF_ADVICE
                       "ask for fewer rows or buckets",
                       FF_MAX_TIMELINE_BOXES);
    plot->shares = FF_NEW(double, buckets, error);
    plot->alive = plot->shares ? FF_NEW(int32_t, buckets + 1, error) : NULL;
    return plot->alive != NULL;
}

static void begin_page(picture *p, const ff_notices *notices, ff_measurer *measurer)
{
    ff_page_clear(&p->page);
    ff_page_begin(&p->page, &p->style, measurer);
    draw_heading(p, notices);
    draw_legend(p);
}

static bool fit_rows(picture *p, GError **error)
{
    int room = ff_page_room(&p->page) - ff_strips_height(&p->page, p->timeline) -
               2 * (ff_axis_height(&p->page) + PLOT_PADDING);
    return ff_rows_fit(&p->rows, (size_t)MAX(room / p->plot.row_height, 1), error);
}

/* The page's width follows from the titles' only once the rows are known, and those follow from the
 * heading's height. So the page is begun anew. */
static bool widen_page(picture *p, const ff_notices *notices, GError **error)
{
    double buckets_width = p->look->bucket_width * p->timeline->bucket_count;
    if (buckets_width > FF_MAX_PICTURE_SIDE)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the buckets would be %s px wide in all, and the limit is %d" FF_ADVICE
                       "ask for fewer or thinner ones",
                       ff_show_fixed(buckets_width, 0).text, FF_MAX_PICTURE_SIDE);
    place_axis(p);
    int width = p->plot.axis.left + p->plot.axis.width + p->page.left;
    p->style.width = MAX(width, NARROWEST_PAGE);
    begin_page(p, notices, p->page.measurer);
    return true;
}

static void draw_plot(picture *p)
{
    ff_page *page = &p->page;
    const ff_plot *plot = &p->plot;
    ff_axis_draw_labels(page, &plot->axis);
    ff_strips_marker_labels(plot);
    int top = page->y;
    page->y += PLOT_PADDING;
    ff_strips_activity(plot);
    ff_strips_heap(plot);
    for (size_t i = 0; i < p->rows.count; i++) {
        bool empty_section = ff_row_is_section(&p->rows.items[i]) &&
                             (i + 1 == p->rows.count || ff_row_is_section(&p->rows.items[i + 1]));
        if (!empty_section)
            ff_plot_row(plot, &p->rows, &p->rows.items[i]);
    }
    page->y += PLOT_PADDING;
    ff_axis_draw_grid(page, &plot->axis, top, page->y);
    ff_strips_marker_lines(plot, top, page->y);
    ff_axis_draw_labels(page, &plot->axis);
}

static char *footnote_of(const picture *p)
{
    const ff_timeline *timeline = p->timeline;
    double column_ns = (double)ff_timeline_length(timeline) / timeline->bucket_count *
                       MIN(p->plot.buckets_per_column, timeline->bucket_count);
    return g_strdup_printf(
        "A row's shade is its share of each %s.%s%s%s", ff_show_duration(column_ns).text,
        has_rows_of(&p->rows, FF_TRACK_SPAN) && timeline->tracks[FF_GC_TRACK].active
            ? " User spans pause during GC."
            : "",
        has_rows_of(&p->rows, FF_TRACK_THREAD) ? " A grey line is a thread that exists but waits."
                                               : "",
        p->rows.merged ? " Rows of one label are merged to fit, heaviest first." : "");
}

ff_scene *ff_layout_timeline(const ff_timeline *timeline, const ff_script *script,
                             const ff_notices *notices, const ff_timeline_look *look,
                             const ff_style *style, ff_measurer *measurer, GError **error)
{
    g_auto(picture) p = {timeline, look, .style = *style};
    p.plot = (ff_plot){&p.page, timeline,
                       .row_height = look->bucket_height > 0 ? (int)ceil(look->bucket_height)
                                                             : ff_style_row_height(style)};
    if (!ff_rows_init(&p.rows, timeline, script, error))
        return NULL;
    begin_page(&p, notices, measurer);
    if (!fit_rows(&p, error) || (look->bucket_width > 0 && !widen_page(&p, notices, error)))
        return NULL;
    place_axis(&p);
    if (!place_columns(&p, error))
        return NULL;
    draw_plot(&p);
    g_autofree char *footnote = footnote_of(&p);
    return ff_page_finish(&p.page, footnote, error);
}
