#include "layout/label.h"

#include "base/text.h"

#include <math.h>

#define FEWEST_CHARACTERS 3
/* With fewer than this, an ending is too short to help, and all go to the beginning. */
#define FEWEST_WITH_ENDING 10
#define ZERO_WIDTH_JOINER 0x200D

/* Where each character starts, and where the last ends. Accents and joined emoji stay whole. */
static GArray *character_starts(const char *text)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(const char *));
    gunichar previous = 0;
    for (const char *at = text;; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (at == text || c == 0 || (!g_unichar_iszerowidth(c) && previous != ZERO_WIDTH_JOINER))
            g_array_append_val(starts, at);
        if (c == 0)
            return starts;
        previous = c;
    }
}

static char *shortened(const GArray *starts, guint kept)
{
    const char *const *start = (const void *)starts->data;
    guint ending = kept >= FEWEST_WITH_ENDING ? kept / 3 : 0;
    return g_strdup_printf("%.*s" FF_ELLIPSIS "%s", (int)(start[kept - ending] - start[0]),
                           start[0], start[starts->len - 1 - ending]);
}

char *ff_label_fit(ff_measurer *measurer, const char *text, ff_font font, double room)
{
    /* No character is narrower than a pixel, so a huge name need not be measured whole. */
    guint most = (guint)MAX(room, 0);
    g_autofree char *line = ff_text_line(text);
    if (strlen(line) <= 16 * (size_t)most && measurer->width(measurer, line, font) <= room)
        return g_steal_pointer(&line);

    g_autoptr(GArray) starts = character_starts(line);
    if (starts->len < FEWEST_CHARACTERS + 2)
        return NULL;
    char *best = NULL;
    for (guint low = FEWEST_CHARACTERS, high = MIN(starts->len - 2, most); low <= high;) {
        guint kept = (low + high) / 2;
        g_autofree char *candidate = shortened(starts, kept);
        if (measurer->width(measurer, candidate, font) > room) {
            high = kept - 1;
            continue;
        }
        g_free(best);
        best = g_steal_pointer(&candidate);
        low = kept + 1;
    }
    return best;
}

int ff_label_baseline(int top, int height, ff_font font)
{
    const double letter_height = 0.66; /* of the font's size, between capitals and small letters */
    return top + (int)lround((height + letter_height * font.size) / 2);
}
