#include "layout/style.h"

#include "base/text.h"

#include <math.h>

static const ff_theme themes[] = {
    [FF_THEME_LIGHT] = {.background = 0xFFFFFF,
                        .ink = 0x14181F,
                        .quiet_ink = 0x57606A,
                        .warning_ink = 0xA8380D,
                        .rule = 0xD8DCE1,
                        .neutral = 0xD3D6DB,
                        .note = 0xFFFBE6},
    [FF_THEME_DARK] = {.background = 0x14171C,
                       .ink = 0xEDF0F4,
                       .quiet_ink = 0xA3ACB8,
                       .warning_ink = 0xFFAB7A,
                       .rule = 0x343A44,
                       .neutral = 0x474D57,
                       .note = 0x2B2A22},
};

const ff_theme *ff_style_theme(const ff_style *style)
{
    return &themes[style->theme == FF_THEME_DARK ? FF_THEME_DARK : FF_THEME_LIGHT];
}

ff_colour ff_style_grey(const ff_style *style)
{
    return ff_colour_mix(ff_style_theme(style)->neutral, ff_style_theme(style)->background, 0.45);
}

ff_colour ff_style_faint(const ff_style *style)
{
    return ff_colour_mix(ff_style_theme(style)->neutral, ff_style_theme(style)->background, 0.65);
}

ff_colour ff_style_washed_out(const ff_style *style, ff_colour colour)
{
    return ff_colour_mix(colour, ff_style_faint(style), 0.72);
}

bool ff_style_highlights(const ff_style *style)
{
    return style->highlight || style->highlight_modules;
}

int ff_style_row_height(const ff_style *style)
{
    return style->row_height ? style->row_height : (int)lround(style->font_size * 1.45);
}

char *ff_style_side(const ff_style *style, int side, const char *usual)
{
    const char *name = style->side_names[side];
    if (name && name[0])
        return ff_text_line(name);
    return g_strdup(usual);
}

char *ff_style_side_name(const ff_style *style, int side)
{
    return ff_style_side(style, side, side == FF_BEFORE ? "before" : "after");
}
