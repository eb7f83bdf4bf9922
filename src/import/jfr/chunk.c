#include "import/jfr/chunk.h"

#include "base/memory.h"

#include <inttypes.h>

#define MAJOR_VERSION 2
#define METADATA_EVENT 0
#define COMPRESSED_INTEGERS 1U

/* The JDK's has some 2,000 strings and 10,000 elements. */
#define MAX_METADATA_ITEMS 1000000U

enum { NULL_STRING, EMPTY_STRING, CONSTANT_STRING, UTF8_STRING, UTF16_STRING, LATIN1_STRING };

ff_bytes ff_jfr_take_bytes(ff_jfr_cursor *cursor, uint64_t count)
{
    if (count > cursor->rest.length)
        cursor->failed = true;
    if (cursor->failed)
        return ff_bytes_of("");
    ff_bytes bytes = {cursor->rest.data, count};
    cursor->rest = ff_bytes_after(cursor->rest, count);
    return bytes;
}

static uint64_t take_big_endian(ff_jfr_cursor *cursor, size_t size)
{
    ff_bytes bytes = ff_jfr_take_bytes(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.length; i++)
        value = value << 8 | (uint8_t)bytes.data[i];
    return value;
}

/* Seven bits to a byte, the lowest first; a ninth byte has eight. */
uint64_t ff_jfr_take_integer(ff_jfr_cursor *cursor)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
        uint64_t byte = take_big_endian(cursor, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    return value | take_big_endian(cursor, 1) << 56;
}

static void take_characters(ff_jfr_cursor *cursor, bool are_latin1, GString *text)
{
    gunichar high = 0;
    for (uint64_t left = ff_jfr_take_integer(cursor); left && !cursor->failed; left--) {
        gunichar unit =
            (uint16_t)(are_latin1 ? take_big_endian(cursor, 1) : ff_jfr_take_integer(cursor));
        if (unit >= 0xD800 && unit < 0xDC00) {
            high = unit;
            continue;
        }
        if (unit >= 0xDC00 && unit < 0xE000)
            unit = high ? 0x10000 + ((high - 0xD800) << 10) + (unit - 0xDC00) : 0xFFFD;
        high = 0;
        if (text)
            g_string_append_unichar(text, unit);
    }
}

bool ff_jfr_take_string(ff_jfr_cursor *cursor, GString *text, uint64_t *key)
{
    uint64_t encoding = take_big_endian(cursor, 1);
    if (encoding == CONSTANT_STRING) {
        *key = ff_jfr_take_integer(cursor);
        return false;
    }
    if (encoding == UTF8_STRING) {
        ff_bytes bytes = ff_jfr_take_bytes(cursor, ff_jfr_take_integer(cursor));
        if (text)
            g_string_append_len(text, bytes.data, (gssize)bytes.length);
    } else if (encoding == UTF16_STRING || encoding == LATIN1_STRING) {
        take_characters(cursor, encoding == LATIN1_STRING, text);
    } else if (encoding != NULL_STRING && encoding != EMPTY_STRING) {
        cursor->failed = true;
    }
    return true;
}

uint64_t ff_jfr_read_header(ff_jfr_chunk *chunk, ff_bytes header)
{
    ff_jfr_cursor cursor = {header, false};
    ff_bytes magic = ff_jfr_take_bytes(&cursor, sizeof FF_JFR_MAGIC);
    uint64_t major = take_big_endian(&cursor, 2);
    take_big_endian(&cursor, 2); /* the minor version */
    uint64_t size = take_big_endian(&cursor, 8);
    take_big_endian(&cursor, 8); /* where the last checkpoint is */
    chunk->metadata_offset = take_big_endian(&cursor, 8);
    chunk->start_ns = (int64_t)take_big_endian(&cursor, 8);
    chunk->duration_ns = (int64_t)take_big_endian(&cursor, 8);
    chunk->start_ticks = (int64_t)take_big_endian(&cursor, 8);
    chunk->ticks_per_second = (int64_t)take_big_endian(&cursor, 8);
    uint64_t features = take_big_endian(&cursor, 4);
    if (cursor.failed || !ff_bytes_starts(magic, FF_JFR_MAGIC) || major != MAJOR_VERSION)
        return 0;
    if (!(features & COMPRESSED_INTEGERS) || chunk->ticks_per_second <= 0)
        return 0;
    return size < FF_JFR_HEADER_BYTES ? 0 : size;
}

bool ff_jfr_take_event(ff_bytes *events, uint64_t *type_id, ff_jfr_cursor *content)
{
    *content = (ff_jfr_cursor){*events, false};
    uint64_t size = ff_jfr_take_integer(content);
    *type_id = ff_jfr_take_integer(content);
    size_t used = events->length - content->rest.length;
    if (content->failed || size < used || size > events->length)
        return false;
    content->rest.length = size - used;
    *events = ff_bytes_after(*events, size);
    return true;
}

uint32_t ff_jfr_type_of(const ff_jfr_chunk *chunk, uint64_t id)
{
    char decimal[24];
    g_snprintf(decimal, sizeof decimal, "%" PRId64, (int64_t)id);
    return ff_names_find(&chunk->type_ids, ff_bytes_of(decimal));
}

uint32_t ff_jfr_type_named(const ff_jfr_chunk *chunk, const char *name)
{
    for (uint32_t type = 0; type < chunk->type_ids.count; type++)
        if (g_strcmp0(chunk->types[type].name, name) == 0)
            return type;
    return FF_NONE;
}

/* The metadata is a tree of elements with attributes, as XML is, whose texts are numbers in a table
 * of strings. In the order of the file, each `class` is followed by its own `field`s. */
typedef struct {
    ff_jfr_chunk *chunk;
    ff_jfr_cursor cursor;
    const char **strings;
    uint64_t string_count;
    uint32_t open_type; /* the last class, or FF_NONE */
} metadata;

typedef struct {
    const char *tag, *name, *id, *type_id;
    bool is_array, is_key;
} element;

static const char *take_text(metadata *m)
{
    uint64_t number = ff_jfr_take_integer(&m->cursor);
    if (number >= m->string_count)
        m->cursor.failed = true;
    return m->cursor.failed ? "" : m->strings[number];
}

static element take_element(metadata *m)
{
    element e = {.tag = take_text(m), .name = "", .id = "", .type_id = ""};
    for (uint64_t left = ff_jfr_take_integer(&m->cursor); left && !m->cursor.failed; left--) {
        const char *key = take_text(m);
        const char *value = take_text(m);
        if (strcmp(key, "name") == 0)
            e.name = value;
        else if (strcmp(key, "id") == 0)
            e.id = value;
        else if (strcmp(key, "class") == 0)
            e.type_id = value;
        else if (strcmp(key, "dimension") == 0)
            e.is_array = strcmp(value, "0") != 0;
        else if (strcmp(key, "constantPool") == 0)
            e.is_key = strcmp(value, "true") == 0;
    }
    return e;
}

static uint32_t find_or_add_type(ff_jfr_chunk *chunk, const char *id, GError **error)
{
    uint32_t count = chunk->type_ids.count;
    if (!FF_RESERVE(chunk->types, chunk->type_capacity, (size_t)count + 1, error))
        return FF_NONE;
    chunk->types[count] = (ff_jfr_type){0};
    return ff_names_add(&chunk->type_ids, ff_bytes_of(id), error);
}

static ff_jfr_type type_called(const char *name)
{
    static const ff_jfr_type primitives[] = {
        {"boolean", FF_JFR_RAW, .size = 1},
        {"byte", FF_JFR_RAW, .size = 1},
        {"float", FF_JFR_RAW, .size = 4},
        {"double", FF_JFR_RAW, .size = 8},
        {"char", .encoding = FF_JFR_INTEGER},
        {"short", .encoding = FF_JFR_INTEGER},
        {"int", .encoding = FF_JFR_INTEGER},
        {"long", .encoding = FF_JFR_INTEGER},
        {"java.lang.String", .encoding = FF_JFR_STRING},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(primitives); i++)
        if (strcmp(primitives[i].name, name) == 0)
            return primitives[i];
    return (ff_jfr_type){.name = name, .encoding = FF_JFR_STRUCT};
}

static bool add_class(metadata *m, element e, GError **error)
{
    m->open_type = find_or_add_type(m->chunk, e.id, error);
    if (m->open_type == FF_NONE)
        return false;
    m->chunk->types[m->open_type] = type_called(e.name);
    m->chunk->types[m->open_type].first_field = (uint32_t)m->chunk->field_count;
    return true;
}

static bool add_field(metadata *m, element e, GError **error)
{
    ff_jfr_chunk *chunk = m->chunk;
    uint32_t type = find_or_add_type(chunk, e.type_id, error);
    if (type == FF_NONE ||
        !FF_RESERVE(chunk->fields, chunk->field_capacity, chunk->field_count + 1, error))
        return false;
    chunk->fields[chunk->field_count++] = (ff_jfr_field){e.name, type, e.is_array, e.is_key};
    chunk->types[m->open_type].field_count++;
    return true;
}

static bool read_elements(metadata *m, GError **error)
{
    uint64_t count = 1;
    for (uint64_t done = 0; done < count && !m->cursor.failed; done++) {
        element e = take_element(m);
        if (strcmp(e.tag, "class") == 0 && !add_class(m, e, error))
            return false;
        if (strcmp(e.tag, "field") == 0 && m->open_type != FF_NONE && !add_field(m, e, error))
            return false;
        uint64_t children = ff_jfr_take_integer(&m->cursor);
        if (children > MAX_METADATA_ITEMS - count)
            return false;
        count += children;
    }
    return !m->cursor.failed;
}

static bool read_strings(metadata *m, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint64_t i = 0; i < m->string_count; i++) {
        uint64_t key;
        ff_jfr_take_string(&m->cursor, g_string_truncate(text, 0), &key);
        uint32_t number = ff_names_add(&m->chunk->strings, (ff_bytes){text->str, text->len}, error);
        if (number == FF_NONE)
            return false;
        m->strings[i] = m->chunk->strings.items[number].text;
    }
    return true;
}

bool ff_jfr_read_metadata(ff_jfr_chunk *chunk, GError **error)
{
    if (chunk->metadata_offset < FF_JFR_HEADER_BYTES ||
        chunk->metadata_offset > chunk->bytes.length)
        return false;
    metadata m = {.chunk = chunk, .open_type = FF_NONE};
    ff_bytes events = ff_bytes_after(chunk->bytes, chunk->metadata_offset);
    uint64_t type_id;
    if (!ff_jfr_take_event(&events, &type_id, &m.cursor) || type_id != METADATA_EVENT)
        return false;
    ff_jfr_take_integer(&m.cursor); /* the time */
    ff_jfr_take_integer(&m.cursor); /* the duration */
    ff_jfr_take_integer(&m.cursor); /* the metadata's own id */
    m.string_count = ff_jfr_take_integer(&m.cursor);
    if (m.string_count > MIN(m.cursor.rest.length, MAX_METADATA_ITEMS))
        return false;
    g_autofree const char **strings = FF_NEW(const char *, m.string_count, error);
    m.strings = strings;
    return strings && read_strings(&m, error) && read_elements(&m, error);
}

void ff_jfr_chunk_clear(ff_jfr_chunk *chunk)
{
    ff_names_clear(&chunk->strings);
    ff_names_clear(&chunk->type_ids);
    ff_names_clear(&chunk->constants);
    g_free(chunk->types);
    g_free(chunk->fields);
}
