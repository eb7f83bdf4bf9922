#include "timeline/tokens.h"

#include "base/text.h"

#define LAST_CODE_POINT 0x10FFFF

void ff_tokens_init(ff_tokens *tokens, const char *name, ff_bytes text)
{
    text = text.length ? text : ff_bytes_of("");
    *tokens = (ff_tokens){.name = name, .text = text, .rest = text, .string = g_string_new(NULL)};
}

void ff_tokens_clear(ff_tokens *tokens)
{
    if (tokens->string)
        g_string_free(tokens->string, TRUE);
}

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

bool ff_tokens_fail(const ff_tokens *tokens, const char *at, ff_error_code code, GError **error,
                    const char *format, ...)
{
    size_t line = 1;
    size_t column = 1;
    for (const char *c = tokens->text.data; c < at; c++) {
        if (*c == '\n') {
            line++;
            column = 1;
        } else if (!continues_character(*c)) {
            column++;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    ff_set_error_valist(error, code, format, arguments);
    va_end(arguments);
    g_prefix_error(error, "%s:%zu:%zu: ", tokens->name, line, column);
    return false;
}

static void skip_byte(ff_bytes *rest)
{
    *rest = ff_bytes_after(*rest, 1);
}

/* Such comments nest. The opening mark has been taken. */
static bool skip_block_comment(ff_bytes *rest)
{
    for (size_t depth = 1; depth > 0;) {
        if (rest->length == 0)
            return false;
        if (ff_bytes_take(rest, "{-"))
            depth++;
        else if (ff_bytes_take(rest, "-}"))
            depth--;
        else
            skip_byte(rest);
    }
    return true;
}

static bool skip_space(ff_tokens *tokens, GError **error)
{
    for (ff_bytes *rest = &tokens->rest;;) {
        *rest = ff_bytes_trim_start(*rest);
        const char *start = rest->data;
        if (ff_bytes_take(rest, "--")) {
            ff_bytes_take_line(rest);
        } else if (ff_bytes_take(rest, "{-")) {
            if (!skip_block_comment(rest))
                return ff_tokens_fail(tokens, start, FF_ERROR_INPUT, error,
                                      "this comment never ends" FF_ADVICE "close it with -}");
        } else if (!ff_bytes_take(rest, FF_NO_BREAK_SPACE) && !ff_bytes_take(rest, "\f")) {
            return true;
        }
    }
}

/* False if there are no digits, or they pass `most`. */
static bool take_digits(ff_bytes *rest, int base, uint32_t most, uint32_t *value)
{
    const char *start = rest->data;
    uint64_t sum = 0;
    for (; rest->length && sum <= most; skip_byte(rest)) {
        int digit = g_ascii_xdigit_value(rest->data[0]);
        if (digit < 0 || digit >= base)
            break;
        sum = sum * (uint64_t)base + (uint64_t)digit;
    }
    *value = (uint32_t)sum;
    return rest->data > start && sum <= most;
}

static bool take_named_character(ff_bytes *rest, uint32_t *code)
{
    /* SOH stands before SO, so the longer name wins. */
    static const char *const names[] = {
        "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS",  "HT",  "LF",
        "VT",  "FF",  "CR",  "SO",  "SI",  "DLE", "DC1", "DC2", "DC3", "DC4", "NAK",
        "SYN", "ETB", "CAN", "EM",  "SUB", "ESC", "FS",  "GS",  "RS",  "US",  "SP"};
    for (*code = 0; *code < G_N_ELEMENTS(names); ++*code)
        if (ff_bytes_take(rest, names[*code]))
            return true;
    *code = 0x7F;
    return ff_bytes_take(rest, "DEL");
}

static bool take_escaped_character(ff_bytes *rest, uint32_t *code)
{
    static const char letters[] = "abfnrtv\\\"'";
    static const char meanings[] = "\a\b\f\n\r\t\v\\\"'";
    const char *letter = rest->data[0] ? strchr(letters, rest->data[0]) : NULL;
    if (letter) {
        *code = (uint32_t)meanings[letter - letters];
        skip_byte(rest);
        return true;
    }
    if (rest->length > 1 && rest->data[0] == '^' && rest->data[1] >= '@' && rest->data[1] <= '_') {
        *code = (uint32_t)(rest->data[1] - '@');
        *rest = ff_bytes_after(*rest, 2);
        return true;
    }
    if (g_ascii_isupper(rest->data[0]))
        return take_named_character(rest, code);
    int base = 10;
    if (ff_bytes_take(rest, "x"))
        base = 16;
    else if (ff_bytes_take(rest, "o"))
        base = 8;
    return take_digits(rest, base, LAST_CODE_POINT, code);
}

/* The backslash has been taken. Blanks between two backslashes, and \&, stand for nothing. */
static bool take_escape(ff_bytes *rest, GString *string)
{
    if (rest->length == 0 || ff_bytes_take(rest, "&"))
        return true;
    if (ff_is_blank(rest->data[0])) {
        *rest = ff_bytes_trim_start(*rest);
        return ff_bytes_take(rest, "\\");
    }
    uint32_t code;
    if (!take_escaped_character(rest, &code))
        return false;
    g_string_append_unichar(string, code);
    return true;
}

/* The opening quote has been taken. */
static bool take_string(ff_tokens *tokens, GError **error)
{
    ff_bytes *rest = &tokens->rest;
    const char *start = rest->data - 1;
    g_string_truncate(tokens->string, 0);
    while (!ff_bytes_take(rest, "\"")) {
        const char *at = rest->data;
        if (rest->length == 0 || *at == '\n' || *at == '\r')
            return ff_tokens_fail(tokens, start, FF_ERROR_INPUT, error,
                                  "this string never ends" FF_ADVICE
                                  "close it with \" on the same line");
        skip_byte(rest);
        if (*at != '\\')
            g_string_append_c(tokens->string, *at);
        else if (!take_escape(rest, tokens->string))
            return ff_tokens_fail(tokens, at, FF_ERROR_INPUT, error,
                                  "this is no Haskell escape" FF_ADVICE
                                  "write \\\\ for a backslash");
    }
    return true;
}

static bool take_number(ff_tokens *tokens, GError **error)
{
    ff_bytes *rest = &tokens->rest;
    const char *start = rest->data;
    int base = 10;
    if (ff_bytes_take(rest, "0x") || ff_bytes_take(rest, "0X"))
        base = 16;
    else if (ff_bytes_take(rest, "0o") || ff_bytes_take(rest, "0O"))
        base = 8;
    if (take_digits(rest, base, UINT32_MAX, &tokens->number))
        return true;
    return ff_tokens_fail(tokens, start, FF_ERROR_INPUT, error,
                          "this is no thread's id" FF_ADVICE "ids go from 0 to %u", UINT32_MAX);
}

static void take_word(ff_bytes *rest)
{
    bool letters = g_ascii_isalpha(rest->data[0]);
    do
        skip_byte(rest);
    while (rest->length && (continues_character(rest->data[0]) ||
                            (letters && (g_ascii_isalnum(rest->data[0]) || rest->data[0] == '_'))));
}

static bool take_token(ff_tokens *tokens, GError **error)
{
    ff_bytes *rest = &tokens->rest;
    if (rest->length == 0) {
        tokens->kind = FF_TOKEN_END;
        return true;
    }
    if (ff_bytes_take(rest, "\"")) {
        tokens->kind = FF_TOKEN_STRING;
        return take_string(tokens, error);
    }
    if (ff_is_digit(rest->data[0])) {
        tokens->kind = FF_TOKEN_NUMBER;
        return take_number(tokens, error);
    }
    tokens->kind = FF_TOKEN_WORD;
    take_word(rest);
    return true;
}

bool ff_tokens_next(ff_tokens *tokens, GError **error)
{
    if (!skip_space(tokens, error))
        return false;
    const char *start = tokens->rest.data;
    if (!take_token(tokens, error))
        return false;
    tokens->spelling = ff_bytes_between(start, tokens->rest.data);
    return true;
}
