/* What the path of a source file or binary says about the code in it. Results borrow from the path
 * or are static. */
#ifndef FF_IMPORT_SYMBOLS_PATH_H
#define FF_IMPORT_SYMBOLS_PATH_H

#include "base/path.h"

#define FF_KERNEL_MODULE "kernel"

/* JavaScript, Python, Ruby and the like, whose modules are files. */
bool ff_path_is_script(ff_bytes path);
bool ff_path_is_library(ff_bytes path);

/* perf's stand-ins for code that was compiled while the program ran. */
bool ff_path_is_jit(ff_bytes path);

/* The file, without the folders that say only where the code was installed. */
ff_bytes ff_module_of_file(ff_bytes path);
ff_bytes ff_module_of_binary(ff_bytes path);

#endif
