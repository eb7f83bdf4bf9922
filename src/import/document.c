#include "import/document.h"

#include "base/json_scan.h"

#include <math.h>

/* jansson releases values by recursion. */
#define MAX_NESTING 2048

/* About what jansson spends on a value, and on all the values of FF_MAX_DOCUMENT_BYTES. */
#define VALUE_BYTES 64
#define MAX_DOCUMENT_MIB 4096

#define NUMBER_CHARACTERS 64

typedef struct {
    ff_scan scan;
    json_t *open[MAX_NESTING]; /* outermost first */
    size_t depth;
    GString *key;
    uint64_t bytes;
} builder;

static json_t *number_of(ff_bytes text)
{
    int64_t whole;
    if (ff_bytes_to_number(text, &whole))
        return json_integer(whole);
    char copy[NUMBER_CHARACTERS] = "";
    memcpy(copy, text.data, MIN(text.length, sizeof copy - 1));
    if (ff_bytes_take(&text, "-") && ff_bytes_to_number(text, &whole))
        return json_integer(-whole);
    char *end;
    double real = g_ascii_strtod(copy, &end);
    return *end || !isfinite(real) ? json_null() : json_real(real);
}

/* An empty one, if it holds others. No reader needs true or false, so they are null. */
static json_t *start_value(builder *b)
{
    char first = ff_scan_peek(&b->scan);
    b->bytes += VALUE_BYTES;
    if (first == '{' && ff_scan_object(&b->scan))
        return json_object();
    if (first == '[' && ff_scan_array(&b->scan))
        return json_array();
    ff_bytes text = ff_scan_text(&b->scan);
    b->bytes += text.length;
    if (first == '"')
        return json_stringn_nocheck(text.data, text.length);
    return text.length ? number_of(text) : json_null();
}

static bool has_next(builder *b, const json_t *holder)
{
    if (json_is_array(holder))
        return ff_scan_item(&b->scan);
    ff_bytes key;
    if (!ff_scan_key(&b->scan, &key))
        return false;
    g_string_truncate(b->key, 0);
    g_string_append_len(b->key, key.data, (gssize)MIN(key.length, FF_MAX_NAME_BYTES));
    b->bytes += VALUE_BYTES + b->key->len;
    return true;
}

static bool add_next(builder *b, json_t *holder, GError **error)
{
    json_t *value = start_value(b);
    if (b->scan.state != FF_SCAN_GOOD) {
        json_decref(value);
        return true;
    }
    int status = json_is_array(holder) ? json_array_append_new(holder, value)
                                       : json_object_set_new_nocheck(holder, b->key->str, value);
    if (status != 0 || b->bytes / FF_MIB >= MAX_DOCUMENT_MIB) {
        /* The message needs memory too. */
        json_object_clear(b->open[0]);
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "its JSON needs more memory than there is, or than the limit of %d MiB",
                       MAX_DOCUMENT_MIB);
    }
    if (!json_is_object(value) && !json_is_array(value))
        return true;
    if (b->depth == MAX_NESTING)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "its JSON is nested more than %d deep, which is the limit", MAX_NESTING);
    b->open[b->depth++] = value;
    return true;
}

static bool fill(builder *b, json_t *document, ff_notices *notices, GError **error)
{
    if (!ff_scan_object(&b->scan))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this is no JSON object" FF_ADVICE "check its format");
    b->open[b->depth++] = document;
    while (b->depth && b->scan.state == FF_SCAN_GOOD) {
        json_t *holder = b->open[b->depth - 1];
        if (!has_next(b, holder))
            b->depth--;
        else if (!add_next(b, holder, error))
            return false;
    }
    if (ff_scan_peek(&b->scan))
        ff_input_damaged(b->scan.input, notices, 0,
                         "more follows the JSON, perhaps a second profile" FF_ADVICE
                         "showing only the first");
    return ff_scan_finish(&b->scan, true, notices, error);
}

json_t *ff_document_read(ff_input *input, ff_notices *notices, GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    json_t *document = json_object();
    builder b = {.scan = ff_scan_start(input), .key = key};
    bool filled = fill(&b, document, notices, error);
    ff_scan_clear(&b.scan);
    if (filled)
        return document;
    json_decref(document);
    return NULL;
}

bool ff_document_blame(const ff_notices *notices, const ff_input *input, GError **error)
{
    const ff_notice *damage = ff_notices_damage(notices);
    if (!damage || !error || (*error)->code == FF_ERROR_LIMIT)
        return false;
    ff_bytes cause = ff_bytes_of(damage->cause);
    if (ff_bytes_take(&cause, ff_input_name(input)))
        ff_bytes_take(&cause, ": ");
    g_clear_error(error);
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "%s, and too little is left" FF_ADVICE "copy or record the file again",
                   cause.data);
}
