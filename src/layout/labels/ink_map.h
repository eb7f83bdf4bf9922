/* Where a scene has ink, in coarse cells, so that something can be added that covers none. */
#ifndef FF_LAYOUT_LABELS_INK_MAP_H
#define FF_LAYOUT_LABELS_INK_MAP_H

#include "scene/scene.h"

/* Each is worse to cross than the one before. */
typedef enum { FF_MAP_BLANK, FF_MAP_SHAPE, FF_MAP_TEXT } ff_map_ink;

typedef struct {
    int cell; /* px a side */
    int columns, rows;
    guint8 *inks;
    int *sums; /* the inked cells above and to the left of each corner */
} ff_ink_map;

/* Of the scene's first `height` px. Grid lines and backgrounds count as blank. */
void ff_ink_map_init(ff_ink_map *map, const ff_scene *scene, int height, ff_measurer *measurer);
void ff_ink_map_clear(ff_ink_map *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_ink_map, ff_ink_map_clear)

/* What lies outside the map is blank. */
ff_map_ink ff_ink_map_at(const ff_ink_map *map, ff_point point);
bool ff_ink_map_is_blank(const ff_ink_map *map, ff_rect rect);

#endif
