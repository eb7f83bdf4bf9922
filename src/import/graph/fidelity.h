/* How far the tree that was estimated from a call graph can be trusted, in its first column. */
#ifndef FF_IMPORT_GRAPH_FIDELITY_H
#define FF_IMPORT_GRAPH_FIDELITY_H

#include "import/graph/graph.h"

/* Marks the nodes whose costs the graph would let stand below another place of their caller. */
bool ff_graph_mark_guesses(const ff_graph *graph, GError **error);

/* Notes in the profile by how much the tree misses each total that the file states. */
bool ff_graph_correct_totals(const ff_graph *graph, GError **error);

#endif
