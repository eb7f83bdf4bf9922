#include "layout/paragraph.h"

#include "base/text.h"
#include "layout/label.h"

#include <math.h>

#define MAX_PARAGRAPH_CHARACTERS 600
#define GAP 0.4 /* between runs, in font sizes */

int ff_line_height(ff_font font)
{
    return (int)lround(font.size * 1.45);
}

static double measure(const ff_paragraph *p, const char *text, ff_font font)
{
    return p->measurer->width(p->measurer, text, font);
}

void ff_paragraph_end_line(ff_paragraph *p)
{
    if (p->x > p->left) {
        *p->y += ff_line_height(p->tallest);
        p->lines_left--;
    }
    p->x = p->left;
}

void ff_paragraph_put(ff_paragraph *p, const char *text, ff_font font, ff_colour colour)
{
    g_autofree char *fitted = ff_label_fit(p->measurer, text, font, p->right - p->x);
    if (!fitted || !fitted[0])
        return;
    int baseline = ff_label_baseline(*p->y, ff_line_height(p->tallest), p->tallest);
    ff_scene_label(p->scene, (ff_label){fitted, p->x, baseline, font, .colour = colour});
    p->x = round(p->x + measure(p, fitted, font) + font.size * GAP);
}

/* The last space up to which `text` fits, its end if all does, or NULL. */
static char *break_point(const ff_paragraph *p, char *text, ff_font font)
{
    double room = p->right - p->x;
    if (measure(p, text, font) <= room)
        return text + strlen(text);
    char *best = NULL;
    for (char *space = text; (space = strchr(space, ' ')); space++) {
        *space = '\0';
        bool fits = measure(p, text, font) <= room;
        *space = ' ';
        if (!fits)
            break;
        best = space;
    }
    return best;
}

/* After as many characters as fit, and at least one. */
static char *break_in_word(const ff_paragraph *p, char *text, ff_font font)
{
    char *end = g_utf8_next_char(text);
    for (; *end; end = g_utf8_next_char(end)) {
        g_autofree char *longer = g_strndup(text, (size_t)(g_utf8_next_char(end) - text));
        if (measure(p, longer, font) > p->right - p->x)
            break;
    }
    return end;
}

void ff_paragraph_write(ff_paragraph *p, const char *run, ff_font font, ff_colour colour)
{
    if (!run)
        return;
    g_autofree char *copy = ff_text_excerpt(ff_bytes_of(run), MAX_PARAGRAPH_CHARACTERS);
    for (char *text = copy; *text;) {
        char *end = p->lines_left > 1 ? break_point(p, text, font) : text + strlen(text);
        if (!end && p->x > p->left) {
            ff_paragraph_end_line(p);
            continue;
        }
        if (!end)
            end = p->breaks_words ? break_in_word(p, text, font) : text + strcspn(text, " ");
        g_autofree char *line = g_strndup(text, (size_t)(end - text));
        ff_paragraph_put(p, line, font, colour);
        if (*end == '\0')
            return;
        ff_paragraph_end_line(p);
        text = *end == ' ' ? end + 1 : end;
    }
}

void ff_paragraph_continue(ff_paragraph *p, const char *run, ff_font font, ff_colour colour)
{
    g_autofree char *words = g_strstrip(g_strdup(run));
    double space = ceil(measure(p, " ", font));
    if (run[0] == ' ' && p->x > p->left)
        p->x += space;
    if (!words[0])
        return;
    ff_paragraph_write(p, words, font, colour);
    double gap = g_str_has_suffix(run, " ") ? space : 0;
    p->x = fmax(floor(p->x - font.size * GAP + gap), p->left);
}
