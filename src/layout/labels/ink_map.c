#include "layout/labels/ink_map.h"

#include <math.h>

#define SMALLEST_CELL 3
#define MOST_CELLS 200000.0

/* The cells that a rectangle touches, as far as they are on the map. */
static ff_rect cells_of(const ff_ink_map *map, ff_rect rect)
{
    int left = CLAMP(rect.x / map->cell, 0, map->columns);
    int top = CLAMP(rect.y / map->cell, 0, map->rows);
    int right = CLAMP((rect.x + rect.width - 1) / map->cell + 1, left, map->columns);
    int bottom = CLAMP((rect.y + rect.height - 1) / map->cell + 1, top, map->rows);
    return (ff_rect){left, top, right - left, bottom - top};
}

static void mark(const ff_ink_map *map, ff_rect rect, ff_map_ink ink)
{
    ff_rect cells = cells_of(map, rect);
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++) {
            guint8 *cell = &map->inks[row * map->columns + column];
            *cell = MAX(*cell, (guint8)ink);
        }
}

/* With all that lies between it and `floor`, unless that is negative. */
static void mark_segment(const ff_ink_map *map, ff_point from, ff_point to, int floor)
{
    int steps = (int)(hypot(to.x - from.x, to.y - from.y) / map->cell) + 1;
    for (int i = 0; i <= steps; i++) {
        int x = (int)(from.x + (to.x - from.x) * i / steps);
        int y = (int)(from.y + (to.y - from.y) * i / steps);
        mark(map, (ff_rect){x - 1, y - 1, 3, MAX(floor - y, 0) + 3}, FF_MAP_SHAPE);
    }
}

/* Every area stands on a level floor. */
static void mark_shape(const ff_ink_map *map, const ff_shape *shape, const ff_point *points)
{
    int floor = -1;
    for (guint i = 0; shape->kind == FF_SHAPE_AREA && i < shape->count; i++)
        floor = MAX(floor, (int)points[i].y);
    int dot = (int)ceil(shape->pen.width);
    for (guint i = 0; i < shape->count; i++) {
        ff_point at = points[i];
        if (shape->kind == FF_SHAPE_DOTS)
            mark(map, (ff_rect){(int)at.x - dot / 2, (int)at.y - dot / 2, dot, dot}, FF_MAP_TEXT);
        else if (i > 0)
            mark_segment(map, points[i - 1], at, floor);
    }
}

static ff_rect extent_of(const ff_label *label, ff_measurer *measurer)
{
    int length = (int)ceil(measurer->width(measurer, label->text, label->font));
    int ascent = (int)ceil(label->font.size * 0.8);
    int height = (int)ceil(label->font.size);
    if (label->upward)
        return (ff_rect){(int)label->x - ascent, label->baseline - length, height, length};
    return (ff_rect){(int)label->x, label->baseline - ascent, length, height};
}

static int *sum_at(const ff_ink_map *map, int column, int row)
{
    return &map->sums[row * (map->columns + 1) + column];
}

static void sum_up(const ff_ink_map *map)
{
    for (int row = 0; row < map->rows; row++) {
        int in_row = 0;
        for (int column = 0; column < map->columns; column++) {
            in_row += map->inks[row * map->columns + column] != FF_MAP_BLANK;
            *sum_at(map, column + 1, row + 1) = *sum_at(map, column + 1, row) + in_row;
        }
    }
}

void ff_ink_map_init(ff_ink_map *map, const ff_scene *scene, int height, ff_measurer *measurer)
{
    int cell = MAX((int)sqrt((double)scene->width * height / MOST_CELLS), SMALLEST_CELL);
    *map = (ff_ink_map){cell, .columns = scene->width / cell + 1, .rows = height / cell + 1};
    size_t corners = (size_t)(map->columns + 1) * (size_t)(map->rows + 1);
    map->inks = g_new0(guint8, corners);
    map->sums = g_new0(int, corners);
    for (guint i = 0; i < scene->fills->len; i++) {
        const ff_fill *fill = &g_array_index(scene->fills, ff_fill, i);
        if (fill->layer > FF_LAYER_GRID)
            mark(map, fill->rect, FF_MAP_SHAPE);
    }
    for (guint i = 0; i < scene->shapes->len; i++) {
        const ff_shape *shape = &g_array_index(scene->shapes, ff_shape, i);
        if (shape->layer > FF_LAYER_GRID)
            mark_shape(map, shape, &g_array_index(scene->points, ff_point, shape->first));
    }
    for (guint i = 0; i < scene->labels->len; i++)
        mark(map, extent_of(&g_array_index(scene->labels, ff_label, i), measurer), FF_MAP_TEXT);
    sum_up(map);
}

void ff_ink_map_clear(ff_ink_map *map)
{
    g_free(map->inks);
    g_free(map->sums);
}

ff_map_ink ff_ink_map_at(const ff_ink_map *map, ff_point point)
{
    ff_rect cells = cells_of(map, (ff_rect){(int)point.x, (int)point.y, 1, 1});
    if (cells.width == 0 || cells.height == 0)
        return FF_MAP_BLANK;
    return map->inks[cells.y * map->columns + cells.x];
}

bool ff_ink_map_is_blank(const ff_ink_map *map, ff_rect rect)
{
    ff_rect cells = cells_of(map, rect);
    int right = cells.x + cells.width;
    int bottom = cells.y + cells.height;
    return *sum_at(map, right, bottom) - *sum_at(map, cells.x, bottom) ==
           *sum_at(map, right, cells.y) - *sum_at(map, cells.x, cells.y);
}
