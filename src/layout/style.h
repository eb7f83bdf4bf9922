/* How a picture should look. Texts and tables are borrowed. */
#ifndef FF_LAYOUT_STYLE_H
#define FF_LAYOUT_STYLE_H

#include "scene/scene.h"

/* A picture is kept within this height, unless --max-depth says otherwise. */
#define FF_USUAL_MAX_HEIGHT 1400

/* No layout sees the third: it is run for each of the other two. */
enum { FF_THEME_LIGHT, FF_THEME_DARK, FF_THEME_AUTO };
enum { FF_BEFORE, FF_AFTER, FF_SIDES };
enum { FF_ORDER_WEIGHT, FF_ORDER_NAME, FF_ORDER_TIME };
enum { FF_COLOUR_BY_MODULE, FF_COLOUR_BY_FUNCTION, FF_COLOUR_BY_NONE };

typedef struct {
    double width, height; /* the height is 0 if it is left free */
    bool is_print;        /* they are in points, and otherwise in px */
} ff_size;

typedef struct {
    ff_size size; /* as asked for, or zeroed; layouts go by the next two */
    int width;
    int height;     /* that the figure should fill; 0: as it needs, within the usual limit */
    int padding;    /* blank px above and below the figure, in all */
    bool terse;     /* height is short, so the legend and the footnote are too */
    int row_height; /* 0: to suit the font */
    double font_size;
    char *font;   /* NULL: the default */
    double scale; /* of a PNG */
    int theme;
    bool transparent;
    char *title, *subtitle; /* NULL: from the profile */
    bool command_line;      /* the subtitle gives it */
    bool no_legend;
    bool bare;          /* no heading and no footnote */
    GStrv notes;        /* each "RE=TEXT"; or NULL */
    const char *footer; /* the picture's last line, or NULL */

    bool side_by_side;
    char *side_names[FF_SIDES]; /* or NULL */

    char *source_url; /* a pattern for links from boxes, or NULL */
    bool icicle;
    int order;
    int max_depth;    /* rows; 0: no limit; -1: what fits the usual height */
    double min_width; /* px; thinner siblings merge */
    int colour_by;
    int module_depth;    /* 0: whole module names */
    GHashTable *palette; /* module to ff_colour; or NULL */
    GStrv highlight;     /* patterns, or NULL */
    GStrv highlight_modules;
    bool highlight_may_miss; /* matching nothing is no error: it greys all, or drops the note */
} ff_style;

#define FF_DEFAULT_STYLE                                                                           \
    {                                                                                              \
        .width = 1200, .font_size = 13, .scale = 1, .max_depth = -1, .min_width = 3                \
    }

/* A zeroed value asks for a timeline that fits the style's width. Lengths are in px. */
typedef struct {
    int buckets;    /* as asked for, or 0; those asked for are kept apart down to a pixel each */
    int tick_every; /* buckets */
    bool milliseconds;
    double bucket_width, bucket_height, border_width;
} ff_timeline_look;

typedef struct {
    ff_colour background;
    ff_colour ink, quiet_ink, warning_ink; /* all readable on the background */
    ff_colour rule;                        /* lines that should recede */
    ff_colour neutral;                     /* boxes that are no function */
    ff_colour note;                        /* the paper of a note */
} ff_theme;

const ff_theme *ff_style_theme(const ff_style *style);

/* For boxes that should recede. */
ff_colour ff_style_grey(const ff_style *style);

/* What colours fade towards: the faintest grey that still shows on the page. */
ff_colour ff_style_faint(const ff_style *style);

/* For a library, and for what is outside the legend. It keeps its hue. */
ff_colour ff_style_washed_out(const ff_style *style, ff_colour colour);

/* What a side of a comparison is called: as the style says, or else `usual`. The caller frees it.
 */
char *ff_style_side(const ff_style *style, int side, const char *usual);

/* The same, with "before" or "after" as the usual name. */
char *ff_style_side_name(const ff_style *style, int side);

bool ff_style_highlights(const ff_style *style);

int ff_style_row_height(const ff_style *style);

#endif
