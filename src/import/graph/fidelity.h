/* How far the tree that was estimated from a call graph can be trusted. */
#ifndef FF_IMPORT_GRAPH_FIDELITY_H
#define FF_IMPORT_GRAPH_FIDELITY_H

#include "import/graph/components.h"

/* Marks the nodes whose costs, in the first column, the graph would let stand below another place
 * of their caller. */
bool ff_graph_mark_guesses(const ff_graph *graph, GError **error);

/* Notes in the profile by how much the tree misses each total that the file states or proves. */
bool ff_graph_correct_totals(const ff_graph *graph, const ff_components *components,
                             GError **error);

#endif
