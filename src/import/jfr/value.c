#include "import/jfr/value.h"

/* The JDK's types nest three deep. */
#define MAX_NESTING 16

static const ff_jfr_value missing = {.constant = FF_NONE};

/* What is left to pass over of one struct. */
typedef struct {
    const ff_jfr_field *next, *end;
    uint64_t items; /* of the field before `next` */
} level;

/* Passes over one item of a field. For a struct that is false, and its fields are still to do. */
static bool skip_plain(const ff_jfr_chunk *chunk, const ff_jfr_field *field, ff_jfr_cursor *cursor)
{
    const ff_jfr_type *type = &chunk->types[field->type];
    uint64_t key;
    if (field->is_key || type->encoding == FF_JFR_INTEGER)
        ff_jfr_take_integer(cursor);
    else if (type->encoding == FF_JFR_STRING)
        ff_jfr_take_string(cursor, NULL, &key);
    else if (type->encoding == FF_JFR_RAW)
        ff_jfr_take_bytes(cursor, type->size);
    else
        return false;
    return true;
}

/* A struct of no fields is a fault, so that each step takes a byte and the work is bounded. */
static void skip_fields(const ff_jfr_chunk *chunk, const ff_jfr_field *first, size_t count,
                        ff_jfr_cursor *cursor)
{
    level levels[MAX_NESTING];
    levels[0] = (level){first, first + count, 0};
    for (int depth = 0; depth >= 0 && !cursor->failed;) {
        level *top = &levels[depth];
        if (top->items == 0 && top->next == top->end) {
            depth--;
            continue;
        }
        if (top->items == 0) {
            top->items = top->next->is_array ? ff_jfr_take_integer(cursor) : 1;
            top->next++;
            continue;
        }
        top->items--;
        const ff_jfr_field *field = top->next - 1;
        if (skip_plain(chunk, field, cursor))
            continue;
        const ff_jfr_type *type = &chunk->types[field->type];
        if (type->field_count == 0 || depth + 1 == MAX_NESTING) {
            cursor->failed = true;
            return;
        }
        const ff_jfr_field *inner = &chunk->fields[type->first_field];
        levels[++depth] = (level){inner, inner + type->field_count, 0};
    }
}

static bool read_pool(ff_jfr_chunk *chunk, ff_jfr_cursor *content, GError **error)
{
    ff_jfr_field constant = {.type = ff_jfr_type_of(chunk, ff_jfr_take_integer(content))};
    if (constant.type == FF_NONE)
        content->failed = true;
    for (uint64_t left = ff_jfr_take_integer(content); left && !content->failed; left--) {
        const uint64_t key[] = {constant.type, ff_jfr_take_integer(content)};
        uint32_t offset = (uint32_t)(content->rest.data - chunk->bytes.data);
        skip_fields(chunk, &constant, 1, content);
        if (content->failed)
            break;
        uint32_t number =
            ff_names_add(&chunk->constants, (ff_bytes){(const char *)key, sizeof key}, error);
        if (number == FF_NONE)
            return false;
        chunk->constants.items[number].value = offset;
    }
    return true;
}

bool ff_jfr_read_checkpoint(ff_jfr_chunk *chunk, ff_jfr_cursor *content, GError **error)
{
    ff_jfr_take_integer(content);  /* the time */
    ff_jfr_take_integer(content);  /* the duration */
    ff_jfr_take_integer(content);  /* how far back the last checkpoint is */
    ff_jfr_take_bytes(content, 1); /* why it was written */
    for (uint64_t left = ff_jfr_take_integer(content); left && !content->failed; left--)
        if (!read_pool(chunk, content, error))
            return false;
    return true;
}

static ff_jfr_value constant_of(const ff_jfr_chunk *chunk, uint32_t type, uint64_t id)
{
    const uint64_t key[] = {type, id};
    uint32_t number = ff_names_find(&chunk->constants, (ff_bytes){(const char *)key, sizeof key});
    if (number == FF_NONE)
        return missing;
    ff_bytes rest = ff_bytes_after(chunk->bytes, chunk->constants.items[number].value);
    return (ff_jfr_value){.chunk = chunk, .type = type, .at = {rest, false}, .constant = number};
}

static ff_jfr_value item_at(const ff_jfr_chunk *chunk, const ff_jfr_field *field, ff_jfr_cursor at)
{
    if (!field->is_key)
        return (ff_jfr_value){.chunk = chunk, .type = field->type, .at = at, .constant = FF_NONE};
    uint64_t key = ff_jfr_take_integer(&at);
    return at.failed ? missing : constant_of(chunk, field->type, key);
}

ff_jfr_value ff_jfr_member(ff_jfr_value value, const char *name)
{
    const ff_jfr_chunk *chunk = value.chunk;
    if (!chunk || value.array)
        return missing;
    const ff_jfr_type *type = &chunk->types[value.type];
    for (size_t i = 0; i < type->field_count; i++) {
        const ff_jfr_field *field = &chunk->fields[type->first_field + i];
        if (strcmp(field->name, name) != 0)
            continue;
        skip_fields(chunk, field - i, i, &value.at);
        if (value.at.failed)
            return missing;
        if (!field->is_array)
            return item_at(chunk, field, value.at);
        uint64_t length = ff_jfr_take_integer(&value.at);
        return (ff_jfr_value){chunk, field->type, value.at, FF_NONE, field, length};
    }
    return missing;
}

bool ff_jfr_take_item(ff_jfr_value *array, ff_jfr_value *item)
{
    if (!array->array || array->length == 0)
        return false;
    ff_jfr_field one = *array->array;
    one.is_array = false;
    *item = item_at(array->chunk, &one, array->at);
    skip_fields(array->chunk, &one, 1, &array->at);
    array->length--;
    return !array->at.failed;
}

int64_t ff_jfr_number(ff_jfr_value value)
{
    if (!value.chunk || value.array)
        return 0;
    const ff_jfr_type *type = &value.chunk->types[value.type];
    if (type->encoding != FF_JFR_INTEGER && type->size != 1)
        return 0;
    return (int64_t)ff_jfr_take_integer(&value.at);
}

static bool is_string(ff_jfr_value value)
{
    return value.chunk && !value.array && value.chunk->types[value.type].encoding == FF_JFR_STRING;
}

void ff_jfr_append_text(ff_jfr_value value, GString *text)
{
    const ff_jfr_chunk *chunk = value.chunk;
    if (chunk && chunk->types[value.type].field_count == 1)
        value = ff_jfr_member(value, chunk->fields[chunk->types[value.type].first_field].name);
    uint64_t key;
    if (!is_string(value) || ff_jfr_take_string(&value.at, text, &key))
        return;
    value = constant_of(chunk, value.type, key);
    if (is_string(value))
        ff_jfr_take_string(&value.at, text, &key);
}
