#ifndef FF_SCENE_COLOUR_H
#define FF_SCENE_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

/* sRGB, 0xRRGGBB */
typedef uint32_t ff_colour;

/* Channel 0 is red. From 0 to 1. */
static inline double ff_colour_channel(ff_colour colour, int channel)
{
    return (double)((colour >> (16 - 8 * channel)) & 0xFF) / 255;
}

/* `amount` 0 gives `from`, and 1 gives `to`. */
ff_colour ff_colour_mix(ff_colour from, ff_colour to, double amount);

/* WCAG's ratio, from 1 to 21. */
double ff_colour_contrast(ff_colour a, ff_colour b);

/* How different two colours look, in Oklab, where black is 1 from white. With `for_everyone`, the
 * least that it is for any kind of colour blindness. */
double ff_colour_distance(ff_colour a, ff_colour b, bool for_everyone);

/* Text colour with a contrast of at least 4.5 on `fill`. */
ff_colour ff_colour_ink(ff_colour fill);

/* "#rrggbb" */
bool ff_colour_parse(const char *text, ff_colour *colour);

#endif
