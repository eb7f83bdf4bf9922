#include "base/index.h"

#include "base/memory.h"

static void place(ff_index_slot *slots, uint32_t size, ff_index_slot slot)
{
    uint32_t at = slot.hash & (size - 1);
    while (slots[at].id_plus_one)
        at = (at + 1) & (size - 1);
    slots[at] = slot;
}

static bool grow(ff_index *index, GError **error)
{
    uint32_t size = MAX(index->size * 2, 256);
    ff_index_slot *slots = FF_NEW(ff_index_slot, size, error);
    if (!slots)
        return false;
    for (uint32_t i = 0; i < index->size; i++)
        if (index->slots[i].id_plus_one)
            place(slots, size, index->slots[i]);
    g_free(index->slots);
    index->slots = slots;
    index->size = size;
    return true;
}

bool ff_index_add(ff_index *index, uint64_t hash, uint32_t id, GError **error)
{
    if (index->count * 2 >= index->size && !grow(index, error))
        return false;
    place(index->slots, index->size, (ff_index_slot){(uint32_t)hash, id + 1});
    index->count++;
    return true;
}

void ff_index_clear(ff_index *index)
{
    g_free(index->slots);
    *index = (ff_index){0};
}
