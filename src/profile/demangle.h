/* The symbols of C++ and Rust, as their programmers write them. */
#ifndef FF_PROFILE_DEMANGLE_H
#define FF_PROFILE_DEMANGLE_H

#include "base/bytes.h"

/* `_ZN4grid4stepEi` gives `grid::step(int)`. Rust's hashes are left out. NULL if `symbol` is not
 * mangled, or would give more than 16 KiB. */
char *ff_demangle(ff_bytes symbol);

#endif
