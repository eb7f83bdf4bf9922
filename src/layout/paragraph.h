/* Text that flows from margin to margin, in runs of different fonts and colours. */
#ifndef FF_LAYOUT_PARAGRAPH_H
#define FF_LAYOUT_PARAGRAPH_H

#include "scene/scene.h"

/* Its runs share one baseline, set by the tallest font. */
typedef struct {
    ff_scene *scene;
    ff_measurer *measurer;
    int left, right;
    int *y; /* the top of the line in hand */
    ff_font tallest;
    double x; /* starts at `left` */
    int lines_left;
    bool breaks_words; /* those that are longer than a line */
} ff_paragraph;

int ff_line_height(ff_font font);

/* Adds text to the current line, shortened if it must be. */
void ff_paragraph_put(ff_paragraph *p, const char *text, ff_font font, ff_colour colour);

/* Adds text, which may be NULL, and breaks it at spaces. The last line allowed, and a word longer
 * than any line, get an ellipsis. */
void ff_paragraph_write(ff_paragraph *p, const char *run, ff_font font, ff_colour colour);

/* The same, but with no gap after it other than the spaces at its own ends. */
void ff_paragraph_continue(ff_paragraph *p, const char *run, ff_font font, ff_colour colour);

/* Moves `y` down, unless the line is empty. */
void ff_paragraph_end_line(ff_paragraph *p);

#endif
