/* Tells which frames of several profiles are one function.
 *
 * They are if module and key agree. Where a module is in only one of two profiles, as when a
 * program was built under another name or an export lost it, the full name is enough. Frames
 * that are named after the program or its module then correspond too. A name that holds a line is
 * followed to where it has moved (moved.h). */
#ifndef FF_COMPARE_FUNCTION_INDEX_H
#define FF_COMPARE_FUNCTION_INDEX_H

#include "base/names.h"
#include "profile/profile.h"

/* Set `functions`, which starts empty, and zero the rest. */
typedef struct {
    ff_frames *functions; /* one frame for each; the first profile to name it spells it */
    ff_names keys;        /* of module and key; the value is the function */
    ff_names modules;
    char *program; /* of the first profile, or NULL */
} ff_function_index;

/* Sets `functions[i]` to the function of frame i. Those that are new are added. */
bool ff_match_frames(ff_function_index *index, const ff_profile *profile, uint32_t *functions,
                     GError **error);

void ff_function_index_clear(ff_function_index *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_function_index, ff_function_index_clear)

/* Sets `*overlap` to whether any frame of `a` matches one of `b`. */
bool ff_profiles_overlap(const ff_profile *a, const ff_profile *b, bool *overlap, GError **error);

#endif
