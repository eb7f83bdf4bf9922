#include "layout/flame/chart.h"

#include "base/text.h"
#include "layout/flame/boxes.h"
#include "profile/short_name.h"

#define THINNEST_STRESSED_PX 16
#define MOST_NAMES_OF_RUN 24
#define LONGEST_NAME_OF_RUN 40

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

/* `texts` end in NULL, and the first is the tooltip's too. */
static void draw_stand_in(const drawer *d, const ff_box *box, ff_colour fill,
                          const char *const *texts)
{
    ff_figure share = ff_show_share(ff_share(box->weight, d->chart->totals[FF_ROOT]));
    g_autofree char *tooltip = g_strdup_printf("%s\n%s of the width", texts[0], share.text);
    ff_rect rect = rect_of(d, box);
    ff_scene_fill(d->page->scene, FF_LAYER_BOXES, rect, fill);
    ff_page_region(d->page, (ff_region){FF_REGION_BOX, rect, rect.width, fill, .names = texts,
                                        .tooltip = tooltip});
}

static uint32_t heaviest_child(const ff_chart *chart, uint32_t node)
{
    const ff_node *nodes = chart->profile->nodes;
    uint32_t best = nodes[node].first_child;
    for (uint32_t child = best; child; child = nodes[child].next_sibling)
        if (chart->totals[child] > chart->totals[best])
            best = child;
    return best;
}

/* The label names as many of the frames as there is room for. */
static void draw_run(const drawer *d, const ff_box *box)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(FF_ELLIPSIS " ");
    g_ptr_array_add(texts, NULL);
    g_string_append(text, ff_show_count(box->count).text);
    g_ptr_array_insert(texts, 0, g_strdup(text->str));
    g_string_append(text, " frames");
    g_ptr_array_insert(texts, 0, g_strdup(text->str));
    uint32_t node = box->node;
    for (uint32_t i = 0; i < MIN(box->count, MOST_NAMES_OF_RUN) && box->node != FF_ROOT; i++) {
        g_autofree char *brief = ff_short_name(ff_profile_frame(d->chart->profile, node)->name);
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(brief), LONGEST_NAME_OF_RUN);
        g_string_append_printf(text, "%s %s", i == 0 ? ":" : ",", name);
        g_ptr_array_insert(
            texts, 0, g_strconcat(text->str, i + 1 < box->count ? ", " FF_ELLIPSIS : "", NULL));
        node = heaviest_child(d->chart, node);
    }
    draw_stand_in(d, box, ff_style_grey(d->page->style), (const char *const *)texts->pdata);
}

static void draw_slivers(const drawer *d, const ff_box *box)
{
    g_autofree char *brief = g_strconcat(ff_show_count(box->count).text, " thin", NULL);
    g_autofree char *name = g_strconcat(brief, box->count == 1 ? " frame" : " frames", NULL);
    draw_stand_in(d, box, d->page->theme->neutral, (const char *[]){name, brief, NULL});
}

static void explain(GString *footnote, const char *sentence)
{
    if (!strstr(footnote->str, sentence))
        g_string_append(footnote, sentence);
}

static bool fold_dull_runs(const ff_chart *chart, ff_boxes *boxes, GError **error)
{
    if (chart->keeps_runs || chart->profile->reversed)
        return true;
    for (size_t i = 0; i < boxes->count; i++) {
        ff_box *box = &boxes->items[i];
        if (box->kind != FF_BOX_FRAME || box->right - box->left < THINNEST_STRESSED_PX)
            continue;
        ff_box_look look = chart->look(chart->data, box->node);
        box->stressed = look.bold;
        g_free(look.costs);
    }
    return ff_boxes_fold_dull_runs(boxes, error);
}

static bool limit_height(const drawer *d, ff_boxes *boxes, GError **error)
{
    int max_depth = d->page->style->max_depth;
    if (max_depth < 0) {
        if (!fold_dull_runs(d->chart, boxes, error))
            return false;
        int rows_that_fit = MAX((d->chart->room - FF_CUT_MARK_ROOM) / d->row_height, 3);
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
    for (size_t i = (size_t)d->first_row; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        if (box->kind == FF_BOX_RUN) {
            draw_run(d, box);
        } else if (box->kind == FF_BOX_SLIVERS) {
            draw_slivers(d, box);
        } else {
            const ff_frame *frame =
                box->node == FF_ROOT ? NULL : ff_profile_frame(chart->profile, box->node);
            ff_draw_frame_box(d->page, rect_of(d, box), frame, chart->look(chart->data, box->node));
        }
        if (box->cut)
            ff_draw_dotted_edge(d->page, rect_of(d, box), chart->downwards);
    }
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

    int mark_room = boxes.cut ? FF_CUT_MARK_ROOM : 0;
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
