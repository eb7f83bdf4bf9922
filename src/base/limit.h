/* The bounds that all formats share. docs/formats.md states them for users. */
#ifndef FF_BASE_LIMIT_H
#define FF_BASE_LIMIT_H

#include <stddef.h>
#include <stdint.h>

#define FF_MIB ((size_t)1 << 20)

#define FF_MAX_LINE_BYTES (64 * FF_MIB)
#define FF_MAX_NAME_MIB 1
#define FF_MAX_NAME_BYTES (FF_MAX_NAME_MIB * FF_MIB)
#define FF_MAX_DEPTH 1000000U
#define FF_MAX_NODES 20000000U
#define FF_MAX_FRAMES 5000000U
#define FF_MAX_METRICS 16

/* What is held in memory whole; jansson needs 16 bytes for each byte of it. */
#define FF_MAX_DOCUMENT_BYTES (256 * FF_MIB)

/* Real profiles unpack to at most some 200 times their size and gzip bombs to 1,000 times, so the
 * ratio stops a bomb long before the absolute limit would. */
#define FF_MAX_UNPACKED_BYTES ((uint64_t)16 << 30)
#define FF_MAX_UNPACK_RATIO 500
#define FF_UNPACK_RATIO_FROM_BYTES (128 * FF_MIB)

/* cairo's bitmaps stop at this many pixels a side. */
#define FF_MAX_PICTURE_SIDE 32767
#define FF_MAX_BITMAP_PIXELS 250000000

#endif
