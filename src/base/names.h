/* Interning: gives each distinct run of bytes a number, counting from 0, and one value that the
 * caller may keep with it. A zeroed ff_names is empty. */
#ifndef FF_BASE_NAMES_H
#define FF_BASE_NAMES_H

#include "base/index.h"

typedef struct {
    char *text; /* a copy, followed by NUL */
    uint32_t length;
    uint32_t value; /* the caller's; FF_NONE at first */
} ff_name;

typedef struct {
    ff_name *items;
    uint32_t count;
    size_t capacity;
    ff_index index;
} ff_names;

/* The number of `bytes`, which is added if it is new. FF_NONE on failure. */
uint32_t ff_names_add(ff_names *names, ff_bytes bytes, GError **error);

/* FF_NONE if `bytes` was never added. */
uint32_t ff_names_find(const ff_names *names, ff_bytes bytes);

/* The limit that ff_names_add() keeps to, for those who hold `count` names in another way. */
bool ff_names_allow_another(uint32_t count, GError **error);

void ff_names_clear(ff_names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_names, ff_names_clear)

#endif
