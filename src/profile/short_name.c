#include "profile/short_name.h"

#include "profile/demangle.h"

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/* Rust's older mangling ends in "::h" and sixteen hexadecimal digits. */
static ff_bytes without_hash(ff_bytes symbol)
{
    const size_t digits = 16;
    if (symbol.length <= digits + strlen("::h"))
        return symbol;
    ff_bytes rest = {symbol.data, symbol.length - digits};
    for (size_t i = rest.length; i < symbol.length; i++)
        if (!g_ascii_isxdigit(symbol.data[i]))
            return symbol;
    return ff_bytes_ends(rest, "::h") ? (ff_bytes){rest.data, rest.length - strlen("::h")} : symbol;
}

/* Removes an escape such as $LT$ or $u20$ and returns its character; or 0. */
static char take_escape(ff_bytes *rest)
{
    static const char *const escapes[] = {"$LT$", "$GT$", "$LP$", "$RP$",
                                          "$RF$", "$BP$", "$SP$", "$C$"};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        if (ff_bytes_take(rest, escapes[i]))
            return "<>()&*@,"[i];
    const char *at = rest->data;
    if (rest->length < strlen("$u20$") || !ff_bytes_starts(*rest, "$u") || at[2] < '2' ||
        at[2] > '7' || !g_ascii_isxdigit(at[3]) || at[4] != '$')
        return 0;
    *rest = ff_bytes_after(*rest, strlen("$u20$"));
    return (char)(16 * g_ascii_xdigit_value(at[2]) + g_ascii_xdigit_value(at[3]));
}

static char *unescaped(ff_bytes rest)
{
    GString *text = g_string_new(NULL);
    while (rest.length) {
        if (ff_bytes_starts(rest, "_$") && (text->len == 0 || text->str[text->len - 1] == ':'))
            rest = ff_bytes_after(rest, 1);
        char escape = take_escape(&rest);
        if (escape) {
            g_string_append_c(text, escape);
        } else if (ff_bytes_take(&rest, "..")) {
            g_string_append(text, "::");
        } else {
            g_string_append_c(text, rest.data[0]);
            rest = ff_bytes_after(rest, 1);
        }
    }
    return g_string_free(text, FALSE);
}

char *ff_readable_name(ff_bytes symbol)
{
    static const char *const marks[] = {"_[k]", "_[j]", "_[i]", "_[w]", "_[0]", "_[1]"};
    size_t length = symbol.length;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (symbol.length > strlen(marks[i]) && ff_bytes_ends(symbol, marks[i]))
            length -= strlen(marks[i]);
    symbol.length = length;
    char *demangled = ff_demangle(symbol);
    if (demangled)
        return demangled;
    symbol = without_hash(symbol);
    if (ff_bytes_find(symbol, "::") &&
        (ff_bytes_find(symbol, "$LT$") || ff_bytes_find(symbol, "$u7b$")))
        return unescaped(symbol);
    return symbol.length ? g_strndup(symbol.data, symbol.length) : g_strdup("");
}

/* The brackets in C++'s `operator<` and `operator()` pair with nothing. */
static bool starts_operator(ff_bytes text, size_t at)
{
    ff_bytes rest = ff_bytes_after(text, at);
    if (!ff_bytes_take(&rest, "operator") || rest.length == 0)
        return false;
    if (at > 0 && is_word_character(text.data[at - 1]))
        return false;
    return !is_word_character(rest.data[0]) && rest.data[0] != ':';
}

/* Where `wanted`, or else an operator's name, first stands outside brackets; or the length. */
static size_t find_outside(ff_bytes text, const char *wanted)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.length; at++) {
        char c = text.data[at];
        if (depth == 0 &&
            (ff_bytes_starts(ff_bytes_after(text, at), wanted) || starts_operator(text, at)))
            return at;
        if (is_one_of(c, "<([{"))
            depth++;
        else if (depth && is_one_of(c, ">)]}") && !(c == '>' && text.data[at - 1] == '-'))
            depth--;
    }
    return text.length;
}

static ff_bytes split_outside(ff_bytes *rest, const char *separator)
{
    ff_bytes first = {rest->data, find_outside(*rest, separator)};
    ff_bytes after = ff_bytes_after(*rest, first.length);
    if (!ff_bytes_take(&after, separator)) {
        first = *rest;
        after = ff_bytes_after(*rest, rest->length);
    }
    *rest = after;
    return first;
}

ff_bytes ff_take_scope(ff_bytes *rest)
{
    return split_outside(rest, "::");
}

ff_bytes ff_without_return_type(ff_bytes symbol)
{
    for (;;) {
        ff_bytes rest = symbol;
        ff_bytes word = split_outside(&rest, " ");
        /* After the parameters come only `const`, `[clone .cold]` and the like. */
        if (rest.length == 0 || ff_bytes_ends(word, ")") || is_one_of(rest.data[0], "[<") ||
            (rest.data[0] == '(' && !ff_bytes_starts(rest, "(anonymous")))
            return symbol;
        symbol = rest;
    }
}

static bool take_modifier(ff_bytes *type)
{
    static const char *const modifiers[] = {"&", "*", "'a ", "mut ", "const ", "dyn "};
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
        if (ff_bytes_take(type, modifiers[i]))
            return true;
    return false;
}

ff_bytes ff_implementing_type(ff_bytes scope, ff_bytes *trait)
{
    ff_bytes_take(&scope, "<");
    if (ff_bytes_ends(scope, ">"))
        scope.length--;
    bool trait_first = ff_bytes_take(&scope, "impl ");
    ff_bytes first = split_outside(&scope, trait_first ? " for " : " as ");
    bool swapped = trait_first && scope.length;
    ff_bytes type = swapped ? scope : first;
    *trait = swapped ? first : scope;
    while (take_modifier(&type))
        continue;
    return type;
}

static ff_bytes last_scope(ff_bytes path)
{
    ff_bytes scope = path;
    while (path.length)
        scope = ff_take_scope(&path);
    return scope;
}

static bool starts_arguments(ff_bytes text)
{
    return text.length > 1 && text.data[0] == '<' && is_word_character(text.data[1]);
}

static ff_bytes operator_name(ff_bytes scope)
{
    ff_bytes rest = ff_bytes_after(scope, strlen("operator"));
    const char *ends = ff_bytes_starts(rest, " ") ? "(" : "( ";
    if (!ff_bytes_take(&rest, "()") && !ff_bytes_take(&rest, "[]"))
        while (rest.length && !is_one_of(rest.data[0], ends) && !starts_arguments(rest))
            rest = ff_bytes_after(rest, 1);
    return ff_bytes_between(scope.data, rest.data);
}

/* One scope without its arguments; empty if it says nothing. */
static ff_bytes bare(ff_bytes scope)
{
    if (ff_bytes_starts(scope, "<")) {
        ff_bytes trait;
        scope = last_scope(ff_implementing_type(scope, &trait));
    }
    if (ff_bytes_is(scope, "(anonymous namespace)"))
        return ff_bytes_of("");
    if (ff_bytes_starts(scope, "{lambda"))
        return ff_bytes_of("{lambda}");
    if (starts_operator(scope, 0))
        return operator_name(scope);
    size_t length = MIN(scope.length, 1);
    while (length < scope.length && !is_one_of(scope.data[length], "<(["))
        length++;
    return (ff_bytes){scope.data, length};
}

/* Where the brackets that open at `at` end; or 0 if they never do. */
static size_t end_of_brackets(ff_bytes text, size_t at)
{
    size_t depth = 0;
    for (; at < text.length; at++) {
        char c = text.data[at];
        if (is_one_of(c, "<([{"))
            depth++;
        else if (is_one_of(c, ">)]}") && !(c == '>' && text.data[at - 1] == '-'))
            depth--;
        if (depth == 0)
            return at + 1;
    }
    return 0;
}

/* The length of the address that the JVM puts in a lambda's class, "/0x00007f7eed044318"; or 0. */
static size_t address_length(const char *at)
{
    if (!g_str_has_prefix(at, "/0x"))
        return 0;
    return strlen("/0x") + strspn(at + strlen("/0x"), "0123456789abcdef");
}

char *ff_name_without_arguments(const char *name)
{
    ff_bytes text = ff_bytes_of(name);
    bool is_scoped = strstr(name, "::") != NULL;
    if (is_scoped || (strchr(name, '(') && !strstr(name, " (")))
        text = ff_without_return_type(text);
    GString *plain = g_string_new(NULL);
    for (size_t at = 0; at < text.length;) {
        bool follows_word = plain->len && is_word_character(plain->str[plain->len - 1]);
        if (starts_operator(text, at) && (is_scoped || at == 0)) {
            ff_bytes last = operator_name(ff_bytes_after(text, at));
            g_string_append_len(plain, last.data, (gssize)last.length);
            break;
        }
        if (follows_word && is_one_of(text.data[at], "<([")) {
            at = end_of_brackets(text, at);
            if (at == 0)
                return g_string_free(g_string_assign(plain, name), FALSE);
        } else if (address_length(text.data + at)) {
            at += address_length(text.data + at);
        } else {
            g_string_append_c(plain, text.data[at++]);
        }
    }
    return g_string_free(plain, FALSE);
}

char *ff_short_name(const char *name)
{
    ff_bytes rest = ff_bytes_of(name);
    if (!ff_bytes_find(rest, "::") || ff_bytes_ends(rest, ":"))
        return ff_name_without_arguments(name);
    ff_bytes outer = ff_bytes_of("");
    ff_bytes inner = outer;
    for (rest = ff_without_return_type(rest); rest.length;) {
        ff_bytes scope = bare(ff_take_scope(&rest));
        bool after_closure = ff_bytes_starts(inner, "{");
        /* A closure is known by the function that holds it. */
        if (scope.length == 0 ||
            (after_closure && (scope.data[0] == '{' || ff_bytes_is(scope, "operator()"))))
            continue;
        outer = inner;
        inner = scope;
    }
    if (inner.length == 0)
        return g_strdup(name);
    return g_strdup_printf("%.*s%s%.*s", (int)outer.length, outer.data, outer.length ? "::" : "",
                           (int)inner.length, inner.data);
}

char *ff_title_name(const char *full)
{
    const size_t longest = 80;
    g_autofree char *readable = ff_readable_name(ff_bytes_of(full));
    return strlen(readable) <= longest ? g_steal_pointer(&readable) : ff_short_name(readable);
}
