/* What takes the blame for a stack that has no own frame, or that only waits. */
#ifndef FF_BLAME_PARTS_H
#define FF_BLAME_PARTS_H

#include "profile/profile.h"

typedef enum {
    FF_PART_NONE,
    FF_PART_WAITING,
    FF_PART_NO_STACK,
    FF_PART_COLLECTOR, /* this and the rest may be findings */
    FF_PART_COMPILER,
    FF_PART_SCHEDULER,
    FF_PART_START,
    FF_PART_PROFILER,
    FF_PART_KERNEL,
    FF_PART_OTHER, /* libraries and runtime that no own function called */
    FF_PARTS
} ff_part;

/* "(garbage collector)": stands where a function's name would. */
const char *ff_part_name(ff_part part);

/* The reverse, or FF_PART_NONE. */
ff_part ff_part_named(const char *name);

/* The part that a stack belongs to from this frame on, or FF_PART_NONE. */
ff_part ff_part_of_frame(const ff_frame *frame);

/* Whether that part is FF_PART_WAITING. */
bool ff_frame_is_idle(const ff_frame *frame);

/* Whether it would tell nobody anything to say that a cost goes through this frame. */
bool ff_frame_is_glue(const ff_frame *frame);

/* Whether a stack that ends in a blocking call was waiting. In a profile of the processor's time,
 * `epoll_wait` is work like any other. */
bool ff_may_count_waiting(const ff_profile *profile, int column);

bool ff_frame_blocks(const ff_frame *frame);

#endif
