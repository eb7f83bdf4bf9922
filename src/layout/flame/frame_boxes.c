#include "layout/flame/frame_boxes.h"

#include "base/text.h"
#include "layout/label.h"
#include "profile/short_name.h"

#define PADDING 4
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

static char *choose_name(const ff_page *page, const ff_frame *frame, ff_font font, double room)
{
    g_autofree char *readable = ff_readable_name(ff_bytes_of(frame->full));
    if (strlen(readable) <= (size_t)room * 4) {
        g_autofree char *full = ff_text_line(readable);
        if (ff_page_measure(page, full, font) <= room)
            return g_steal_pointer(&full);
    }
    g_autofree char *brief = ff_short_name(frame->name);
    return ff_label_fit(page->measurer, brief[0] ? brief : readable, font, room);
}

static void draw_label(ff_page *page, const frame_box *box)
{
    ff_font font = {page->font.size, box->look.bold};
    g_autofree char *name = choose_name(page, box->frame, font, room_in(box->rect));
    if (!name)
        return;
    ff_label label = label_in(box->rect, name, font, box->look.fill);
    ff_scene_label(page->scene, label);

    double name_end = label.x + ff_page_measure(page, name, font);
    label.text = box->look.figure.text;
    label.x = box->rect.x + box->rect.width - PADDING - ff_page_measure(page, label.text, font);
    if (label.x - name_end >= font.size * 0.6)
        ff_scene_label(page->scene, label);
}

static void draw_box(ff_page *page, const frame_box *box)
{
    ff_rect rect = box->rect;
    ff_scene_fill(page->scene, FF_LAYER_BOXES, rect, box->look.fill);
    if (box->look.underlined)
        ff_scene_fill(page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x, rect.y + rect.height - 2, rect.width, 2}, page->theme->ink);
    if (has_room_for_words(page, rect))
        draw_label(page, box);

    const ff_frame *frame = box->frame;
    g_autofree char *name = ff_text_excerpt(ff_bytes_of(frame->full), MAX_TOOLTIP_CHARACTERS);
    g_autofree char *source = ff_text_excerpt(ff_bytes_of(frame->source), MAX_TOOLTIP_CHARACTERS);
    g_autofree char *tooltip =
        g_strconcat(name, "\n", source, source[0] ? "\n" : "", box->look.costs, NULL);
    ff_scene_tooltip(page->scene, rect, tooltip);
}

void ff_frame_boxes_draw(const ff_frame_boxes *boxes, ff_page *page)
{
    for (guint i = 0; i < boxes->len; i++)
        draw_box(page, &g_array_index(boxes, frame_box, i));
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
