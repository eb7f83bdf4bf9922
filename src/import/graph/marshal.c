#include "import/graph/marshal.h"

#include "base/memory.h"

#define MAY_BE_REFERRED_TO 0x80U
#define LONG_DIGIT_BASE 32768.0
#define MAX_LONG_DIGITS 5U

static ff_bytes take_bytes(ff_marshal *cursor, size_t count)
{
    if (count > cursor->rest.length)
        cursor->file->failed = true;
    if (cursor->file->failed)
        return ff_bytes_of("");
    ff_bytes bytes = {cursor->rest.data, count};
    cursor->rest = ff_bytes_after(cursor->rest, count);
    return bytes;
}

static uint64_t take_unsigned(ff_marshal *cursor, size_t size)
{
    ff_bytes bytes = take_bytes(cursor, size);
    uint64_t value = 0;
    memcpy(&value, bytes.data, bytes.length);
    return GUINT64_FROM_LE(value);
}

void ff_marshal_file_clear(ff_marshal_file *file)
{
    g_free(file->shared.items);
    g_free(file->interned.items);
}

static bool note_object(ff_marshal_file *file, ff_marshal_objects *objects, ff_bytes object)
{
    if (!FF_RESERVE(objects->items, objects->capacity, objects->count + 1, NULL)) {
        file->lacked_memory = true;
        return false;
    }
    objects->items[objects->count++] = object;
    return true;
}

/* Takes the type of the next object, and points `*cursor` at its content. */
static char take_type(ff_marshal **cursor, ff_marshal *spare)
{
    ff_marshal_file *file = (*cursor)->file;
    ff_bytes object = (*cursor)->rest;
    uint64_t code = take_unsigned(*cursor, 1);
    if (code == 'r' || code == 'R') {
        const ff_marshal_objects *objects = code == 'r' ? &file->shared : &file->interned;
        uint64_t number = take_unsigned(*cursor, 4);
        if (file->failed || number >= objects->count)
            return '\0';
        *spare = (ff_marshal){file, objects->items[number], true};
        *cursor = spare;
        code = take_unsigned(spare, 1);
    }
    bool is_new = ((code & MAY_BE_REFERRED_TO) || code == 't') && !(*cursor)->rereads;
    if (is_new && !note_object(file, code == 't' ? &file->interned : &file->shared, object))
        return '\0';
    return (char)(code & ~MAY_BE_REFERRED_TO);
}

bool ff_marshal_is_tuple(const ff_marshal *cursor)
{
    ff_marshal_file file = *cursor->file;
    ff_marshal ahead = {&file, cursor->rest, true};
    ff_marshal *at = &ahead;
    char type = take_type(&at, &ahead);
    return type == ')' || type == '(';
}

ff_marshal *ff_marshal_tuple(ff_marshal *cursor, ff_marshal *spare, size_t length)
{
    char type = take_type(&cursor, spare);
    if ((type != ')' && type != '(') || take_unsigned(cursor, type == ')' ? 1 : 4) != length)
        cursor->file->failed = true;
    return cursor;
}

bool ff_marshal_skip_flag(ff_marshal *cursor)
{
    ff_marshal_file file = *cursor->file;
    ff_marshal spare;
    ff_marshal_tuple(&(ff_marshal){&file, cursor->rest, true}, &spare, 1);
    if (file.failed)
        return false;
    ff_marshal_string(ff_marshal_tuple(cursor, &spare, 1));
    if (!ff_bytes_take(&cursor->rest, "T"))
        cursor->file->failed = true;
    return true;
}

/* No writer shares one, and references to one would multiply the work. */
void ff_marshal_dictionary(ff_marshal *cursor)
{
    ff_marshal spare;
    if (take_type(&cursor, &spare) != '{' || cursor->rereads)
        cursor->file->failed = true;
}

bool ff_marshal_has_key(ff_marshal *cursor)
{
    return !cursor->file->failed && !ff_bytes_take(&cursor->rest, "0");
}

ff_bytes ff_marshal_string(ff_marshal *cursor)
{
    ff_marshal spare;
    char type = take_type(&cursor, &spare);
    bool is_short = type == 'z' || type == 'Z';
    uint64_t length = take_unsigned(cursor, is_short ? 1 : 4);
    if (!type || !strchr("zZaAuts", type) || length > FF_MAX_MARSHAL_STRING)
        cursor->file->failed = true;
    return take_bytes(cursor, length);
}

static double take_long(ff_marshal *cursor)
{
    uint64_t digits = take_unsigned(cursor, 4);
    if (digits > MAX_LONG_DIGITS)
        cursor->file->failed = true;
    double value = 0;
    double worth = 1;
    for (uint64_t i = 0; i < digits && !cursor->file->failed; i++) {
        value += worth * (double)take_unsigned(cursor, 2);
        worth *= LONG_DIGIT_BASE;
    }
    return value;
}

double ff_marshal_number(ff_marshal *cursor)
{
    ff_marshal spare;
    char type = take_type(&cursor, &spare);
    double value = 0;
    if (type == 'i') {
        value = (int32_t)take_unsigned(cursor, 4);
    } else if (type == 'I') {
        value = (double)(int64_t)take_unsigned(cursor, 8);
    } else if (type == 'l') {
        value = take_long(cursor);
    } else if (type == 'g') {
        uint64_t bits = take_unsigned(cursor, 8);
        memcpy(&value, &bits, sizeof value);
    } else {
        cursor->file->failed = true;
    }
    /* The correction for the profiler's own overhead can leave a time below zero. */
    return value > 0 ? value : 0;
}
