/* Shorter spellings of other languages' names, and the scanning of `a::b<c::d>::f(e::g)` that they
 * need. Haskell names pass through unchanged. */
#ifndef FF_PROFILE_SHORT_NAME_H
#define FF_PROFILE_SHORT_NAME_H

#include "base/bytes.h"

#include <glib.h>

/* `symbol` without what only tools need: mangling, a mark such as _[k], and Rust's hash. */
char *ff_readable_name(ff_bytes symbol);

/* For labels only, since overloads and instances lose what tells them apart:
 * `void std::vector<int>::push_back(int const&)` gives `vector::push_back`. */
char *ff_short_name(const char *name);

/* Keeps every scope: the same name gives `std::vector::push_back`. */
char *ff_name_without_arguments(const char *name);

/* For a heading: the readable name, or the short one if that would run over its line. */
char *ff_title_name(const char *full);

ff_bytes ff_without_return_type(ff_bytes symbol);

/* Removes and returns what stands before the first `::` outside brackets; or all of it. */
ff_bytes ff_take_scope(ff_bytes *rest);

/* Of Rust's `<&mut Type as Trait>` or `<impl Trait for Type>`: the type, and the trait or nothing.
 */
ff_bytes ff_implementing_type(ff_bytes scope, ff_bytes *trait);

#endif
