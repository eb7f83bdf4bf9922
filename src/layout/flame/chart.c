#include "layout/flame/chart.h"

#include "base/text.h"
#include "layout/flame/condense.h"
#include "layout/label.h"
#include "layout/labels/box_label.h"
#include "profile/short_name.h"

#include <math.h>

#define LONGEST_NAME_IN_TOOLTIP 60

/* In font sizes. */
#define NARROW_BOX 5.6
#define UPWARD_NAME 5.5
#define TALLEST_BOX 11.5

typedef struct {
    ff_page *page;
    const ff_chart *chart;
    GString *footnote;
    int row_height;
    int top, rows, first_row;
} drawer;

/* A pixel is left between neighbours, so that frames of one module stay apart. */
static ff_rect rect_of(const drawer *d, const ff_box *box)
{
    int place = d->chart->downwards ? box->row - d->first_row : d->rows - box->row - box->rows;
    int height = box->rows * d->row_height - (d->row_height > 3 ? 1 : 0);
    return (ff_rect){d->page->left + box->left, d->top + place * d->row_height,
                     MAX(box->right - box->left - 1, 1), height};
}

static const ff_frame *frame_of(const drawer *d, uint32_t node)
{
    return node == FF_ROOT ? NULL : ff_profile_frame(d->chart->profile, node);
}

static ff_chain chain_of(const drawer *d, const ff_box *box)
{
    const ff_profile *profile = d->chart->profile;
    ff_chain chain = {.reversed = profile->reversed};
    if (box->last == box->node)
        return chain;
    int followers = box->kind == FF_BOX_STACK ? 1 : (int)box->count - 1;
    chain.count = MIN(followers, FF_MOST_IN_CHAIN);
    chain.has_gap = followers > chain.count;
    chain.frames[chain.count - 1] = ff_profile_frame(profile, box->last);
    uint32_t node = box->last;
    for (int place = followers - 1; place-- > 0;) {
        node = profile->nodes[node].parent;
        if (place < chain.count - 1)
            chain.frames[place] = ff_profile_frame(profile, node);
    }
    if (box->kind == FF_BOX_STACK && ff_same_function(chain.frames[0], frame_of(d, box->node)))
        chain.count = 0;
    return chain;
}

/* Takes over `costs`, and returns them with the chain's functions. */
static char *with_chain(char *costs, const ff_box *box, const ff_chain *chain)
{
    GString *text = g_string_new(costs);
    g_free(costs);
    if (box->kind == FF_BOX_STACK)
        g_string_append(text, "\na whole stack, with");
    else
        g_string_append_printf(text,
                               "\nand %s more in this row:", ff_show_count(box->count - 1).text);
    for (int i = 0; i < chain->count; i++) {
        g_autofree char *brief = ff_short_name(chain->frames[i]->name);
        g_autofree char *name = ff_text_excerpt(ff_bytes_of(brief), LONGEST_NAME_IN_TOOLTIP);
        bool after_gap = chain->has_gap && i == chain->count - 1;
        g_string_append_printf(text, "%s%s %s", i ? "," : "", after_gap ? " " FF_ELLIPSIS : "",
                               name);
    }
    return g_string_free(text, FALSE);
}

static void explain(GString *footnote, const char *sentence)
{
    if (!strstr(footnote->str, sentence))
        g_string_append(footnote, sentence);
}

/* Own code that shares a row with a library gives it its colour. */
static uint32_t own_node_of(const drawer *d, const ff_box *box)
{
    const ff_profile *profile = d->chart->profile;
    uint32_t own = box->node;
    if (box->kind != FF_BOX_FRAME || !box->is_library)
        return own;
    for (uint32_t node = box->last; node != box->node; node = profile->nodes[node].parent)
        if (ff_frame_is_own(&profile->frames, ff_profile_frame(profile, node)))
            own = node;
    return own;
}

static ff_box_look plain_look(const drawer *d, uint32_t node)
{
    ff_box_look look = d->chart->look(d->chart->data, node);
    g_clear_pointer(&look.costs, g_free);
    return look;
}

static void draw_frames(const drawer *d, const ff_box *box)
{
    ff_box_look look = d->chart->look(d->chart->data, box->node);
    uint32_t own = own_node_of(d, box);
    if (own != box->node)
        look.fill = plain_look(d, own).fill;
    look.guessed = d->chart->profile->nodes[box->node].guessed;
    if (look.guessed)
        explain(d->footnote,
                " Hatched boxes are a guess: the input has calls, and no whole stacks.");
    look.chain = chain_of(d, box);
    if (look.chain.count > 0)
        look.costs = with_chain(look.costs, box, &look.chain);
    ff_draw_frame_box(d->page, rect_of(d, box), frame_of(d, box->node), look);
}

static void draw_slivers(const drawer *d, const ff_box *box)
{
    g_autofree char *brief = g_strconcat(ff_show_count(box->count).text, " thin", NULL);
    g_autofree char *name = g_strconcat(brief, box->count == 1 ? " frame" : " frames", NULL);
    ff_figure share = ff_show_share(ff_share(box->weight, d->chart->totals[FF_ROOT]));
    g_autofree char *tooltip = g_strdup_printf("%s\n%s of the width", name, share.text);
    ff_rect rect = rect_of(d, box);
    ff_colour fill = ff_style_grey(d->page->style);
    ff_scene_fill(d->page->scene, FF_LAYER_BOXES, rect, fill);
    ff_page_region(d->page,
                   (ff_region){FF_REGION_BOX, rect, rect.width, fill,
                               .names = (const char *[]){name, brief, NULL}, .tooltip = tooltip});
}

static int rows_of(const drawer *d, double font_sizes)
{
    return (int)ceil(font_sizes * d->page->font.size / d->row_height);
}

static int rows_for_label(const void *data, const ff_box *box)
{
    const drawer *d = data;
    ff_region region = {.rect = rect_of(d, box),
                        .bold = box->stressed || box->has_badge,
                        .frame = frame_of(d, box->node),
                        .chain = chain_of(d, box)};
    int height = ff_box_label_height(&region, box->has_badge, d->page->style, d->page->measurer);
    return MIN(height / d->row_height + 1, rows_of(d, TALLEST_BOX));
}

/* The label layer will choose the same boxes, if they stay in sight. */
static void pin_subjects(const drawer *d, ff_boxes *boxes)
{
    g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(ff_region));
    for (const ff_box *box = boxes->items; box < boxes->items + boxes->count; box++) {
        ff_region region = {.weight = box->right - box->left,
                            .frame = box->kind == FF_BOX_FRAME ? frame_of(d, box->node) : NULL};
        g_array_append_val(regions, region);
    }
    const ff_findings *findings = d->page->findings;
    for (int i = 0; i < findings->count; i++) {
        uint32_t place = ff_region_of_finding(regions, &findings->items[i]);
        if (place == FF_NONE)
            continue;
        boxes->items[place].pinned = true;
        boxes->items[place].has_badge = !d->page->style->bare;
    }
    for (char **note = d->page->style->notes; note && *note; note++) {
        uint32_t place = ff_region_of_note(regions, *note, NULL, NULL);
        if (place != FF_NONE)
            boxes->items[place].pinned = true;
    }
}

static void classify(const drawer *d, ff_box *box)
{
    const ff_chart *chart = d->chart;
    ff_box_look look = plain_look(d, box->node);
    box->is_library = !ff_frame_is_own(&chart->profile->frames, frame_of(d, box->node));
    box->stressed = look.stressed || look.bold;
}

static bool condense(const drawer *d, ff_boxes *boxes, int max_rows, GError **error)
{
    for (ff_box *box = boxes->items; box < boxes->items + boxes->count; box++)
        if (box->kind == FF_BOX_FRAME && box->node != FF_ROOT)
            classify(d, box);
    pin_subjects(d, boxes);
    ff_condensing how = {.max_rows = max_rows + d->first_row,
                         .thinnest = ff_box_thinnest_named(d->page->style) + 1,
                         .name_rows = rows_of(d, UPWARD_NAME),
                         .reversed = d->chart->profile->reversed,
                         .keeps_pinned =
                             d->page->style->height > 0 && d->page->style->max_depth < 0,
                         .rows_for_label = rows_for_label,
                         .data = d};
    /* Rows too low for words are asked for to see the stacks' shape. */
    if (ff_label_fits_height(d->page->font, d->row_height - 1))
        how.narrow = (int)lround(NARROW_BOX * d->page->font.size);
    return ff_boxes_condense(boxes, &how, error);
}

static bool limit_height(const drawer *d, ff_boxes *boxes, GError **error)
{
    int max_rows = d->page->style->max_depth;
    if (max_rows < 0)
        max_rows = MAX((d->chart->room - FF_CUT_MARK_ROOM) / d->row_height, 3);
    if (max_rows > 0 && !condense(d, boxes, max_rows, error))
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
    for (size_t i = (size_t)d->first_row; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        if (box->kind == FF_BOX_SLIVERS)
            draw_slivers(d, box);
        else
            draw_frames(d, box);
        if (box->cut)
            ff_draw_dotted_edge(d->page, rect_of(d, box), d->chart->downwards);
    }
}

bool ff_chart_draw(ff_page *page, const ff_chart *chart, GString *footnote, GError **error)
{
    const ff_style *style = page->style;
    drawer d = {page, chart, footnote, ff_style_row_height(style),
                .first_row = chart->without_root_row ? 1 : 0};
    ff_box_options options = {page->right - page->left + 1, style->min_width,
                              style->order == FF_ORDER_NAME, chart->order};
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
    if (boxes.has_stacks)
        explain(footnote, " A tall box is a whole stack.");
    if (boxes.has_stacks || boxes.has_shared_rows)
        explain(footnote, " › points to a callee.");
    if (boxes.cut)
        explain(footnote, " Dotted edges mark stacks that go on.");
    if (boxes.cut || boxes.has_stacks || boxes.has_shared_rows)
        explain(footnote, " --max-depth 0 draws every row.");
    return true;
}
