/* Some functions have their line in their name, since nothing else tells them apart: `<lambda>:12`,
 * `__init__ (line 5)`, `(anonymous app.js:7)`. An edit above one moves it, and so renames it. */
#ifndef FF_COMPARE_MOVED_H
#define FF_COMPARE_MOVED_H

#include "profile/frames.h"

bool ff_is_named_by_line(const ff_frame *frame);

/* `functions` has the number in `known` of each of `frames`, as found by name, or FF_NONE. Replaces
 * that of each frame that is named by its line, going by how far its neighbours have moved. */
bool ff_match_moved(const ff_frames *known, const ff_frames *frames, uint32_t *functions,
                    GError **error);

#endif
