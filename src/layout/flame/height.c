/* Keeps a flame graph's height bounded while it still shows where the cost is. */
#include "base/memory.h"
#include "layout/flame/boxes.h"

/* Towers thinner than this do not set the height, but may rise a little above those that do. */
#define HAIRLINE_PX 20
#define HAIRLINE_EXTRA_ROWS 3
#define HAIRLINE_FREE_ROWS 24

/* A run is a chain of boxes, each the only child of the last and nearly as wide: where it narrows
 * there is self cost, which folding must not hide. */
#define RUN_STEP_PX 8

/* A trunk is a run this long and wide, with some rows on top of it. Thin branches may leave it. */
#define TRUNK_LENGTH 10
#define TRUNK_SHARE 0.4
#define TRUNK_STEP_SHARE 0.95
#define CROWN_ROWS 2

/* A mast is a run this long and narrow: it would set the height, and its labels say little. */
#define MAST_LENGTH 24
#define MAST_PX 80

#define END_BOXES 2

typedef struct {
    uint32_t frame_children;
    int covered;               /* px, by its children */
    uint32_t position, length; /* in its run, and of it */
    int reach;                 /* rows needed by the towers on it that set the height */
    bool folded;               /* it becomes part of a box that stands for several */
    int row;                   /* after folding */
    uint32_t kept_as;          /* the box that stands for it afterwards */
} box_notes;

/* Runs longer than `longest` fold, leaving `ends` boxes at either end. */
typedef struct {
    uint32_t longest, ends;
    int max_rows;
} folding;

static int width_of(const ff_box *box)
{
    return box->right - box->left;
}

typedef bool run_rule(const ff_boxes *boxes, const ff_box *box, const box_notes *parent);

static bool is_only_child(const ff_boxes *boxes, const ff_box *box, const box_notes *parent)
{
    int step = width_of(&boxes->items[box->parent]) - width_of(box);
    return parent->frame_children == 1 && step <= RUN_STEP_PX;
}

static bool is_trunk_wide(const ff_boxes *boxes, const ff_box *box)
{
    return width_of(box) >= TRUNK_SHARE * width_of(&boxes->items[0]);
}

static bool is_main_child(const ff_boxes *boxes, const ff_box *box, const box_notes *parent)
{
    if (!is_trunk_wide(boxes, box))
        return is_only_child(boxes, box, parent);
    int below = width_of(&boxes->items[box->parent]);
    return below - parent->covered <= RUN_STEP_PX && width_of(box) >= TRUNK_STEP_SHARE * below;
}

static void find_runs(const ff_boxes *boxes, box_notes *notes, run_rule *continues_run)
{
    for (uint32_t i = 1; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        notes[box->parent].covered += width_of(box);
        if (box->kind != FF_BOX_SLIVERS)
            notes[box->parent].frame_children++;
    }
    for (uint32_t i = 1; i < boxes->count; i++)
        if (boxes->items[i].kind != FF_BOX_SLIVERS &&
            continues_run(boxes, &boxes->items[i], &notes[boxes->items[i].parent]))
            notes[i].position = notes[boxes->items[i].parent].position + 1;
    for (uint32_t i = (uint32_t)boxes->count; i-- > 0;) {
        const ff_box *box = &boxes->items[i];
        notes[i].length = MAX(notes[i].length, notes[i].position + 1);
        if (width_of(box) >= HAIRLINE_PX)
            notes[i].reach = MAX(notes[i].reach, box->row + 1);
        if (notes[i].position > 0)
            notes[box->parent].length = notes[i].length;
        if (i > 0)
            notes[box->parent].reach = MAX(notes[box->parent].reach, notes[i].reach);
    }
    /* A run's boxes all take the reach of its first. */
    for (uint32_t i = 1; i < boxes->count; i++)
        if (notes[i].position > 0)
            notes[i].reach = notes[boxes->items[i].parent].reach;
}

static bool joins_parent(const ff_box *box, const box_notes *notes, uint32_t index)
{
    return notes[index].folded && notes[index].position > 0 && notes[box->parent].folded;
}

/* Gives each box its row, and returns the height that the wide ones then need. */
static int assign_rows(const ff_boxes *boxes, box_notes *notes)
{
    int rows = 1;
    for (uint32_t i = 1; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        int below = notes[box->parent].row;
        notes[i].row = joins_parent(box, notes, i) ? below : below + 1;
        if (width_of(box) >= HAIRLINE_PX)
            rows = MAX(rows, notes[i].row + 1);
    }
    return rows;
}

static bool is_inside_ends(const box_notes *notes, uint32_t ends)
{
    return notes->position >= ends && notes->position + MAX(ends, 1) < notes->length;
}

/* Returns the height that the wide boxes then need. Towers that fit as they are stay whole. */
static int try_folding(const ff_boxes *boxes, box_notes *notes, folding f)
{
    for (uint32_t i = 0; i < boxes->count; i++)
        notes[i].folded = notes[i].length > f.longest && notes[i].reach > f.max_rows &&
                          is_inside_ends(&notes[i], f.ends);
    return assign_rows(boxes, notes);
}

/* The gentlest folding that fits, or else the hardest. */
static folding choose_folding(const ff_boxes *boxes, box_notes *notes, int max_rows)
{
    folding f = {.ends = END_BOXES, .max_rows = max_rows};
    for (;; f.ends--) {
        f.longest = f.ends + 1 + MAX(f.ends, 1);
        if (try_folding(boxes, notes, f) <= max_rows)
            break;
        if (f.ends == 0)
            return f;
    }
    for (uint32_t high = (uint32_t)boxes->rows; f.longest < high;) {
        folding gentler = {(f.longest + high + 1) / 2, f.ends, max_rows};
        if (try_folding(boxes, notes, gentler) <= max_rows)
            f = gentler;
        else
            high = gentler.longest - 1;
    }
    return f;
}

/* Moves the boxes that remain to the front. The first is always among them. */
static void keep_boxes(ff_boxes *boxes, box_notes *notes, int rows)
{
    uint32_t kept = 0;
    boxes->rows = 0;
    for (uint32_t i = 0; i < boxes->count; i++) {
        ff_box box = boxes->items[i];
        bool joins = joins_parent(&box, notes, i);
        notes[i].kept_as = FF_NONE;
        if (i > 0) {
            const box_notes *parent = &notes[box.parent];
            if (parent->kept_as == FF_NONE || (box.kind == FF_BOX_SLIVERS && parent->folded))
                continue;
            box.parent = parent->kept_as;
        }
        if (joins) {
            notes[i].kept_as = box.parent;
            boxes->items[box.parent].count += box.count;
            continue;
        }
        if (i > 0 && notes[i].row >= rows) {
            boxes->cut = boxes->items[box.parent].cut = true;
            continue;
        }
        if (notes[i].folded) {
            box.kind = FF_BOX_RUN;
            boxes->folded = true;
        }
        box.row = notes[i].row;
        boxes->rows = MAX(boxes->rows, box.row + 1);
        notes[i].kept_as = kept;
        boxes->items[kept++] = box;
    }
    boxes->count = kept;
}

bool ff_boxes_limit_height(ff_boxes *boxes, int max_rows, bool trim_hairlines, GError **error)
{
    g_autofree box_notes *notes = FF_NEW(box_notes, boxes->count, error);
    if (!notes)
        return false;
    find_runs(boxes, notes, is_only_child);
    folding f = choose_folding(boxes, notes, max_rows);
    int rows = MAX(try_folding(boxes, notes, f) + HAIRLINE_EXTRA_ROWS, HAIRLINE_FREE_ROWS);
    keep_boxes(boxes, notes, trim_hairlines ? MIN(rows, max_rows) : max_rows);
    return true;
}

static bool is_in_trunk_or_mast(const ff_boxes *boxes, const ff_box *box, const box_notes *notes)
{
    if (width_of(box) < MAST_PX && !is_trunk_wide(boxes, box))
        return notes->length >= MAST_LENGTH && width_of(box) >= HAIRLINE_PX;
    int row_after_run = box->row + (int)(notes->length - notes->position);
    if (notes->length < TRUNK_LENGTH || notes->reach < row_after_run + CROWN_ROWS)
        return false;
    return is_trunk_wide(boxes, box);
}

bool ff_boxes_fold_dull_runs(ff_boxes *boxes, GError **error)
{
    g_autofree box_notes *notes = FF_NEW(box_notes, boxes->count, error);
    if (!notes)
        return false;
    find_runs(boxes, notes, is_main_child);
    for (uint32_t i = 0; i < boxes->count; i++) {
        const ff_box *box = &boxes->items[i];
        notes[i].folded = !box->stressed && is_in_trunk_or_mast(boxes, box, &notes[i]) &&
                          is_inside_ends(&notes[i], END_BOXES);
    }
    assign_rows(boxes, notes);
    keep_boxes(boxes, notes, boxes->rows);
    /* A box that stands for one frame saves nothing. */
    for (uint32_t i = 0; i < boxes->count; i++)
        if (boxes->items[i].kind == FF_BOX_RUN && boxes->items[i].count == 1)
            boxes->items[i].kind = FF_BOX_FRAME;
    return true;
}
