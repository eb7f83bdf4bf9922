#include "profile/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>

/* libiberty's use of the stack grows with the symbol. */
#define MAX_SYMBOL_BYTES 4096
#define MAX_NAME_BYTES ((size_t)16 * 1024)

typedef int (*demangler)(const char *symbol, int options, demangle_callbackref write, void *data);

typedef struct {
    GString *text;
    jmp_buf too_long;
} name;

/* Back references let a short symbol stand for an endless name, and the callback has no other way
 * to stop it. */
static void append(const char *part, size_t length, void *data)
{
    name *written = data;
    if (written->text->len + length > MAX_NAME_BYTES)
        longjmp(written->too_long, 1);
    g_string_append_len(written->text, part, (gssize)length);
}

static bool demangle_with(demangler demangle, const char *symbol, GString *text)
{
    name written = {.text = g_string_truncate(text, 0)};
    if (setjmp(written.too_long))
        return false;
    return demangle(symbol, DMGL_PARAMS | DMGL_ANSI, append, &written) && text->len > 0;
}

/* Rust's `for<'a, 'b>` is written as a count, through which libiberty loops without output. */
static bool binds_countless_lifetimes(const char *symbol)
{
    return g_str_has_prefix(symbol, "_R") &&
           g_regex_match_simple("[FD]G[[:alnum:]]{3,}_", symbol, 0, 0);
}

char *ff_demangle(ff_bytes symbol)
{
    if (ff_bytes_starts(symbol, "__Z") || ff_bytes_starts(symbol, "__R"))
        symbol = ff_bytes_after(symbol, 1); /* macOS adds an underscore */
    bool is_mangled = ff_bytes_starts(symbol, "_Z") || ff_bytes_starts(symbol, "_R");
    if (!is_mangled || symbol.length > MAX_SYMBOL_BYTES)
        return NULL;
    const char *version = ff_bytes_find(symbol, "@"); /* @plt, @@GLIBCXX_3.4 */
    size_t length = version ? (size_t)(version - symbol.data) : symbol.length;
    g_autofree char *mangled = g_strndup(symbol.data, length);
    if (binds_countless_lifetimes(mangled))
        return NULL;

    /* Rust's older symbols are also valid C++, so it has the first try. */
    g_autoptr(GString) text = g_string_new(NULL);
    if (!demangle_with(rust_demangle_callback, mangled, text) &&
        !demangle_with(cplus_demangle_v3_callback, mangled, text))
        return NULL;
    g_string_append_len(text, symbol.data + length, (gssize)(symbol.length - length));
    return g_string_free(g_steal_pointer(&text), FALSE);
}
