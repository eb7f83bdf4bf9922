#include "timeline/spans.h"

#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"

#include <inttypes.h>

ff_span_name ff_span_name_parse(ff_bytes text)
{
    ff_bytes rest = text;
    bool negative = ff_bytes_take(&rest, "-");
    int64_t number;
    if (!negative)
        ff_bytes_take(&rest, "+");
    if (!ff_bytes_take_number(&rest, &number) || rest.length == 0 || !ff_is_blank(rest.data[0]))
        return (ff_span_name){.name = text};
    return (ff_span_name){.name = ff_bytes_trim_start(rest),
                          .subscript = negative ? -number : number,
                          .has_subscript = true};
}

char *ff_span_name_title(ff_span_name name)
{
    g_autofree char *clean = ff_text_clean(name.name);
    g_autofree char *line = ff_public_line(clean);
    if (!name.has_subscript)
        return g_steal_pointer(&line);
    return g_strdup_printf("%s (%" PRId64 ")", line, name.subscript);
}

ff_span_prefixes ff_span_prefixes_of(const char *start, const char *stop)
{
    return (ff_span_prefixes){ff_bytes_of(start ? start : FF_START_PREFIX),
                              ff_bytes_of(stop ? stop : FF_STOP_PREFIX)};
}

/* A prefix is a few bytes, too few to repay a call of memcmp(). */
static inline bool take_prefix(ff_bytes *message, ff_bytes prefix)
{
    if (message->length < prefix.length)
        return false;
    for (size_t i = 0; i < prefix.length; i++)
        if (message->data[i] != prefix.data[i])
            return false;
    *message = ff_bytes_after(*message, prefix.length);
    return true;
}

ff_span_edge ff_span_take_prefix(const ff_span_prefixes *prefixes, ff_bytes *message)
{
    if (take_prefix(message, prefixes->start))
        return FF_SPAN_STARTS;
    return take_prefix(message, prefixes->stop) ? FF_SPAN_STOPS : FF_NO_SPAN;
}

void ff_spans_clear(ff_spans *spans)
{
    ff_names_clear(&spans->spellings);
    ff_names_clear(&spans->names);
    g_clear_pointer(&spans->items, g_free);
}

/* "x", "0 x" and "00  x" are one span, which is filed under "0 x" as well as each spelling met. */
static char *usual_spelling(ff_span_name name)
{
    g_autofree char *clean = ff_text_clean(name.name);
    return g_strdup_printf("%" PRId64 " %s", name.subscript, clean);
}

static uint32_t find_spelling(const ff_spans *spans, ff_bytes text)
{
    uint32_t spelling = ff_names_find(&spans->spellings, text);
    return spelling == FF_NONE ? FF_NONE : spans->spellings.items[spelling].value;
}

uint32_t ff_spans_find(const ff_spans *spans, ff_bytes text)
{
    uint32_t span = find_spelling(spans, text);
    if (span != FF_NONE)
        return span;
    g_autofree char *usual = usual_spelling(ff_span_name_parse(text));
    return find_spelling(spans, ff_bytes_of(usual));
}

static bool add_item(ff_spans *spans, ff_span_name name, GError **error)
{
    g_autofree char *clean = ff_text_clean(name.name);
    name.number = ff_names_add(&spans->names, ff_bytes_of(clean), error);
    if (name.number == FF_NONE)
        return false;
    if (!FF_RESERVE(spans->items, spans->capacity, spans->count + 1, error))
        return false;
    name.name = ff_bytes_of(spans->names.items[name.number].text);
    spans->items[spans->count++] = name;
    return true;
}

static uint32_t add_span(ff_spans *spans, ff_bytes text, GError **error)
{
    if (spans->count == FF_MAX_SPANS || spans->spellings.count >= 2 * FF_MAX_SPANS) {
        ff_set_error(error, FF_ERROR_LIMIT,
                     "the log has more than %u distinct user spans, which is the limit" FF_ADVICE
                     "reuse their names and subscripts",
                     FF_MAX_SPANS);
        return FF_NONE;
    }
    ff_span_name name = ff_span_name_parse(text);
    g_autofree char *usual = usual_spelling(name);
    uint32_t filed = ff_names_add(&spans->spellings, ff_bytes_of(usual), error);
    if (filed == FF_NONE)
        return FF_NONE;
    if (spans->spellings.items[filed].value == FF_NONE) {
        if (!add_item(spans, name, error))
            return FF_NONE;
        spans->spellings.items[filed].value = spans->count - 1;
    }
    uint32_t span = spans->spellings.items[filed].value;
    uint32_t spelt = ff_names_add(&spans->spellings, text, error);
    if (spelt == FF_NONE)
        return FF_NONE;
    spans->spellings.items[spelt].value = span;
    return span;
}

uint32_t ff_spans_add(ff_spans *spans, ff_bytes text, GError **error)
{
    uint32_t span = find_spelling(spans, text);
    return span == FF_NONE ? add_span(spans, text, error) : span;
}
