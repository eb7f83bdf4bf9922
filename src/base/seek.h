/* Reading at any offset, for formats whose parts are not in the order in which they are needed. */
#ifndef FF_BASE_SEEK_H
#define FF_BASE_SEEK_H

#include "base/error.h"

#include <stdint.h>

/* Reads exactly `count` bytes, which must lie within the file. */
bool ff_read_at(int descriptor, uint64_t offset, char *buffer, size_t count, GError **error);

#endif
