#include "transform/steps.h"

#include "profile/function.h"
#include "transform/filter.h"
#include "transform/rename.h"
#include "transform/reshape.h"
#include "transform/zoom.h"

static ff_profile *filter_by_function(const ff_profile *profile, const char *name, ff_filter filter,
                                      GError **error)
{
    g_autofree bool *frames = ff_find_function(profile, name, error);
    if (!frames)
        return NULL;
    g_autoptr(ff_profile) merged = ff_merge_function(profile, frames, error);
    if (!merged)
        return NULL;
    g_autofree bool *frame = ff_find_function(merged, name, error);
    return frame ? filter(merged, frame, error) : NULL;
}

ff_profile *ff_callees_of(const ff_profile *profile, const char *name, GError **error)
{
    return filter_by_function(profile, name, ff_focus, error);
}

ff_profile *ff_callers_of(const ff_profile *profile, const char *name, GError **error)
{
    g_autoptr(ff_profile) paths = filter_by_function(profile, name, ff_focus_callers, error);
    return paths ? ff_reverse(paths, -1, error) : NULL;
}

static ff_profile *captioned(ff_profile *profile, const char *caption)
{
    if (profile)
        ff_notices_add(profile->notices, FF_NOTICE_CAPTION, "%s", caption);
    return profile;
}

/* The text after "NAME=", or NULL for another step. */
static const char *value_of(const char *step, const char *start)
{
    return g_str_has_prefix(step, start) ? step + strlen(start) : NULL;
}

static ff_profile *take_step_among_callees(const ff_profile *profile, const char *step,
                                           GError **error)
{
    const char *callers = value_of(step, "callers=");
    const char *callees = value_of(step, "callees=");
    if (strcmp(step, "fold-libraries") == 0)
        return captioned(ff_fold_libraries(profile, error),
                         "Libraries are folded into the calls that lead to them.");
    if (strcmp(step, "callers") == 0)
        return captioned(ff_reverse(profile, -1, error), FF_REVERSED_CAPTION);
    if (callers)
        return captioned(ff_callers_of(profile, callers, error),
                         "One function's total cost, by its callers.");
    if (callees)
        return captioned(ff_callees_of(profile, callees, error),
                         "One function, and what it calls.");
    ff_set_error(error, FF_ERROR_USAGE,
                 "--then '%s' is no step" FF_ADVICE
                 "there is fold-libraries, callers, callers=NAME, callees=NAME, zoom=STACK, "
                 "ranks=RANKS and part=FROM-TO",
                 step);
    return NULL;
}

ff_profile *ff_take_step(const ff_profile *profile, int column, const char *step, GError **error)
{
    const char *stack = value_of(step, "zoom=");
    const char *ranks = value_of(step, "ranks=");
    const char *part = value_of(step, "part=");
    if (part)
        return captioned(ff_zoom_in_order(profile, column, part, error),
                         "Only a part of the input's order.");
    if (stack)
        return captioned(ff_zoom(profile, stack, error), FF_ZOOMED_CAPTION);
    if (ranks)
        return captioned(ff_zoom_by_rank(profile, column, ranks, error), FF_ZOOMED_CAPTION);
    if (!profile->reversed)
        return take_step_among_callees(profile, step, error);
    ff_set_error(error, FF_ERROR_USAGE,
                 "--then '%s' cannot follow a view of callers" FF_ADVICE
                 "only zoom=, ranks= and part= can",
                 step);
    return NULL;
}
