#include "base/names.h"

#include "base/limit.h"
#include "base/memory.h"

typedef struct {
    const ff_names *names;
    ff_bytes bytes;
} name_key;

static inline bool name_matches(const void *data, uint32_t id)
{
    const name_key *key = data;
    const ff_name *name = &key->names->items[id];
    return ff_bytes_equal((ff_bytes){name->text, name->length}, key->bytes);
}

uint32_t ff_names_find(const ff_names *names, ff_bytes bytes)
{
    return ff_index_find(&names->index, ff_hash(bytes, 0), name_matches, &(name_key){names, bytes});
}

bool ff_names_allow_another(uint32_t count, GError **error)
{
    if (count == FF_MAX_FRAMES)
        return FF_FAIL(error, FF_ERROR_LIMIT, "more than %u distinct names, which is the limit",
                       FF_MAX_FRAMES);
    return true;
}

static bool append(ff_names *names, ff_bytes bytes, GError **error)
{
    if (!ff_names_allow_another(names->count, error))
        return false;
    if (!FF_RESERVE(names->items, names->capacity, (size_t)names->count + 1, error))
        return false;
    char *text = FF_NEW(char, bytes.length + 1, error);
    if (!text)
        return false;
    if (bytes.length)
        memcpy(text, bytes.data, bytes.length);
    if (!ff_index_add(&names->index, ff_hash(bytes, 0), names->count, error)) {
        g_free(text);
        return false;
    }
    names->items[names->count++] = (ff_name){text, (uint32_t)bytes.length, FF_NONE};
    return true;
}

uint32_t ff_names_add(ff_names *names, ff_bytes bytes, GError **error)
{
    uint32_t id = ff_names_find(names, bytes);
    if (id != FF_NONE)
        return id;
    return append(names, bytes, error) ? names->count - 1 : FF_NONE;
}

void ff_names_clear(ff_names *names)
{
    for (uint32_t i = 0; i < names->count; i++)
        g_free(names->items[i].text);
    g_free(names->items);
    ff_index_clear(&names->index);
    *names = (ff_names){0};
}
