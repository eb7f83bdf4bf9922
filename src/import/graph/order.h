/* Puts a graph's callers before their callees, by leaving out the calls that close a cycle. */
#ifndef FF_IMPORT_GRAPH_ORDER_H
#define FF_IMPORT_GRAPH_ORDER_H

#include "import/graph/graph.h"

typedef struct {
    uint32_t *calls; /* those of one callee stand together, after all that lead to their callers */
    size_t count;
} ff_call_order;

/* A function that nothing leads to gains a call from FF_OUTSIDE, of no cost. The caller frees
 * `order->calls`. */
bool ff_graph_order(ff_graph *graph, ff_call_order *order, GError **error);

#endif
