#include "import/symbols/symbol.h"

#include "import/symbols/path.h"
#include "import/symbols/split.h"
#include "profile/short_name.h"

#include <inttypes.h>

static void find_module(ff_frame_spec *spec, const ff_symbol *symbol)
{
    bool compiled_while_running = ff_path_is_jit(symbol->binary);
    if (ff_bytes_ends(symbol->text, "_[k]"))
        spec->module = ff_bytes_of(FF_KERNEL_MODULE);
    else if (symbol->binary_first && symbol->binary.length && !compiled_while_running)
        spec->module = ff_module_of_binary(symbol->binary);
    /* In a script, `Parser.next` is a method, not a name in the module Parser. */
    else if (symbol->in_script || ff_path_is_script(symbol->file) || !ff_symbol_split(spec))
        spec->module = symbol->file.length      ? ff_module_of_file(symbol->file)
                       : compiled_while_running ? ff_bytes_of("JIT")
                                                : ff_module_of_binary(symbol->binary);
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

uint32_t ff_symbol_add(ff_frames *frames, const ff_symbol *symbol, GError **error)
{
    bool unknown = symbol->text.length == 0 ||
                   (symbol->binary.length && ff_bytes_is(symbol->text, "[unknown]"));
    g_autofree char *name = unknown ? name_for_unknown(symbol) : ff_readable_name(symbol->text);
    ff_frame_spec spec = {.name = ff_bytes_of(name), .source = symbol->file};
    spec.full = unknown ? spec.name : symbol->text;
    if (!unknown && memchr(symbol->text.data, '\0', symbol->text.length))
        spec.name = symbol->text;
    find_module(&spec, symbol);

    g_autofree char *location = NULL;
    if (symbol->file.length && symbol->line > 0) {
        location = g_strdup_printf("%.*s:%" PRId64, (int)symbol->file.length, symbol->file.data,
                                   symbol->line);
        spec.source = ff_bytes_of(location);
    }
    if (spec.source.length == 0 && !ff_path_is_jit(symbol->binary))
        spec.source = symbol->binary;
    return ff_frames_add(frames, &spec, error);
}

uint32_t ff_symbol_frame(ff_frames *frames, ff_bytes text, GError **error)
{
    return ff_symbol_add(frames, &(ff_symbol){.text = text}, error);
}
