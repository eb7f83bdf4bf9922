#include "base/memory.h"

#include <string.h>

#define OUT_OF_MEMORY "out of memory" FF_ADVICE "give the program more, or use a smaller input"

void *ff_allocate(size_t count, size_t item_size, GError **error)
{
    /* calloc's fresh pages would fault twice: when first read, and again when first written. */
    void *items = NULL;
    return ff_resize(&items, count, item_size, error) ? memset(items, 0, count * item_size) : NULL;
}

bool ff_resize(void *items_address, size_t count, size_t item_size, GError **error)
{
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = g_try_realloc_n(items, MAX(count, 1), item_size);
    if (!items)
        return FF_FAIL(error, FF_ERROR_LIMIT, OUT_OF_MEMORY);
    memcpy(items_address, &items, sizeof items);
    return true;
}

bool ff_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size, GError **error)
{
    size_t count = MAX(MAX(*capacity * 2, 64), needed);
    if (!ff_resize(items_address, count, item_size, error))
        return false;
    *capacity = count;
    return true;
}
