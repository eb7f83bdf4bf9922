/* The ways in which a picture may spell a frame, so that each of them can be typed back. */
#ifndef FF_PROFILE_SPELLINGS_H
#define FF_PROFILE_SPELLINGS_H

#include "profile/frames.h"

#include <glib.h>

/* Follows a namespace where it stands for all that is in it. */
#define FF_IN_NAMESPACE "::*"

/* Each is one line, and may be the same as the one before. */
enum {
    FF_SPELT_FULLY,     /* java.util.Formatter$Flags.parse(java.lang.String) */
    FF_SPELT_QUALIFIED, /* java.util.Formatter$Flags.parse: no parameters, arguments or folders */
    FF_SPELT_SHORT,     /* Formatter$Flags.parse */
    FF_SPELT_INNER,     /* Flags.parse */
    FF_SPELT_BARE,      /* parse */
    FF_SPELLINGS
};

typedef struct {
    char *texts[FF_SPELLINGS];
} ff_spellings;

ff_spellings ff_spellings_of(const ff_frame *frame);
void ff_spellings_clear(ff_spellings *spellings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_spellings, ff_spellings_clear)

/* The outermost C++ namespace of a frame whose module is a binary; or nothing. */
ff_bytes ff_frame_namespace(const ff_frame *frame);

/* Whether `text` is one of the frame's spellings or its `namespace::*`. An ellipsis stands for any
 * characters, and leading underscores may be missing from a text that has one. */
bool ff_frame_is_spelt(const ff_frame *frame, const char *text);

#endif
