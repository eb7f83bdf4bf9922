#include "layout/markers.h"

#include "base/units.h"
#include "layout/label.h"

#include <math.h>

#define LABEL_LINES 3
#define USUAL_LABEL 18 /* font sizes */
#define TICK_PX 4

/* With more, their lines would hide the plot, so they shrink to ticks. */
#define MOST_FULL_LINES 40

static ff_axis_markers within(const ff_axis *axis, ff_axis_markers markers)
{
    while (markers.count && markers.items[markers.count - 1].time > axis->end)
        markers.count--;
    for (; markers.count && markers.items->time < axis->start; markers.count--)
        markers.items++;
    return markers;
}

int ff_axis_markers_height(const ff_page *page, const ff_axis *axis, ff_axis_markers markers)
{
    size_t labels = within(axis, markers).count;
    if (markers.warning)
        labels++;
    return (int)MIN(labels, LABEL_LINES) * ff_axis_height(page);
}

static int marker_x(const ff_axis *axis, const ff_marker *marker)
{
    return MIN(ff_axis_x(axis, marker->time), axis->left + axis->width - 1);
}

typedef struct {
    ff_page *page;
    const ff_axis *axis;
    double free_from[LABEL_LINES];
    int lines_used;
} labeller;

/* A label stands right of its line, or left of it at the picture's edge. */
static void draw_label(labeller *l, const ff_marker *marker, ff_colour colour)
{
    const ff_page *page = l->page;
    int x = marker_x(l->axis, marker);
    double usual = MAX(l->axis->width / 3.0, USUAL_LABEL * page->font.size);
    double room = MIN(usual, MAX(page->right - x, x - page->left) - 5);
    g_autofree char *fitted = ff_label_fit(page->measurer, marker->text, page->font, room);
    if (!fitted)
        return;
    double width = ff_page_measure(page, fitted, page->font);
    double left = x + 5 + width <= page->right ? x + 5 : round(x - 4 - width);
    int line = 0;
    while (line < LABEL_LINES && l->free_from[line] > MIN(left, x))
        line++;
    if (line == LABEL_LINES)
        return;
    int height = ff_axis_height(page);
    int top = page->y + line * height;
    ff_scene_label(page->scene, (ff_label){fitted, left, ff_label_baseline(top, height, page->font),
                                           page->font, .colour = colour});
    ff_scene_fill(page->scene, FF_LAYER_FRONT, (ff_rect){x, top + 3, 1, height - 3}, colour);
    g_autofree char *tooltip =
        g_strdup_printf("%s\nat %s", marker->text, ff_show_duration((double)marker->time).text);
    ff_page_region(page, (ff_region){.kind = FF_REGION_SPOT,
                                     .rect = {(int)left, top, (int)ceil(width), height},
                                     .names = (const char *[]){marker->text, NULL},
                                     .tooltip = l->axis->untimed ? marker->text : tooltip});
    l->free_from[line] = MAX(left + width, x) + page->font.size / 2;
    l->lines_used = MAX(l->lines_used, line + 1);
}

void ff_axis_draw_marker_labels(ff_page *page, const ff_axis *axis, ff_axis_markers markers)
{
    labeller l = {.page = page, .axis = axis};
    if (markers.warning)
        draw_label(&l, markers.warning, page->theme->warning_ink);
    markers = within(axis, markers);
    for (size_t i = 0; i < markers.count; i++)
        draw_label(&l, &markers.items[i], page->theme->ink);
    page->y += l.lines_used * ff_axis_height(page);
}

void ff_axis_draw_marker_lines(ff_page *page, const ff_axis *axis, ff_axis_markers markers, int top,
                               int bottom)
{
    int warning_x = markers.warning ? marker_x(axis, markers.warning) : -1;
    if (markers.warning)
        ff_scene_fill(page->scene, FF_LAYER_FRONT, (ff_rect){warning_x, top, 1, bottom - top},
                      page->theme->warning_ink);
    markers = within(axis, markers);
    int height = markers.count > MOST_FULL_LINES ? TICK_PX : bottom - top;
    int last_x = -1;
    for (size_t i = 0; i < markers.count; i++) {
        int x = marker_x(axis, &markers.items[i]);
        if (x != last_x && x != warning_x)
            ff_scene_fill(page->scene, FF_LAYER_FRONT, (ff_rect){x, top, 1, height},
                          page->theme->ink);
        last_x = x;
    }
}
