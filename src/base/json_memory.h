/* jansson reports a lack of memory from every call that builds a value. Here it is noted once, in
 * jansson's allocator, and every output of that thread then fails. So code that builds JSON checks
 * nothing. It must only bear a NULL value, as jansson's own functions do, and not use a value after
 * giving it away, since a call that fails frees it. */
#ifndef FF_BASE_JSON_MEMORY_H
#define FF_BASE_JSON_MEMORY_H

#include <stdbool.h>

/* A thread calls this when it starts a piece of work that ends in an output. */
void ff_json_memory_watch(void);

/* Whether an allocation of this thread has failed since then. */
bool ff_json_memory_ran_out(void);

#endif
