/* One chunk of a flight recording. It stands alone: its metadata event describes the fields of
 * every type, and its checkpoint events hold the constants that fields refer to by key. */
#ifndef FF_IMPORT_JFR_CHUNK_H
#define FF_IMPORT_JFR_CHUNK_H

#include "base/names.h"

#define FF_JFR_MAGIC "FLR" /* and a NUL */
#define FF_JFR_HEADER_BYTES 68U

/* A read past the end sets `failed`, and gives zero from then on. */
typedef struct {
    ff_bytes rest;
    bool failed;
} ff_jfr_cursor;

ff_bytes ff_jfr_take_bytes(ff_jfr_cursor *cursor, uint64_t count);
uint64_t ff_jfr_take_integer(ff_jfr_cursor *cursor);

/* Appends it to `text` as UTF-8, unless that is NULL. Returns false, with `key` set, if the string
 * is a reference to a constant. */
bool ff_jfr_take_string(ff_jfr_cursor *cursor, GString *text, uint64_t *key);

typedef enum { FF_JFR_STRUCT, FF_JFR_INTEGER, FF_JFR_STRING, FF_JFR_RAW } ff_jfr_encoding;

typedef struct {
    const char *name;
    uint32_t type; /* a number in `types` */
    bool is_array, is_key;
} ff_jfr_field;

typedef struct {
    const char *name; /* NULL if the type is only referred to */
    ff_jfr_encoding encoding;
    uint32_t size; /* in bytes, if it is raw */
    uint32_t first_field, field_count;
} ff_jfr_type;

typedef struct {
    ff_bytes bytes; /* borrowed; fewer than the header says if the file is cut */
    uint64_t metadata_offset;
    int64_t start_ns, duration_ns, start_ticks, ticks_per_second;

    ff_names strings;  /* of the metadata; the names of types and fields lie here */
    ff_names type_ids; /* in decimal; their numbers are those of `types` */
    ff_jfr_type *types;
    size_t type_capacity;
    ff_jfr_field *fields;
    size_t field_count, field_capacity;

    ff_names constants; /* of a type and a key; the value is the offset in `bytes` */
} ff_jfr_chunk;

/* The chunk's size as its header gives it, or 0 if `header` is none that can be read. */
uint64_t ff_jfr_read_header(ff_jfr_chunk *chunk, ff_bytes header);

/* False with no error if the metadata is missing or broken. */
bool ff_jfr_read_metadata(ff_jfr_chunk *chunk, GError **error);

/* The number of the type with this id or name, or FF_NONE. */
uint32_t ff_jfr_type_of(const ff_jfr_chunk *chunk, uint64_t id);
uint32_t ff_jfr_type_named(const ff_jfr_chunk *chunk, const char *name);

/* Removes the first of `events`, and gives its type's id and its content. False at their end, or
 * if the event is broken, and then some of them are left. */
bool ff_jfr_take_event(ff_bytes *events, uint64_t *type_id, ff_jfr_cursor *content);

void ff_jfr_chunk_clear(ff_jfr_chunk *chunk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_jfr_chunk, ff_jfr_chunk_clear)

#endif
