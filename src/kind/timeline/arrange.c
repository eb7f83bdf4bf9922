#include "kind/timeline/arrange.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"
#include "kind/timeline/row.h"
#include "kind/timeline/strips.h"
#include "layout/markers.h"
#include "timeline/bars.h"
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

/* This share of the time is a finding. */
#define MUCH_GC 0.2

typedef struct {
    const ff_timeline *timeline;
    const ff_timeline_look *look;
    ff_style style; /* with the width that --bucket-width makes */
    ff_findings findings;
    ff_page page;
    ff_script *default_script;
    ff_rows rows;
    ff_plot plot;
    GArray *markers; /* of ff_marker: one for each bucket that has any */
    ff_marker loss;
} picture;

static void picture_clear(picture *p)
{
    ff_page_clear(&p->page);
    ff_findings_clear(&p->findings);
    ff_rows_clear(&p->rows);
    ff_script_free(p->default_script);
    g_clear_pointer(&p->markers, g_array_unref);
    g_free(p->plot.amounts);
    g_free(p->plot.stack);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture, picture_clear)

static void find_cause(const ff_timeline *timeline, ff_findings *findings)
{
    findings->remark = ff_timeline_describe(timeline);
    const ff_track *gc = &timeline->tracks[FF_GC_TRACK];
    double share = ff_share(gc->total, ff_timeline_length(timeline));
    if (share < MUCH_GC || !timeline->threads_ran)
        return;
    g_autofree char *title = ff_track_title(timeline, gc);
    ff_finding *finding = ff_findings_add_named(findings, title, gc->total);
    ff_finding_say_name(finding, title);
    ff_finding_say(finding, " stops the program for %s", ff_show_duration((double)gc->total).text);
}

static void draw_heading(picture *p, const ff_notices *notices)
{
    const ff_timeline *timeline = p->timeline;
    g_auto(ff_heading) heading = {0};
    ff_heading_of_run(&heading, &p->style, &timeline->run, notices, 0);
    ff_figure length = ff_show_duration((double)ff_timeline_length(timeline));
    heading.summary = timeline->run.capabilities > 1
                          ? g_strdup_printf("timeline, %s on %s capabilities", length.text,
                                            ff_show_count(timeline->run.capabilities).text)
                          : g_strdup_printf("timeline, %s", length.text);
    heading.findings = &p->findings;
    if (!timeline->threads_ran && !timeline->tracks[FF_GC_TRACK].active)
        ff_notices_add(heading.captions, FF_NOTICE_CAPTION,
                       "There are no GC or thread events here; +RTS -l without further letters "
                       "records them.");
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

static void add_wait_keys(const picture *p, GArray *legend)
{
    bool shown[FF_ACTIVITIES] = {0};
    for (size_t number = 0; number < p->rows.count; number++) {
        const ff_row *row = &p->rows.items[number];
        for (uint32_t member = 0; ff_row_shows_waits(row) && member < row->member_count; member++) {
            const ff_track *thread = ff_row_track(&p->rows, row, member);
            for (uint32_t i = 0; i < thread->bar_count; i++)
                shown[thread->bars[i].activity] = true;
        }
    }
    for (ff_activity cause = FF_RUNNABLE; cause < FF_ACTIVITIES; cause++)
        if (shown[cause])
            ff_legend_add_line(legend, ff_activity_name(cause), NULL, ff_wait_pen(&p->page, cause));
}

static void draw_legend(picture *p)
{
    ff_page *page = &p->page;
    const ff_track *tracks = p->timeline->tracks;
    g_autoptr(GArray) legend = ff_legend_new();
    if (p->timeline->threads_ran)
        add_key(legend, "running", ff_activity_colour(page, FF_RUNNING));
    if (tracks[FF_GC_TRACK].times > tracks[FF_MAJOR_TRACK].times)
        add_key(legend, "minor GC", ff_ink_colour(page, FF_INK_MINOR_GC));
    if (tracks[FF_MAJOR_TRACK].active)
        add_key(legend, "major GC", ff_ink_colour(page, FF_INK_MAJOR_GC));
    if (tracks[FF_SYNC_TRACK].active)
        add_key(legend, "sync pause", ff_ink_colour(page, FF_INK_SYNC));
    if (has_rows_of(&p->rows, FF_TRACK_SPAN)) {
        add_key(legend, "one span", ff_ink_colour(page, FF_INK_SPAN));
        add_key(legend, "brief spans", ff_ink_colour(page, FF_INK_BRIEF_SPANS));
    }
    add_wait_keys(p, legend);
    if (ff_strips_heap_peak(p->timeline) > 0) {
        add_key(legend, "heap size", ff_ink_colour(page, FF_INK_HEAP_SIZE));
        add_key(legend, "live data", ff_ink_colour(page, FF_INK_LIVE_DATA));
    }
    ff_page_legend(page, legend);
}

static int widest_title(const picture *p)
{
    const ff_page *page = &p->page;
    double widest = ff_page_measure(page, FF_ACTIVITY_TITLE, page->font);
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
    plot->amounts = FF_NEW(double, plot->column_count, error);
    if (!plot->amounts)
        return false;
    plot->stack = FF_NEW(double, plot->column_count, error);
    return plot->stack != NULL;
}

static void begin_page(picture *p, const ff_notices *notices, ff_measurer *measurer)
{
    ff_page_clear(&p->page);
    ff_page_begin(&p->page, &p->style, measurer);
    draw_heading(p, notices);
    draw_legend(p);
}

static void list_markers(picture *p)
{
    const ff_timeline *timeline = p->timeline;
    p->loss = (ff_marker){timeline->lost_from, (char *)"events are missing from here"};
    p->markers = ff_markers_new();
    for (uint32_t i = 0; i < timeline->bucket_count; i++) {
        const ff_bucket *bucket = &timeline->buckets[i];
        if (!bucket->marker)
            continue;
        ff_marker marker = {.time = bucket->marker_time};
        if (bucket->marker_count == 1)
            marker.text = g_strdup(bucket->marker);
        else
            marker.text = g_strdup_printf("%s and %s more", bucket->marker,
                                          ff_show_count(bucket->marker_count - 1).text);
        g_array_append_val(p->markers, marker);
    }
}

static ff_axis_markers markers_of(const picture *p)
{
    ff_stretch stretch = p->timeline->stretch;
    int64_t margin = ff_timeline_length(p->timeline) / 1000;
    bool shows_loss = p->loss.time >= stretch.start && p->loss.time < stretch.end - margin;
    return (ff_axis_markers){(const ff_marker *)p->markers->data, p->markers->len,
                             shows_loss ? &p->loss : NULL};
}

static bool fit_rows(picture *p, GError **error)
{
    int room = ff_page_room(&p->page) - ff_strips_height(&p->plot) -
               ff_axis_markers_height(&p->page, &p->plot.axis, markers_of(p)) -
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

static bool draw_plot(picture *p, GError **error)
{
    ff_page *page = &p->page;
    const ff_plot *plot = &p->plot;
    ff_axis_draw_labels(page, &plot->axis);
    ff_axis_draw_marker_labels(page, &plot->axis, markers_of(p));
    int top = page->y;
    page->y += PLOT_PADDING;
    ff_strips_draw(plot);
    for (size_t i = 0; i < p->rows.count; i++) {
        bool empty_section = ff_row_is_section(&p->rows.items[i]) &&
                             (i + 1 == p->rows.count || ff_row_is_section(&p->rows.items[i + 1]));
        if (!empty_section && !ff_plot_row(plot, &p->rows, &p->rows.items[i], error))
            return false;
    }
    page->y += PLOT_PADDING;
    ff_axis_draw_grid(page, &plot->axis, top, page->y);
    ff_axis_draw_marker_lines(page, &plot->axis, markers_of(p), top, page->y);
    ff_axis_draw_labels(page, &plot->axis);
    return true;
}

static char *footnote_of(const picture *p)
{
    const ff_timeline *timeline = p->timeline;
    double column_ns = (double)ff_timeline_length(timeline) / timeline->bucket_count *
                       MIN(p->plot.buckets_per_column, timeline->bucket_count);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Height is the share of each %s.", ff_show_duration(column_ns).text);
    if (has_rows_of(&p->rows, FF_TRACK_SPAN) && timeline->tracks[FF_GC_TRACK].active)
        g_string_append(text, " Spans include GC.");
    if (has_rows_of(&p->rows, FF_TRACK_THREAD))
        g_string_append(text, " A line is a waiting thread, and its colour says why.");
    if (p->rows.merged)
        g_string_append(text, " Rows of one label are merged to fit, heaviest first.");
    return g_string_free(text, FALSE);
}

static bool choose_rows(picture *p, const ff_script *script, GError **error)
{
    if (script)
        return ff_rows_init(&p->rows, p->timeline, script, error);
    p->default_script = ff_script_parse("default", ff_bytes_of(ff_default_timed_script), error);
    if (!p->default_script || !ff_rows_init(&p->rows, p->timeline, p->default_script, error))
        return false;
    return ff_rows_condense(&p->rows, error);
}

ff_scene *ff_layout_timeline(const ff_timeline *timeline, const ff_script *script,
                             const ff_notices *notices, const ff_timeline_look *look,
                             const ff_style *style, ff_measurer *measurer, GError **error)
{
    g_auto(picture) p = {timeline, look, .style = *style};
    p.plot = (ff_plot){&p.page, timeline, .row_height = ff_style_row_height(style)};
    if (look->bucket_height > 0)
        p.plot.row_height = (int)ceil(look->bucket_height);
    if (!choose_rows(&p, script, error))
        return NULL;
    find_cause(timeline, &p.findings);
    list_markers(&p);
    begin_page(&p, notices, measurer);
    place_axis(&p);
    if (!fit_rows(&p, error))
        return NULL;
    if (look->bucket_width > 0 && !widen_page(&p, notices, error))
        return NULL;
    place_axis(&p);
    if (!place_columns(&p, error) || !draw_plot(&p, error))
        return NULL;
    g_autofree char *footnote = footnote_of(&p);
    return ff_page_finish(&p.page, footnote, error);
}
