/* Takes out of users' text what must not be published: folders, and a program's arguments. */
#ifndef FF_BASE_REDACT_H
#define FF_BASE_REDACT_H

#include "base/bytes.h"

#include <glib.h>

/* Stands in a command for a pattern that would tell what a view removed. */
#define FF_WITHHELD_PATTERN "PATTERN"

/* How much of `path` only says where it starts, with the last slash: "/", "C:\", "file:///",
 * "../../". 0 for a path that stays below the current folder, and for a web address. */
size_t ff_path_anchor_length(ff_bytes path);

/* How much of `path` leads through a user's home folder, with the last slash; or 0. */
size_t ff_path_home_length(ff_bytes path);

/* The file's name with the folder that it is in, unless that is called after a user. */
ff_bytes ff_path_with_one_folder(ff_bytes path);

/* The fewest last parts of `path` that none of `others` ends in, unless it is the same path. */
char *ff_path_shortest_ending(const char *path, char *const *others);

/* `text` with one folder left of each full path in it, and if it is a process's frame, with no
 * arguments. NULL if there is nothing to take out. */
char *ff_redact(ff_bytes text);

/* The same, but `shorten` says which ending of each path is left. */
typedef ff_bytes (*ff_path_shortener)(ff_bytes path, void *data);
char *ff_redact_with(ff_bytes text, ff_path_shortener shorten, void *data);

/* ff_text_line() and ff_text_excerpt() of what ff_redact() leaves. */
char *ff_public_line(const char *text);
char *ff_public_excerpt(ff_bytes text, size_t most);

/* For the name of a program, process or thread, which may be a whole command line: the program,
 * with its script if it is an interpreter, and no folders. Any other name stays. */
char *ff_redact_command(ff_bytes name);

#endif
