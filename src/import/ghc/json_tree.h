/* Scans the "profile" tree of a -pj report as it streams by. It holds only numbers, and is too
 * large and too deep for jansson. */
#ifndef FF_IMPORT_GHC_JSON_TREE_H
#define FF_IMPORT_GHC_JSON_TREE_H

#include "base/input.h"
#include "import/ghc/ghc.h"

typedef struct {
    int64_t weights[FF_GHC_COLUMNS];
    uint32_t parent; /* an earlier node, or FF_NONE */
    uint32_t id;     /* of its cost centre; FF_NONE if the scan ended before it */
} ff_ghc_json_node;

typedef struct {
    ff_ghc_json_node *nodes;
    size_t count, capacity;
    uint64_t newlines; /* passed over by the scan */
    bool complete;     /* otherwise the input ended or broke where the scan stopped */
} ff_ghc_json_tree;

/* The input stands at the tree's opening brace. Free `tree->nodes` whatever the result. */
bool ff_ghc_json_scan_tree(ff_input *input, ff_ghc_json_tree *tree, GError **error);

#endif
