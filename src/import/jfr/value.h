/* The values in a chunk, read where they lie by the names that its metadata gives. Whatever is
 * asked of a missing value is missing, empty or zero, so calls can be chained. */
#ifndef FF_IMPORT_JFR_VALUE_H
#define FF_IMPORT_JFR_VALUE_H

#include "import/jfr/chunk.h"

typedef struct {
    const ff_jfr_chunk *chunk; /* NULL if the value is missing */
    uint32_t type;
    ff_jfr_cursor at;
    uint32_t constant;         /* its number among the chunk's, or FF_NONE */
    const ff_jfr_field *array; /* if not NULL, the value is `length` items of this field */
    uint64_t length;
} ff_jfr_value;

/* Notes where the constants of a checkpoint event lie. If it is broken, `content->failed` is set.
 */
bool ff_jfr_read_checkpoint(ff_jfr_chunk *chunk, ff_jfr_cursor *content, GError **error);

/* A key gives the constant that it stands for. */
ff_jfr_value ff_jfr_member(ff_jfr_value value, const char *name);

/* Removes the first item. False if there is none. */
bool ff_jfr_take_item(ff_jfr_value *array, ff_jfr_value *item);

/* Of an integer or a boolean. */
int64_t ff_jfr_number(ff_jfr_value value);

/* Appends a string, or the one that is a type's only field, as a symbol's is. */
void ff_jfr_append_text(ff_jfr_value value, GString *text);

#endif
