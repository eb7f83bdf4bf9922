/* As much of Python's marshal format as cProfile writes. The reader says what it expects next, and
 * a mismatch is sticky. */
#ifndef FF_IMPORT_GRAPH_MARSHAL_H
#define FF_IMPORT_GRAPH_MARSHAL_H

#include "base/bytes.h"

/* Longer than any path or name. A string may be referred to many times, so this bounds the work. */
#define FF_MAX_MARSHAL_STRING 16384U

/* The file from each object on that may be referred to. */
typedef struct {
    ff_bytes *items;
    size_t count, capacity;
} ff_marshal_objects;

/* What the cursors of one file share. A zeroed value is ready. */
typedef struct {
    bool failed;
    bool lacked_memory; /* and failed for that reason */
    ff_marshal_objects shared;
    ff_marshal_objects interned; /* Python 2 refers only to strings, and numbers them apart */
} ff_marshal_file;

typedef struct {
    ff_marshal_file *file;
    ff_bytes rest;
    bool rereads; /* it follows a reference */
} ff_marshal;

void ff_marshal_file_clear(ff_marshal_file *file);

bool ff_marshal_is_tuple(const ff_marshal *cursor);

/* Enters a tuple of `length` items, and returns the cursor to read them with: `cursor` itself, or
 * `spare` if the tuple stands earlier in the file. */
ff_marshal *ff_marshal_tuple(ff_marshal *cursor, ff_marshal *spare, size_t length);

/* Passes over an entry like `("name",): True`, if one comes next. */
bool ff_marshal_skip_flag(ff_marshal *cursor);

/* Enters a dictionary. */
void ff_marshal_dictionary(ff_marshal *cursor);

/* Whether a key and its value follow. If not, leaves the dictionary. */
bool ff_marshal_has_key(ff_marshal *cursor);

ff_bytes ff_marshal_string(ff_marshal *cursor);

/* An integer or a float; 0 for a negative one. */
double ff_marshal_number(ff_marshal *cursor);

#endif
