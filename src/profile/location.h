/* Where in the source a function is defined. */
#ifndef FF_PROFILE_LOCATION_H
#define FF_PROFILE_LOCATION_H

#include "base/bytes.h"

/* Numbers count from 1, and are 0 if unknown. */
typedef struct {
    ff_bytes file; /* with no line it may also be a binary, or a remark such as <built-in> */
    uint32_t line, column;
    uint32_t end_line; /* the last of a definition's lines, which only GHC gives */
} ff_location;

/* Reads "FILE", "FILE:LINE", "FILE:LINE:COLUMN", and GHC's "A.hs:12:1-9" and "A.hs:(12,1)-(14,9)".
 * The file is borrowed from `text`. */
ff_location ff_location_parse(ff_bytes text);

#endif
