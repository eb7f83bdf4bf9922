/* Allocation for whatever grows with the input: failure is an error, where GLib would abort. */
#ifndef FF_BASE_MEMORY_H
#define FF_BASE_MEMORY_H

#include "base/error.h"

/* Zeroed, and never NULL on success, even for no items. Release with g_free(). */
void *ff_allocate(size_t count, size_t item_size, GError **error);
#define FF_NEW(type, count, error) ((type *)ff_allocate(count, sizeof(type), error))

/* `items_address` points at the array's pointer. New items are not zeroed. */
bool ff_resize(void *items_address, size_t count, size_t item_size, GError **error);
bool ff_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size,
             GError **error);

/* Makes room for `needed` items in the array `items`, which has room for `capacity`. */
#define FF_RESERVE(items, capacity, needed, error)                                                 \
    ((needed) <= (capacity) || ff_grow(&(items), &(capacity), needed, sizeof(*(items)), error))

/* A stable sort whose comparison takes `data`. */
static inline void ff_sort(void *items, size_t count, size_t item_size, GCompareDataFunc compare,
                           void *data)
{
    g_qsort_with_data(items, (int)count, item_size, compare, data);
}

#endif
