/* What arranging leaves for labelling: the named parts of a picture. A kind paints its boxes, bands
 * and rows, and says here what each is. It writes no name on them and adds no tooltip. */
#ifndef FF_LAYOUT_LABELS_REGION_H
#define FF_LAYOUT_LABELS_REGION_H

#include "base/units.h"
#include "blame/finding.h"
#include "scene/scene.h"

/* px from a box's left edge to its name. */
#define FF_BOX_PADDING 4

typedef enum {
    FF_REGION_BOX,  /* its name goes inside it */
    FF_REGION_BAND, /* its name goes where it is thickest */
    FF_REGION_ROW,  /* its name goes at its left end */
    FF_REGION_SPOT, /* a dot or a marker, which the axis or the legend names */
} ff_region_kind;

/* Where a band lies in one column of pixels. */
typedef struct {
    double top, bottom;
    bool crossed; /* an upright line runs through it */
} ff_band_column;

#define FF_MOST_IN_CHAIN 16

/* The functions that share a box with its first, in the order of their calls. */
typedef struct {
    const ff_frame *frames[FF_MOST_IN_CHAIN];
    int count;
    bool has_gap;  /* some are left out before the last */
    bool reversed; /* each is called by the next */
} ff_chain;

typedef struct {
    ff_region_kind kind;
    ff_rect rect;  /* a band's is that of its plot */
    double weight; /* what ranks it among the picture's regions of its kind */
    ff_colour fill;
    bool bold;

    /* A box is a function or has names; any other region has names, and may be of a function.
     * Frames are borrowed until the page is finished. Names end in NULL; the first says most, and
     * the others are for less room. */
    const ff_frame *frame;
    const char *const *names;
    const char *subject; /* the full name that a finding would give it; NULL: its first name */
    ff_chain chain;
    ff_figure figure;    /* follows a function's name on a wide box */
    const char *tooltip; /* or NULL; a function's name and source are put before it */

    int name_width;                /* of a row */
    const ff_band_column *columns; /* of a band: one for each pixel of its width */

    guint labels_before; /* its place in the order of reading, which adding it sets */
} ff_region;

/* An array of ff_region. */
GArray *ff_regions_new(void);

/* Copies the region's texts and columns. */
void ff_regions_add(GArray *regions, ff_region region);

/* Whether one of the findings is about the region. */
bool ff_region_is_found(const ff_region *region, const ff_findings *findings);

/* The place of the heaviest region that the finding is about, or FF_NONE. */
uint32_t ff_region_of_finding(const GArray *regions, const ff_finding *finding);

/* The same for a note, "RE=TEXT", which is divided at the last = that leaves a pattern with a
 * match. `text`, which may be NULL, is set to point at what follows. FF_NONE on failure. */
uint32_t ff_region_of_note(const GArray *regions, const char *note, const char **text,
                           GError **error);

#endif
