/* Picks frames by the patterns that people type. Haskell names are full of | ? and \, so a pattern
 * that equals some frame's full or bare name means exactly those frames. Any other picks the frames
 * that a picture or table calls so, those of a module called so, and those whose full name it
 * matches as an unanchored PCRE. If that is none, it is tried on the modules. */
#ifndef FF_PROFILE_PATTERN_H
#define FF_PROFILE_PATTERN_H

#include "profile/profile.h"

/* Whether `pattern` is `name`, as it stands or as `fold` writes it. */
bool ff_pattern_spells(const char *pattern, const char *name);

/* Whether a label or table may show the frame as `text`: readable, shortened, with or without its
 * module, or cut with an ellipsis. */
bool ff_frame_is_shown_as(const ff_frame *frame, const char *text);

/* Sets `chosen[frame]` for each frame that `pattern` matches. If none does, the error is
 * FF_ERROR_NOTHING and suggests names. `option` is what messages call the pattern. */
bool ff_pattern_choose(const ff_profile *profile, const char *option, const char *pattern,
                       bool *chosen, GError **error);

/* The weight of the stacks that hold a chosen frame. -1 on failure. */
int64_t ff_pattern_weight(const ff_profile *profile, int column, const bool *chosen,
                          GError **error);

/* "did you mean A, B?", or else other advice about an unknown name. */
char *ff_pattern_advice(const ff_profile *profile, const char *wanted);

/* The frame's full name without the number of its sampled line: "work (app.py)". */
char *ff_full_name_without_line(const ff_frame *frame);

/* The same of another spelling of that name. */
char *ff_name_without_line(const char *full, const ff_frame *frame);

#endif
