#include "layout/highlight.h"

#include "base/memory.h"
#include "profile/pattern.h"

bool ff_highlight_init(ff_highlight *highlight, const ff_profile *profile, int column,
                       const ff_style *style, ff_heading *heading, GError **error)
{
    if (!style->highlight)
        return true;
    g_autofree bool *chosen = FF_NEW(bool, profile->frames.count, error);
    if (!chosen)
        return false;
    for (char **pattern = style->highlight; *pattern; pattern++)
        if (!ff_pattern_choose(profile, "--highlight", *pattern, chosen, error))
            return false;
    int64_t weight = ff_pattern_weight(profile, column, chosen, error);
    if (weight < 0)
        return false;

    highlight->full_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (chosen[i])
            g_hash_table_add(highlight->full_names, (char *)profile->frames.items[i].full);
    const ff_column *weights = &profile->columns[column];
    g_autofree char *patterns = g_strjoinv(", ", style->highlight);
    ff_notices_add(heading->captions, FF_NOTICE_CAPTION,
                   "Highlighted: %s, with %s (%s) in and under it.", patterns,
                   ff_show_share(ff_share(weight, weights->total)).text,
                   ff_show_amount(&weights->metric, weight).text);
    return true;
}

void ff_highlight_clear(ff_highlight *highlight)
{
    g_clear_pointer(&highlight->full_names, g_hash_table_unref);
}

bool ff_highlight_matches(const ff_highlight *highlight, const ff_frame *frame)
{
    return highlight->full_names && g_hash_table_contains(highlight->full_names, frame->full);
}

ff_colour ff_highlight_fill(const ff_highlight *highlight, const ff_style *style,
                            const ff_frame *frame, ff_colour fill)
{
    const ff_theme *theme = ff_style_theme(style);
    if (!highlight->full_names || ff_highlight_matches(highlight, frame))
        return fill;
    return ff_colour_mix(theme->neutral, theme->background, 0.45);
}
