/* Where a payload lies in a PNG, an SVG or an HTML file, so that other programs pass over it. */
#ifndef FF_EMBED_CARRIER_H
#define FF_EMBED_CARRIER_H

#include "base/output.h"

#define FF_EMBEDDED_CLAIM "The profile is inside"
#define FF_EMBEDDED_FOOTER FF_EMBEDDED_CLAIM " this file. To open it: flamefold top FILE"

typedef enum { FF_CARRIER_NONE, FF_CARRIER_PNG, FF_CARRIER_SVG, FF_CARRIER_HTML } ff_carrier;

/* What the file is, by its first bytes. HTML counts only if flamefold wrote it. */
ff_carrier ff_carrier_of(ff_bytes head);

/* Writes `file`, one of ours, with the payload in it. */
void ff_carrier_write(ff_bytes file, ff_bytes payload, ff_output *output);

/* The payload, which may borrow from `file`. A file that has none is FF_ERROR_NOT_PROFILE. */
GBytes *ff_carrier_read(ff_bytes file, GError **error);

#endif
