/* Takes out of users' text what must not be published: folders, and a program's arguments. */
#ifndef FF_BASE_REDACT_H
#define FF_BASE_REDACT_H

#include "base/path.h"

#include <glib.h>

/* Stands in a command for a pattern that would tell what a view removed. */
#define FF_WITHHELD_PATTERN "PATTERN"

/* `text` with one folder left of each full path in it, and if it is a process's frame, with no
 * arguments. NULL if there is nothing to take out. */
char *ff_redact(ff_bytes text);

/* The same, but `shorten` says which ending of each path is left. */
typedef ff_bytes (*ff_path_shortener)(ff_bytes path, void *data);
char *ff_redact_with(ff_bytes text, ff_path_shortener shorten, void *data);

/* ff_text_line() and ff_text_excerpt() of what ff_redact() leaves. */
char *ff_public_line(const char *text);
char *ff_public_excerpt(ff_bytes text, size_t most);

/* Whether a blank may be part of the program's path: "/home/Ann Lee/app" could be a program and its
 * argument, so neither "Ann" nor "app" may be published. */
bool ff_program_is_unclear(ff_bytes command);

/* For the name of a program, process or thread, which may be a whole command line: the program,
 * with its script if it is an interpreter, and no folders. Any other name stays. */
char *ff_redact_command(ff_bytes name);

#endif
