/* The distinct frames of one profile, known by their numbers. A zeroed ff_frames is empty. */
#ifndef FF_PROFILE_FRAMES_H
#define FF_PROFILE_FRAMES_H

#include "base/index.h"
#include "profile/location.h"

enum {
    FF_FRAME_CAF = 1 << 0,
    FF_FRAME_RUNTIME = 1 << 1,   /* GHC's own: GC, IDLE and the like */
    FF_FRAME_SYNTHETIC = 1 << 2, /* stands for cost that no one function owns: "(not listed)" */
};

/* Every text is clean (base/text.h), and "" if unknown. Once a profile is read, its frames may be
 * published (profile/project.h). */
typedef struct {
    const char *module;
    const char *name;   /* as short as the format allows: "insert" */
    const char *source; /* the function's location, as users read it */
    const char *full;   /* what `fold` writes and patterns match: "Data.Map.insert" */
    const char *key; /* `name` without what changes from build to build; comparisons match by it */
    ff_location location; /* `source` in its parts */
    /* If not 0, the frame is only this line of the function in `location.file`. The views merge a
     * function's lines, unless they are asked for. */
    uint32_t sampled_line;
    /* `source` and `full` as the input has them; NULL where that is the same. */
    const char *recorded_source, *recorded_full;
    unsigned flags;
    bool own; /* the program's, and no library's; ask ff_frame_is_own() */
    uint32_t module_length, name_length, source_length;
} ff_frame;

/* The sampled line, or else the first of the definition. */
static inline uint32_t ff_frame_line(const ff_frame *frame)
{
    return frame->sampled_line ? frame->sampled_line : frame->location.line;
}

/* What the input says, for opening files and for converting profiles. Never for publishing. */
static inline const char *ff_frame_recorded_source(const ff_frame *frame)
{
    return frame->recorded_source ? frame->recorded_source : frame->source;
}

static inline const char *ff_frame_recorded_full(const ff_frame *frame)
{
    return frame->recorded_full ? frame->recorded_full : frame->full;
}

ff_bytes ff_frame_recorded_file(const ff_frame *frame);

/* A frame as a reader finds it, in any bytes. An empty `full` means MODULE.NAME, or just NAME if
 * there is no module. An empty `key` means NAME. */
typedef struct {
    ff_bytes module, name, source, full, key;
    /* Readers leave these empty. Each stands in for what was made of it, as the frame's identity.
     */
    ff_bytes recorded_source, recorded_full;
    uint32_t sampled_line;
    unsigned flags;
    bool own; /* no part of the frame's identity: one that is added as own once is own */
} ff_frame_spec;

typedef struct {
    ff_frame *items;
    uint32_t count;
    size_t capacity;
    ff_index index;
    bool had_invalid_text; /* some name was not UTF-8 */
    bool has_own;
} ff_frames;

/* If no frame is own, every function counts as own. */
static inline bool ff_frame_is_own(const ff_frames *frames, const ff_frame *frame)
{
    return frame->own || !(frames->has_own || (frame->flags & FF_FRAME_SYNTHETIC));
}

static inline void ff_frames_set_own(ff_frames *frames, uint32_t frame, bool own)
{
    frames->items[frame].own = own;
    frames->has_own |= own;
}

/* Fails for a name past the limit. For a reader that copies a name before it adds the frame. */
bool ff_check_name_length(ff_bytes name, GError **error);

/* The frame's number; it is added if it is new. FF_NONE on failure. */
uint32_t ff_frames_add(ff_frames *frames, const ff_frame_spec *spec, GError **error);
uint32_t ff_frames_add_synthetic(ff_frames *frames, const char *name, GError **error);

/* Gives a frame other texts, which must be clean. They may borrow from its present ones. */
bool ff_frames_reword(ff_frames *frames, uint32_t frame, const ff_frame_spec *spec, GError **error);

/* The number of a frame that came from ff_frame_to_spec(), or FF_NONE. */
uint32_t ff_frames_find(const ff_frames *frames, const ff_frame_spec *spec);

/* Borrows the frame's texts. */
ff_frame_spec ff_frame_to_spec(const ff_frame *frame);

/* Whether two frames, perhaps of different profiles, are one function. `b` may be NULL. */
bool ff_same_function(const ff_frame *a, const ff_frame *b);

void ff_frames_clear(ff_frames *frames);

#endif
