#include "base/json_scan.h"

#include "base/decimal.h"
#include "base/memory.h"

#include <inttypes.h>

#define MAX_NUMBER ((int64_t)1 << 61)
#define EXACT_DIGITS 18

/* More than Linux lets a command line have. */
#define MAX_VERBATIM_BYTES (8 << 20)

ff_scan ff_scan_of_bytes(ff_bytes bytes)
{
    return (ff_scan){.start = bytes.data, .at = bytes.data, .end = ff_bytes_end(bytes), .line = 1};
}

ff_scan ff_scan_start(ff_input *input)
{
    ff_scan scan = ff_scan_of_bytes(ff_input_peek(input, 1));
    scan.input = input;
    return scan;
}

void ff_scan_clear(ff_scan *scan)
{
    g_free(scan->unescaped);
}

static bool stop(ff_scan *scan, ff_scan_state fault)
{
    if (scan->state == FF_SCAN_GOOD)
        scan->state = fault;
    scan->end = scan->at;
    return false;
}

/* Keeps the bytes from `at` on, which may move. False if no more came. */
static bool read_more(ff_scan *scan)
{
    size_t kept = (size_t)(scan->end - scan->at);
    if (scan->state != FF_SCAN_GOOD || !scan->input)
        return false;
    if (kept > FF_MAX_LINE_BYTES)
        return stop(scan, FF_SCAN_TOO_LONG);
    size_t used = (size_t)(scan->at - scan->start);
    ff_input_skip(scan->input, used);
    scan->offset += used;
    ff_bytes bytes = ff_input_peek(scan->input, kept + 1);
    scan->start = scan->at = bytes.data;
    scan->end = ff_bytes_end(bytes);
    return bytes.length > kept;
}

static bool is_filler(char c)
{
    return c == ',' || c == ':' || ff_is_blank(c);
}

static char peek_past_fillers(ff_scan *scan)
{
    do {
        for (; scan->at < scan->end; scan->at++) {
            if (!is_filler(*scan->at))
                return *scan->at;
            if (*scan->at == '\n')
                scan->line++;
        }
    } while (read_more(scan));
    return '\0';
}

/* Most tokens stand after one comma or colon, and at most one space. */
static inline char peek(ff_scan *scan)
{
    const char *at = scan->at;
    if (scan->end - at < 3)
        return peek_past_fillers(scan);
    if (*at == ',' || *at == ':') {
        at += at[1] == ' ' ? 2 : 1;
        scan->at = at;
    }
    if (*at > ' ' && *at != ',')
        return *at;
    return peek_past_fillers(scan);
}

char ff_scan_peek(ff_scan *scan)
{
    return peek(scan);
}

bool ff_scan_is_at_end(ff_scan *scan)
{
    peek(scan);
    return scan->at == scan->end && scan->state == FF_SCAN_GOOD;
}

static bool stop_at_surprise(ff_scan *scan)
{
    return stop(scan, scan->at == scan->end ? FF_SCAN_CUT : FF_SCAN_BROKEN);
}

/* The first quote or backslash, or `end`. It tests eight bytes at a time. */
static inline const char *find_special(const char *at, const char *end)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (; end - at >= 8; at += 8) {
        uint64_t word = GUINT64_FROM_LE(ff_eight_bytes(at));
        uint64_t quotes = word ^ (ones * '"');
        uint64_t slashes = word ^ (ones * '\\');
        uint64_t found =
            (((quotes - ones) & ~quotes) | ((slashes - ones) & ~slashes)) & ones * 0x80;
        if (found)
            return at + __builtin_ctzll(found) / 8;
    }
    while (at < end && *at != '"' && *at != '\\')
        at++;
    return at;
}

/* From its opening quote. The text is as it stands between the quotes. */
static ff_bytes take_raw_string(ff_scan *scan)
{
    size_t length = 1;
    for (;;) {
        const char *special = find_special(scan->at + length, scan->end);
        length = (size_t)(special - scan->at);
        if (special < scan->end && *special == '"') {
            ff_bytes text = ff_bytes_between(scan->at + 1, special);
            scan->at = special + 1;
            return text;
        }
        if (scan->end - special >= 2) {
            length += 2;
        } else if (!read_more(scan)) {
            stop(scan, FF_SCAN_CUT);
            return ff_bytes_of("");
        }
    }
}

/* Removes "\uXXXX". */
static bool take_code_unit(ff_bytes *text, gunichar *unit)
{
    if (text->length < 6 || !ff_bytes_starts(*text, "\\u"))
        return false;
    *unit = 0;
    for (size_t i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(text->data[i]))
            return false;
        *unit = *unit * 16 + (gunichar)g_ascii_xdigit_value(text->data[i]);
    }
    *text = ff_bytes_after(*text, 6);
    return true;
}

/* Half a surrogate pair is U+FFFD, and a backslash that starts no escape stands for itself. */
static gunichar take_escape(ff_bytes *text)
{
    gunichar high;
    gunichar low;
    if (take_code_unit(text, &high)) {
        ff_bytes rest = *text;
        if (high < 0xD800 || high > 0xDFFF)
            return high;
        if (high > 0xDBFF || !take_code_unit(&rest, &low) || low < 0xDC00 || low > 0xDFFF)
            return 0xFFFD;
        *text = rest;
        return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
    }
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, text->data[1], sizeof letters - 1);
    *text = ff_bytes_after(*text, letter ? 2 : 1);
    return letter ? (gunichar)meanings[letter - letters] : '\\';
}

ff_bytes ff_scan_unescape(ff_scan *scan, ff_bytes text)
{
    if (!FF_RESERVE(scan->unescaped, scan->unescaped_capacity, text.length + 1, NULL)) {
        stop(scan, FF_SCAN_TOO_LONG);
        return ff_bytes_of("");
    }
    char *end = scan->unescaped;
    while (text.length) {
        if (text.data[0] == '\\' && text.length > 1) {
            end += g_unichar_to_utf8(take_escape(&text), end);
        } else {
            *end++ = text.data[0];
            text = ff_bytes_after(text, 1);
        }
    }
    return ff_bytes_between(scan->unescaped, end);
}

static inline ff_bytes take_string(ff_scan *scan)
{
    const char *first = scan->at + 1;
    const char *special = find_special(first, scan->end);
    if (special == scan->end || *special != '"')
        return ff_scan_unescape(scan, take_raw_string(scan));
    scan->at = special + 1;
    return ff_bytes_between(first, special);
}

static bool is_in_word(char c)
{
    return ff_is_digit(c) || c == '.' || c == '-' || c == '+' || (c >= 'a' && c <= 'z') ||
           (c >= 'A' && c <= 'Z');
}

/* A number, true, false or null. One that the input's end touches may have lost digits. */
static ff_bytes take_any_word(ff_scan *scan)
{
    size_t length = 0;
    do {
        while (scan->at + length < scan->end && is_in_word(scan->at[length]))
            length++;
    } while (scan->at + length == scan->end && read_more(scan));
    if (scan->at + length >= scan->end)
        stop(scan, FF_SCAN_CUT);
    else if (length == 0)
        stop(scan, FF_SCAN_BROKEN);
    if (scan->state != FF_SCAN_GOOD)
        return ff_bytes_of("");
    scan->at += length;
    return (ff_bytes){scan->at - length, length};
}

static inline ff_bytes take_word(ff_scan *scan)
{
    const char *first = scan->at;
    const char *at = first;
    while (at < scan->end && ff_is_digit(*at))
        at++;
    if (at == first || at == scan->end || (*at != ',' && *at != '}'))
        return take_any_word(scan);
    scan->at = at;
    return ff_bytes_between(first, at);
}

void ff_scan_skip(ff_scan *scan)
{
    size_t depth = 0;
    do {
        char c = peek(scan);
        if (c == '"') {
            take_raw_string(scan);
        } else if (c == '{' || c == '[') {
            depth++;
            scan->at++;
        } else if (depth && (c == '}' || c == ']')) {
            depth--;
            scan->at++;
        } else {
            take_word(scan);
        }
    } while (depth && scan->state == FF_SCAN_GOOD);
}

bool ff_scan_find_object(ff_scan *scan)
{
    while (peek(scan) != '{') {
        if (scan->at == scan->end)
            return false;
        while ((scan->at < scan->end || read_more(scan)) && *scan->at != '\n')
            scan->at++;
    }
    return true;
}

bool ff_scan_is_true(ff_scan *scan)
{
    bool is_true = peek(scan) == 't';
    ff_scan_skip(scan);
    return is_true;
}

static bool enter(ff_scan *scan, char bracket)
{
    if (peek(scan) != bracket) {
        ff_scan_skip(scan);
        return false;
    }
    scan->at++;
    return true;
}

bool ff_scan_object(ff_scan *scan)
{
    return enter(scan, '{');
}

bool ff_scan_array(ff_scan *scan)
{
    return enter(scan, '[');
}

bool ff_scan_key(ff_scan *scan, ff_bytes *key)
{
    char c = peek(scan);
    if (c == '"') {
        *key = take_string(scan);
        return scan->state == FF_SCAN_GOOD;
    }
    if (c != '}')
        return stop_at_surprise(scan);
    scan->at++;
    return false;
}

bool ff_scan_item(ff_scan *scan)
{
    char c = peek(scan);
    if (c == '\0' || c == '}')
        return stop_at_surprise(scan);
    if (c != ']')
        return true;
    scan->at++;
    return false;
}

ff_bytes ff_scan_text(ff_scan *scan)
{
    char c = peek(scan);
    if (c == '"')
        return take_string(scan);
    if (c == '-' || ff_is_digit(c))
        return take_word(scan);
    ff_scan_skip(scan);
    return ff_bytes_of("");
}

bool ff_scan_verbatim(ff_scan *scan, const char *next, ff_bytes *text)
{
    peek(scan);
    const char *found = ff_bytes_find(ff_bytes_between(scan->at, scan->end), next);
    while (!found) {
        size_t length = (size_t)(scan->end - scan->at);
        if (length > MAX_VERBATIM_BYTES || !read_more(scan))
            return false;
        size_t ruled_out = length - MIN(length, strlen(next));
        found = ff_bytes_find(ff_bytes_between(scan->at + ruled_out, scan->end), next);
    }
    while (found > scan->at && is_filler(found[-1]))
        found--;
    *text = ff_bytes_between(scan->at, found);
    scan->at = found;
    return true;
}

/* The usual case: a few digits that need no rounding, with the byte after them at hand. */
static inline bool take_plain_number(ff_scan *scan, int decimals, int64_t *value)
{
    if (scan->end - scan->at <= EXACT_DIGITS + 1)
        return false;
    const char *at = scan->at;
    int64_t number = 0;
    for (const char *last = at + EXACT_DIGITS - decimals; at < last && ff_is_digit(*at); at++)
        number = number * 10 + (*at - '0');
    bool has_fraction = *at == '.';
    if (at == scan->at || (!has_fraction && ff_is_digit(*at)))
        return false;
    if (has_fraction)
        at++;
    for (int i = 0; i < decimals; i++)
        number = number * 10 + (ff_is_digit(*at) ? *at++ - '0' : 0);
    if (*at != ',' && *at != '}')
        return false;
    scan->at = at;
    *value = number;
    return true;
}

bool ff_scan_number(ff_scan *scan, int decimals, int64_t *value)
{
    peek(scan);
    if (take_plain_number(scan, decimals, value))
        return true;
    ff_decimal number;
    int64_t scaled;
    if (!ff_decimal_parse(ff_scan_text(scan), &number) ||
        !ff_decimal_scale(number, decimals, &scaled))
        return false;
    if (scaled <= -MAX_NUMBER || scaled >= MAX_NUMBER)
        return false;
    *value = scaled;
    return true;
}

int64_t ff_scan_integer(ff_scan *scan, int64_t otherwise)
{
    int64_t value = otherwise;
    ff_scan_number(scan, 0, &value);
    return value;
}

bool ff_scan_finish(const ff_scan *scan, bool salvaged, ff_notices *notices, GError **error)
{
    if (scan->state == FF_SCAN_GOOD)
        return true;
    if (scan->state == FF_SCAN_TOO_LONG)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a JSON string is longer than memory allows, or than the limit of %zu MiB",
                       FF_MAX_LINE_BYTES / FF_MIB);
    const char *fault = scan->state == FF_SCAN_CUT ? "is cut short" : "is broken";
    uint64_t offset = scan->offset + (uint64_t)(scan->at - scan->start);
    uint64_t line = scan->line > 1 ? scan->line : 0; /* most JSON is one line */
    if (!salvaged) {
        ff_input_set_line_number(scan->input, line);
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "the JSON %s at byte %" PRIu64 FF_ADVICE "copy or record the file again",
                       fault, offset);
    }
    ff_input_damaged(scan->input, notices, line,
                     "the JSON %s at byte %" PRIu64 FF_ADVICE "showing what came before", fault,
                     offset);
    return true;
}
