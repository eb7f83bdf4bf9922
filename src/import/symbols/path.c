#include "import/symbols/path.h"

#include <glib.h>

static bool ends_in_any(ff_bytes path, const char *const *endings)
{
    for (; *endings; endings++)
        if (ff_bytes_ends(path, *endings))
            return true;
    return false;
}

bool ff_path_is_script(ff_bytes path)
{
    static const char *const extensions[] = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx",
                                             ".py", ".rb",  ".php", ".lua", ".pl", NULL};
    return ends_in_any(path, extensions) || ff_bytes_starts(path, "node:") ||
           ff_bytes_find(path, "://");
}

bool ff_path_is_library(ff_bytes path)
{
    static const char *const extensions[] = {".so", ".dylib", ".dll", ".ko", NULL};
    return ends_in_any(path, extensions) || ff_bytes_find(ff_path_base(path), ".so.");
}

bool ff_path_is_jit(ff_bytes path)
{
    ff_bytes base = ff_path_base(path);
    return (ff_bytes_starts(base, "perf-") && ff_bytes_ends(base, ".map")) ||
           ff_bytes_starts(base, "jitted-") || ff_bytes_starts(path, "//anon");
}

/* What follows the innermost folder that a package manager installs into; or nothing. */
static ff_bytes below_packages(ff_bytes path)
{
    static const char *const folders[] = {"node_modules", "site-packages", "dist-packages", "gems"};
    for (ff_bytes above = path; above.length;) {
        ff_bytes part = ff_path_base(above);
        for (size_t i = 0; above.length < path.length && i < G_N_ELEMENTS(folders); i++)
            if (ff_bytes_is(part, folders[i]))
                return ff_bytes_after(path, above.length + 1);
        above.length -= MIN(part.length + 1, above.length);
    }
    return ff_bytes_of("");
}

static ff_bytes with_one_folder(ff_bytes path)
{
    ff_bytes base = ff_path_base(path);
    if (base.length == path.length)
        return path;
    ff_bytes folder = ff_path_base((ff_bytes){path.data, path.length - base.length - 1});
    return folder.length ? ff_bytes_between(folder.data, ff_bytes_end(path)) : base;
}

/* Go's assembly functions have bare names, and their folder below `src` is their package. */
static ff_bytes package_of_assembly(ff_bytes folder)
{
    const char *root = g_strrstr_len(folder.data, (gssize)folder.length, "/src/");
    if (root)
        return ff_bytes_between(root + strlen("/src/"), ff_bytes_end(folder));
    return folder;
}

ff_bytes ff_module_of_file(ff_bytes path)
{
    if (path.length == 0 || ff_path_is_library(path))
        return ff_path_base(path);
    size_t folder = path.length - ff_path_base(path).length;
    if (folder > 1 && ff_bytes_ends(path, ".s"))
        path = package_of_assembly((ff_bytes){path.data, folder - 1});
    bool is_url = ff_bytes_find(path, "://");
    if (is_url)
        path = ff_bytes_split(&path, '?');
    ff_bytes packaged = below_packages(path);
    if (packaged.length)
        return packaged;
    bool has_drive = path.length > 2 && path.data[1] == ':' && ff_is_slash(path.data[2]);
    return is_url || has_drive || ff_is_slash(path.data[0]) ? with_one_folder(path) : path;
}

ff_bytes ff_module_of_binary(ff_bytes path)
{
    ff_bytes base = ff_path_base(path);
    if (ff_bytes_starts(base, "[kernel.") || ff_bytes_starts(base, "vmlinux"))
        return ff_bytes_of(FF_KERNEL_MODULE);
    return base;
}
