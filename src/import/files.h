/* What a search for profiles needs to know of folders and the files in them. */
#ifndef FF_IMPORT_FILES_H
#define FF_IMPORT_FILES_H

#include "import/format.h"

/* The names in a folder, sorted; NULL if it cannot be listed. */
GPtrArray *ff_list_folder(const char *path);

/* A dangling link counts, so that it is reported; a FIFO does not, since it might never end. */
bool ff_is_file(const char *path);

/* For the folder that `perf record --threads` or `--kcore` makes, the file to open; or NULL. */
char *ff_recording_in_folder(const char *path);

/* The file's own name, without ".gz". */
char *ff_unpacked_name(const char *path);

/* Whether profiles have such names. */
bool ff_import_knows_extension(const char *path);

/* Whether its name promises a profile, so that it is an error if it holds none. A .json promises
 * nothing, unless it is empty, as a killed program leaves it. */
bool ff_is_named_as_profile(const char *path);

/* For a file that was found in a folder: NULL if it is to be read as a profile, by its content or
 * because its name promises one. Otherwise the reason why not. */
char *ff_why_no_profile(const char *path);

/* The format that the file starts like, or NULL. */
const ff_format *ff_format_of_file(const char *path);

#endif
