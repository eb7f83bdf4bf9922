/* Stacks that a format numbers: each is a frame below another stack, and they come in any order. A
 * zeroed table is empty. */
#ifndef FF_IMPORT_STACK_TABLE_H
#define FF_IMPORT_STACK_TABLE_H

#include "profile/profile.h"

typedef struct {
    uint32_t frame;  /* FF_NONE adds none to its parent's */
    uint32_t parent; /* an entry, or FF_NONE */

    /* The table's own: the node where the stack ends if it starts at `root`. */
    uint32_t root, node;
} ff_stack_entry;

typedef struct {
    ff_stack_entry *entries;
    size_t count, capacity;
    uint32_t *path;
    size_t path_capacity;
} ff_stack_table;

/* The new entry's number, or FF_NONE. */
uint32_t ff_stack_table_add(ff_stack_table *table, uint32_t frame, uint32_t parent, GError **error);

/* The node where the entry's stack ends, going down from `root`; `root` for the entry FF_NONE.
 * FF_NONE on failure, and if `root` is. */
uint32_t ff_stack_table_node(ff_stack_table *table, uint32_t entry, ff_profile *profile,
                             uint32_t root, GError **error);

void ff_stack_table_clear(ff_stack_table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_stack_table, ff_stack_table_clear)

#endif
