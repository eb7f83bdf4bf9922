/* --size: lays a picture of any kind out for a column, a slide or a card. */
#ifndef FF_LAYOUT_SIZE_H
#define FF_LAYOUT_SIZE_H

#include "base/error.h"
#include "layout/style.h"

/* "85mm", "6x4in" or "1600x900". A wrong text is FF_ERROR_USAGE. */
bool ff_size_parse(const char *text, ff_size *size, GError **error);

typedef ff_scene *(*ff_arranger)(const void *data, const ff_style *style, GError **error);

/* The scene at the style's `size`, if it has one, for which `arrange` may be called several times.
 * What does not fit is refused with the size that would do. */
ff_scene *ff_size_arrange(ff_arranger arrange, const void *data, ff_style style, bool may_grow_font,
                          GError **error);

#endif
