/* Transforms that change frames, and merge those that become equal. Each returns a new profile, or
 * NULL on failure. */
#ifndef FF_TRANSFORM_RENAME_H
#define FF_TRANSFORM_RENAME_H

#include "profile/profile.h"

/* A module's CAFs become one frame, Module.CAF. */
ff_profile *ff_merge_cafs(const ff_profile *profile, GError **error);

/* The chosen frames, which differ only in their source locations, become the first of them. */
ff_profile *ff_merge_function(const ff_profile *profile, const bool *chosen, GError **error);

/* Each frame becomes its module, cut to `depth` parts unless that is 0. Neighbours merge. */
ff_profile *ff_by_module(const ff_profile *profile, int depth, GError **error);

/* Where `pattern` matches a full name, its first group, or else all it matched, is the module. */
ff_profile *ff_assign_modules(const ff_profile *profile, const char *pattern, GError **error);

/* The sampled lines of one function become that function; or each gets its own line as its source.
 * A profile that has no such lines is shared. */
ff_profile *ff_merge_lines(const ff_profile *profile, GError **error);
ff_profile *ff_locate_lines(const ff_profile *profile, GError **error);

#endif
