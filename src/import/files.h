/* What a search for profiles needs to know of folders and the files in them. */
#ifndef FF_IMPORT_FILES_H
#define FF_IMPORT_FILES_H

#include "import/format.h"

/* The names in a folder, sorted; NULL if it cannot be listed. */
GPtrArray *ff_list_folder(const char *path);

/* A dangling link counts, so that it is reported; a FIFO does not, since it might never end. */
bool ff_is_file(const char *path);

/* Whether a file of this name, found in a folder, is worth opening. */
bool ff_import_knows_extension(const char *path);

/* Whether it is a .json, which may well be no profile. An empty one is what a killed program
 * leaves, and does not count: that is a failure worth hearing of. */
bool ff_is_filled_json(const char *path);

/* The format that the file starts like, or NULL. */
const ff_format *ff_format_of_file(const char *path);

#endif
