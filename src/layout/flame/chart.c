#include "layout/flame/chart.h"

#include "base/text.h"
#include "layout/flame/boxes.h"

#define CUT_MARK_ROOM 5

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
    int height = d->row_height > 3 ? d->row_height - 1 : d->row_height;
    return (ff_rect){d->page->left + box->left, d->top + place * d->row_height,
                     MAX(box->right - box->left - 1, 1), height};
}

static void draw_stand_in(const drawer *d, const ff_box *box, ff_colour fill, const char *name,
                          const char *brief)
{
    ff_figure share = ff_show_share(ff_share(box->weight, d->chart->totals[FF_ROOT]));
    g_autofree char *tooltip = g_strdup_printf("%s\n%s of the width", name, share.text);
    ff_draw_stand_in(d->page, rect_of(d, box), fill, (const char *[]){name, brief, NULL}, tooltip);
}

static void draw_run(const drawer *d, const ff_box *box)
{
    g_autofree char *brief = g_strconcat(FF_ELLIPSIS " ", ff_show_count(box->count).text, NULL);
    g_autofree char *name = g_strconcat(brief, " frames", NULL);
    draw_stand_in(d, box, ff_style_grey(d->page->style), name, brief);
}

static void draw_slivers(const drawer *d, const ff_box *box)
{
    g_autofree char *brief = g_strconcat(ff_show_count(box->count).text, " thin", NULL);
    g_autofree char *name = g_strconcat(brief, box->count == 1 ? " frame" : " frames", NULL);
    draw_stand_in(d, box, d->page->theme->neutral, name, brief);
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
    if (max_depth < 0) {
        int rows_that_fit = MAX((d->chart->room - CUT_MARK_ROOM) / d->row_height, 3);
        return ff_boxes_limit_height(boxes, rows_that_fit + d->first_row, true, error);
    }
    if (max_depth > 0 && !ff_boxes_limit_height(boxes, max_depth + d->first_row, false, error))
        return false;
    if ((int64_t)boxes->rows * d->row_height > FF_MAX_PICTURE_SIDE)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "%d rows would be taller than %d px, which is the limit" FF_ADVICE
                       "lower --max-depth or --row-height",
                       boxes->rows, FF_MAX_PICTURE_SIDE);
    return true;
}

static void draw_boxes(const drawer *d, const ff_boxes *boxes)
{
    const ff_chart *chart = d->chart;
    g_autoptr(ff_frame_boxes) frames = ff_frame_boxes_new();
    for (size_t i = (size_t)d->first_row; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        if (box->kind == FF_BOX_RUN) {
            draw_run(d, box);
        } else if (box->kind == FF_BOX_SLIVERS) {
            draw_slivers(d, box);
        } else {
            const ff_frame *frame =
                box->node == FF_ROOT ? NULL : ff_profile_frame(chart->profile, box->node);
            ff_frame_boxes_add(frames, rect_of(d, box), frame, chart->look(chart->data, box->node));
        }
        if (box->cut)
            draw_cut_mark(d, rect_of(d, box));
    }
    ff_frame_boxes_draw(frames, d->page);
}

bool ff_chart_draw(ff_page *page, const ff_chart *chart, GString *footnote, GError **error)
{
    const ff_style *style = page->style;
    drawer d = {page, chart, ff_style_row_height(style),
                .first_row = chart->without_root_row ? 1 : 0};
    ff_box_options options = {page->right - page->left + 1, style->min_width,
                              style->order == FF_ORDER_NAME};
    g_auto(ff_boxes) boxes = {0};
    if (!ff_boxes_arrange(&boxes, chart->profile, chart->totals, options, error))
        return false;
    if (!limit_height(&d, &boxes, error))
        return false;

    int mark_room = boxes.cut ? CUT_MARK_ROOM : 0;
    d.rows = boxes.rows;
    d.top = chart->downwards ? page->y : page->y + mark_room;
    draw_boxes(&d, &boxes);
    page->y += MAX(d.rows - d.first_row, 0) * d.row_height + mark_room;
    if (boxes.cut)
        explain(footnote, " Dotted edges mark stacks that go on.");
    if (boxes.cut || boxes.folded)
        explain(footnote, " --max-depth 0 draws every row.");
    return true;
}
