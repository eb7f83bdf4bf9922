#include "layout/label.h"

#include "base/text.h"

#include <math.h>

#define FEWEST_CHARACTERS 3
/* With fewer than this, an ending is too short to help, and all go to the beginning. */
#define FEWEST_WITH_ENDING 10
#define MOST_BYTES_IN_CHARACTER 16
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

/* `kept` characters and an ellipsis, before `ending`; or with none, a third of them after it. */
static char *shortened(const GArray *starts, guint kept, const char *ending)
{
    const char *const *start = (const void *)starts->data;
    guint after = !ending && kept >= FEWEST_WITH_ENDING ? kept / 3 : 0;
    return g_strdup_printf("%.*s" FF_ELLIPSIS "%s", (int)(start[kept - after] - start[0]), start[0],
                           ending ? ending : start[starts->len - 1 - after]);
}

bool ff_label_fits(ff_measurer *measurer, const char *line, ff_font font, double room)
{
    /* No character is narrower than a pixel, so a huge name need not be measured. */
    if ((double)strlen(line) > MOST_BYTES_IN_CHARACTER * room)
        return line[0] == '\0';
    return measurer->width(measurer, line, font) <= room;
}

char *ff_label_cut(ff_measurer *measurer, const char *line, const char *ending, ff_font font,
                   double room)
{
    g_autoptr(GArray) starts = character_starts(line);
    if (starts->len < FEWEST_CHARACTERS + 2)
        return NULL;
    char *best = NULL;
    guint most = MIN(starts->len - 2, (guint)MAX(room, 0));
    for (guint low = FEWEST_CHARACTERS, high = most; low <= high;) {
        guint kept = (low + high) / 2;
        g_autofree char *candidate = shortened(starts, kept, ending);
        if (!ff_label_fits(measurer, candidate, font, room)) {
            high = kept - 1;
            continue;
        }
        g_free(best);
        best = g_steal_pointer(&candidate);
        low = kept + 1;
    }
    return best;
}

char *ff_label_fit(ff_measurer *measurer, const char *text, ff_font font, double room)
{
    g_autofree char *line = ff_text_line(text);
    if (ff_label_fits(measurer, line, font, room))
        return g_steal_pointer(&line);
    return ff_label_cut(measurer, line, NULL, font, room);
}

bool ff_label_fits_height(ff_font font, int height)
{
    return height >= font.size * 0.9;
}

int ff_label_baseline(int top, int height, ff_font font)
{
    const double letter_height = 0.66; /* of the font's size, between capitals and small letters */
    return top + (int)lround((height + letter_height * font.size) / 2);
}
