/* A borrowed run of bytes, with no NUL after it. Inline, since the readers spend their time here.
 */
#ifndef FF_BASE_BYTES_H
#define FF_BASE_BYTES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} ff_bytes;

static inline ff_bytes ff_bytes_of(const char *text)
{
    return (ff_bytes){text, strlen(text)};
}

static inline ff_bytes ff_bytes_between(const char *start, const char *end)
{
    return (ff_bytes){start, (size_t)(end - start)};
}

static inline const char *ff_bytes_end(ff_bytes bytes)
{
    return bytes.data + bytes.length;
}

static inline ff_bytes ff_bytes_after(ff_bytes bytes, size_t count)
{
    return (ff_bytes){bytes.data + count, bytes.length - count};
}

static inline bool ff_bytes_equal(ff_bytes a, ff_bytes b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool ff_bytes_is(ff_bytes bytes, const char *text)
{
    return ff_bytes_equal(bytes, ff_bytes_of(text));
}

static inline bool ff_bytes_starts(ff_bytes bytes, const char *prefix)
{
    size_t length = strlen(prefix);
    return bytes.length >= length && memcmp(bytes.data, prefix, length) == 0;
}

static inline bool ff_bytes_ends(ff_bytes bytes, const char *suffix)
{
    size_t length = strlen(suffix);
    return bytes.length >= length && memcmp(ff_bytes_end(bytes) - length, suffix, length) == 0;
}

/* The first place where `text` occurs, or NULL. */
static inline const char *ff_bytes_find(ff_bytes bytes, const char *text)
{
    return bytes.length ? memmem(bytes.data, bytes.length, text, strlen(text)) : NULL;
}

/* Removes `prefix` from the front, if it is there. */
static inline bool ff_bytes_take(ff_bytes *bytes, const char *prefix)
{
    if (!ff_bytes_starts(*bytes, prefix))
        return false;
    *bytes = ff_bytes_after(*bytes, strlen(prefix));
    return true;
}

static inline ff_bytes ff_bytes_without_suffix(ff_bytes bytes, const char *suffix)
{
    if (ff_bytes_ends(bytes, suffix))
        bytes.length -= strlen(suffix);
    return bytes;
}

/* Removes and returns what stands before the first `separator`, which is dropped; or all of it. */
static inline ff_bytes ff_bytes_split(ff_bytes *rest, char separator)
{
    const char *found = rest->length ? memchr(rest->data, separator, rest->length) : NULL;
    ff_bytes first = found ? ff_bytes_between(rest->data, found) : *rest;
    *rest = ff_bytes_after(*rest, found ? first.length + 1 : first.length);
    return first;
}

#define FF_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The first CR or LF, or NULL. */
static inline const char *ff_bytes_line_end(ff_bytes text)
{
    if (text.length == 0)
        return NULL;
    const char *lf = memchr(text.data, '\n', text.length);
    const char *cr = memchr(text.data, '\r', lf ? (size_t)(lf - text.data) : text.length);
    return cr ? cr : lf;
}

/* What Windows makes of a CRLF that it writes as text. */
#define FF_LONGEST_LINE_END "\r\r\n"

/* As ff_bytes_take_line(), where `end` is known to be what ff_bytes_line_end() would return. */
static inline ff_bytes ff_bytes_take_line_to(ff_bytes *rest, const char *end)
{
    ff_bytes line = end ? ff_bytes_between(rest->data, end) : *rest;
    *rest = ff_bytes_after(*rest, line.length);
    if (end && !ff_bytes_take(rest, "\r\n") && !ff_bytes_take(rest, FF_LONGEST_LINE_END))
        *rest = ff_bytes_after(*rest, 1);
    ff_bytes_take(&line, FF_BYTE_ORDER_MARK);
    return line;
}

/* Removes the first line, which ends in LF, CRLF or CR. Returns it without its end, and without the
 * byte-order mark of a file that was joined on there. */
static inline ff_bytes ff_bytes_take_line(ff_bytes *rest)
{
    return ff_bytes_take_line_to(rest, ff_bytes_line_end(*rest));
}

static inline bool ff_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ff_is_blank(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n');
}

static inline uint64_t ff_eight_bytes(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Eight bytes, the first lowest, in which each space has become zero. */
static inline uint64_t ff_without_spaces(const char *at)
{
    return GUINT64_FROM_LE(ff_eight_bytes(at)) ^ UINT64_C(0x2020202020202020);
}

/* GHC pads its rows with hundreds of spaces, so both trims take eight at a time. */
static inline ff_bytes ff_bytes_trim_start(ff_bytes bytes)
{
    while (bytes.length && ff_is_blank(bytes.data[0])) {
        size_t count = 1;
        if (bytes.length >= 8 && bytes.data[0] == ' ') {
            uint64_t word;
            while (!(word = ff_without_spaces(bytes.data)) && bytes.length >= 16)
                bytes = ff_bytes_after(bytes, 8);
            count = word ? (size_t)__builtin_ctzll(word) / 8 : 8;
        }
        bytes = ff_bytes_after(bytes, count);
    }
    return bytes;
}

static inline ff_bytes ff_bytes_trim_end(ff_bytes bytes)
{
    while (bytes.length && ff_is_blank(bytes.data[bytes.length - 1])) {
        size_t count = 1;
        if (bytes.length >= 8 && bytes.data[bytes.length - 1] == ' ') {
            uint64_t word;
            while (!(word = ff_without_spaces(ff_bytes_end(bytes) - 8)) && bytes.length >= 16)
                bytes.length -= 8;
            count = word ? (size_t)__builtin_clzll(word) / 8 : 8;
        }
        bytes.length -= count;
    }
    return bytes;
}

static inline ff_bytes ff_bytes_trim(ff_bytes bytes)
{
    return ff_bytes_trim_end(ff_bytes_trim_start(bytes));
}

/* How many of eight bytes come before the first space or control character. */
static inline size_t ff_count_visible(const char *at)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word = GUINT64_FROM_LE(ff_eight_bytes(at));
    uint64_t low = (word - ones * (' ' + 1)) & ~word & ones * 0x80;
    return low ? (size_t)__builtin_ctzll(low) / 8 : 8;
}

/* Removes and returns the last run of non-blanks. */
static inline ff_bytes ff_bytes_take_last_word(ff_bytes *rest)
{
    *rest = ff_bytes_trim_end(*rest);
    const char *end = ff_bytes_end(*rest);
    while (rest->length && !ff_is_blank(rest->data[rest->length - 1]))
        rest->length--;
    return ff_bytes_between(ff_bytes_end(*rest), end);
}

/* Removes and returns the first run of non-blanks. */
static inline ff_bytes ff_bytes_take_word(ff_bytes *rest)
{
    ff_bytes word = {ff_bytes_trim_start(*rest).data, 0};
    const char *end = ff_bytes_end(*rest);
    for (size_t count = 8; count == 8 && end - ff_bytes_end(word) >= 8; word.length += count)
        count = ff_count_visible(ff_bytes_end(word));
    while (word.data + word.length < end && !ff_is_blank(word.data[word.length]))
        word.length++;
    *rest = ff_bytes_between(ff_bytes_end(word), end);
    return word;
}

/* Removes the digits at the front. False if there are none or they pass 63 bits. */
static inline bool ff_bytes_take_number(ff_bytes *rest, int64_t *value)
{
    const size_t safe_digits = 18;
    size_t length = 0;
    int64_t sum = 0;
    for (size_t safe = rest->length < safe_digits ? rest->length : safe_digits;
         length < safe && ff_is_digit(rest->data[length]); length++)
        sum = sum * 10 + (rest->data[length] - '0');
    for (; length < rest->length && ff_is_digit(rest->data[length]); length++)
        if (__builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, rest->data[length] - '0', &sum))
            return false;
    *rest = ff_bytes_after(*rest, length);
    *value = sum;
    return length > 0;
}

static inline bool ff_bytes_to_number(ff_bytes bytes, int64_t *value)
{
    return ff_bytes_take_number(&bytes, value) && bytes.length == 0;
}

#endif
