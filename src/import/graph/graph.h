/* A call graph, which has each function's own cost and each call's whole cost but no stacks.
 * Costs are by the profile's columns, and none is negative. */
#ifndef FF_IMPORT_GRAPH_GRAPH_H
#define FF_IMPORT_GRAPH_GRAPH_H

#include "base/names.h"
#include "profile/profile.h"

#define FF_MAX_GRAPH_FUNCTIONS 1000000U
#define FF_MAX_GRAPH_CALLS 5000000U

/* The function that stands for whatever called the program's outermost ones. */
#define FF_OUTSIDE 0U

typedef struct {
    uint32_t caller, callee;
} ff_call;

/* What some formats state besides, about the first column. Zeros say nothing. */
typedef struct {
    int64_t total;     /* of the stacks that hold the function, however often */
    bool never_nested; /* no other function leads from one call of it to another */
} ff_function_facts;

typedef struct {
    ff_profile *profile;
    size_t width;       /* the number of columns */
    int entries_column; /* counts calls, where the others count their cost; or -1 */

    ff_names functions; /* each one's value is its frame, which the reader sets */
    int64_t *self;      /* `width` for each function */
    ff_function_facts *facts;
    size_t self_capacity, fact_capacity;

    ff_names calls;   /* each one's text is an ff_call */
    int64_t *weights; /* `width` for each call */
    int64_t *
        callee_self; /* the part of each call's first weight that is known to be the callee's own */
    size_t weight_capacity, callee_self_capacity;
} ff_graph;

/* The profile has all its columns. Clear the graph whatever the result. */
bool ff_graph_init(ff_graph *graph, ff_profile *profile, int entries_column, GError **error);
void ff_graph_clear(ff_graph *graph);

/* The number of the function that the reader knows by `key`, which is not empty. It is added if it
 * is new. FF_NONE on failure. */
uint32_t ff_graph_function(ff_graph *graph, ff_bytes key, GError **error);

bool ff_graph_add_self(ff_graph *graph, uint32_t function, const int64_t *costs, GError **error);
bool ff_graph_add_call(ff_graph *graph, ff_call call, const int64_t *costs, int64_t callee_self,
                       GError **error);

static inline ff_call ff_graph_call(const ff_graph *graph, uint32_t number)
{
    ff_call call;
    memcpy(&call, graph->calls.items[number].text, sizeof call);
    return call;
}

static inline int64_t ff_graph_weight(const ff_graph *graph, uint32_t call, size_t column)
{
    return graph->weights[call * graph->width + column];
}

/* The call's weight, less what is known to be the callee's own. */
static inline int64_t ff_graph_onward(const ff_graph *graph, uint32_t call, size_t column)
{
    return ff_graph_weight(graph, call, column) - (column ? 0 : graph->callee_self[call]);
}

#endif
