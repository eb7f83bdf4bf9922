/* The frame of a JavaScript function, as all of V8's formats describe one. */
#ifndef FF_IMPORT_V8_FRAME_H
#define FF_IMPORT_V8_FRAME_H

#include "profile/frames.h"

typedef struct {
    ff_bytes name, url;
    int64_t line, column; /* as V8 gives them: from 0, and -1 if unknown */
    bool shares_line;     /* with another function of its name */
} ff_v8_call_frame;

/* The source has a column only where the line is not enough, and a name that shares its line ends
 * in both, as in "t:1:328". FF_NONE on failure. */
uint32_t ff_v8_frame(ff_frames *frames, const ff_v8_call_frame *call, GError **error);

#endif
