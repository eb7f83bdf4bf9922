#include "base/path.h"

#include "base/words.h"

#include <glib.h>

/* Takes up to the next slash, and that slash. */
static ff_bytes take_part(ff_bytes *path)
{
    ff_bytes part = {path->data, 0};
    while (part.length < path->length && !ff_is_slash(part.data[part.length]))
        part.length++;
    *path = ff_bytes_after(*path, MIN(part.length + 1, path->length));
    return part;
}

/* Where the part starts that ends at `end`. */
static size_t part_start(ff_bytes path, size_t end)
{
    while (end && !ff_is_slash(path.data[end - 1]))
        end--;
    return end;
}

ff_bytes ff_path_base(ff_bytes path)
{
    size_t start = part_start(path, path.length);
    return start ? ff_bytes_after(path, start) : path;
}

static bool starts_with_drive(ff_bytes path)
{
    return path.length > 2 && g_ascii_isalpha(path.data[0]) && path.data[1] == ':' &&
           ff_is_slash(path.data[2]);
}

/* A single "../" is how a project's build folder names its sources. */
static size_t climb_length(ff_bytes path)
{
    ff_bytes rest = path;
    while (ff_bytes_take(&rest, "../") || ff_bytes_take(&rest, "..\\"))
        continue;
    size_t length = path.length - rest.length;
    return length > strlen("../") ? length : 0;
}

size_t ff_path_anchor_length(ff_bytes path)
{
    ff_bytes rest = path;
    ff_bytes_take(&rest, "jar:");
    if (!ff_bytes_take(&rest, "file:"))
        rest = path;
    while (rest.length && ff_is_slash(rest.data[0]))
        rest = ff_bytes_after(rest, 1);
    if (starts_with_drive(rest))
        rest = ff_bytes_after(rest, strlen("C:/"));
    return rest.length < path.length ? path.length - rest.length : climb_length(path);
}

size_t ff_path_home_length(ff_bytes path)
{
    for (ff_bytes rest = path; rest.length;) {
        if (!ff_words_have("home Users", take_part(&rest)))
            continue;
        take_part(&rest);
        return rest.length ? path.length - rest.length : 0;
    }
    return 0;
}

ff_bytes ff_path_with_one_folder(ff_bytes path)
{
    size_t file = part_start(path, path.length);
    size_t folder = file ? part_start(path, file - 1) : 0;
    size_t hidden = MAX(ff_path_anchor_length(path), ff_path_home_length(path));
    return ff_bytes_after(path, folder < hidden || folder + 1 == file ? file : folder);
}

static ff_bytes without_last_slashes(const char *path)
{
    ff_bytes text = ff_bytes_of(path);
    while (text.length > 1 && text.data[text.length - 1] == '/')
        text.length--;
    return text;
}

/* Where the last part of `path` starts that `other` does not end in too. */
static size_t telling_start(ff_bytes path, ff_bytes other)
{
    size_t ours = path.length;
    size_t theirs = other.length;
    while (ours && theirs && path.data[ours - 1] == other.data[theirs - 1]) {
        ours--;
        theirs--;
    }
    return part_start(path, ours && !theirs && ff_is_slash(path.data[ours - 1]) ? ours - 1 : ours);
}

char *ff_path_shortest_ending(const char *path, char *const *others)
{
    ff_bytes whole = without_last_slashes(path);
    size_t start = part_start(whole, whole.length - (whole.length > 0));
    for (; others && *others; others++) {
        ff_bytes other = without_last_slashes(*others);
        if (!ff_bytes_equal(other, whole))
            start = MIN(start, telling_start(whole, other));
    }
    return g_strndup(whole.data + start, whole.length - start);
}
