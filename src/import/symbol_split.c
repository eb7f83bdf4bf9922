#include "import/symbol_split.h"

#include "import/symbol_path.h"
#include "profile/short_name.h"

static bool starts_with_capital(ff_span text)
{
    return text.length &&
           g_unichar_isupper(g_utf8_get_char_validated(text.data, (gssize)text.length));
}

/* The run of letters, digits, underscores and `others` at the front. */
static ff_span leading_word(ff_span text, const char *others)
{
    size_t length = 0;
    for (; length < text.length; length++) {
        char c = text.data[length];
        if (!g_ascii_isalnum(c) && c != '_' && !(c & 0x80) && !(c && strchr(others, c)))
            break;
    }
    return (ff_span){text.data, length};
}

static bool is_word(ff_span text, const char *others)
{
    return text.length && leading_word(text, others).length == text.length;
}

static bool settle(ff_frame_spec *spec, ff_span module, ff_span name)
{
    if (module.length == 0 || name.length == 0)
        return false;
    spec->module = module;
    spec->name = name;
    return true;
}

/* "file.js:12:5" and "file.rb line 12" give the file. */
static ff_span without_line(ff_span location)
{
    for (;;) {
        ff_span rest = location;
        while (rest.length && ff_is_digit(rest.data[rest.length - 1]))
            rest.length--;
        const char *separator = ff_span_ends(rest, " line ") ? " line " : ":";
        if (rest.length == location.length || !ff_span_ends(rest, separator))
            return location;
        location.length = rest.length - strlen(separator);
    }
}

static bool settle_at(ff_frame_spec *spec, ff_span name, ff_span location)
{
    if (!settle(spec, ff_module_of_file(without_line(location)), name))
        return false;
    spec->source = location;
    return true;
}

static bool is_location(ff_span text)
{
    return without_line(text).length < text.length || ff_path_is_script(text) ||
           ff_path_is_library(text);
}

/* py-spy: "f (pkg/file.py:12)" */
static bool split_py_spy(ff_frame_spec *spec)
{
    ff_span text = spec->name;
    const char *open = ff_span_ends(text, ")") ? ff_span_find(text, " (") : NULL;
    if (!open)
        return false;
    ff_span location = ff_span_between(open + strlen(" ("), ff_span_end(text) - 1);
    return is_location(location) && settle_at(spec, ff_span_between(text.data, open), location);
}

/* rbspy: "block in f - lib/file.rb:12", "each [c function] - (unknown)" */
static bool split_rbspy(ff_frame_spec *spec)
{
    const char *dash = ff_span_find(spec->name, " - ");
    if (!dash)
        return false;
    ff_span name = ff_span_between(spec->name.data, dash);
    ff_span location = ff_span_between(dash + strlen(" - "), ff_span_end(spec->name));
    if (ff_span_ends(name, "[c function]"))
        return settle(spec, ff_span_of("Ruby"), name);
    return is_location(location) && settle_at(spec, name, location);
}

/* Python under perf: "py::f:/app/file.py" */
static bool split_python(ff_frame_spec *spec)
{
    ff_span rest = spec->name;
    if (!ff_span_take(&rest, "py::"))
        return false;
    ff_span name = ff_span_split(&rest, ':');
    return rest.length && rest.data[0] != ':' && settle_at(spec, name, rest);
}

static bool is_listed(ff_span word, const char *const *list)
{
    for (; *list; list++)
        if (ff_span_is(word, *list))
            return true;
    return false;
}

/* V8 under perf: "JS:*f /app/file.js:12:5", where the mark is the tier; "Builtin:ArrayMap". */
static bool split_v8(ff_frame_spec *spec)
{
    static const char *const scripts[] = {
        "JS", "LazyCompile", "Function", "InterpretedFunction", "Script", "Eval", NULL};
    static const char *const engine[] = {"Builtin", "Stub",   "BytecodeHandler",
                                         "Handler", "RegExp", NULL};
    ff_span rest = spec->name;
    ff_span kind = ff_span_split(&rest, ':');
    if (rest.length == 0 || rest.data[0] == ':' || rest.data[0] == '.')
        return false;
    if (is_listed(kind, engine))
        return settle(spec, ff_span_of("V8"), spec->name);
    if (!is_listed(kind, scripts))
        return false;
    rest = ff_span_after(rest, rest.data[0] && strchr("*~^+", rest.data[0]));
    ff_span location = ff_span_take_last_word(&rest);
    ff_span name = ff_span_trim(rest);
    return is_location(location) &&
           settle_at(spec, name.length ? name : ff_path_base(location), location);
}

/* DTrace: "libc.so.1`malloc+0x1c" */
static bool split_dtrace(ff_frame_spec *spec)
{
    ff_span name = spec->name;
    ff_span library = ff_span_split(&name, '`');
    const char *offset = ff_span_find(name, "+0x");
    return is_word(library, ".-+") &&
           settle(spec, library, offset ? ff_span_between(name.data, offset) : name);
}

/* Code with no symbol: "[libc.so.6]", "/usr/lib/libc.so.6" */
static bool split_library(ff_frame_spec *spec)
{
    ff_span path = spec->name;
    if (ff_span_ends(path, "]") && ff_span_take(&path, "["))
        path.length--;
    return is_word(path, "/.-+") && ff_path_is_library(path) &&
           (path.data != spec->name.data || ff_span_starts(path, "/") ||
            ff_span_starts(path, "lib")) &&
           settle(spec, ff_path_base(path), spec->name);
}

/* The JVM's "java/util/Map.get" or "Ljava/util/Map;::get", and Go's "net/http.(*Server).Serve". */
static bool split_slashed(ff_frame_spec *spec)
{
    ff_span text = spec->name;
    ff_span path = leading_word(text, "/.-~%$");
    ff_span last = ff_path_base(path);
    if (last.length == path.length || last.length == 0 || path.data[0] == '/')
        return false;
    ff_span folders = ff_span_between(path.data, last.data - 1);
    ff_span rest = ff_span_between(last.data, ff_span_end(text));
    if (!ff_span_find(folders, "."))
        ff_span_take(&folders, "L");
    if (starts_with_capital(folders) || ff_path_is_script(text))
        return false;
    /* A Go package starts with no capital, and a dot follows it. */
    bool has_dot = ff_span_find(last, ".");
    if (starts_with_capital(last) ||
        (!has_dot && (rest.length > last.length || ff_span_find(folders, "/"))))
        return settle(spec, folders, rest);
    ff_span package = ff_span_split(&rest, '.');
    return has_dot && settle(spec, ff_span_between(text.data, ff_span_end(package)), rest);
}

/* The scopes of `path` up to its first type, or else all but the last. `rest` is what follows. */
static ff_span take_namespaces(ff_span path, ff_span *rest)
{
    ff_span namespaces = {path.data, 0};
    *rest = path;
    for (;;) {
        ff_span scope = ff_take_scope(&path);
        if (path.length == 0 || !is_word(scope, ".") || ff_span_starts(path, "{") ||
            (namespaces.length && starts_with_capital(scope)))
            return namespaces;
        namespaces = ff_span_between(namespaces.data, ff_span_end(scope));
        *rest = path;
    }
}

/* Rust's "<a::Type as b::Trait>::f" belongs with the type; for a generic one, with the trait. */
static bool split_implementation(ff_frame_spec *spec)
{
    ff_span rest = spec->name;
    ff_span trait;
    ff_span type = ff_implementing_type(ff_take_scope(&rest), &trait);
    ff_span module = take_namespaces(type, &rest);
    return settle(spec, module.length ? module : take_namespaces(trait, &rest), spec->name);
}

/* C++ and Rust: "a::b::f", "void a::Type<int>::f(int)" */
static bool split_scoped(ff_frame_spec *spec)
{
    if (!ff_span_find(spec->name, "::"))
        return false;
    if (ff_span_starts(spec->name, "<"))
        return split_implementation(spec);
    ff_span path = ff_without_return_type(spec->name);
    ff_span rest;
    ff_span module = take_namespaces(path, &rest);
    if (module.length)
        return settle(spec, module, rest);
    ff_span outermost = ff_take_scope(&rest);
    return rest.length && settle(spec, leading_word(outermost, ""), path);
}

/* "Data.Map.insert": the module is every leading part that starts with a capital. */
static bool split_haskell(ff_frame_spec *spec)
{
    ff_span rest = spec->name;
    for (;;) {
        ff_span after = rest;
        ff_span part = ff_span_split(&after, '.');
        if (!starts_with_capital(part) || !is_word(part, "'") || after.length == 0)
            break;
        rest = after;
    }
    if (rest.data == spec->name.data)
        return false;
    if (ff_span_is(rest, "CAF") || ff_span_starts(rest, "CAF:"))
        spec->flags |= FF_FRAME_CAF;
    return settle(spec, ff_span_between(spec->name.data, rest.data - 1), rest);
}

/* What C compilers append to a function that they have split or specialised. */
static bool is_clone_suffix(ff_span part)
{
    static const char *const suffixes[] = {"cold", "constprop", "isra",       "llvm", "lto_priv",
                                           "part", "plt",       "localalias", NULL};
    return is_listed(part, suffixes) || (part.length && ff_is_digit(part.data[0]));
}

/* Java's "int java.util.Map.size()", and Go's "runtime.main" or "main.(*T).M.func1". */
static bool split_dotted(ff_frame_spec *spec)
{
    ff_span text = ff_span_ends(spec->name, ")") ? ff_without_return_type(spec->name) : spec->name;
    ff_span rest = text;
    ff_span first = ff_span_split(&rest, '.');
    if (!is_word(first, "") || ff_is_digit(first.data[0]) || ff_path_is_script(text) ||
        is_clone_suffix(leading_word(rest, "")))
        return false;
    for (ff_span after = rest; after.length;) {
        ff_span part = ff_span_split(&after, '.');
        if (starts_with_capital(part) && after.length)
            return settle(spec, ff_span_between(text.data, part.data - 1),
                          ff_span_between(part.data, ff_span_end(text)));
        if (!is_word(part, ""))
            break;
    }
    return settle(spec, first, rest);
}

bool ff_symbol_split(ff_frame_spec *spec)
{
    /* The looser a notation, the later it stands. */
    static bool (*const notations[])(ff_frame_spec *) = {
        split_python,  split_v8,      split_py_spy,  split_rbspy,  split_dtrace,
        split_library, split_slashed, split_haskell, split_scoped, split_dotted,
    };
    for (size_t i = 0; spec->name.length && i < G_N_ELEMENTS(notations); i++)
        if (notations[i](spec))
            return true;
    return false;
}
