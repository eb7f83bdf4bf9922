/* A shortest route leaves out the functions that only lead round the cycle, as those between two
 * calls of one decorator do. This puts them back. */
#ifndef FF_IMPORT_GRAPH_LOOPS_H
#define FF_IMPORT_GRAPH_LOOPS_H

#include "import/graph/routes.h"

/* Until a member has its total, routes that lack it gain a loop: from a function that they have,
 * through the member, and back. That changes no own cost, and no total of what they had. */
bool ff_routes_add_loops(ff_routes *routes, GError **error);

#endif
