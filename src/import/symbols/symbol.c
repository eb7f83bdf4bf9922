#include "import/symbols/symbol.h"

#include "base/bytes.h"
#include "import/symbols/path.h"
#include "import/symbols/split.h"
#include "profile/short_name.h"

#include <inttypes.h>

/* Compilers and virtual machines make up parts of names anew for each build or run. This removes
 * each match. Only a name with a digit can have one. */
static char *without(GRegex **regex, const char *pattern, ff_bytes name)
{
    size_t at = 0;
    while (at < name.length && !ff_is_digit(name.data[at]))
        at++;
    if (at == name.length)
        return NULL;
    if (g_once_init_enter(regex))
        g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    if (!g_regex_match_full(*regex, name.data, (gssize)name.length, 0, 0, NULL, NULL))
        return NULL;
    return g_regex_replace_literal(*regex, name.data, (gssize)name.length, 0, "", 0, NULL);
}

/* A Java lambda or hidden class without its number and address, which tell people nothing:
 * `Job$$Lambda$11.0x0000000801001a00.run` gives `Job$$Lambda.run`. NULL if it has none. */
static char *without_class_address(ff_bytes name)
{
    static GRegex *regex;
    if (!ff_bytes_find(name, "$"))
        return NULL;
    return without(&regex, "\\$(\\$Lambda|[BD]?MH)\\K(\\$\\d+|[./+_]0x[[:xdigit:]]+|[./]\\d+)+",
                   name);
}

/* What two builds' names have in common: `parse.constprop.3` gives `parse.constprop`. NULL if that
 * is the whole name. */
static char *without_serial_numbers(ff_bytes name)
{
    static GRegex *regex;
    if (!ff_bytes_find(name, ".") && !ff_bytes_find(name, "::") && !ff_bytes_ends(name, ">"))
        return NULL;
    return without(&regex,
                   "\\.(llvm|constprop|isra|part|lto_priv|cold|__uniq)\\K\\.\\d+|"
                   "(Generated\\w+Accessor|\\$Proxy)\\K\\d+|"
                   "CGLIB\\$\\$\\K[[:xdigit:]]+|"
                   "<[[:xdigit:]]{16}>$", /* google-pprof's address */
                   name);
}

static ff_bytes module_of_place(const ff_symbol *symbol)
{
    if (symbol->file.length)
        return ff_module_of_file(symbol->file);
    if (ff_path_is_jit(symbol->binary))
        return ff_bytes_of("JIT");
    return ff_module_of_binary(symbol->binary);
}

static void find_module(ff_frame_spec *spec, const ff_symbol *symbol)
{
    /* In a script, `Parser.next` is a method, not a name in the module Parser. */
    bool in_script = symbol->in_script || ff_path_is_script(symbol->file);
    if (ff_bytes_ends(symbol->text, "_[k]"))
        spec->module = ff_bytes_of(FF_KERNEL_MODULE);
    else if (symbol->binary_first && symbol->binary.length && !ff_path_is_jit(symbol->binary))
        spec->module = ff_module_of_binary(symbol->binary);
    else if (in_script || !ff_symbol_split(spec))
        spec->module = module_of_place(symbol);
}

/* Go's linker writes a dot in a package's last part as %2e. NULL if there is nothing to undo. */
static char *unescaped_package(const ff_frame_spec *spec)
{
    bool starts_the_name = spec->module.length && ff_bytes_end(spec->module) + 1 == spec->name.data;
    if (!starts_the_name || !ff_bytes_find(spec->module, "%"))
        return NULL;
    return g_uri_unescape_segment(spec->module.data, ff_bytes_end(spec->module), NULL);
}

/* Code with no symbol is known by its binary, in brackets as perf's own scripts write it. */
static char *name_for_unknown(const ff_symbol *symbol)
{
    ff_bytes module = ff_module_of_binary(symbol->binary);
    if (module.length == 0 || ff_path_is_jit(symbol->binary))
        return g_strdup("[unknown]");
    return g_strdup_printf(module.data[0] == '[' ? "%.*s" : "[%.*s]", (int)module.length,
                           module.data);
}

static char *readable_name(ff_bytes text)
{
    g_autofree char *name = ff_readable_name(text);
    char *plain = without_class_address(ff_bytes_of(name));
    return plain ? plain : g_steal_pointer(&name);
}

/* Python gives all its comprehensions and lambdas one name, so only their lines tell them apart. */
static bool is_known_by_its_line(const ff_frame_spec *spec)
{
    static const char *const names[] = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>",
                                        "<lambda>"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (ff_bytes_is(spec->name, names[i]))
            return true;
    return false;
}

static char *with_line(ff_bytes text, int64_t line)
{
    return g_strdup_printf("%.*s:%" PRId64, (int)text.length, text.data, line);
}

/* `line` is the definition's, and the source has none yet. */
static uint32_t add_located(ff_frames *frames, ff_frame_spec spec, int64_t line, GError **error)
{
    g_autofree char *name = NULL;
    g_autofree char *source = NULL;
    if (is_known_by_its_line(&spec) && line <= 0) {
        line = spec.sampled_line;
        spec.sampled_line = 0;
    }
    if (is_known_by_its_line(&spec) && line > 0) {
        name = with_line(spec.name, line);
        spec.name = ff_bytes_of(name);
    }
    if (line > 0) {
        source = with_line(spec.source, line);
        spec.source = ff_bytes_of(source);
    }
    g_autofree char *key = without_serial_numbers(spec.name);
    if (key)
        spec.key = ff_bytes_of(key);
    return ff_frames_add(frames, &spec, error);
}

uint32_t ff_symbol_add(ff_frames *frames, const ff_symbol *symbol, GError **error)
{
    bool unknown = symbol->text.length == 0 ||
                   (symbol->binary.length && ff_bytes_is(symbol->text, "[unknown]"));
    g_autofree char *name = unknown ? name_for_unknown(symbol) : readable_name(symbol->text);
    ff_frame_spec spec = {.name = ff_bytes_of(name), .source = symbol->file};
    spec.full = unknown ? spec.name : symbol->text;
    if (!unknown && memchr(symbol->text.data, '\0', symbol->text.length))
        spec.name = symbol->text;
    if (symbol->name.length) {
        spec.module = symbol->module;
        spec.name = symbol->name;
    } else {
        find_module(&spec, symbol);
    }
    g_autofree char *package = unescaped_package(&spec);
    if (package)
        spec.module = ff_bytes_of(package);

    int64_t line = 0;
    if (symbol->file.length) {
        spec.source = symbol->file;
        spec.sampled_line = (uint32_t)CLAMP(symbol->sampled_line, 0, INT32_MAX);
        line = symbol->line;
    }
    if (spec.source.length == 0 && !ff_path_is_jit(symbol->binary))
        spec.source = symbol->binary;
    return add_located(frames, spec, line, error);
}

uint32_t ff_symbol_frame(ff_frames *frames, ff_bytes text, GError **error)
{
    return ff_symbol_add(frames, &(ff_symbol){.text = text}, error);
}
