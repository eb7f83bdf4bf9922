#include "transform/view.h"

#include "base/memory.h"
#include "profile/pattern.h"
#include "transform/filter.h"
#include "transform/rename.h"
#include "transform/reshape.h"
#include "transform/steps.h"
#include "transform/zoom.h"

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
    for (int number = 1; *patterns; patterns++, number++) {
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
        ff_notices_add(warnings, FF_NOTICE_WARNING, "pattern %d of %s matches no function", number,
                       option);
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

/* Which frames an option is to remove. If the view is lenient, a miss goes to `warnings`. */
static bool *choose_to_remove(const pipeline *p, const char *option, GStrv patterns,
                              ff_notices *warnings, GError **error)
{
    return choose(p, option, patterns, p->view->lenient ? warnings : NULL, error);
}

/* Captions get published, so those of --exclude and --hide say how much went, and not what. */
static bool exclude(pipeline *p, ff_notices *warnings, GError **error)
{
    g_autofree bool *chosen = choose_to_remove(p, "--exclude", p->view->exclude, warnings, error);
    if (!chosen)
        return false;
    ff_profile *next = ff_exclude(p->current, chosen, error);
    if (next)
        set_shares(ff_notices_add(next->notices, FF_NOTICE_CAPTION, "Left out: some stacks, "),
                   " of the whole.", p->current, next, p->plain);
    return advance(p, next);
}

static bool focus(pipeline *p, GError **error)
{
    const ff_view *view = p->view;
    g_autofree bool *chosen = choose(p, "--focus", view->focus, NULL, error);
    if (!chosen)
        return false;
    /* The pattern may name the very function that is hidden or left out. */
    g_autofree char *list = g_strjoinv(" or ", view->focus);
    g_autofree char *caption = view->hide || view->exclude
                                   ? g_strdup("Focus: only some stacks.")
                                   : g_strdup_printf("Focus: only stacks through %s.", list);
    ff_filter filter = view->reverse ? ff_focus_callers : ff_focus;
    return advance_saying(p, filter(p->current, chosen, error), caption);
}

static void set_hidden_shares(ff_notice *notice, const pipeline *p, const bool *chosen)
{
    const ff_profile *profile = p->current;
    g_free(notice->after_share);
    notice->after_share = g_strdup(" of the whole, goes to their callers.");
    for (int column = 0; column < profile->column_count; column++) {
        int partner = (column + profile->pair_offset) % profile->column_count;
        double hidden = 0;
        for (uint32_t node = 1; node < profile->node_count; node++)
            if (chosen[profile->nodes[node].frame])
                hidden += (double)profile->columns[column].self[node] +
                          (double)profile->columns[partner].self[node];
        notice->shares[column] = hidden > 0 ? hidden / both_sides(p->plain, column) : 0;
    }
}

static bool hide(pipeline *p, ff_notices *warnings, GError **error)
{
    g_autofree bool *chosen = choose_to_remove(p, "--hide", p->view->hide, warnings, error);
    if (!chosen)
        return false;
    ff_profile *next = ff_hide(p->current, chosen, error);
    if (next)
        set_hidden_shares(ff_notices_add(next->notices, FF_NOTICE_CAPTION,
                                         "Some frames are hidden. Their self cost, "),
                          p, chosen);
    return advance(p, next);
}

static bool apply_filters(pipeline *p, GError **error)
{
    const ff_view *view = p->view;
    g_autoptr(ff_notices) warnings = ff_notices_new();
    if (view->exclude && !exclude(p, warnings, error))
        return false;
    if (view->focus && !focus(p, error))
        return false;
    if (view->hide && !hide(p, warnings, error))
        return false;
    ff_notices_copy(p->current->notices, warnings);
    return true;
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
    if (!advance_saying(p, ff_zoom(p->current, p->view->zoom, error), FF_ZOOMED_CAPTION))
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
        !advance_saying(p, ff_reverse(p->current, only_column(p), error), FF_REVERSED_CAPTION))
        return false;
    if (view->zoom && !zoom_in(p, error))
        return false;
    return view->min_percent == 0 || merge_small(p, error);
}

static bool take_steps(pipeline *p, GError **error)
{
    for (char **step = p->view->then; step && *step; step++) {
        double weight = both_sides(p->current, p->column);
        if (!advance(p, ff_take_step(p->current, p->column, *step, error)))
            return false;
        if (both_sides(p->current, p->column) < weight)
            keep_as_unshaped(p);
    }
    return true;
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
    if (!apply_filters(&p, error) || !apply_reshapes(&p, error) || !take_steps(&p, error))
        return NULL;
    if (view->exclude || view->focus || view->zoom ||
        both_sides(p.current, column) < both_sides(p.plain, column))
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
