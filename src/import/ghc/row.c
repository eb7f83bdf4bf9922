#include "import/ghc/row.h"

#include <glib.h>

/* The widths in GHC's format strings. */
#define OLD_ID_DIGITS 6
#define ENTRIES_DIGITS 11

bool ff_ghc_parse_heading(ff_bytes line, ff_ghc_heading *heading)
{
    ff_bytes rest = line;
    if (!ff_bytes_is(ff_bytes_take_word(&rest), "COST") ||
        !ff_bytes_is(ff_bytes_take_word(&rest), "CENTRE"))
        return false;
    *heading = (ff_ghc_heading){0};
    bool complete = false;
    for (ff_bytes word; (word = ff_bytes_take_word(&rest)).length;) {
        size_t start = (size_t)(word.data - line.data);
        if (ff_bytes_is(word, "MODULE"))
            heading->module_start = start;
        if (ff_bytes_is(word, "entries"))
            heading->entries_end = start + word.length;
        if (ff_bytes_is(word, "no.")) {
            heading->is_tree = true;
            heading->id_start = start;
            heading->id_end = start + word.length;
        }
        heading->has_source |= ff_bytes_is(word, "SRC");
        heading->has_exact |= ff_bytes_is(word, "ticks");
        complete |= ff_bytes_is(word, "%alloc");
    }
    return heading->module_start > 0 && complete;
}

static inline bool take_count(ff_bytes *rest, int64_t *count)
{
    return ff_bytes_to_number(ff_bytes_take_last_word(rest), count);
}

static inline bool take_share(ff_bytes *rest, int *thousandths)
{
    ff_bytes word = ff_bytes_take_last_word(rest);
    int64_t whole;
    if (!ff_bytes_take_number(&word, &whole) || whole > 1000 || word.length != 2 ||
        (word.data[0] != '.' && word.data[0] != ',') || !ff_is_digit(word.data[1]))
        return false;
    *thousandths = (int)whole * 10 + word.data[1] - '0';
    return true;
}

static inline bool take_shares(ff_bytes *rest, int shares[2])
{
    /* Nearly all of a large report's pairs are this one. */
    static const char zeros[] = "   0.0    0.0";
    *rest = ff_bytes_trim_end(*rest);
    if (!ff_bytes_ends(*rest, zeros))
        return take_share(rest, &shares[1]) && take_share(rest, &shares[0]);
    rest->length -= strlen(zeros);
    shares[0] = shares[1] = 0;
    return true;
}

/* The byte offset of a column, or the text's length. */
static size_t offset_of_column(ff_bytes text, size_t column)
{
    size_t at = 0;
    for (; at < text.length; at++)
        if ((text.data[at] & 0xC0) != 0x80 && column-- == 0)
            break;
    return at;
}

static inline size_t trailing_digits(ff_bytes word)
{
    size_t count = 0;
    while (count < word.length && ff_is_digit(word.data[word.length - 1 - count]))
        count++;
    return count;
}

/* Takes "no." and "entries", either of which may touch the column before it. */
static bool take_id_and_entries(const ff_ghc_heading *heading, ff_bytes *rest, ff_ghc_row *row)
{
    ff_bytes last = ff_bytes_take_last_word(rest);
    ff_bytes before = *rest;
    ff_bytes id = ff_bytes_take_last_word(&before);
    size_t digits = trailing_digits(id);
    if (digits > 0 && digits == id.length) {
        *rest = before;
        row->number = id;
    } else if (!heading->has_source && digits >= OLD_ID_DIGITS) {
        /* "Some.Module104975". The module may end in a digit, so the heading decides. */
        size_t start = offset_of_column(*rest, heading->id_end - OLD_ID_DIGITS);
        size_t end = before.length + id.length;
        bool plausible = start >= end - digits && start <= end - OLD_ID_DIGITS;
        rest->length = plausible ? start : end - OLD_ID_DIGITS;
        row->number = ff_bytes_between(ff_bytes_end(*rest), ff_bytes_end(id));
    } else if (last.length > ENTRIES_DIGITS && trailing_digits(last) == last.length) {
        /* "22610000000001": the id fills its column, and the entries fill or overflow theirs. */
        size_t id_width = heading->entries_end - heading->id_start - ENTRIES_DIGITS - 1;
        size_t widest = last.length - ENTRIES_DIGITS;
        row->number = (ff_bytes){last.data, id_width >= 1 && id_width < widest ? id_width : widest};
        last = ff_bytes_after(last, row->number.length);
    } else {
        return false;
    }
    return ff_bytes_to_number(last, &row->entries);
}

static inline bool starts_word(ff_bytes text, size_t at)
{
    return at > 0 && at < text.length && text.data[at - 1] == ' ' && !ff_is_blank(text.data[at]);
}

/* In a row that no longer lines up: the first word after the label's first that could be a module.
 */
static size_t guess_module_offset(ff_bytes names)
{
    ff_bytes rest = names;
    ff_bytes_take_word(&rest);
    size_t second = names.length - ff_bytes_trim_start(rest).length;
    for (ff_bytes word; (word = ff_bytes_take_word(&rest)).length;)
        if (g_ascii_isupper(word.data[0]) || (word.data[0] & 0x80))
            return (size_t)(word.data - names.data);
    return second;
}

/* An editor may have turned each eight leading spaces into a tab. */
static size_t indent_width(ff_bytes indent)
{
    if (!memchr(indent.data, '\t', indent.length))
        return indent.length;
    size_t width = 0;
    for (size_t i = 0; i < indent.length; i++)
        width += indent.data[i] == '\t' ? 8 - width % 8 : 1;
    return width;
}

static bool split_names(const ff_ghc_heading *heading, ff_bytes names, ff_ghc_row *row)
{
    ff_bytes rest = names;
    row->label = ff_bytes_take_word(&rest);
    size_t label_start = (size_t)(row->label.data - names.data);
    size_t module = names.length - ff_bytes_trim_start(rest).length;
    row->aligned = true;
    if (module != heading->module_start) {
        module = offset_of_column(names, heading->module_start);
        row->aligned = starts_word(names, module);
        module = row->aligned ? module : guess_module_offset(names);
        row->label = ff_bytes_trim((ff_bytes){names.data, module});
    }
    row->indent = row->label.length ? indent_width((ff_bytes){names.data, label_start})
                                    : FF_GHC_UNKNOWN_INDENT;
    rest = ff_bytes_after(names, module);
    row->module = ff_bytes_take_word(&rest);
    row->source = ff_bytes_trim(rest);
    return row->module.length > 0 && (heading->has_source || row->source.length == 0);
}

bool ff_ghc_parse_row(const ff_ghc_heading *heading, ff_bytes line, ff_ghc_row *row)
{
    row->entries = row->exact[0] = row->exact[1] = 0;
    if (heading->has_exact &&
        !(take_count(&line, &row->exact[1]) && take_count(&line, &row->exact[0])))
        return false;
    if (heading->is_tree && !take_shares(&line, row->inherited))
        return false;
    if (!take_shares(&line, row->own))
        return false;
    if (heading->is_tree && !take_id_and_entries(heading, &line, row))
        return false;
    return split_names(heading, line, row);
}
