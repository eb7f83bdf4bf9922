#include "import/ghc/json_text.h"

#include "base/text.h"

#define ALL_ESCAPES "\\\"/bfnrtu"
#define PATH_ESCAPES "\\\"/"
#define BETWEEN_ARGUMENTS "\", \""

/* A report that departs from GHC's layout once is read as plain JSON from there on. */
static bool take_verbatim(ff_ghc_scan *s, const char *next, ff_bytes *value)
{
    if (s->has_ghc_layout)
        s->has_ghc_layout = ff_scan_verbatim(&s->scan, next, value);
    return s->has_ghc_layout;
}

static ff_bytes inside(ff_bytes value, const char *opening, const char *closing)
{
    if (ff_bytes_take(&value, opening) && ff_bytes_ends(value, closing))
        value.length -= strlen(closing);
    return value;
}

/* One backslash that starts no escape shows that the writer escaped none. */
static bool has_only_escapes(ff_bytes text, const char *letters)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] != '\\')
            continue;
        i++;
        if (i == text.length || !strchr(letters, text.data[i]))
            return false;
    }
    return true;
}

ff_bytes ff_ghc_scan_text(ff_ghc_scan *s, const char *next, ff_ghc_escapes escapes)
{
    ff_bytes value;
    if (!take_verbatim(s, next, &value))
        return ff_scan_text(&s->scan);
    ff_bytes text = inside(value, "\"", "\"");
    if (escapes == FF_GHC_ESCAPES_NONE || !memchr(text.data, '\\', text.length))
        return text;
    if (escapes == FF_GHC_ESCAPES_IN_PATH && !has_only_escapes(text, PATH_ESCAPES))
        return text;
    return ff_scan_unescape(&s->scan, text);
}

static void split_arguments(ff_scan *scan, ff_bytes list, GPtrArray *arguments)
{
    if (!ff_bytes_starts(list, "[\""))
        return;
    ff_bytes rest = inside(list, "[\"", "\"]");
    bool is_escaped = has_only_escapes(rest, ALL_ESCAPES);
    for (;;) {
        const char *end = ff_bytes_find(rest, BETWEEN_ARGUMENTS);
        ff_bytes text = end ? ff_bytes_between(rest.data, end) : rest;
        g_ptr_array_add(arguments, ff_text_clean(is_escaped ? ff_scan_unescape(scan, text) : text));
        if (!end)
            return;
        rest = ff_bytes_after(rest, text.length + strlen(BETWEEN_ARGUMENTS));
    }
}

GStrv ff_ghc_scan_arguments(ff_ghc_scan *s, const char *next, size_t skipped)
{
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    ff_bytes list;
    if (take_verbatim(s, next, &list))
        split_arguments(&s->scan, list, arguments);
    else
        for (bool more = ff_scan_array(&s->scan); more && ff_scan_item(&s->scan);)
            g_ptr_array_add(arguments, ff_text_clean(ff_scan_text(&s->scan)));
    g_ptr_array_remove_range(arguments, 0, (guint)MIN(skipped, arguments->len));
    g_ptr_array_add(arguments, NULL);
    return (GStrv)g_ptr_array_free(arguments, FALSE);
}
