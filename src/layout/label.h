/* Fits text to the room that there is. */
#ifndef FF_LAYOUT_LABEL_H
#define FF_LAYOUT_LABEL_H

#include "scene/scene.h"

/* `text` on one line, within `room` px: whole, or else with an ellipsis between characters. NULL
 * where that would leave only a letter or two. */
char *ff_label_fit(ff_measurer *measurer, const char *text, ff_font font, double room);

/* The two halves of that, for text that is one line already. The cut is at the end of `line` and is
 * followed by `ending`; or if that is NULL, it lies where it suits a text of that length. */
bool ff_label_fits(ff_measurer *measurer, const char *line, ff_font font, double room);
char *ff_label_cut(ff_measurer *measurer, const char *line, const char *ending, ff_font font,
                   double room);

/* Whether a band `height` px tall has room for a line of text. */
bool ff_label_fits_height(ff_font font, int height);

/* The baseline that centres a line of text in a band `height` px tall. */
int ff_label_baseline(int top, int height, ff_font font);

#endif
