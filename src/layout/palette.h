/* Gives colours to the names in a legend. A name keeps its colour from one picture to the next,
 * unless that would make two of them look alike. */
#ifndef FF_LAYOUT_PALETTE_H
#define FF_LAYOUT_PALETTE_H

#include "layout/style.h"

#include <stddef.h>

/* This many of the heaviest names are told apart by colour-blind readers too. */
#define FF_PALETTE_FAMILIES 6
#define FF_PALETTE_SHADES 3

/* The colour that a name has when nothing clashes. */
ff_colour ff_palette_usual(const char *name);

/* `names` is heaviest first, and no longer than the palette. */
void ff_palette_assign(const char *const *names, size_t count, ff_colour *colours);

/* A module's colour in its shade number `shade`: 0 is the colour itself, and any two numbers in a
 * row can be told apart. "" is no module. */
ff_colour ff_palette_module(const ff_style *style, const char *module, unsigned shade);

/* Colours for the bands of one chart, given each band's module, heaviest band first. Bands of one
 * module get its shades in turn, and unlike with ff_palette_module(), modules do not clash. */
void ff_palette_bands(const ff_style *style, const char *const *modules, size_t count,
                      ff_colour *colours);

#endif
