#include "layout/activity_colours.h"

typedef struct {
    ff_colour light, dark;
} by_theme;

static ff_colour choose(const ff_page *page, by_theme colours)
{
    return page->style->theme == FF_THEME_DARK ? colours.dark : colours.light;
}

/* Things that stand side by side differ in lightness too, for colour-blind readers. */
ff_colour ff_ink_colour(const ff_page *page, ff_ink ink)
{
    static const by_theme colours[] = {
        [FF_INK_MINOR_GC] = {0xF2A04E, 0xF5B26B},    [FF_INK_MAJOR_GC] = {0xB3341B, 0xE5533D},
        [FF_INK_SYNC] = {0x5C3A21, 0xF4E3C8},        [FF_INK_SPAN] = {0x0B7A60, 0x45D1A8},
        [FF_INK_BRIEF_SPANS] = {0x86C9B5, 0x277561}, [FF_INK_HEAP_SIZE] = {0xCDC1E3, 0x4E4866},
        [FF_INK_LIVE_DATA] = {0x7D61B8, 0xA994DB},
    };
    return choose(page, colours[ink]);
}

ff_colour ff_activity_colour(const ff_page *page, ff_activity activity)
{
    static const by_theme colours[FF_ACTIVITIES] = {
        [FF_RUNNING] = {0x1F63C6, 0x6FAEFF},         [FF_PAUSED] = {0xF2A04E, 0xF5B26B},
        [FF_RUNNABLE] = {0xA9AFB7, 0x69717D},        [FF_ON_MVAR] = {0xC2258F, 0xF06FC4},
        [FF_ON_STM] = {0x6236B8, 0xB596FF},          [FF_ON_BLACK_HOLE] = {0x20242B, 0xEDF0F4},
        [FF_ON_FOREIGN_CALL] = {0x8A7300, 0xCDB53C}, [FF_ON_DELAY] = {0xA5CBEA, 0x3D5F80},
        [FF_ON_IO] = {0x0E9AA7, 0x3FD0DC},           [FF_ON_OTHER] = {0x626A75, 0xA3ACB8},
    };
    return choose(page, colours[activity]);
}

ff_colour ff_name_colour(const ff_page *page, size_t number)
{
    static const by_theme colours[FF_NAME_COLOURS] = {
        {0x2D3E8F, 0x8FA2FF}, {0x4FB3E0, 0x2A8FB8}, {0x8CAD2B, 0xC3E05A},
        {0xA77BDB, 0xD3B5FA}, {0x20242B, 0xEDF0F4}, {0x8D949E, 0x7C8591},
    };
    return choose(page, colours[number]);
}
