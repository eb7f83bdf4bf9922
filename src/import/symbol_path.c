#include "import/symbol_path.h"

#include <glib.h>

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

ff_span ff_path_base(ff_span path)
{
    size_t start = path.length;
    while (start && !is_slash(path.data[start - 1]))
        start--;
    return start ? ff_span_after(path, start) : path;
}

static bool ends_in_any(ff_span path, const char *const *endings)
{
    for (; *endings; endings++)
        if (ff_span_ends(path, *endings))
            return true;
    return false;
}

bool ff_path_is_script(ff_span path)
{
    static const char *const extensions[] = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx",
                                             ".py", ".rb",  ".php", ".lua", ".pl", NULL};
    return ends_in_any(path, extensions) || ff_span_starts(path, "node:") ||
           ff_span_find(path, "://");
}

bool ff_path_is_library(ff_span path)
{
    static const char *const extensions[] = {".so", ".dylib", ".dll", ".ko", NULL};
    return ends_in_any(path, extensions) || ff_span_find(ff_path_base(path), ".so.");
}

bool ff_path_is_jit(ff_span path)
{
    ff_span base = ff_path_base(path);
    return (ff_span_starts(base, "perf-") && ff_span_ends(base, ".map")) ||
           ff_span_starts(base, "jitted-") || ff_span_starts(path, "//anon");
}

/* What follows the innermost folder that a package manager installs into; or nothing. */
static ff_span below_packages(ff_span path)
{
    static const char *const folders[] = {"node_modules", "site-packages", "dist-packages", "gems"};
    for (ff_span above = path; above.length;) {
        ff_span part = ff_path_base(above);
        for (size_t i = 0; above.length < path.length && i < G_N_ELEMENTS(folders); i++)
            if (ff_span_is(part, folders[i]))
                return ff_span_after(path, above.length + 1);
        above.length -= MIN(part.length + 1, above.length);
    }
    return ff_span_of("");
}

static ff_span with_one_folder(ff_span path)
{
    ff_span base = ff_path_base(path);
    if (base.length == path.length)
        return path;
    ff_span folder = ff_path_base((ff_span){path.data, path.length - base.length - 1});
    return folder.length ? ff_span_between(folder.data, ff_span_end(path)) : base;
}

ff_span ff_module_of_file(ff_span path)
{
    if (path.length == 0 || ff_path_is_library(path))
        return ff_path_base(path);
    /* Go's assembly functions have bare names, and their folder is their package. */
    size_t folder = path.length - ff_path_base(path).length;
    if (folder > 1 && ff_span_ends(path, ".s"))
        path.length = folder - 1;
    bool is_url = ff_span_find(path, "://");
    if (is_url)
        path = ff_span_split(&path, '?');
    ff_span packaged = below_packages(path);
    if (packaged.length)
        return packaged;
    bool has_drive = path.length > 2 && path.data[1] == ':' && is_slash(path.data[2]);
    return is_url || has_drive || is_slash(path.data[0]) ? with_one_folder(path) : path;
}

ff_span ff_module_of_binary(ff_span path)
{
    ff_span base = ff_path_base(path);
    if (ff_span_starts(base, "[kernel.") || ff_span_starts(base, "vmlinux"))
        return ff_span_of(FF_KERNEL_MODULE);
    return base;
}
