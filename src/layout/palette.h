/* Gives colours to the names in a legend. A name keeps its colour from one picture to the next,
 * unless that would make two of them look alike. */
#ifndef FF_LAYOUT_PALETTE_H
#define FF_LAYOUT_PALETTE_H

#include "scene/colour.h"

#include <stddef.h>

/* This many of the heaviest names are told apart by colour-blind readers too. */
#define FF_PALETTE_FAMILIES 6
#define FF_PALETTE_SHADES 3

/* The colour that a name has when nothing clashes. */
ff_colour ff_palette_usual(const char *name);

/* `names` is heaviest first, and no longer than the palette. */
void ff_palette_assign(const char *const *names, size_t count, ff_colour *colours);

#endif
