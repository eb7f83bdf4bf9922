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

typedef struct {
    uint32_t frame_children;
    uint32_t position, length; /* in its run, and of it */
    int reach;                 /* rows needed by the towers on it that set the height */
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

static bool continues_run(const ff_boxes *boxes, const box_notes *notes, uint32_t index)
{
    const ff_box *box = &boxes->items[index];
    return box->parent != FF_NONE && box->kind == FF_BOX_FRAME &&
           notes[box->parent].frame_children == 1 &&
           width_of(&boxes->items[box->parent]) - width_of(box) <= RUN_STEP_PX;
}

static void find_runs(const ff_boxes *boxes, box_notes *notes)
{
    for (uint32_t i = 1; i < boxes->count; i++)
        if (boxes->items[i].kind == FF_BOX_FRAME)
            notes[boxes->items[i].parent].frame_children++;
    for (uint32_t i = 0; i < boxes->count; i++)
        if (continues_run(boxes, notes, i))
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
}

/* Towers that fit as they are stay whole. A run's boxes all take the reach of its first. */
static bool is_folded(const box_notes *notes, folding f)
{
    return notes->length > f.longest && notes->reach > f.max_rows && notes->position >= f.ends &&
           notes->position + MAX(f.ends, 1) < notes->length;
}

static bool joins_parent(const box_notes *notes, folding f)
{
    return is_folded(notes, f) && notes->position > f.ends;
}

/* Gives each box its row, and returns the height that the wide ones then need. */
static int assign_rows(const ff_boxes *boxes, box_notes *notes, folding f)
{
    int rows = 1;
    for (uint32_t i = 1; i < boxes->count; i++) {
        const box_notes *parent = &notes[boxes->items[i].parent];
        if (notes[i].position > 0)
            notes[i].reach = parent->reach;
        notes[i].row = joins_parent(&notes[i], f) ? parent->row : parent->row + 1;
        if (width_of(&boxes->items[i]) >= HAIRLINE_PX)
            rows = MAX(rows, notes[i].row + 1);
    }
    return rows;
}

/* The gentlest folding that fits, or else the hardest. */
static folding choose_folding(const ff_boxes *boxes, box_notes *notes, int max_rows)
{
    folding f = {.ends = 2, .max_rows = max_rows};
    for (;; f.ends--) {
        f.longest = f.ends + 1 + MAX(f.ends, 1);
        if (assign_rows(boxes, notes, f) <= max_rows)
            break;
        if (f.ends == 0)
            return f;
    }
    for (uint32_t high = (uint32_t)boxes->rows; f.longest < high;) {
        folding gentler = {(f.longest + high + 1) / 2, f.ends, max_rows};
        if (assign_rows(boxes, notes, gentler) <= max_rows)
            f = gentler;
        else
            high = gentler.longest - 1;
    }
    return f;
}

/* Moves the boxes that remain to the front. The first is always among them. */
static void keep_boxes(ff_boxes *boxes, box_notes *notes, folding f, int rows)
{
    uint32_t kept = 0;
    boxes->rows = 0;
    for (uint32_t i = 0; i < boxes->count; i++) {
        ff_box box = boxes->items[i];
        notes[i].kept_as = FF_NONE;
        if (i > 0) {
            const box_notes *parent = &notes[box.parent];
            if (parent->kept_as == FF_NONE || (box.kind == FF_BOX_SLIVERS && is_folded(parent, f)))
                continue;
            box.parent = parent->kept_as;
        }
        if (joins_parent(&notes[i], f)) {
            notes[i].kept_as = box.parent;
            boxes->items[box.parent].count++;
            continue;
        }
        if (i > 0 && notes[i].row >= rows) {
            boxes->cut = boxes->items[box.parent].cut = true;
            continue;
        }
        if (is_folded(&notes[i], f)) {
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
    find_runs(boxes, notes);
    folding f = choose_folding(boxes, notes, max_rows);
    int rows = MAX(assign_rows(boxes, notes, f) + HAIRLINE_EXTRA_ROWS, HAIRLINE_FREE_ROWS);
    keep_boxes(boxes, notes, f, trim_hairlines ? MIN(rows, max_rows) : max_rows);
    return true;
}
