#include "profile/short_name.h"

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/* Rust's older mangling ends in "::h" and sixteen hexadecimal digits. */
static ff_span without_hash(ff_span symbol)
{
    const size_t digits = 16;
    if (symbol.length <= digits + strlen("::h"))
        return symbol;
    ff_span rest = {symbol.data, symbol.length - digits};
    for (size_t i = rest.length; i < symbol.length; i++)
        if (!g_ascii_isxdigit(symbol.data[i]))
            return symbol;
    return ff_span_ends(rest, "::h") ? (ff_span){rest.data, rest.length - strlen("::h")} : symbol;
}

/* Removes an escape such as $LT$ or $u20$ and returns its character; or 0. */
static char take_escape(ff_span *rest)
{
    static const char *const escapes[] = {"$LT$", "$GT$", "$LP$", "$RP$",
                                          "$RF$", "$BP$", "$SP$", "$C$"};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        if (ff_span_take(rest, escapes[i]))
            return "<>()&*@,"[i];
    const char *at = rest->data;
    if (rest->length < strlen("$u20$") || !ff_span_starts(*rest, "$u") || at[2] < '2' ||
        at[2] > '7' || !g_ascii_isxdigit(at[3]) || at[4] != '$')
        return 0;
    *rest = ff_span_after(*rest, strlen("$u20$"));
    return (char)(16 * g_ascii_xdigit_value(at[2]) + g_ascii_xdigit_value(at[3]));
}

static char *unescaped(ff_span rest)
{
    GString *text = g_string_new(NULL);
    while (rest.length) {
        if (ff_span_starts(rest, "_$") && (text->len == 0 || text->str[text->len - 1] == ':'))
            rest = ff_span_after(rest, 1);
        char escape = take_escape(&rest);
        if (escape) {
            g_string_append_c(text, escape);
        } else if (ff_span_take(&rest, "..")) {
            g_string_append(text, "::");
        } else {
            g_string_append_c(text, rest.data[0]);
            rest = ff_span_after(rest, 1);
        }
    }
    return g_string_free(text, FALSE);
}

char *ff_readable_name(ff_span symbol)
{
    static const char *const marks[] = {"_[k]", "_[j]", "_[i]", "_[w]", "_[0]", "_[1]"};
    size_t length = symbol.length;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (symbol.length > strlen(marks[i]) && ff_span_ends(symbol, marks[i]))
            length -= strlen(marks[i]);
    symbol = without_hash((ff_span){symbol.data, length});
    if (ff_span_find(symbol, "::") &&
        (ff_span_find(symbol, "$LT$") || ff_span_find(symbol, "$u7b$")))
        return unescaped(symbol);
    return symbol.length ? g_strndup(symbol.data, symbol.length) : g_strdup("");
}

/* The brackets in C++'s `operator<` and `operator()` pair with nothing. */
static bool starts_operator(ff_span text, size_t at)
{
    ff_span rest = ff_span_after(text, at);
    return ff_span_take(&rest, "operator") && rest.length && !is_word_character(rest.data[0]) &&
           rest.data[0] != ':' && (at == 0 || !is_word_character(text.data[at - 1]));
}

/* Where `wanted`, or else an operator's name, first stands outside brackets; or the length. */
static size_t find_outside(ff_span text, const char *wanted)
{
    size_t depth = 0;
    for (size_t at = 0; at < text.length; at++) {
        char c = text.data[at];
        if (depth == 0 &&
            (ff_span_starts(ff_span_after(text, at), wanted) || starts_operator(text, at)))
            return at;
        if (is_one_of(c, "<([{"))
            depth++;
        else if (depth && is_one_of(c, ">)]}") && !(c == '>' && text.data[at - 1] == '-'))
            depth--;
    }
    return text.length;
}

static ff_span split_outside(ff_span *rest, const char *separator)
{
    ff_span first = {rest->data, find_outside(*rest, separator)};
    ff_span after = ff_span_after(*rest, first.length);
    if (!ff_span_take(&after, separator)) {
        first = *rest;
        after = ff_span_after(*rest, rest->length);
    }
    *rest = after;
    return first;
}

ff_span ff_take_scope(ff_span *rest)
{
    return split_outside(rest, "::");
}

ff_span ff_without_return_type(ff_span symbol)
{
    for (;;) {
        ff_span rest = symbol;
        ff_span word = split_outside(&rest, " ");
        /* After the parameters come only `const`, `[clone .cold]` and the like. */
        if (rest.length == 0 || ff_span_ends(word, ")") || is_one_of(rest.data[0], "[<") ||
            (rest.data[0] == '(' && !ff_span_starts(rest, "(anonymous")))
            return symbol;
        symbol = rest;
    }
}

ff_span ff_implementing_type(ff_span scope, ff_span *trait)
{
    ff_span_take(&scope, "<");
    scope.length -= ff_span_ends(scope, ">");
    bool trait_first = ff_span_take(&scope, "impl ");
    ff_span first = split_outside(&scope, trait_first ? " for " : " as ");
    bool swapped = trait_first && scope.length;
    ff_span type = swapped ? scope : first;
    *trait = swapped ? first : scope;
    while (ff_span_take(&type, "&") || ff_span_take(&type, "*") || ff_span_take(&type, "'a ") ||
           ff_span_take(&type, "mut ") || ff_span_take(&type, "const ") ||
           ff_span_take(&type, "dyn "))
        continue;
    return type;
}

static ff_span last_scope(ff_span path)
{
    ff_span scope = path;
    while (path.length)
        scope = ff_take_scope(&path);
    return scope;
}

static ff_span operator_name(ff_span scope)
{
    ff_span rest = ff_span_after(scope, strlen("operator"));
    const char *ends = ff_span_starts(rest, " ") ? "(" : "( ";
    if (!ff_span_take(&rest, "()") && !ff_span_take(&rest, "[]"))
        while (rest.length && !is_one_of(rest.data[0], ends))
            rest = ff_span_after(rest, 1);
    return ff_span_between(scope.data, rest.data);
}

/* One scope without its arguments; empty if it says nothing. */
static ff_span bare(ff_span scope)
{
    if (ff_span_starts(scope, "<")) {
        ff_span trait;
        scope = last_scope(ff_implementing_type(scope, &trait));
    }
    if (ff_span_is(scope, "(anonymous namespace)"))
        return ff_span_of("");
    if (ff_span_starts(scope, "{lambda"))
        return ff_span_of("{lambda}");
    if (starts_operator(scope, 0))
        return operator_name(scope);
    size_t length = MIN(scope.length, 1);
    while (length < scope.length && !is_one_of(scope.data[length], "<(["))
        length++;
    return (ff_span){scope.data, length};
}

static bool has_arguments_or_scopes(ff_span name)
{
    size_t word = 0;
    while (word < name.length && (is_word_character(name.data[word]) || name.data[word] == '.'))
        word++;
    bool opens = word > 0 && word < name.length && is_word_character(name.data[word - 1]) &&
                 is_one_of(name.data[word], "<([");
    return opens || (ff_span_find(name, "::") && !ff_span_ends(name, ":"));
}

char *ff_short_name(const char *name)
{
    ff_span rest = ff_span_of(name);
    if (!has_arguments_or_scopes(rest))
        return g_strdup(name);
    ff_span outer = ff_span_of("");
    ff_span inner = outer;
    for (rest = ff_without_return_type(rest); rest.length;) {
        ff_span scope = bare(ff_take_scope(&rest));
        bool after_closure = ff_span_starts(inner, "{");
        /* A closure is known by the function that holds it. */
        if (scope.length == 0 ||
            (after_closure && (scope.data[0] == '{' || ff_span_is(scope, "operator()"))))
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
    g_autofree char *readable = ff_readable_name(ff_span_of(full));
    return strlen(readable) <= longest ? g_steal_pointer(&readable) : ff_short_name(readable);
}
