#include "import/json_keys.h"

/* `rest` starts after the opening quote, and is left after the closing one. */
static ff_span take_string(ff_span *rest)
{
    size_t length = 0;
    while (length < rest->length && rest->data[length] != '"')
        length += rest->data[length] == '\\' && length + 1 < rest->length ? 2 : 1;
    ff_span text = {rest->data, length};
    *rest = ff_span_after(*rest, length + (length < rest->length));
    return text;
}

bool ff_json_starts_with_key(ff_span head, const char *key)
{
    head = ff_span_trim_start(head);
    if (!ff_span_take(&head, "{"))
        return false;
    for (int depth = 1; head.length && depth > 0;) {
        char c = head.data[0];
        head = ff_span_after(head, 1);
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (c == '"' && ff_span_is(take_string(&head), key) && depth == 1 &&
            ff_span_starts(ff_span_trim_start(head), ":"))
            return true;
    }
    return false;
}

ff_span ff_json_span(const json_t *object, const char *key)
{
    const json_t *text = json_object_get(object, key);
    return json_is_string(text) ? ff_span_of(json_string_value(text)) : ff_span_of("");
}
