#include "layout/flame/chart.h"

#include "base/text.h"
#include "layout/flame/boxes.h"
#include "layout/label.h"
#include "profile/short_name.h"

#define PADDING 4
#define CUT_MARK_ROOM 5
#define MAX_TOOLTIP_CHARACTERS 400

typedef struct {
    ff_page *page;
    const ff_chart *chart;
    int row_height;
    int top, rows, first_row;
} drawer;

/* A pixel is left between neighbours, so that frames of one module stay apart. */
static ff_rect rect_of(const drawer *d, const ff_box *box)
{
    int place = d->chart->downwards ? box->row - d->first_row : d->rows - 1 - box->row;
    return (ff_rect){d->page->left + box->left, d->top + place * d->row_height,
                     MAX(box->right - box->left - 1, 1), d->row_height - (d->row_height > 3)};
}

/* The first of `names` that fits whole, or else the last, shortened. */
static char *choose_name(const drawer *d, const char *const names[2], ff_font font, double room)
{
    if (strlen(names[0]) <= (size_t)room * 4) {
        g_autofree char *full = ff_text_line(names[0]);
        if (ff_page_measure(d->page, full, font) <= room)
            return g_steal_pointer(&full);
    }
    return ff_label_fit(d->page->measurer, names[1][0] ? names[1] : names[0], font, room);
}

static bool has_room_for_words(const drawer *d, ff_rect rect)
{
    double size = d->page->font.size;
    return rect.width - PADDING - 2 >= size / 2 && rect.height >= size * 0.9;
}

static void draw_label(const drawer *d, ff_rect rect, const char *const names[2],
                       const ff_box_look *look)
{
    ff_font font = {d->page->font.size, look->bold};
    double room = rect.width - PADDING - 2;

    g_autofree char *name = choose_name(d, names, font, room);
    if (!name)
        return;
    ff_label label = {name, rect.x + PADDING, ff_label_baseline(rect.y, rect.height, font), font,
                      ff_colour_ink(look->fill)};
    ff_scene_label(d->page->scene, label);

    double name_end = label.x + ff_page_measure(d->page, name, font);
    label.text = look->figure.text;
    label.x = rect.x + rect.width - PADDING - ff_page_measure(d->page, label.text, font);
    if (label.x - name_end >= font.size * 0.6)
        ff_scene_label(d->page->scene, label);
}

static void draw_frame(const drawer *d, const ff_box *box, ff_rect rect)
{
    static const ff_frame root = {.module = "", .name = "all", .full = "all", .source = ""};
    const ff_frame *frame =
        box->node == FF_ROOT ? &root : ff_profile_frame(d->chart->profile, box->node);
    ff_box_look look = d->chart->look(d->chart->data, box->node);
    ff_scene *scene = d->page->scene;
    ff_scene_fill(scene, FF_LAYER_BOXES, rect, look.fill);
    if (look.underlined)
        ff_scene_fill(scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x, rect.y + rect.height - 2, rect.width, 2},
                      d->page->theme->ink);
    if (has_room_for_words(d, rect)) {
        g_autofree char *readable = ff_readable_name(ff_bytes_of(frame->full));
        g_autofree char *brief = ff_short_name(frame->name);
        draw_label(d, rect, (const char *const[]){readable, brief}, &look);
    }

    g_autofree char *name = ff_text_excerpt(ff_bytes_of(frame->full), MAX_TOOLTIP_CHARACTERS);
    g_autofree char *source = ff_text_excerpt(ff_bytes_of(frame->source), MAX_TOOLTIP_CHARACTERS);
    g_autofree char *tooltip =
        g_strconcat(name, "\n", source, source[0] ? "\n" : "", look.costs, NULL);
    ff_scene_tooltip(scene, rect, tooltip);
    g_free(look.costs);
}

static void draw_stand_in(const drawer *d, const ff_box *box, ff_rect rect)
{
    ff_figure count = ff_show_count(box->count);
    ff_figure share = ff_show_share(ff_share(box->weight, d->chart->totals[FF_ROOT]));
    bool is_run = box->kind == FF_BOX_RUN;
    g_autofree char *name =
        is_run ? g_strdup_printf(FF_ELLIPSIS " %s frames", count.text)
               : g_strdup_printf("%s thin frame%s", count.text, box->count == 1 ? "" : "s");
    g_autofree char *brief = g_strdup_printf(is_run ? FF_ELLIPSIS " %s" : "%s thin", count.text);
    ff_box_look look = {.fill = is_run ? ff_style_grey(d->page->style) : d->page->theme->neutral};
    ff_scene_fill(d->page->scene, FF_LAYER_BOXES, rect, look.fill);
    if (has_room_for_words(d, rect) &&
        ff_page_measure(d->page, brief, d->page->font) <= rect.width - PADDING - 2)
        draw_label(d, rect, (const char *const[]){name, brief}, &look);
    g_autofree char *tooltip = g_strdup_printf("%s\n%s of the width", name, share.text);
    ff_scene_tooltip(d->page->scene, rect, tooltip);
}

static void draw_cut_mark(const drawer *d, ff_rect rect)
{
    int y = d->chart->downwards ? rect.y + rect.height + 2 : rect.y - 4;
    for (int x = 0; x < rect.width; x += 4)
        ff_scene_fill(d->page->scene, FF_LAYER_MARKS,
                      (ff_rect){rect.x + x, y, MIN(2, rect.width - x), 2}, d->page->theme->ink);
}

static void explain(GString *footnote, const char *sentence)
{
    if (!strstr(footnote->str, sentence))
        g_string_append(footnote, sentence);
}

static bool limit_height(const drawer *d, ff_boxes *boxes, GError **error)
{
    int max_depth = d->page->style->max_depth;
    if (max_depth < 0)
        return ff_boxes_limit_height(
            boxes, MAX((d->chart->room - CUT_MARK_ROOM) / d->row_height, 3) + d->first_row, true,
            error);
    if (max_depth > 0 && !ff_boxes_limit_height(boxes, max_depth + d->first_row, false, error))
        return false;
    return (int64_t)boxes->rows * d->row_height <= FF_MAX_PICTURE_SIDE ||
           FF_FAIL(error, FF_ERROR_LIMIT,
                   "%d rows would be taller than %d px, which is the limit" FF_ADVICE
                   "lower --max-depth or --row-height",
                   boxes->rows, FF_MAX_PICTURE_SIDE);
}

bool ff_chart_draw(ff_page *page, const ff_chart *chart, GString *footnote, GError **error)
{
    const ff_style *style = page->style;
    drawer d = {page, chart, ff_style_row_height(style), .first_row = chart->without_root_row};
    ff_box_options options = {page->right - page->left + 1, style->min_width,
                              style->order == FF_ORDER_NAME};
    g_auto(ff_boxes) boxes = {0};
    if (!ff_boxes_arrange(&boxes, chart->profile, chart->totals, options, error) ||
        !limit_height(&d, &boxes, error))
        return false;

    int mark_room = boxes.cut ? CUT_MARK_ROOM : 0;
    d.rows = boxes.rows;
    d.top = page->y + (chart->downwards ? 0 : mark_room);
    for (size_t i = chart->without_root_row; i < boxes.count; i++) {
        const ff_box *box = &boxes.items[i];
        ff_rect rect = rect_of(&d, box);
        (box->kind == FF_BOX_FRAME ? draw_frame : draw_stand_in)(&d, box, rect);
        if (box->cut)
            draw_cut_mark(&d, rect);
    }
    page->y += MAX(d.rows - d.first_row, 0) * d.row_height + mark_room;
    if (boxes.cut)
        explain(footnote, " Dotted edges mark stacks that go on.");
    if (boxes.cut || boxes.folded)
        explain(footnote, " --max-depth 0 draws every row.");
    return true;
}
