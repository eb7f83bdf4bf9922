#include "import/json_keys.h"

/* `rest` starts after the opening quote, and is left after the closing one. */
static ff_bytes take_string(ff_bytes *rest)
{
    size_t length = 0;
    while (length < rest->length && rest->data[length] != '"')
        length += rest->data[length] == '\\' && length + 1 < rest->length ? 2 : 1;
    ff_bytes text = {rest->data, length};
    *rest = ff_bytes_after(*rest, MIN(length + 1, rest->length));
    return text;
}

bool ff_json_starts_with_key(ff_bytes head, const char *key)
{
    head = ff_bytes_trim_start(head);
    if (!ff_bytes_take(&head, "{"))
        return false;
    for (int depth = 1; head.length && depth > 0;) {
        char c = head.data[0];
        head = ff_bytes_after(head, 1);
        if (c == '{' || c == '[')
            depth++;
        else if (c == '}' || c == ']')
            depth--;
        if (c == '"' && ff_bytes_is(take_string(&head), key) && depth == 1 &&
            ff_bytes_starts(ff_bytes_trim_start(head), ":"))
            return true;
    }
    return false;
}

ff_bytes ff_json_span(const json_t *object, const char *key)
{
    const json_t *text = json_object_get(object, key);
    return json_is_string(text) ? ff_bytes_of(json_string_value(text)) : ff_bytes_of("");
}
