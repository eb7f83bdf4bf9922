#include "layout/flame/highlight.h"

#include "base/memory.h"
#include "profile/groups.h"
#include "profile/pattern.h"
#include "profile/spellings.h"

static bool choose_module(const ff_frames *frames, const char *module, int depth, bool *chosen,
                          GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    bool is_namespace = g_str_has_suffix(module, FF_IN_NAMESPACE);
    bool any = false;
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_group_key(key, &frames->items[i], FF_BY_MODULE, depth);
        if (strcmp(key->len ? key->str : FF_NO_MODULE, module) == 0 ||
            (is_namespace && ff_frame_is_spelt(&frames->items[i], module)))
            any = chosen[i] = true;
    }
    if (!any)
        return FF_FAIL(
            error, FF_ERROR_NOTHING,
            "no module is called '%s'" FF_ADVICE "`flamefold top --by module` lists them", module);
    return true;
}

/* Lists in `names` what was asked for, each followed by a comma. */
static bool choose(const ff_profile *profile, const ff_style *style, bool *chosen, GString *names,
                   GError **error)
{
    GError **miss = style->highlight_may_miss ? NULL : error;
    for (char **pattern = style->highlight; pattern && *pattern; pattern++) {
        bool found = ff_pattern_choose(profile, "--highlight", *pattern, chosen, miss);
        if (!found && !style->highlight_may_miss)
            return false;
        g_string_append_printf(names, "%s, ", *pattern);
    }
    for (char **module = style->highlight_modules; module && *module; module++) {
        bool found = choose_module(&profile->frames, *module, style->module_depth, chosen, miss);
        if (!found && !style->highlight_may_miss)
            return false;
        g_string_append_printf(names, "%s, ", *module);
    }
    return true;
}

bool ff_highlight_init(ff_highlight *highlight, const ff_profile *profile, int column,
                       const ff_style *style, ff_heading *heading, GError **error)
{
    if (!ff_style_highlights(style))
        return true;
    *highlight = (ff_highlight){&profile->frames, FF_NEW(bool, profile->frames.count, error)};
    if (!highlight->chosen)
        return false;
    g_autoptr(GString) names = g_string_new(NULL);
    if (!choose(profile, style, highlight->chosen, names, error))
        return false;
    int64_t weight = ff_pattern_weight(profile, column, highlight->chosen, error);
    if (weight < 0)
        return false;
    const ff_column *weights = &profile->columns[column];
    ff_notices_add(
        heading->captions, FF_NOTICE_CAPTION, "Highlighted: %swith a total of %s (%s)%s.",
        names->str, ff_show_share(ff_share(weight, weights->total)).text,
        ff_show_amount(&weights->metric, weight).text, profile->pair_offset ? " after" : "");
    return true;
}

void ff_highlight_clear(ff_highlight *highlight)
{
    g_clear_pointer(&highlight->chosen, g_free);
}

/* By content, since the frame may be of another view of the profile. */
bool ff_highlight_matches(const ff_highlight *highlight, const ff_frame *frame)
{
    if (!highlight->chosen)
        return false;
    ff_frame_spec spec = ff_frame_to_spec(frame);
    uint32_t id = ff_frames_find(highlight->frames, &spec);
    return id != FF_NONE && highlight->chosen[id];
}

ff_colour ff_highlight_fill(const ff_highlight *highlight, const ff_style *style,
                            const ff_frame *frame, ff_colour fill)
{
    if (highlight->chosen && !ff_highlight_matches(highlight, frame))
        return ff_style_grey(style);
    return fill;
}

ff_box_look ff_highlight_look(const ff_highlight *highlight, const ff_colouring *colouring,
                              const ff_frame *frame)
{
    ff_colour fill = highlight->chosen ? ff_colouring_vivid_fill(colouring, frame)
                                       : ff_colouring_fill(colouring, frame);
    return (ff_box_look){.fill = ff_highlight_fill(highlight, colouring->style, frame, fill),
                         .bold = ff_highlight_matches(highlight, frame)};
}
