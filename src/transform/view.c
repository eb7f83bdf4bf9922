#include "transform/view.h"

#include "base/memory.h"
#include "profile/pattern.h"
#include "transform/filter.h"
#include "transform/rename.h"
#include "transform/reshape.h"

typedef struct {
    const ff_view *view;
    int column;
    ff_profile *current;
    const ff_profile *original;
    /* Patterns are matched once, here, so that a name stays a name after another view drops it. */
    ff_profile *plain;
    ff_profile *unshaped; /* after the last view that chose which stacks to show */
} pipeline;

static void pipeline_clear(pipeline *p)
{
    ff_profile_unref(p->current);
    ff_profile_unref(p->plain);
    ff_profile_unref(p->unshaped);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pipeline, pipeline_clear)

static int only_column(const pipeline *p)
{
    return p->view->one_metric && !p->original->pair_offset ? p->column : -1;
}

static bool advance(pipeline *p, ff_profile *next)
{
    if (!next)
        return false;
    ff_profile_unref(p->current);
    p->current = next;
    return true;
}

static bool advance_saying(pipeline *p, ff_profile *next, const char *caption)
{
    if (next)
        ff_notices_add(next->notices, FF_NOTICE_CAPTION, "%s", caption);
    return advance(p, next);
}

static double both_sides(const ff_profile *profile, int column)
{
    int partner = (column + profile->pair_offset) % profile->column_count;
    return (double)profile->columns[column].total + (double)profile->columns[partner].total;
}

/* Has the notice give the share of `whole` by which `more` exceeds `less`, which may be NULL. */
static void set_shares(ff_notice *notice, const char *after, const ff_profile *more,
                       const ff_profile *less, const ff_profile *whole)
{
    g_free(notice->after_share);
    notice->after_share = g_strdup(after);
    for (int column = 0; column < whole->column_count; column++) {
        double part = both_sides(more, column) - (less ? both_sides(less, column) : 0);
        notice->shares[column] = part > 0 ? part / both_sides(whole, column) : 0;
    }
}

static bool leave_out_runtime(pipeline *p, GError **error)
{
    const ff_frames *frames = &p->current->frames;
    g_autofree bool *chosen = FF_NEW(bool, frames->count, error);
    if (!chosen)
        return false;
    bool any = false;
    for (uint32_t i = 0; i < frames->count; i++) {
        chosen[i] = frames->items[i].flags & FF_FRAME_RUNTIME;
        any |= chosen[i];
    }
    if (!any)
        return true;
    ff_profile *next = ff_leave_out(p->current, chosen, only_column(p), error);
    if (next && both_sides(next, p->column) < both_sides(p->current, p->column))
        set_shares(ff_notices_add(next->notices, FF_NOTICE_CAPTION,
                                  "Left out: GC and other runtime cost, "),
                   " of all that was recorded; --runtime shows it.", p->current, next, p->current);
    return advance(p, next);
}

static bool matches_runtime(const pipeline *p, const char *pattern)
{
    g_autofree bool *chosen = FF_NEW(bool, p->original->frames.count, NULL);
    bool any = chosen && ff_pattern_choose(p->original, "", pattern, chosen, NULL);
    for (uint32_t i = 0; any && i < p->original->frames.count; i++)
        if (chosen[i] && (p->original->frames.items[i].flags & FF_FRAME_RUNTIME))
            return true;
    return false;
}

static bool match_patterns(const pipeline *p, const char *option, GStrv patterns, bool *chosen,
                           ff_notices *warnings, GError **error)
{
    for (; *patterns; patterns++) {
        g_autoptr(GError) problem = NULL;
        if (ff_pattern_choose(p->plain, option, *patterns, chosen, &problem))
            continue;
        if (problem->code != FF_ERROR_NOTHING)
            return ff_fail_with(error, problem);
        if (!warnings && matches_runtime(p, *patterns))
            return FF_FAIL(error, FF_ERROR_NOTHING,
                           "%s '%s' matches only GHC's runtime, which is left out" FF_ADVICE
                           "--runtime keeps it",
                           option, *patterns);
        if (!warnings)
            return ff_fail_with(error, problem);
        g_autofree char *text = ff_error_text(problem);
        ff_notices_add(warnings, FF_NOTICE_WARNING, "%s", text)->discreet = "";
    }
    return true;
}

/* Which frames of the current profile the patterns chose in the plain one. */
static bool *choose(const pipeline *p, const char *option, GStrv patterns, ff_notices *warnings,
                    GError **error)
{
    g_autofree bool *in_plain = FF_NEW(bool, p->plain->frames.count, error);
    if (!in_plain || !match_patterns(p, option, patterns, in_plain, warnings, error))
        return NULL;
    const ff_frames *frames = &p->current->frames;
    bool *chosen = FF_NEW(bool, frames->count, error);
    for (uint32_t i = 0; chosen && i < frames->count; i++) {
        ff_frame_spec spec = ff_frame_to_spec(&frames->items[i]);
        uint32_t plain = ff_frames_find(&p->plain->frames, &spec);
        chosen[i] = plain != FF_NONE && in_plain[plain];
    }
    return chosen;
}

typedef struct {
    const char *option;
    ff_filter filter;
    const char *caption;     /* the patterns follow it */
    const char *after_share; /* if the share that it removed follows them */
    const char *discreet;    /* the caption without patterns, if they name what is removed */
    bool removes_matches;
} filter_step;

static bool apply_filter(pipeline *p, GStrv patterns, filter_step step, GError **error)
{
    if (!patterns)
        return true;
    g_autoptr(ff_notices) warnings = ff_notices_new();
    bool lenient = step.removes_matches && p->view->lenient;
    g_autofree bool *chosen = choose(p, step.option, patterns, lenient ? warnings : NULL, error);
    if (!chosen)
        return false;
    ff_profile *next = step.filter(p->current, chosen, error);
    if (!next)
        return false;
    ff_notices_copy(next->notices, warnings);
    g_autofree char *list = g_strjoinv(" or ", patterns);
    ff_notice *caption = ff_notices_add(next->notices, FF_NOTICE_CAPTION, "%s%s%s", step.caption,
                                        list, step.after_share ? ", " : ".");
    caption->discreet = step.discreet;
    if (step.after_share)
        set_shares(caption, step.after_share, p->current, next, p->plain);
    return advance(p, next);
}

static bool apply_filters(pipeline *p, GError **error)
{
    const ff_view *view = p->view;
    filter_step exclude = {.option = "--exclude",
                           .filter = ff_exclude,
                           .removes_matches = true,
                           .caption = "Left out: stacks through ",
                           .after_share = " of the whole.",
                           .discreet = "Left out: some stacks, "};
    filter_step focus = {.option = "--focus",
                         .filter = view->reverse ? ff_focus_callers : ff_focus,
                         .caption = "Focus: only stacks through ",
                         .discreet = view->hide_patterns ? "Focus: only some stacks." : NULL};
    filter_step hide = {.option = "--hide",
                        .filter = ff_hide,
                        .removes_matches = true,
                        .caption = "Hidden, with the cost given to the callers: ",
                        .discreet =
                            "Some frames are hidden, with their cost given to the callers."};
    return apply_filter(p, view->exclude, exclude, error) &&
           apply_filter(p, view->focus, focus, error) && apply_filter(p, view->hide, hide, error);
}

static bool merge_small(pipeline *p, GError **error)
{
    char percent[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(percent, sizeof percent, "%g", p->view->min_percent);
    g_autofree char *name = g_strdup_printf("(under %s%%)", percent);
    g_autofree char *caption = g_strdup_printf(
        "Calls under %s%% are merged into one grey frame for each caller.", percent);
    return advance_saying(
        p, ff_merge_small(p->current, p->column, p->view->min_percent / 100, name, error), caption);
}

static void keep_as_unshaped(pipeline *p)
{
    ff_profile_unref(p->unshaped);
    p->unshaped = ff_profile_ref(p->current);
}

static bool zoom_in(pipeline *p, GError **error)
{
    if (!advance_saying(p, ff_zoom(p->current, p->view->zoom, error), "Zoomed in on one stack."))
        return false;
    keep_as_unshaped(p);
    return true;
}

static bool apply_reshapes(pipeline *p, GError **error)
{
    const ff_view *view = p->view;
    keep_as_unshaped(p);
    if (view->lines == FF_LINES_MERGED && !advance(p, ff_merge_lines(p->current, error)))
        return false;
    if (view->lines == FF_LINES_AS_SOURCES && !advance(p, ff_locate_lines(p->current, error)))
        return false;
    if (view->merge_cafs &&
        !advance_saying(p, ff_merge_cafs(p->current, error), "Each module's CAFs are merged."))
        return false;
    if (view->by_module && !advance_saying(p, ff_by_module(p->current, view->module_depth, error),
                                           "Functions are merged into their modules."))
        return false;
    if (view->collapse_recursion &&
        !advance_saying(p, ff_collapse_recursion(p->current, error), "Recursion is collapsed."))
        return false;
    if (view->reverse &&
        !advance_saying(p, ff_reverse(p->current, only_column(p), error),
                        "Reversed: each stack runs from the function to its callers."))
        return false;
    if (view->zoom && !zoom_in(p, error))
        return false;
    return view->min_percent == 0 || merge_small(p, error);
}

ff_profile *ff_view_apply(const ff_profile *profile, int column, const ff_view *view,
                          GError **error)
{
    g_auto(pipeline) p = {view, column, ff_profile_ref(profile), profile, NULL, NULL};
    if (!view->runtime && !leave_out_runtime(&p, error))
        return NULL;
    if (view->module_regex && !advance(&p, ff_assign_modules(p.current, view->module_regex, error)))
        return NULL;
    p.plain = ff_profile_ref(p.current);
    if (!apply_filters(&p, error) || !apply_reshapes(&p, error))
        return NULL;
    if (view->exclude || view->focus || view->zoom)
        set_shares(ff_notices_add(p.current->notices, FF_NOTICE_CAPTION, "Shown: "),
                   " of the whole; other shares are of what is shown.", p.current, NULL, p.plain);
    if (p.current != p.unshaped)
        p.current->unshaped = ff_profile_ref(ff_profile_unshaped(p.unshaped));
    return g_steal_pointer(&p.current);
}

bool ff_view_has_weight(const ff_profile *profile, int column, const ff_view *view)
{
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (profile->columns[column].self[node] &&
            (view->runtime || !(ff_profile_frame(profile, node)->flags & FF_FRAME_RUNTIME)))
            return true;
    return false;
}
