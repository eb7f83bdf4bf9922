#include "profile/census.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

bool ff_census_copy(ff_census *to, const ff_census *from, GError **error)
{
    if (from->count > to->capacity) {
        if (!ff_resize(&to->rows, from->count, sizeof *to->rows, error))
            return false;
        to->capacity = from->count;
    }
    if (from->count)
        memcpy(to->rows, from->rows, from->count * sizeof *to->rows);
    to->count = from->count;
    to->time = from->time;
    to->total = from->total;
    return true;
}

/* Two censuses are spread out by band, so that others can be held against them. */
typedef struct {
    ff_census *censuses;
    size_t chosen;
    int64_t *largest;  /* of the stretch at hand */
    int64_t *previous; /* the one that was chosen for its difference in the stretch before */
    ff_census previous_census;
} thinner;

static void spread(int64_t *by_band, const ff_census *census, bool on)
{
    for (size_t i = 0; i < census->count; i++)
        by_band[census->rows[i].band] = on ? census->rows[i].amount : 0;
}

/* The sum of the bands' differences, where `other` is spread out and adds up to `other_total`. */
static double distance(const ff_census *census, const int64_t *other, int64_t other_total)
{
    int64_t shared = 0;
    for (size_t i = 0; i < census->count; i++)
        shared += MIN(census->rows[i].amount, other[census->rows[i].band]);
    return (double)(census->total - shared) + (double)(other_total - shared);
}

static size_t largest_of(const ff_census *censuses, size_t start, size_t end)
{
    size_t largest = start;
    for (size_t i = start; i < end; i++)
        if (censuses[i].total > censuses[largest].total)
            largest = i;
    return largest;
}

/* To differ from the previous choice counts too, so that three phases take turns. */
static size_t most_unlike(const thinner *t, size_t start, size_t end, size_t largest)
{
    size_t best = largest;
    double best_score = -1;
    for (size_t i = start; i < end; i++) {
        if (i == largest)
            continue;
        double apart = distance(&t->censuses[i], t->largest, t->censuses[largest].total);
        double novel = distance(&t->censuses[i], t->previous, t->previous_census.total);
        double score = apart + fmin(apart, novel) / 2;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void choose(thinner *t, size_t place)
{
    ff_census census = t->censuses[place];
    t->censuses[place] = t->censuses[t->chosen];
    t->censuses[t->chosen++] = census;
}

static void thin_stretch(thinner *t, size_t start, size_t end)
{
    size_t largest = largest_of(t->censuses, start, end);
    spread(t->largest, &t->censuses[largest], true);
    size_t unlike = most_unlike(t, start, end, largest);
    spread(t->largest, &t->censuses[largest], false);
    spread(t->previous, &t->previous_census, false);
    t->previous_census = t->censuses[unlike];
    spread(t->previous, &t->previous_census, true);
    choose(t, MIN(largest, unlike));
    if (unlike != largest)
        choose(t, MAX(largest, unlike));
}

bool ff_censuses_thin(ff_census *censuses, size_t *count, size_t band_count, int64_t origin,
                      int64_t step, GError **error)
{
    g_autofree int64_t *by_band = FF_NEW(int64_t, 2 * band_count, error);
    if (!by_band)
        return false;
    thinner t = {censuses, .largest = by_band, .previous = by_band + band_count};
    for (size_t start = 0, end = 0; start < *count; start = end) {
        int64_t stretch = (censuses[start].time - origin) / step;
        while (end < *count && (censuses[end].time - origin) / step == stretch)
            end++;
        thin_stretch(&t, start, end);
    }
    *count = t.chosen;
    return true;
}
