#include "import/stack_table.h"

#include "base/memory.h"

uint32_t ff_stack_table_add(ff_stack_table *table, uint32_t frame, uint32_t parent, GError **error)
{
    if (table->count == FF_MAX_NODES) {
        ff_set_error(error, FF_ERROR_LIMIT, "more than %u stacks, which is the limit",
                     FF_MAX_NODES);
        return FF_NONE;
    }
    if (!FF_RESERVE(table->entries, table->capacity, table->count + 1, error))
        return FF_NONE;
    table->entries[table->count] = (ff_stack_entry){frame, parent, FF_NONE, FF_NONE};
    return (uint32_t)table->count++;
}

uint32_t ff_stack_table_node(ff_stack_table *table, uint32_t entry, ff_profile *profile,
                             uint32_t root, GError **error)
{
    if (root == FF_NONE)
        return FF_NONE;
    size_t length = 0;
    while (entry != FF_NONE && table->entries[entry].root != root) {
        if (length == table->count) {
            ff_set_error(error, FF_ERROR_INPUT,
                         "a stack is its own ancestor" FF_ADVICE "record the profile again");
            return FF_NONE;
        }
        if (!FF_RESERVE(table->path, table->path_capacity, length + 1, error))
            return FF_NONE;
        table->path[length++] = entry;
        entry = table->entries[entry].parent;
    }
    uint32_t node = entry == FF_NONE ? root : table->entries[entry].node;
    while (length && node != FF_NONE) {
        ff_stack_entry *next = &table->entries[table->path[--length]];
        if (next->frame != FF_NONE)
            node = ff_profile_child(profile, node, next->frame, error);
        next->root = root;
        next->node = node;
    }
    return node;
}

void ff_stack_table_clear(ff_stack_table *table)
{
    g_free(table->entries);
    g_free(table->path);
    *table = (ff_stack_table){0};
}
