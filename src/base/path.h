/* Paths as profiles hold them: of any system, and perhaps as URLs. Bytes borrow from the path. */
#ifndef FF_BASE_PATH_H
#define FF_BASE_PATH_H

#include "base/bytes.h"

static inline bool ff_is_slash(char c)
{
    return c == '/' || c == '\\';
}

/* What follows the last slash. */
ff_bytes ff_path_base(ff_bytes path);

/* How much of `path` only says where it starts, with the last slash: "/", "C:\", "file:///",
 * "../../". 0 for a path that stays below the current folder, and for a web address. */
size_t ff_path_anchor_length(ff_bytes path);

/* How much of `path` leads through a user's home folder, with the last slash; or 0. */
size_t ff_path_home_length(ff_bytes path);

/* The file's name with the folder that it is in, unless that is called after a user. */
ff_bytes ff_path_with_one_folder(ff_bytes path);

/* The fewest last parts of `path` that none of `others` ends in, unless it is the same path. */
char *ff_path_shortest_ending(const char *path, char *const *others);

#endif
