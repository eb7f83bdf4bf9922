#include "layout/flame/highlight.h"

#include "base/memory.h"
#include "profile/groups.h"
#include "profile/pattern.h"

static bool choose_module(const ff_frames *frames, const char *module, int depth, bool *chosen,
                          GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    bool any = false;
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_group_key(key, &frames->items[i], FF_BY_MODULE, depth);
        if (strcmp(key->len ? key->str : FF_NO_MODULE, module) == 0)
            any = chosen[i] = true;
    }
    return any ||
           FF_FAIL(error, FF_ERROR_NOTHING,
                   "no module is called '%s'" FF_ADVICE "`flamefold top --by module` lists them",
                   module);
}

bool ff_highlight_init(ff_highlight *highlight, const ff_profile *profile, int column,
                       const ff_style *style, ff_heading *heading, GError **error)
{
    if (!style->highlight && !style->highlight_modules)
        return true;
    *highlight = (ff_highlight){&profile->frames, FF_NEW(bool, profile->frames.count, error)};
    if (!highlight->chosen)
        return false;
    g_autoptr(GString) names = g_string_new(NULL);
    GError **miss = style->highlight_may_miss ? NULL : error;
    for (char **pattern = style->highlight; pattern && *pattern; pattern++) {
        if (!ff_pattern_choose(profile, "--highlight", *pattern, highlight->chosen, miss) &&
            !style->highlight_may_miss)
            return false;
        g_string_append_printf(names, "%s, ", *pattern);
    }
    for (char **module = style->highlight_modules; module && *module; module++) {
        if (!choose_module(&profile->frames, *module, style->module_depth, highlight->chosen,
                           miss) &&
            !style->highlight_may_miss)
            return false;
        g_string_append_printf(names, "%s, ", *module);
    }
    int64_t weight = ff_pattern_weight(profile, column, highlight->chosen, error);
    const ff_column *weights = &profile->columns[column];
    if (weight >= 0)
        ff_notices_add(
            heading->captions, FF_NOTICE_CAPTION, "Highlighted: %swith a total of %s (%s)%s.",
            names->str, ff_show_share(ff_share(weight, weights->total)).text,
            ff_show_amount(&weights->metric, weight).text, profile->pair_offset ? " after" : "");
    return weight >= 0;
}

void ff_highlight_clear(ff_highlight *highlight)
{
    g_clear_pointer(&highlight->chosen, g_free);
}

/* By content, since the frame may be of another view of the profile. */
bool ff_highlight_matches(const ff_highlight *highlight, const ff_frame *frame)
{
    ff_frame_spec spec = ff_frame_to_spec(frame);
    uint32_t id = highlight->chosen ? ff_frames_find(highlight->frames, &spec) : FF_NONE;
    return id != FF_NONE && highlight->chosen[id];
}

bool ff_highlight_emphasises(const ff_highlight *highlight, const ff_frame *frame,
                             const ff_frame *usual)
{
    return highlight->chosen ? ff_highlight_matches(highlight, frame)
                             : ff_same_function(frame, usual);
}

ff_colour ff_highlight_fill(const ff_highlight *highlight, const ff_style *style,
                            const ff_frame *frame, ff_colour fill)
{
    return !highlight->chosen || ff_highlight_matches(highlight, frame) ? fill
                                                                        : ff_style_grey(style);
}
