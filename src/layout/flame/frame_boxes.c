#include "layout/flame/frame_boxes.h"

#include "base/text.h"
#include "layout/label.h"
#include "layout/naming.h"
#include "profile/source_url.h"

#include <math.h>

#define PADDING 4
#define SMALL_TYPE 0.85
#define SMALLEST_TYPE_PX 11
#define MAX_TOOLTIP_CHARACTERS 400

typedef struct {
    ff_rect rect;
    const ff_frame *frame;
    ff_box_look look;
} frame_box;

static void frame_box_clear(void *box)
{
    g_free(((frame_box *)box)->look.costs);
}

ff_frame_boxes *ff_frame_boxes_new(void)
{
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(frame_box));
    g_array_set_clear_func(boxes, frame_box_clear);
    return boxes;
}

void ff_frame_boxes_add(ff_frame_boxes *boxes, ff_rect rect, const ff_frame *frame,
                        ff_box_look look)
{
    static const ff_frame root = {.module = "", .name = "all", .full = "all", .source = ""};
    frame_box box = {rect, frame ? frame : &root, look};
    g_array_append_val(boxes, box);
}

static double room_in(ff_rect rect)
{
    return rect.width - PADDING - 2;
}

static bool has_room_for_words(const ff_page *page, ff_rect rect)
{
    return room_in(rect) >= page->font.size / 2 && rect.height >= page->font.size * 0.9;
}

static ff_label label_in(ff_rect rect, const char *text, ff_font font, ff_colour fill)
{
    return (ff_label){text, rect.x + PADDING, ff_label_baseline(rect.y, rect.height, font), font,
                      ff_colour_ink(fill)};
}

/* The figure counts for more than the module, and on a bold box for more than the class too. */
static void draw_label(ff_page *page, const frame_box *box, const ff_box_name *name)
{
    ff_font font = {page->font.size, box->look.bold};
    double figure_width = ff_page_measure(page, box->look.figure.text, font);
    double room_beside_figure = box->rect.width - 2 * PADDING - figure_width - font.size * 0.6;
    const char *whole = NULL;
    if (box->look.figure.text[0])
        whole = ff_box_name_whole(name, box->look.bold ? FF_SPELT_BARE : FF_SPELT_INNER,
                                  page->measurer, font, room_beside_figure);
    if (whole) {
        ff_scene_label(page->scene, label_in(box->rect, whole, font, box->look.fill));
        ff_label figure = label_in(box->rect, box->look.figure.text, font, box->look.fill);
        figure.x = box->rect.x + box->rect.width - PADDING - figure_width;
        ff_scene_label(page->scene, figure);
        return;
    }
    /* Smaller letters are easier to read than missing ones. */
    if (!ff_box_name_whole(name, FF_SPELT_BARE, page->measurer, font, room_in(box->rect)))
        font.size = fmin(font.size, fmax(round(font.size * SMALL_TYPE), SMALLEST_TYPE_PX));
    g_autofree char *fitted = ff_box_name_fit(name, page->measurer, font, room_in(box->rect));
    if (fitted)
        ff_scene_label(page->scene, label_in(box->rect, fitted, font, box->look.fill));
}

static char *tooltip_of(const frame_box *box)
{
    const ff_frame *frame = box->frame;
    g_autofree char *name = ff_text_excerpt(ff_bytes_of(frame->full), MAX_TOOLTIP_CHARACTERS);
    g_autofree char *source = ff_text_excerpt(ff_bytes_of(frame->source), MAX_TOOLTIP_CHARACTERS);
    return g_strconcat(name, "\n", source, source[0] ? "\n" : "", box->look.costs, NULL);
}

/* `name` is NULL if there is no room for it. */
static void draw_box(ff_page *page, const frame_box *box, const ff_box_name *name)
{
    ff_rect rect = box->rect;
    ff_scene_fill(page->scene, FF_LAYER_BOXES, rect, box->look.fill);
    if (box->look.underlined)
        ff_scene_fill(page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x, rect.y + rect.height - 2, rect.width, 2}, page->theme->ink);
    guint first_label = page->scene->labels->len;
    if (name)
        draw_label(page, box, name);
    g_autofree char *text = tooltip_of(box);
    g_autofree char *url = ff_frame_url(page->style->source_url, box->frame);
    ff_scene_add_tooltip(
        page->scene,
        (ff_tooltip){.text = text, .rect = rect, .url = url, .first_label = first_label});
}

static void name_free(void *name)
{
    ff_spellings_clear(&((ff_box_name *)name)->spellings);
    g_free(name);
}

/* From frames to their names, for those with a box that has room for words. */
static GHashTable *names_in(const ff_frame_boxes *boxes, const ff_page *page)
{
    GHashTable *names = g_hash_table_new_full(NULL, NULL, NULL, name_free);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (guint i = 0; i < boxes->len; i++) {
        const frame_box *box = &g_array_index(boxes, frame_box, i);
        if (!has_room_for_words(page, box->rect) || g_hash_table_contains(names, box->frame))
            continue;
        ff_box_name *name = g_new0(ff_box_name, 1);
        name->spellings = ff_spellings_of(box->frame);
        g_hash_table_insert(names, (void *)box->frame, name);
        g_ptr_array_add(list, name);
    }
    ff_box_names_compare((ff_box_name **)list->pdata, list->len);
    return names;
}

void ff_frame_boxes_draw(const ff_frame_boxes *boxes, ff_page *page)
{
    g_autoptr(GHashTable) names = names_in(boxes, page);
    for (guint i = 0; i < boxes->len; i++) {
        const frame_box *box = &g_array_index(boxes, frame_box, i);
        bool has_room = has_room_for_words(page, box->rect);
        draw_box(page, box, has_room ? g_hash_table_lookup(names, box->frame) : NULL);
    }
}

void ff_draw_stand_in(ff_page *page, ff_rect rect, ff_colour fill, const char *const *texts,
                      const char *tooltip)
{
    ff_scene_fill(page->scene, FF_LAYER_BOXES, rect, fill);
    ff_scene_tooltip(page->scene, rect, tooltip);
    if (!has_room_for_words(page, rect))
        return;
    while (*texts && ff_page_measure(page, *texts, page->font) > room_in(rect))
        texts++;
    if (*texts)
        ff_scene_label(page->scene, label_in(rect, *texts, page->font, fill));
}

void ff_draw_dotted_edge(ff_page *page, ff_rect rect, bool downwards)
{
    int y = downwards ? rect.y + rect.height + 2 : rect.y - 4;
    for (int x = 0; x < rect.width; x += 4)
        ff_scene_fill(page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x + x, y, MIN(2, rect.width - x), 2}, page->theme->ink);
}
