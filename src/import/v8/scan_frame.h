/* V8's `callFrame` object, for the readers that scan their JSON. */
#ifndef FF_IMPORT_V8_SCAN_FRAME_H
#define FF_IMPORT_V8_SCAN_FRAME_H

#include "base/json_scan.h"
#include "profile/frames.h"

/* `frame` becomes FF_NONE for "(root)", which is no function. */
bool ff_v8_scan_frame(ff_scan *scan, ff_frames *frames, uint32_t *frame, GError **error);

#endif
