/* The tree of a call graph. */
#ifndef FF_IMPORT_GRAPH_ESTIMATE_H
#define FF_IMPORT_GRAPH_ESTIMATE_H

#include "import/graph/graph.h"

/* Fills the profile, and says there that its tree is an estimate. Each function's nodes add up to
 * exactly its own cost, and the stacks that hold it to its total, as nearly as can be found. */
bool ff_graph_estimate_tree(ff_graph *graph, GError **error);

#endif
