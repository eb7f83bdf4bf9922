#include "base/text.h"

#define REPLACEMENT_CHARACTER 0xFFFD
#define CONTROL_PICTURES 0x2400
#define DELETE_PICTURE 0x2421

static gunichar harmless(gunichar c)
{
    if (c < 0x20)
        return c == '\t' || c == '\n' ? c : CONTROL_PICTURES + c;
    if (c == 0x7F)
        return DELETE_PICTURE;
    bool control = c >= 0x80 && c < 0xA0;
    bool layout = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    bool noncharacter = (c >= 0xFDD0 && c <= 0xFDEF) || (c & 0xFFFE) == 0xFFFE;
    return control || layout || noncharacter ? REPLACEMENT_CHARACTER : c;
}

bool ff_text_is_clean(ff_bytes bytes)
{
    while (bytes.length && bytes.data[0] >= ' ' && bytes.data[0] <= '~')
        bytes = ff_bytes_after(bytes, 1);
    if (bytes.length == 0)
        return true;
    if (!g_utf8_validate_len(bytes.data, bytes.length, NULL))
        return false;
    for (const char *at = bytes.data; at < ff_bytes_end(bytes); at = g_utf8_next_char(at))
        if (harmless(g_utf8_get_char(at)) != g_utf8_get_char(at))
            return false;
    return true;
}

char *ff_text_clean(ff_bytes bytes)
{
    if (bytes.length == 0)
        return g_strdup("");
    if (ff_text_is_clean(bytes))
        return g_strndup(bytes.data, bytes.length);
    g_autofree char *valid = g_utf8_make_valid(bytes.data, (gssize)bytes.length);
    GString *clean = g_string_sized_new(bytes.length);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(clean, harmless(g_utf8_get_char(at)));
    return g_string_free(clean, FALSE);
}

char *ff_text_line(const char *text)
{
    return g_strdelimit(ff_text_clean(ff_bytes_of(text)), "\t\n", ' ');
}

char *ff_text_excerpt(ff_bytes bytes, size_t limit)
{
    bytes.length = MIN(bytes.length, 4 * (limit + 1));
    g_autofree char *line = g_strdelimit(ff_text_clean(bytes), "\t\n", ' ');
    if ((size_t)g_utf8_strlen(line, -1) <= limit)
        return g_steal_pointer(&line);
    *g_utf8_offset_to_pointer(line, (glong)limit - 1) = '\0';
    return g_strconcat(line, FF_ELLIPSIS, NULL);
}

ff_bytes ff_text_plain_spaces(ff_bytes text, size_t label_end, GString *scratch)
{
    if (!memchr(text.data, FF_NO_BREAK_SPACE[0], text.length))
        return text;
    GString *plain = g_string_truncate(scratch, 0);
    size_t column = 0;
    while (text.length) {
        column += (text.data[0] & 0xC0) != 0x80;
        if (!ff_bytes_take(&text, FF_NO_BREAK_SPACE)) {
            g_string_append_c(plain, text.data[0]);
            text = ff_bytes_after(text, 1);
            continue;
        }
        bool in_label = column < label_end && plain->len && plain->str[plain->len - 1] != ' ' &&
                        !ff_bytes_starts(text, " ") && !ff_bytes_starts(text, FF_NO_BREAK_SPACE);
        g_string_append(plain, in_label ? FF_NO_BREAK_SPACE : " ");
    }
    return (ff_bytes){plain->str, plain->len};
}

size_t ff_text_columns(const char *text)
{
    size_t columns = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(c))
            columns += g_unichar_iswide(c) ? 2 : 1;
    }
    return columns;
}

#define NEAREST_COUNT 3
#define NEAREST_BYTES 80

/* The fewest edits that turn `wanted` into some part of `candidate`, ignoring case, so that a
 * misspelt bare name finds its qualified one. */
static size_t edits_to_part(ff_bytes wanted, const char *candidate)
{
    size_t column[NEAREST_BYTES + 1];
    for (size_t i = 0; i <= wanted.length; i++)
        column[i] = i;
    size_t best = wanted.length;
    for (size_t at = 0; candidate[at] && at < (size_t)4 * NEAREST_BYTES; at++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= wanted.length; i++) {
            bool differs = g_ascii_tolower(wanted.data[i - 1]) != g_ascii_tolower(candidate[at]);
            size_t edits = MIN(diagonal + differs, MIN(column[i], column[i - 1]) + 1);
            diagonal = column[i];
            column[i] = edits;
        }
        best = MIN(best, column[wanted.length]);
    }
    return best;
}

char *ff_text_nearest(const char *wanted, const char *const *candidates, size_t count)
{
    ff_bytes sought = {wanted, MIN(strlen(wanted), NEAREST_BYTES)};
    const char *best[NEAREST_COUNT + 1] = {NULL};
    size_t scores[NEAREST_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t edits = edits_to_part(sought, candidates[i]);
        if (edits * 5 > sought.length * 2 || g_strv_contains(best, candidates[i]))
            continue;
        /* Among equally near names, the shorter is the likelier. */
        size_t score = edits * 1000 + MIN(strlen(candidates[i]), 999);
        const char *name = candidates[i];
        for (size_t place = 0; place < NEAREST_COUNT && name; place++) {
            if (best[place] && scores[place] <= score)
                continue;
            const char *displaced = best[place];
            size_t displaced_score = scores[place];
            best[place] = name;
            scores[place] = score;
            name = displaced;
            score = displaced_score;
        }
    }
    return best[0] ? g_strjoinv(", ", (char **)best) : NULL;
}

char *ff_text_for_file_name(const char *name)
{
    return g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '-');
}
