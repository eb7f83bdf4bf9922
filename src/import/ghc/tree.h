/* Builds the call tree from the rows of a text report, whose indentation gives their parents. */
#ifndef FF_IMPORT_GHC_TREE_H
#define FF_IMPORT_GHC_TREE_H

#include "import/ghc/estimate.h"
#include "import/ghc/row.h"

/* A row that later rows may be children of. */
typedef struct {
    size_t indent;
    uint32_t node, row;
    int unclaimed[2]; /* inherited thousandths that neither it nor a child has accounted for */
    int room[2];      /* the most that later children may inherit, allowing for rounding */
} ff_ghc_level;

/* Set the first four fields and zero the rest. */
typedef struct {
    ff_profile *profile;
    bool exact;         /* take ticks and bytes from the rows, not from their shares */
    size_t root_indent; /* the heading's, since a pasted report may be indented as a whole */
    ff_names *numbers;  /* see ff_ghc_read_text() */
    ff_ghc_level *levels;
    size_t depth, level_capacity;
    ff_ghc_shares *rows; /* only without `exact` */
    size_t row_count, row_capacity;
    bool contradicts_itself; /* some row's children inherit more than it does */
} ff_ghc_tree;

uint32_t ff_ghc_row_frame(ff_profile *profile, const ff_ghc_row *row, GError **error);

/* False for the tail of a broken line, which would otherwise become a root. */
bool ff_ghc_tree_accepts(const ff_ghc_tree *tree, const ff_ghc_row *row);
bool ff_ghc_tree_add(ff_ghc_tree *tree, const ff_ghc_row *row, GError **error);

/* Stands in for unreadable lines before `next`, if they held its parent. */
bool ff_ghc_tree_bridge_gap(ff_ghc_tree *tree, size_t gap_indent, const ff_ghc_row *next,
                            GError **error);

/* Settles the weights. `*complete` tells whether the rows account for the header's totals. */
bool ff_ghc_tree_finish(ff_ghc_tree *tree, bool *complete, GError **error);
void ff_ghc_tree_clear(ff_ghc_tree *tree);

#endif
