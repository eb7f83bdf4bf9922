#include "layout/flame/condense.h"

#include "base/memory.h"

/* A branch has this share, or on a wide picture this many px. */
#define BRANCH_SHARE 0.02
#define BRANCH_PX 24

/* A run is a frame and the line of its heaviest callees up to the next branch. One that is wide and
 * this long is start-up code, and a narrow one that is longer still is recursion. */
#define TRUNK_SHARE 0.4
#define TRUNK_LENGTH 10
#define MAST_LENGTH 24
#define ROWS_OF_A_DULL_RUN 5

/* Long runs fold to keep the picture within these rows, though more would fit. */
#define PLEASANT_ROWS 40
#define LEAST_PLEASANT_RUN 3

/* What the heading takes of the rows that are saved. */
#define ROWS_OF_FINDINGS 4

/* A frame can speak for a narrow stack if it has this part of it. */
#define HOTTEST_SHARE 0.3

typedef enum { STANDS, SHARES_A_ROW, HIDDEN } fate;

typedef struct {
    int64_t self;
    uint32_t heaviest; /* the child, or 0 */
    bool is_landmark;  /* it must be the first frame of a box */
    bool leads_on;     /* a landmark stands somewhere on it */
    bool continues;    /* its parent's run */
    fate fate;
    bool folded;               /* it shares a row for want of height */
    uint32_t position, length; /* in its run and of it, in boxes that stand */
    int reach;                 /* the top of the tallest stack on its run, before any is folded */
    uint32_t kept_as;
} box_notes;

typedef struct {
    ff_boxes *boxes;
    box_notes *notes;
    const ff_condensing *how;
    double branch_weight;
} condenser;

static int width_of(const ff_box *box)
{
    return box->right - box->left;
}

static bool is_much(const condenser *c, int64_t weight)
{
    return (double)weight >= c->branch_weight;
}

static void survey(const condenser *c)
{
    const ff_box *items = c->boxes->items;
    for (uint32_t i = (uint32_t)c->boxes->count; i-- > 1;) {
        const ff_box *box = &items[i];
        const ff_box *caller = &items[box->parent];
        box_notes *own = &c->notes[i];
        box_notes *parent = &c->notes[box->parent];
        own->self += box->weight;
        parent->self -= box->weight;
        if (box->kind == FF_BOX_SLIVERS)
            continue;
        bool is_branch = is_much(c, box->weight) && is_much(c, caller->weight - box->weight);
        own->is_landmark = is_branch || box->pinned || (box->stressed && !caller->stressed);
        parent->leads_on |= own->is_landmark || own->leads_on;
        if (!parent->heaviest || box->weight >= items[parent->heaviest].weight)
            parent->heaviest = i;
    }
}

/* Among callers the cost ends at the root of every stack, so what tells most is the nearest own
 * caller, or failing that the nearest. */
static uint32_t telling_caller_of(const condenser *c, uint32_t first)
{
    const ff_box *items = c->boxes->items;
    double least = HOTTEST_SHARE * (double)items[first].weight;
    uint32_t nearest = first;
    for (uint32_t i = c->notes[first].heaviest; i && (double)items[i].weight >= least;
         i = c->notes[i].heaviest) {
        if (!items[i].is_library)
            return i;
        if (nearest == first)
            nearest = i;
    }
    return nearest;
}

/* As in a finding, that is the innermost own frame, and only failing that the most self cost. */
static uint32_t hottest_on(const condenser *c, uint32_t first)
{
    const ff_box *items = c->boxes->items;
    double least = HOTTEST_SHARE * (double)items[first].weight;
    uint32_t own = first;
    uint32_t hottest = first;
    for (uint32_t i = first; i && (double)items[i].weight >= least; i = c->notes[i].heaviest) {
        if (!items[i].is_library)
            own = i;
        if ((double)c->notes[hottest].self < least || c->notes[i].self > c->notes[hottest].self)
            hottest = i;
    }
    return own != first && items[hottest].is_library ? own : hottest;
}

static bool only_passes_on(const condenser *c, uint32_t i)
{
    const ff_box *box = &c->boxes->items[i];
    const ff_box *caller = &c->boxes->items[box->parent];
    if (!c->notes[i].continues)
        return false;
    if (width_of(caller) < c->how->narrow)
        return true;
    return box->is_library && caller->is_library && !is_much(c, c->notes[i].self);
}

static void decide_fate(const condenser *c, uint32_t i)
{
    ff_box *box = &c->boxes->items[i];
    ff_box *caller = &c->boxes->items[box->parent];
    box_notes *own = &c->notes[i];
    const box_notes *parent = &c->notes[box->parent];
    if (parent->fate == HIDDEN || caller->kind == FF_BOX_STACK) {
        own->fate = HIDDEN;
        return;
    }
    if (box->kind == FF_BOX_SLIVERS)
        return;
    bool is_narrow = width_of(box) < c->how->narrow;
    bool is_stack = is_narrow && !own->leads_on;
    own->continues = box->parent > 0 && parent->heaviest == i && !own->is_landmark && !is_stack &&
                     box->stressed == caller->stressed && !caller->pinned;
    if (only_passes_on(c, i)) {
        own->fate = SHARES_A_ROW;
        /* Its name will stand beside that of a tall caller. */
        if (caller->rows > 1)
            caller->rows = c->how->name_rows;
        return;
    }
    if (is_stack) {
        box->kind = FF_BOX_STACK;
        box->last =
            c->boxes->items[c->how->reversed ? telling_caller_of(c, i) : hottest_on(c, i)].node;
        c->boxes->has_stacks |= own->heaviest != 0;
    }
    if (is_narrow && width_of(box) >= c->how->thinnest)
        box->rows = c->how->rows_for_label(c->how->data, box);
    if (!is_stack && !box->pinned)
        box->rows = MIN(box->rows, c->how->name_rows);
}

static bool stands(const box_notes *notes)
{
    return notes->fate == STANDS && !notes->folded;
}

/* Gives each box its row, and returns the height that the branches need for their names. */
static int assign_rows(const condenser *c)
{
    ff_box *items = c->boxes->items;
    int height = 1;
    for (uint32_t i = 1; i < c->boxes->count; i++) {
        const ff_box *caller = &items[items[i].parent];
        if (c->notes[i].fate == HIDDEN)
            continue;
        box_notes *own = &c->notes[i];
        own->kept_as = stands(own) ? i : c->notes[items[i].parent].kept_as;
        items[i].row =
            caller->row + (stands(own) ? items[c->notes[items[i].parent].kept_as].rows : 0);
        int rows = is_much(c, items[i].weight) ? MIN(items[i].rows, c->how->name_rows) : 1;
        height = MAX(height, items[i].row + rows);
    }
    return height;
}

static void measure_runs(const condenser *c)
{
    const ff_box *items = c->boxes->items;
    box_notes *notes = c->notes;
    assign_rows(c);
    for (uint32_t i = 1; i < c->boxes->count; i++)
        if (notes[i].continues)
            notes[i].position = notes[items[i].parent].position + (notes[i].fate == STANDS);
    for (uint32_t i = (uint32_t)c->boxes->count; i-- > 1;) {
        box_notes *parent = &notes[items[i].parent];
        if (notes[i].fate == HIDDEN)
            continue;
        notes[i].length = MAX(notes[i].length, notes[i].position + 1);
        notes[i].reach = MAX(notes[i].reach, items[i].row + MIN(items[i].rows, c->how->name_rows));
        parent->reach = MAX(parent->reach, notes[i].reach);
        if (notes[i].continues)
            parent->length = notes[i].length;
    }
    for (uint32_t i = 1; i < c->boxes->count; i++)
        if (notes[i].continues)
            notes[i].reach = notes[items[i].parent].reach;
}

static bool is_dull(const condenser *c, uint32_t i)
{
    bool is_wide = ff_share(c->boxes->items[i].weight, c->boxes->items[0].weight) >= TRUNK_SHARE;
    return c->notes[i].length >= (is_wide ? TRUNK_LENGTH : MAST_LENGTH);
}

/* Each run under a stack taller than `height` keeps so many rows: its ends, and one for its middle.
 * Returns the height that the picture then has. */
static int fold_runs(const condenser *c, uint32_t rows, int height)
{
    for (uint32_t i = 1; i < c->boxes->count; i++) {
        box_notes *own = &c->notes[i];
        uint32_t kept = own->reach > height ? rows : own->length;
        if (is_dull(c, i))
            kept = MIN(kept, ROWS_OF_A_DULL_RUN);
        own->folded = own->position > (kept - 1) / 2 && own->position + kept / 2 < own->length;
    }
    return assign_rows(c);
}

/* As gently as will do. Returns the height. */
static int fold_to_fit(const condenser *c)
{
    int pleasant = MIN(c->how->max_rows, PLEASANT_ROWS);
    int height = 0;
    for (uint32_t rows = MAST_LENGTH; rows > 0; rows--) {
        if (rows < LEAST_PLEASANT_RUN && height <= c->how->max_rows)
            break;
        height = fold_runs(c, rows, pleasant);
        if (height <= pleasant)
            break;
    }
    height = MIN(height, c->how->max_rows);
    for (const ff_box *box = c->boxes->items; box < c->boxes->items + c->boxes->count; box++)
        if (box->pinned && c->how->keeps_pinned)
            height = MAX(height, box->row + box->rows);
    return height;
}

/* The topmost labels are whole as far as the rows that condensing saved will go. */
static int height_for_labels(const condenser *c, int least)
{
    int wanted = least;
    for (uint32_t i = 1; i < c->boxes->count; i++) {
        const ff_box *box = &c->boxes->items[i];
        if (stands(&c->notes[i]) && is_much(c, box->weight))
            wanted = MAX(wanted, box->row + box->rows);
    }
    int affordable = MIN(c->boxes->rows - ROWS_OF_FINDINGS, MIN(c->how->max_rows, PLEASANT_ROWS));
    return MAX(least, MIN(wanted, affordable));
}

static void share_row(ff_boxes *boxes, ff_box *host, const ff_box *guest)
{
    host->last = guest->node;
    host->count++;
    boxes->has_shared_rows = true;
}

/* Moves the boxes that stand to the front. The first is always among them. */
static void keep_boxes(const condenser *c, int height)
{
    ff_boxes *boxes = c->boxes;
    uint32_t kept = 1;
    boxes->rows = 1;
    for (uint32_t i = 1; i < boxes->count; i++) {
        ff_box box = boxes->items[i];
        box.parent = c->notes[box.parent].kept_as;
        c->notes[i].kept_as = FF_NONE;
        if (box.parent == FF_NONE || c->notes[i].fate == HIDDEN)
            continue;
        if (!stands(&c->notes[i])) {
            c->notes[i].kept_as = box.parent;
            share_row(boxes, &boxes->items[box.parent], &box);
        } else if (box.row >= height) {
            boxes->cut = boxes->items[box.parent].cut = true;
        } else {
            box.rows = MIN(box.rows, height - box.row);
            boxes->rows = MAX(boxes->rows, box.row + box.rows);
            c->notes[i].kept_as = kept;
            boxes->items[kept++] = box;
        }
    }
    boxes->count = kept;
}

bool ff_boxes_condense(ff_boxes *boxes, const ff_condensing *how, GError **error)
{
    g_autofree box_notes *notes = FF_NEW(box_notes, boxes->count, error);
    if (!notes)
        return false;
    const ff_box *root = &boxes->items[0];
    double share = MIN(BRANCH_SHARE, (double)BRANCH_PX / width_of(root));
    condenser c = {boxes, notes, how, share * (double)root->weight};
    survey(&c);
    for (uint32_t i = 1; i < boxes->count; i++)
        decide_fate(&c, i);
    measure_runs(&c);
    keep_boxes(&c, height_for_labels(&c, fold_to_fit(&c)));
    return true;
}
