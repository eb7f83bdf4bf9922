#include "import/ghc/tree.h"

#include "base/memory.h"
#include "import/ghc/ghc.h"

/* In thousandths. Old reports print the children of a hidden row as its parent's. */
#define SHARE_SLACK 20

uint32_t ff_ghc_row_frame(ff_profile *profile, const ff_ghc_row *row, GError **error)
{
    bool is_caf = ff_ghc_is_caf(row->label);
    return ff_ghc_frame(profile, row->module, row->label, row->source, is_caf, error);
}

static bool is_main(const ff_ghc_row *row)
{
    return ff_bytes_is(row->label, "MAIN") && ff_bytes_is(row->module, "MAIN");
}

bool ff_ghc_tree_accepts(const ff_ghc_tree *tree, const ff_ghc_row *row)
{
    return row->indent > tree->root_indent || (tree->depth == 0 && is_main(row));
}

static bool keep_shares(ff_ghc_tree *tree, uint32_t node, const ff_ghc_row *row, GError **error)
{
    if (tree->row_count == FF_MAX_NODES)
        return FF_FAIL(error, FF_ERROR_LIMIT, "more than %u rows, which is the limit",
                       FF_MAX_NODES);
    if (!FF_RESERVE(tree->rows, tree->row_capacity, tree->row_count + 1, error))
        return false;
    tree->rows[tree->row_count++] = (ff_ghc_shares){
        .parent_row = tree->depth ? tree->levels[tree->depth - 1].row : 0,
        .node = node,
        .own = {(int16_t)row->own[0], (int16_t)row->own[1]},
        .inherited = {(int16_t)row->inherited[0], (int16_t)row->inherited[1]},
    };
    return true;
}

static bool keep_number(ff_ghc_tree *tree, uint32_t node, const ff_ghc_row *row, GError **error)
{
    int64_t number;
    if (!ff_bytes_to_number(row->number, &number))
        return true;
    ff_bytes key = {(const char *)&number, sizeof number};
    uint32_t entry = ff_names_add(tree->numbers, key, error);
    if (entry == FF_NONE)
        return false;
    tree->numbers->items[entry].value = node;
    return true;
}

/* Takes the row's shares from its parent's, and gives them to its own level. */
static void pass_shares_down(ff_ghc_tree *tree, const ff_ghc_row *row, int column)
{
    ff_ghc_level *level = &tree->levels[tree->depth - 1];
    int inherited = row->inherited[column];
    bool is_stand_in = row->module.length == 0;
    level->unclaimed[column] = inherited - row->own[column];
    level->room[column] = is_stand_in ? G_MAXINT : level->unclaimed[column] + SHARE_SLACK;
    if (tree->depth == 1 || inherited == 0)
        return;
    ff_ghc_level *parent = level - 1;
    if (parent->unclaimed[column] > 0)
        parent->unclaimed[column] -= inherited;
    if (inherited - 1 > parent->room[column])
        tree->contradicts_itself = true;
    else
        parent->room[column] -= inherited - 1;
}

/* Makes `node` the innermost level, with the row's figures. */
static bool push(ff_ghc_tree *tree, uint32_t node, size_t indent, const ff_ghc_row *row,
                 GError **error)
{
    ff_profile *profile = tree->profile;
    if (node == FF_NONE)
        return false;
    if (tree->depth == 0 && !ff_ghc_add_metrics(profile, FF_GHC_COLUMNS, error))
        return false;
    if (row->entries && !ff_profile_add(profile, node, FF_GHC_ENTRIES, row->entries, error))
        return false;
    if (!tree->exact && !keep_shares(tree, node, row, error))
        return false;
    if (tree->numbers && !keep_number(tree, node, row, error))
        return false;
    if (!FF_RESERVE(tree->levels, tree->level_capacity, tree->depth + 1, error))
        return false;
    tree->levels[tree->depth++] =
        (ff_ghc_level){.indent = indent, .node = node, .row = (uint32_t)tree->row_count - 1};
    for (int column = FF_GHC_TIME; column <= FF_GHC_ALLOC; column++) {
        pass_shares_down(tree, row, column);
        if (row->exact[column] && !ff_profile_add(profile, node, column, row->exact[column], error))
            return false;
    }
    return true;
}

/* People quote a tree from the middle, and a root's row can be broken like any other. */
static bool imply_root(ff_ghc_tree *tree, GError **error)
{
    if (tree->depth > 0)
        return true;
    uint32_t node = ff_ghc_main_node(tree->profile, error);
    return push(tree, node, tree->root_indent, &(ff_ghc_row){.inherited = {1000, 1000}}, error);
}

/* An empty label leaves no indentation to read. Finished subtrees have no share left over, so the
 * parent is the innermost level that still has room for the row's. */
static size_t infer_indent(const ff_ghc_tree *tree, const ff_ghc_row *row)
{
    bool allocates_more = row->inherited[FF_GHC_ALLOC] > row->inherited[FF_GHC_TIME];
    int column = allocates_more ? FF_GHC_ALLOC : FF_GHC_TIME;
    size_t parent = tree->depth - 1;
    while (parent > 0 && row->inherited[column] > 0 &&
           2 * tree->levels[parent].unclaimed[column] <= row->inherited[column])
        parent--;
    return tree->levels[parent].indent + 1;
}

static bool add_below_parent(ff_ghc_tree *tree, uint32_t frame, const ff_ghc_row *row,
                             GError **error)
{
    if (frame == FF_NONE || !imply_root(tree, error))
        return false;
    size_t indent = row->indent == FF_GHC_UNKNOWN_INDENT ? infer_indent(tree, row) : row->indent;
    while (tree->depth > 1 && tree->levels[tree->depth - 1].indent >= indent)
        tree->depth--;
    uint32_t node =
        ff_profile_child(tree->profile, tree->levels[tree->depth - 1].node, frame, error);
    return push(tree, node, indent, row, error);
}

bool ff_ghc_tree_add(ff_ghc_tree *tree, const ff_ghc_row *row, GError **error)
{
    uint32_t frame = ff_ghc_row_frame(tree->profile, row, error);
    if (tree->depth > 0 || !is_main(row))
        return add_below_parent(tree, frame, row, error);
    tree->root_indent = row->indent;
    return push(tree, ff_profile_child(tree->profile, FF_ROOT, frame, error), row->indent, row,
                error);
}

bool ff_ghc_tree_bridge_gap(ff_ghc_tree *tree, size_t gap_indent, const ff_ghc_row *next,
                            GError **error)
{
    if (next->indent == FF_GHC_UNKNOWN_INDENT || next->indent <= tree->root_indent + 1)
        return true;
    size_t innermost = tree->depth ? tree->levels[tree->depth - 1].indent : tree->root_indent;
    bool gap_was_parent = gap_indent > tree->root_indent && gap_indent < next->indent;
    if (!gap_was_parent && next->indent <= innermost + 1)
        return true;
    ff_ghc_row stand_in = {.indent = gap_was_parent ? gap_indent : next->indent - 1};
    uint32_t frame = ff_frames_add_synthetic(&tree->profile->frames, "(unreadable row)", error);
    return add_below_parent(tree, frame, &stand_in, error);
}

/* A stand-in has no figures of its own, so it inherits what its children do. */
static void sum_stand_ins(ff_ghc_tree *tree)
{
    for (size_t row = tree->row_count - 1; row > 0; row--) {
        ff_ghc_shares *parent = &tree->rows[tree->rows[row].parent_row];
        if (!(ff_profile_frame(tree->profile, parent->node)->flags & FF_FRAME_SYNTHETIC))
            continue;
        for (int column = FF_GHC_TIME; column <= FF_GHC_ALLOC; column++)
            parent->inherited[column] =
                (int16_t)MIN(1000, parent->inherited[column] + tree->rows[row].inherited[column]);
    }
}

bool ff_ghc_tree_finish(ff_ghc_tree *tree, bool *complete, GError **error)
{
    ff_profile *profile = tree->profile;
    const int64_t totals[] = {profile->run.total_ticks, profile->run.total_alloc};
    bool missing = false;
    if (!tree->exact)
        sum_stand_ins(tree);
    for (int column = FF_GHC_TIME; column <= FF_GHC_ALLOC; column++) {
        if (tree->exact)
            missing |= profile->columns[column].total != totals[column];
        else if (!ff_ghc_estimate(profile, tree->rows, (uint32_t)tree->row_count, column,
                                  totals[column], &missing, error))
            return false;
    }
    *complete = !missing;
    return true;
}

void ff_ghc_tree_clear(ff_ghc_tree *tree)
{
    g_clear_pointer(&tree->levels, g_free);
    g_clear_pointer(&tree->rows, g_free);
}
