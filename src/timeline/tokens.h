/* The words of a report script. Strings, numbers and comments are Haskell's. */
#ifndef FF_TIMELINE_TOKENS_H
#define FF_TIMELINE_TOKENS_H

#include "base/bytes.h"
#include "base/error.h"

typedef enum {
    FF_TOKEN_END,
    FF_TOKEN_WORD, /* a keyword, or one character of punctuation */
    FF_TOKEN_STRING,
    FF_TOKEN_NUMBER,
} ff_token_kind;

typedef struct {
    const char *name; /* for messages */
    ff_bytes text, rest;

    /* The present token. */
    ff_token_kind kind;
    ff_bytes spelling;
    GString *string; /* with its escapes resolved; not clean */
    uint32_t number;
} ff_tokens;

/* Borrows both texts. There is no token until ff_tokens_next(). */
void ff_tokens_init(ff_tokens *tokens, const char *name, ff_bytes text);
void ff_tokens_clear(ff_tokens *tokens);

bool ff_tokens_next(ff_tokens *tokens, GError **error);

/* Sets the error "NAME:LINE:COLUMN: ..." for the place `at` in the text, and is false. */
bool ff_tokens_fail(const ff_tokens *tokens, const char *at, ff_error_code code, GError **error,
                    const char *format, ...) G_GNUC_PRINTF(5, 6);

#endif
