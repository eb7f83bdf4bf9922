#include "layout/labels/naming.h"

#include "base/text.h"
#include "layout/label.h"

#include <stdlib.h>

static const char *stem_of(const ff_box_name *name)
{
    const char *bare = name->spellings.texts[FF_SPELT_BARE];
    return bare + strspn(bare, "_");
}

static const char *inner_of(const ff_box_name *name)
{
    return name->spellings.texts[FF_SPELT_INNER];
}

static int compare_stems(const void *a, const void *b)
{
    return strcmp(stem_of(*(ff_box_name *const *)a), stem_of(*(ff_box_name *const *)b));
}

/* 0 if all of `stem` is common, since no part of it then tells it from the other. */
static size_t common_length(const char *stem, const ff_box_name *other)
{
    const char *rival = stem_of(other);
    size_t length = 0;
    while (stem[length] && stem[length] == rival[length])
        length++;
    return stem[length] ? length : 0;
}

/* Sorted, a name has most in common with the one before or after it. */
void ff_box_names_compare(ff_box_name **names, size_t count)
{
    if (count > 1)
        qsort(names, count, sizeof *names, compare_stems);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const char *stem = stem_of(names[first]);
        bool is_shared = false;
        for (; end < count && strcmp(stem_of(names[end]), stem) == 0; end++)
            if (strcmp(inner_of(names[end]), inner_of(names[first])) != 0)
                is_shared = true;
        size_t before = first > 0 ? common_length(stem, names[first - 1]) : 0;
        size_t after = end < count ? common_length(stem, names[end]) : 0;
        for (size_t i = first; i < end; i++) {
            names[i]->common = MAX(before, after);
            names[i]->is_shared = is_shared;
        }
    }
}

const char *ff_box_name_whole(const ff_box_name *name, int shortest, ff_measurer *measurer,
                              ff_font font, double room)
{
    for (int i = 0; i <= shortest; i++)
        if (ff_label_fits(measurer, name->spellings.texts[i], font, room))
            return name->spellings.texts[i];
    return NULL;
}

static bool starts_word(const char *at)
{
    if (g_ascii_isalnum(at[-1]))
        return g_ascii_isupper(*at) && !g_ascii_isupper(at[-1]);
    return g_ascii_isalnum(*at) && !(at[-1] & 0x80);
}

/* The last word of `stem` that starts no later than at `offset`. */
static const char *word_at(const char *stem, size_t offset)
{
    while (offset > 0 && !starts_word(stem + offset))
        offset--;
    return stem + offset;
}

/* "Ind…add", where `ending` points into `text`. */
static char *fit_with_ending(ff_measurer *measurer, const char *text, const char *ending,
                             ff_font font, double room)
{
    g_autofree char *head = g_strndup(text, (size_t)(ending - text));
    return ff_label_cut(measurer, head, ending, font, room);
}

/* For a stem that starts as another does: "low…Alpha", "…Alpha" or "…Alp…". */
static char *fit_from_word(ff_measurer *measurer, const char *stem, const char *word, ff_font font,
                           double room)
{
    char *both_ends = fit_with_ending(measurer, stem, word, font, room);
    if (both_ends)
        return both_ends;
    g_autofree char *ending = g_strconcat(FF_ELLIPSIS, word, NULL);
    if (strlen(word) > 2 && ff_label_fits(measurer, ending, font, room))
        return g_steal_pointer(&ending);
    double ellipsis = measurer->width(measurer, FF_ELLIPSIS, font);
    g_autofree char *middle = ff_label_cut(measurer, word, "", font, room - ellipsis);
    return middle ? g_strconcat(FF_ELLIPSIS, middle, NULL) : NULL;
}

static char *fit_stem(const ff_box_name *name, ff_measurer *measurer, ff_font font, double room)
{
    const char *stem = stem_of(name);
    g_autofree char *head = ff_label_cut(measurer, stem, "", font, room);
    if (!head || strlen(head) - strlen(FF_ELLIPSIS) > name->common)
        return g_steal_pointer(&head);
    const char *word = word_at(stem, name->common);
    char *telling = word > stem ? fit_from_word(measurer, stem, word, font, room) : NULL;
    return telling ? telling : g_steal_pointer(&head);
}

char *ff_box_name_fit(const ff_box_name *name, ff_measurer *measurer, ff_font font, double room)
{
    const char *whole = ff_box_name_whole(name, FF_SPELT_INNER, measurer, font, room);
    if (whole)
        return g_strdup(whole);
    const char *inner = inner_of(name);
    const char *bare = name->spellings.texts[FF_SPELT_BARE];
    if (!ff_label_fits(measurer, bare, font, room))
        return fit_stem(name, measurer, font, room);
    const char *ending = inner + strlen(inner) - strlen(bare);
    char *scoped = name->is_shared ? fit_with_ending(measurer, inner, ending, font, room) : NULL;
    return scoped ? scoped : g_strdup(bare);
}
