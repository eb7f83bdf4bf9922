/* The order of a profile's stacks in time, as the explorer's flame chart needs it. */
#ifndef FF_HTML_RECORDING_H
#define FF_HTML_RECORDING_H

#include "html/packer.h"

/* Whether the profile's sequence has any of the column. */
bool ff_has_order(const ff_profile *profile, int column);

/* Gives the object `metric` the "recording" that src/html/page/lanes.js reads. */
bool ff_pack_recording(ff_packer *packer, int column, json_t *metric, GError **error);

#endif
