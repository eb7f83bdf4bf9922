#include "import/ghc/json_mend.h"

#include "base/bytes.h"

#include <glib.h>

/* A string ends not at its first quote but where the text that GHC prints after it begins. */
typedef struct {
    const char *opening, *closing;
    bool is_list; /* of strings, between which stands ", " */
    bool is_path;
    bool raw_in_old_ghc;
} field;

static const field fields[] = {
    {"\"program\": \"", "\",\n", .raw_in_old_ghc = true},
    {"arguments\": [\"", "\"],\n", .is_list = true, .raw_in_old_ghc = true},
    {"\"label\": \"", "\", \"module\": ", .is_list = false},
    {"\"module\": \"", "\", \"src_loc\": ", .is_list = false},
    {"\"src_loc\": \"", "\", \"is_caf\": ", .is_path = true, .raw_in_old_ghc = true},
};

bool ff_ghc_json_misread_path(const char *source)
{
    return strpbrk(source, "\b\f\n\r\t") != NULL;
}

/* Moves `rest` on to the next field's opening quote and returns the field, or NULL. */
static const field *next_field(ff_bytes *rest, ff_bytes *value)
{
    for (; rest->length; *rest = ff_bytes_after(*rest, 1)) {
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
            if (rest->data[0] != fields[i].opening[0] || !ff_bytes_take(rest, fields[i].opening))
                continue;
            const char *end = ff_bytes_find(*rest, fields[i].closing);
            if (!end)
                return NULL;
            *value = ff_bytes_between(rest->data, end);
            *rest = ff_bytes_after(*rest, value->length + 1);
            return &fields[i];
        }
    }
    return NULL;
}

/* The length of the escape at the start of `text`, or 0 if the backslash is a plain one. No path
 * holds a control character, so there "\n" is the start of a name. */
static size_t escape_length(ff_bytes text, const field *kind)
{
    if (text.length >= 2 && strchr(kind->is_path ? "\\\"/" : "\\\"/bfnrt", text.data[1]))
        return 2;
    bool unicode = text.length >= 6 && text.data[1] == 'u';
    for (size_t i = 2; unicode && i < 6; i++)
        unicode = g_ascii_isxdigit(text.data[i]);
    return unicode ? 6 : 0;
}

/* One backslash that cannot be an escape shows that the writer escaped none. */
static bool written_by_old_ghc(ff_bytes rest)
{
    ff_bytes value;
    for (const field *kind; (kind = next_field(&rest, &value));) {
        for (size_t i = 0; kind != fields && kind->raw_in_old_ghc && i < value.length; i++) {
            size_t escape =
                value.data[i] == '\\' ? escape_length(ff_bytes_after(value, i), kind) : 1;
            if (escape == 0)
                return true;
            i += escape - 1;
        }
    }
    return false;
}

static void append_escaped(GString *out, ff_bytes value, const field *kind, bool raw)
{
    while (value.length) {
        char c = value.data[0];
        size_t kept = c == '\\' && !raw ? escape_length(value, kind) : 0;
        if (kind->is_list && ff_bytes_starts(value, "\", \""))
            kept = strlen("\", \"");
        if (kept)
            g_string_append_len(out, value.data, (gssize)kept);
        else if (c == '\\' || c == '"' || (unsigned char)c < ' ')
            g_string_append_printf(out, "\\u%04x", (unsigned)c);
        else
            g_string_append_c(out, c);
        value = ff_bytes_after(value, MAX(kept, 1));
    }
}

/* The closings above expect bare LFs, and people's editors add CRs and trailing blanks. */
static GString *with_plain_line_ends(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (ff_bytes rest = ff_bytes_of(text); rest.length;) {
        ff_bytes line = ff_bytes_trim_end(ff_bytes_split(&rest, '\n'));
        g_string_append_c(g_string_append_len(plain, line.data, (gssize)line.length), '\n');
    }
    return plain;
}

char *ff_ghc_json_mend(const char *text)
{
    g_autoptr(GString) plain = with_plain_line_ends(text);
    ff_bytes rest = {plain->str, plain->len};
    bool old_ghc = written_by_old_ghc(rest);
    GString *out = g_string_sized_new(plain->len);
    const char *copied_to = plain->str;
    ff_bytes value;
    for (const field *kind; (kind = next_field(&rest, &value));) {
        g_string_append_len(out, copied_to, value.data - copied_to);
        append_escaped(out, value, kind, kind == fields || (old_ghc && kind->raw_in_old_ghc));
        copied_to = ff_bytes_end(value);
    }
    return g_string_free(g_string_append(out, copied_to), FALSE);
}
