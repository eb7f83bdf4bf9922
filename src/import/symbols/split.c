#include "import/symbols/split.h"

#include "import/symbols/path.h"
#include "profile/short_name.h"

static bool starts_with_capital(ff_bytes text)
{
    return text.length &&
           g_unichar_isupper(g_utf8_get_char_validated(text.data, (gssize)text.length));
}

/* The run of letters, digits, underscores and `others` at the front. */
static ff_bytes leading_word(ff_bytes text, const char *others)
{
    size_t length = 0;
    for (; length < text.length; length++) {
        char c = text.data[length];
        if (!g_ascii_isalnum(c) && c != '_' && !(c & 0x80) && !(c && strchr(others, c)))
            break;
    }
    return (ff_bytes){text.data, length};
}

static bool is_word(ff_bytes text, const char *others)
{
    return text.length && leading_word(text, others).length == text.length;
}

static bool settle(ff_frame_spec *spec, ff_bytes module, ff_bytes name)
{
    if (module.length == 0 || name.length == 0)
        return false;
    spec->module = module;
    spec->name = name;
    return true;
}

/* "file.js:12:5" and "file.rb line 12" give the file. */
static ff_bytes without_line(ff_bytes location)
{
    for (;;) {
        ff_bytes rest = location;
        while (rest.length && ff_is_digit(rest.data[rest.length - 1]))
            rest.length--;
        const char *separator = ff_bytes_ends(rest, " line ") ? " line " : ":";
        if (rest.length == location.length || !ff_bytes_ends(rest, separator))
            return location;
        location.length = rest.length - strlen(separator);
    }
}

static bool settle_at(ff_frame_spec *spec, ff_bytes name, ff_bytes location)
{
    if (!settle(spec, ff_module_of_file(without_line(location)), name))
        return false;
    spec->source = location;
    return true;
}

/* Samplers of Python and Ruby give the line that was running, not that of the definition. */
static bool settle_at_sampled_line(ff_frame_spec *spec, ff_bytes name, ff_bytes location)
{
    if (!settle_at(spec, name, location))
        return false;
    ff_location parts = ff_location_parse(location);
    if (parts.line && !parts.column) {
        spec->source = parts.file;
        spec->sampled_line = parts.line;
    }
    return true;
}

static bool is_location(ff_bytes text)
{
    return without_line(text).length < text.length || ff_path_is_script(text) ||
           ff_path_is_library(text);
}

/* py-spy: "f (pkg/file.py:12)" */
static bool split_py_spy(ff_frame_spec *spec)
{
    ff_bytes text = spec->name;
    const char *open = ff_bytes_ends(text, ")") ? ff_bytes_find(text, " (") : NULL;
    if (!open)
        return false;
    ff_bytes location = ff_bytes_between(open + strlen(" ("), ff_bytes_end(text) - 1);
    return is_location(location) &&
           settle_at_sampled_line(spec, ff_bytes_between(text.data, open), location);
}

/* rbspy: "block in f - lib/file.rb:12", "each [c function] - (unknown)" */
static bool split_rbspy(ff_frame_spec *spec)
{
    const char *dash = ff_bytes_find(spec->name, " - ");
    if (!dash)
        return false;
    ff_bytes name = ff_bytes_between(spec->name.data, dash);
    ff_bytes location = ff_bytes_between(dash + strlen(" - "), ff_bytes_end(spec->name));
    if (ff_bytes_ends(name, "[c function]"))
        return settle(spec, ff_bytes_of("Ruby"), name);
    return is_location(location) && settle_at_sampled_line(spec, name, location);
}

/* Python under perf: "py::f:/app/file.py" */
static bool split_python(ff_frame_spec *spec)
{
    ff_bytes rest = spec->name;
    if (!ff_bytes_take(&rest, "py::"))
        return false;
    ff_bytes name = ff_bytes_split(&rest, ':');
    return rest.length && rest.data[0] != ':' && settle_at(spec, name, rest);
}

/* Python's sampling profiler, and Austin: "file.py:f:12", "<frozen runpy>:f:12" */
static bool split_python_sampler(ff_frame_spec *spec)
{
    ff_bytes named = without_line(spec->name);
    const char *colon =
        named.length < spec->name.length ? memrchr(named.data, ':', named.length) : NULL;
    if (!colon)
        return false;
    ff_bytes file = ff_bytes_between(named.data, colon);
    bool is_python =
        ff_bytes_ends(file, ".py") || (ff_bytes_starts(file, "<") && ff_bytes_ends(file, ">"));
    int64_t line;
    if (!is_python || !ff_bytes_to_number(ff_bytes_after(spec->name, named.length + 1), &line) ||
        !settle_at(spec, ff_bytes_between(colon + 1, ff_bytes_end(named)), file))
        return false;
    spec->sampled_line = (uint32_t)MIN(line, INT32_MAX);
    return true;
}

static bool is_listed(ff_bytes word, const char *const *list)
{
    for (; *list; list++)
        if (ff_bytes_is(word, *list))
            return true;
    return false;
}

/* A full path may hold blanks. */
static ff_bytes take_last_path(ff_bytes *text)
{
    for (size_t at = 0; at < text->length; at++) {
        ff_bytes path = ff_bytes_after(*text, at);
        if ((at == 0 || text->data[at - 1] == ' ') && ff_path_anchor_length(path)) {
            text->length = at;
            return path;
        }
    }
    return ff_bytes_take_last_word(text);
}

/* V8 under perf: "JS:*f /app/file.js:12:5", where the mark is the tier; "Builtin:ArrayMap". */
static bool split_v8(ff_frame_spec *spec)
{
    static const char *const scripts[] = {
        "JS", "LazyCompile", "Function", "InterpretedFunction", "Script", "Eval", NULL};
    static const char *const engine[] = {"Builtin", "Stub",   "BytecodeHandler",
                                         "Handler", "RegExp", NULL};
    ff_bytes rest = spec->name;
    ff_bytes kind = ff_bytes_split(&rest, ':');
    if (rest.length == 0 || rest.data[0] == ':' || rest.data[0] == '.')
        return false;
    if (is_listed(kind, engine))
        return settle(spec, ff_bytes_of("V8"), spec->name);
    if (!is_listed(kind, scripts))
        return false;
    if (rest.data[0] && strchr("*~^+", rest.data[0]))
        rest = ff_bytes_after(rest, 1);
    ff_bytes location = take_last_path(&rest);
    ff_bytes name = ff_bytes_trim(rest);
    return is_location(location) &&
           settle_at(spec, name.length ? name : ff_path_base(location), location);
}

/* DTrace: "libc.so.1`malloc+0x1c" */
static bool split_dtrace(ff_frame_spec *spec)
{
    ff_bytes name = spec->name;
    ff_bytes library = ff_bytes_split(&name, '`');
    const char *offset = ff_bytes_find(name, "+0x");
    return is_word(library, ".-+") &&
           settle(spec, library, offset ? ff_bytes_between(name.data, offset) : name);
}

/* Code with no symbol: "[libc.so.6]", "/usr/lib/libc.so.6" */
static bool split_library(ff_frame_spec *spec)
{
    ff_bytes path = spec->name;
    if (ff_bytes_ends(path, "]") && ff_bytes_take(&path, "["))
        path.length--;
    if (!is_word(path, "/.-+") || !ff_path_is_library(path))
        return false;
    bool had_brackets = path.data != spec->name.data;
    if (!had_brackets && !ff_bytes_starts(path, "/") && !ff_bytes_starts(path, "lib"))
        return false;
    return settle(spec, ff_path_base(path), spec->name);
}

/* The JVM's "java/util/Map.get" or "Ljava/util/Map;::get", and Go's "net/http.(*Server).Serve". */
static bool split_slashed(ff_frame_spec *spec)
{
    ff_bytes text = spec->name;
    ff_bytes path = leading_word(text, "/.-~%$");
    ff_bytes last = ff_path_base(path);
    if (last.length == path.length || last.length == 0 || path.data[0] == '/')
        return false;
    ff_bytes folders = ff_bytes_between(path.data, last.data - 1);
    ff_bytes rest = ff_bytes_between(last.data, ff_bytes_end(text));
    if (!ff_bytes_find(folders, "."))
        ff_bytes_take(&folders, "L");
    if (starts_with_capital(folders) || ff_path_is_script(text))
        return false;
    /* A Go package starts with no capital, and a dot follows it. */
    bool has_dot = ff_bytes_find(last, ".");
    if (starts_with_capital(last) ||
        (!has_dot && (rest.length > last.length || ff_bytes_find(folders, "/"))))
        return settle(spec, folders, rest);
    ff_bytes package = ff_bytes_split(&rest, '.');
    return has_dot && settle(spec, ff_bytes_between(text.data, ff_bytes_end(package)), rest);
}

/* The scopes of `path` up to its first type, or else all but the last. `rest` is what follows. */
static ff_bytes take_namespaces(ff_bytes path, ff_bytes *rest)
{
    ff_bytes namespaces = {path.data, 0};
    *rest = path;
    for (;;) {
        ff_bytes scope = ff_take_scope(&path);
        if (path.length == 0 || !is_word(scope, ".") || ff_bytes_starts(path, "{") ||
            (namespaces.length && starts_with_capital(scope)))
            return namespaces;
        namespaces = ff_bytes_between(namespaces.data, ff_bytes_end(scope));
        *rest = path;
    }
}

/* Rust's "<a::Type as b::Trait>::f" belongs with the type; for a generic one, with the trait. */
static bool split_implementation(ff_frame_spec *spec)
{
    ff_bytes rest = spec->name;
    ff_bytes trait;
    ff_bytes type = ff_implementing_type(ff_take_scope(&rest), &trait);
    ff_bytes module = take_namespaces(type, &rest);
    return settle(spec, module.length ? module : take_namespaces(trait, &rest), spec->name);
}

/* C++ and Rust: "a::b::f", "void a::Type<int>::f(int)" */
static bool split_scoped(ff_frame_spec *spec)
{
    if (!ff_bytes_find(spec->name, "::"))
        return false;
    if (ff_bytes_starts(spec->name, "<"))
        return split_implementation(spec);
    ff_bytes path = ff_without_return_type(spec->name);
    ff_bytes rest;
    ff_bytes module = take_namespaces(path, &rest);
    if (module.length)
        return settle(spec, module, rest);
    ff_bytes outermost = ff_take_scope(&rest);
    return rest.length && settle(spec, leading_word(outermost, ""), path);
}

/* "Data.Map.insert": the module is every leading part that starts with a capital. */
static bool split_haskell(ff_frame_spec *spec)
{
    ff_bytes rest = spec->name;
    for (;;) {
        ff_bytes after = rest;
        ff_bytes part = ff_bytes_split(&after, '.');
        if (!starts_with_capital(part) || !is_word(part, "'") || after.length == 0)
            break;
        rest = after;
    }
    if (rest.data == spec->name.data)
        return false;
    if (ff_bytes_is(rest, "CAF") || ff_bytes_starts(rest, "CAF:"))
        spec->flags |= FF_FRAME_CAF;
    return settle(spec, ff_bytes_between(spec->name.data, rest.data - 1), rest);
}

/* What C compilers append to a function that they have split or specialised. */
static bool is_clone_suffix(ff_bytes part)
{
    static const char *const suffixes[] = {"cold", "constprop", "isra",       "llvm", "lto_priv",
                                           "part", "plt",       "localalias", NULL};
    return is_listed(part, suffixes) || (part.length && ff_is_digit(part.data[0]));
}

/* Java's "int java.util.Map.size()", and Go's "runtime.main" or "main.(*T).M.func1". */
static bool split_dotted(ff_frame_spec *spec)
{
    ff_bytes text =
        ff_bytes_ends(spec->name, ")") ? ff_without_return_type(spec->name) : spec->name;
    ff_bytes rest = text;
    ff_bytes first = ff_bytes_split(&rest, '.');
    if (!is_word(first, "") || ff_is_digit(first.data[0]) || ff_path_is_script(text) ||
        is_clone_suffix(leading_word(rest, "")))
        return false;
    for (ff_bytes after = rest; after.length;) {
        ff_bytes part = ff_bytes_split(&after, '.');
        if (starts_with_capital(part) && after.length)
            return settle(spec, ff_bytes_between(text.data, part.data - 1),
                          ff_bytes_between(part.data, ff_bytes_end(text)));
        if (!is_word(part, ""))
            break;
    }
    return settle(spec, first, rest);
}

bool ff_symbol_split(ff_frame_spec *spec)
{
    /* The looser a notation, the later it stands. */
    static bool (*const notations[])(ff_frame_spec *) = {
        split_python,  split_python_sampler, split_v8,      split_py_spy,
        split_rbspy,   split_dtrace,         split_library, split_slashed,
        split_haskell, split_scoped,         split_dotted,
    };
    for (size_t i = 0; spec->name.length && i < G_N_ELEMENTS(notations); i++)
        if (notations[i](spec))
            return true;
    return false;
}
