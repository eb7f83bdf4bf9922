/* Gives colours to modules. The library chooses a part of the colour circle and the module a colour
 * in it, so a module keeps its colour from one picture to the next, unless that would make two of
 * them look alike. The kernel is orange, and "", which is no module, is grey. */
#ifndef FF_LAYOUT_PALETTE_H
#define FF_LAYOUT_PALETTE_H

#include "layout/style.h"

#include <stddef.h>

/* For what has no module to go by, and must not be grey. */
#define FF_PLAIN_COLOUR 0xF2B270

/* This many of the heaviest names are told apart by colour-blind readers too. */
#define FF_PALETTE_SAFE 6

/* No more names than this are assigned at once. */
#define FF_PALETTE_SIZE 18

typedef enum {
    FF_ALL_TONES,
    FF_STRONG_TONES, /* beside pale colours, the lightest would not pass for strong */
    FF_ONE_TONE,     /* for colours that will be made pale, which leaves only their hue */
} ff_tones;

/* The colour that --palette gives a name, or NULL. */
const ff_colour *ff_palette_pinned(const ff_style *style, const char *name);

/* Whether a name's colour is the same in every picture, exactly. */
bool ff_palette_is_fixed(const ff_style *style, const char *name);

/* The colour that a name has when nothing clashes. */
ff_colour ff_palette_usual(const ff_style *style, ff_tones tones, const char *name);

/* `names` is heaviest first. */
void ff_palette_assign(const ff_style *style, ff_tones tones, const char *const *names,
                       size_t count, ff_colour *colours);

/* A module's colour, a little lighter or darker as the function's name has it. */
ff_colour ff_palette_vary(ff_colour colour, const char *function);

/* Colours for the bands of one chart, given each band's module, heaviest band first. Bands of one
 * module get shades of its colour, and modules do not clash. */
void ff_palette_bands(const ff_style *style, const char *const *modules, size_t count,
                      ff_colour *colours);

#endif
