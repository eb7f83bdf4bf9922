/* The shape of a call graph: each function's calls, and its strongly connected components. A
 * component of several functions is a *cycle*. A function's calls of itself are left out. */
#ifndef FF_IMPORT_GRAPH_COMPONENTS_H
#define FF_IMPORT_GRAPH_COMPONENTS_H

#include "import/graph/graph.h"

/* Of functions or of calls. */
typedef struct {
    const uint32_t *items;
    uint32_t count;
} ff_numbers;

/* List i is `items` from `starts[i]` up to `starts[i + 1]`. */
typedef struct {
    uint32_t *starts, *items;
} ff_lists;

static inline ff_numbers ff_list(const ff_lists *lists, uint32_t i)
{
    return (ff_numbers){lists->items + lists->starts[i], lists->starts[i + 1] - lists->starts[i]};
}

typedef struct {
    ff_lists calls_by, calls_of; /* by caller and by callee, the heaviest first */
    ff_lists members;            /* by component; callers' components come before their callees' */
    uint32_t *component_of;
    uint32_t count;
} ff_components;

/* A component that nothing leads to gains a call from FF_OUTSIDE, of no cost. Clear the components
 * whatever the result. */
bool ff_components_find(ff_graph *graph, ff_components *components, GError **error);
void ff_components_clear(ff_components *components);

static inline bool ff_call_is_in_cycle(const ff_components *components, ff_call call)
{
    return components->component_of[call.caller] == components->component_of[call.callee];
}

#endif
