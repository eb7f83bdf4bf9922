/* What the path of a source file or binary says about the code in it. Results borrow from the path
 * or are static. */
#ifndef FF_IMPORT_SYMBOL_PATH_H
#define FF_IMPORT_SYMBOL_PATH_H

#include "base/span.h"

#define FF_KERNEL_MODULE "kernel"

/* What follows the last slash or backslash. */
ff_span ff_path_base(ff_span path);

/* JavaScript, Python, Ruby and the like, whose modules are files. */
bool ff_path_is_script(ff_span path);
bool ff_path_is_library(ff_span path);

/* perf's stand-ins for code that was compiled while the program ran. */
bool ff_path_is_jit(ff_span path);

/* The file, without the folders that say only where the code was installed. */
ff_span ff_module_of_file(ff_span path);
ff_span ff_module_of_binary(ff_span path);

#endif
