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

typedef struct {
    const ff_profile *profile;
    int column;
    const char *value; /* what follows the step's name */
} request;

static ff_profile *fold_libraries(request r, GError **error)
{
    return ff_fold_libraries(r.profile, error);
}

static ff_profile *reverse(request r, GError **error)
{
    return ff_reverse(r.profile, -1, error);
}

static ff_profile *callers(request r, GError **error)
{
    return ff_callers_of(r.profile, r.value, error);
}

static ff_profile *callees(request r, GError **error)
{
    return ff_callees_of(r.profile, r.value, error);
}

static ff_profile *zoom(request r, GError **error)
{
    return ff_zoom(r.profile, r.value, error);
}

static ff_profile *ranks(request r, GError **error)
{
    return ff_zoom_by_rank(r.profile, r.column, r.value, error);
}

static ff_profile *part(request r, GError **error)
{
    return ff_zoom_in_order(r.profile, r.column, r.value, error);
}

typedef struct {
    const char *name; /* with "=" if it takes a value */
    ff_profile *(*take)(request r, GError **error);
    const char *caption;
    bool suits_reversed;
} step_kind;

static const step_kind steps[] = {
    {"fold-libraries", fold_libraries, "Libraries are folded into the calls that lead to them.",
     false},
    {"callers", reverse, FF_REVERSED_CAPTION, false},
    {"callers=", callers, "One function's total cost, by its callers.", false},
    {"callees=", callees, "One function, and what it calls.", false},
    {"zoom=", zoom, FF_ZOOMED_CAPTION, true},
    {"ranks=", ranks, FF_ZOOMED_CAPTION, true},
    {"part=", part, "Only a part of the input's order.", true},
};

static const step_kind *kind_of(const char *step, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const step_kind *kind = steps; kind < steps + G_N_ELEMENTS(steps); kind++) {
        if (strchr(kind->name, '=') ? g_str_has_prefix(step, kind->name)
                                    : strcmp(step, kind->name) == 0)
            return kind;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", kind->name);
    }
    ff_set_error(error, FF_ERROR_USAGE, "--then '%s' is no step" FF_ADVICE "there is %s", step,
                 names->str);
    return NULL;
}

ff_profile *ff_take_step(const ff_profile *profile, int column, const char *step, GError **error)
{
    const step_kind *kind = kind_of(step, error);
    if (!kind)
        return NULL;
    if (profile->reversed && !kind->suits_reversed) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "--then '%s' cannot follow a view of callers" FF_ADVICE "only a zoom can",
                     step);
        return NULL;
    }
    ff_profile *next = kind->take((request){profile, column, step + strlen(kind->name)}, error);
    if (next)
        ff_notices_add(next->notices, FF_NOTICE_CAPTION, "%s", kind->caption);
    return next;
}
