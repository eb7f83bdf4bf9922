/* A scene that is filled from the top down, with what every kind of picture has: a heading, a
 * legend and a footnote. A kind arranges its figure on it, and finishing it runs the label layer.
 */
#ifndef FF_LAYOUT_PAGE_H
#define FF_LAYOUT_PAGE_H

#include "base/error.h"
#include "base/notices.h"
#include "layout/labels/region.h"
#include "layout/paragraph.h"
#include "layout/style.h"
#include "profile/run.h"

typedef struct {
    ff_scene *scene;
    GArray *regions;             /* of ff_region: what is labelled when the page is finished */
    const ff_findings *findings; /* the heading's; never NULL */
    const ff_style *style;
    const ff_theme *theme;
    ff_measurer *measurer;
    ff_font font;    /* of body text */
    int left, right; /* the margins' inner edges */
    int top;         /* of the figure: the heading's end */
    int y;           /* the top of the free space */
} ff_page;

/* Texts are owned, and any but the title may be NULL.
 *
 *     TITLE  summary
 *     (1) a finding, for each
 *     their remark
 *     subtitle
 *     captions
 */
typedef struct {
    char *title, *summary;
    const ff_findings *findings; /* borrowed until the page is finished; or NULL */
    char *subtitle;
    ff_notices *captions; /* their texts are complete, and damage is drawn to be noticed */
} ff_heading;

/* Sets the title and subtitle to the style's, or else to the ones given, which may be NULL, and the
 * captions to `notices` as they read for `column`. */
void ff_heading_init(ff_heading *heading, const ff_style *style, const char *title,
                     const char *subtitle, const ff_notices *notices, int column);

/* The same, with the program for a title and its command line for a subtitle. */
void ff_heading_of_run(ff_heading *heading, const ff_style *style, const ff_run *run,
                       const ff_notices *notices, int column);
void ff_heading_clear(ff_heading *heading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_heading, ff_heading_clear)

#define FF_MAX_SWATCHES 9

/* A row of swatches, a name, and a quieter figure. Any of the three may be missing. */
typedef struct {
    ff_colour swatches[FF_MAX_SWATCHES];
    int swatch_count;
    ff_pen line;         /* if it has a width, a piece of this line stands for the swatches */
    char *name, *figure; /* owned */
    bool is_share;       /* it may become part of "other" for want of room */
    double share;
} ff_legend_entry;

/* An array of ff_legend_entry. */
GArray *ff_legend_new(void);
ff_legend_entry *ff_legend_add(GArray *legend, const char *name, const char *figure,
                               const ff_colour *swatches, int swatch_count);
void ff_legend_add_line(GArray *legend, const char *name, const char *figure, ff_pen line);

/* Parts of a whole. They go last in a legend, heaviest first, and "other" after them. */
void ff_legend_add_share(GArray *legend, const char *name, double share, ff_colour colour);
void ff_legend_add_other(GArray *legend, const ff_style *style, double share);

void ff_page_begin(ff_page *page, const ff_style *style, ff_measurer *measurer);
void ff_page_heading(ff_page *page, const ff_heading *heading);

/* Gives up the lightest shares to stay within two lines, or three on a narrow page. Draws nothing
 * under --no-legend. */
void ff_page_legend(ff_page *page, const GArray *legend);

/* The height left for the chart if the page is to end, footnote and all, at the style's height or
 * else the usual limit. */
int ff_page_room(const ff_page *page);

/* The height for a plot that would like `usual` px, and may take `share` of the room. On a page of
 * a given height it takes that share. */
int ff_page_plot_height(const ff_page *page, int usual, double share);

/* Whether text needs more lines than usual. */
bool ff_page_is_narrow(const ff_page *page);

double ff_page_measure(const ff_page *page, const char *text, ff_font font);

/* Leaves a part of the figure for the label layer to name. Unless the page is bare or has a
 * highlight, a box or band that a finding is about becomes bold. */
void ff_page_region(const ff_page *page, ff_region region);

/* Text that starts at the page's `y`, and moves it down. */
ff_paragraph ff_page_paragraph(ff_page *page, ff_font tallest, int most_lines);

/* A whole paragraph of body text, which may be NULL. */
void ff_page_write(ff_page *page, const char *text, ff_colour colour, int most_lines);

/* For titles and figures that belong to no region: draws as much of the label as fits in `room` px.
 */
void ff_page_label(const ff_page *page, ff_label label, double room);

/* Labels the regions, adds the footnote, which may be NULL, and hands over the scene. Fails if it
 * is too large, or a note matches nothing. */
ff_scene *ff_page_finish(ff_page *page, const char *footnote, GError **error);

/* Frees the scene, unless it was handed over. */
void ff_page_clear(ff_page *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_page, ff_page_clear)

#endif
