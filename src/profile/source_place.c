#include "profile/source_place.h"

#include "base/path.h"
#include "base/words.h"

/* Folders that code is installed into. A slash stands for a backslash too, and a star for the rest
 * of a folder's name. One that starts with a slash counts only at the start of a path. */
static const struct {
    const char *folders;
    ff_place_kind kind;
} markers[] = {
    {"node_modules/", FF_PLACE_PACKAGE},
    {"site-packages/", FF_PLACE_PACKAGE},
    {"dist-packages/", FF_PLACE_PACKAGE},
    {"gems/", FF_PLACE_PACKAGE},
    {"pkg/mod/", FF_PLACE_PACKAGE},
    {"gocode/src/", FF_PLACE_PACKAGE},
    {"registry/src/*/", FF_PLACE_PACKAGE},
    {"cargo/registry/", FF_PLACE_PACKAGE},
    {"git/checkouts/", FF_PLACE_PACKAGE},
    {"rust/deps/", FF_PLACE_PACKAGE},
    {"vendor/", FF_PLACE_PACKAGE},
    {"third_party/", FF_PLACE_PACKAGE},
    {"third-party/", FF_PLACE_PACKAGE},
    {"_deps/", FF_PLACE_PACKAGE},
    {"vcpkg_installed/", FF_PLACE_PACKAGE},
    {".conan*/", FF_PLACE_PACKAGE},
    {".m2/repository/", FF_PLACE_PACKAGE},
    {"lib/python2*/", FF_PLACE_STANDARD},
    {"lib/python3*/", FF_PLACE_STANDARD},
    {"lib64/python3*/", FF_PLACE_STANDARD},
    {"Python3*/Lib/", FF_PLACE_STANDARD},
    {"lib/ruby/*/", FF_PLACE_STANDARD},
    {"rustlib/src/rust/library/", FF_PLACE_STANDARD},
    {"rustc*/*/library/", FF_PLACE_STANDARD},
    {"rustc*/library/", FF_PLACE_STANDARD},
    {"include/c++/", FF_PLACE_STANDARD},
    {"lib/jvm/", FF_PLACE_STANDARD},
    {"/usr/include/", FF_PLACE_PACKAGE},
    {"/usr/lib*/", FF_PLACE_PACKAGE},
    {"/usr/bin/", FF_PLACE_PACKAGE},
    {"/usr/sbin/", FF_PLACE_PACKAGE},
    {"/usr/share/*/", FF_PLACE_PACKAGE},
    {"/usr/local/include/", FF_PLACE_PACKAGE},
    {"/usr/local/lib*/", FF_PLACE_PACKAGE},
    {"/lib/", FF_PLACE_PACKAGE},
    {"/lib64/", FF_PLACE_PACKAGE},
    {"/bin/", FF_PLACE_PACKAGE},
    {"/sbin/", FF_PLACE_PACKAGE},
    {"/nix/store/", FF_PLACE_PACKAGE},
    {"/opt/homebrew/", FF_PLACE_PACKAGE},
    {"/System/Library/", FF_PLACE_PACKAGE},
};

static size_t name_length(ff_bytes path)
{
    size_t length = 0;
    while (length < path.length && !ff_is_slash(path.data[length]))
        length++;
    return length;
}

static bool take_folders(ff_bytes *path, const char *folders)
{
    ff_bytes rest = *path;
    for (; *folders; folders++) {
        if (*folders == '*') {
            rest = ff_bytes_after(rest, name_length(rest));
            continue;
        }
        if (rest.length == 0 || (ff_is_slash(rest.data[0]) ? '/' : rest.data[0]) != *folders)
            return false;
        rest = ff_bytes_after(rest, 1);
    }
    *path = rest;
    return true;
}

bool ff_starts_as_standard_go(ff_bytes path)
{
    static const char folders[] =
        "archive bufio bytes cmp compress container context crypto database debug embed encoding "
        "errors expvar flag fmt go hash html image index internal io iter log maps math mime net "
        "os path plugin reflect regexp runtime slices sort strconv strings structs sync syscall "
        "testing text time unicode unique vendor weak";
    return ff_words_have(folders, (ff_bytes){path.data, name_length(path)});
}

/* Go's root has many names, but each has "go" in it: go-1.19, golang, go/1.22.0/x64. */
static bool take_go_sources(ff_bytes path, ff_bytes *rest)
{
    ff_bytes inside = *rest;
    if (!take_folders(&inside, "src/") || !ff_starts_as_standard_go(inside))
        return false;
    ff_bytes above = ff_bytes_between(path.data, rest->data);
    bool is_go = ff_bytes_find(inside, ".go") || ff_bytes_find(inside, ".s");
    if (!is_go || !(ff_bytes_find(above, "/go") || ff_bytes_find(above, "\\Go")))
        return false;
    *rest = inside;
    return true;
}

/* The place that a marker at the start of `rest` gives, or else `outer`. */
static ff_source_place place_at(ff_bytes path, ff_bytes rest, ff_source_place outer)
{
    if (take_go_sources(path, &rest))
        return (ff_source_place){FF_PLACE_STANDARD, rest};
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++)
        if (markers[i].folders[0] == rest.data[0] && take_folders(&rest, markers[i].folders))
            return (ff_source_place){markers[i].kind, rest};
    return outer;
}

ff_source_place ff_place_of_source(ff_bytes path)
{
    ff_source_place place = {FF_PLACE_PROJECT, path};
    if (ff_bytes_starts(path, "node:") || ff_bytes_starts(path, "<frozen "))
        return (ff_source_place){FF_PLACE_STANDARD, path};
    /* The innermost marker counts: site-packages lies inside lib/python3.11. */
    for (ff_bytes rest = path; name_length(rest) < rest.length;
         rest = ff_bytes_after(rest, name_length(rest) + 1))
        place = place_at(path, rest, place);
    /* Go's -trimpath leaves only a module's version. */
    if (place.kind == FF_PLACE_PROJECT && ff_bytes_find(path, "@v") && ff_bytes_find(path, ".go"))
        place.kind = FF_PLACE_PACKAGE;
    return place;
}
