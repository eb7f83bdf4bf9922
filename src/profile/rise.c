#include "profile/rise.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_LENGTH 0.2 /* of the run, up to the rise's end */

/* Of the whole run. */
#define LEAST_LENGTH_AFTER_A_FALL 0.6 /* the last of two teeth has a half */
#define EARLIEST_END 0.45             /* what is freed sooner belongs to the start-up */
#define BRIEF 0.1

/* Of the gain. */
#define FLOOR 0.02       /* within this of its lowest, a band has not begun to rise */
#define GREAT_CHANGE 0.5 /* outside the rise, this makes a sawtooth */
#define LARGEST_JUMP 0.7 /* a table that doubles gains a half at once */
#define LEAST_STEP 0.05
#define TOP 0.9

/* A leak's pace in the last third and the last half of its way, as parts of its mean pace. */
#define LEAST_PACE_IN_THIRD 0.4
#define LEAST_PACE_IN_HALF 0.6
/* A full cache may drift up at the end, but has not risen through the last two thirds. */
#define LEAST_PACE_IN_TWO_THIRDS 0.45

#define FEWEST_STEPS 3
/* A table that doubles as it fills rests twice as long each time. */
#define LONGEST_REST 2.0

/* In standard deviations of the noise. */
#define PLAIN 3.0
#define LIKELY 2.0

/* A part of a curve. */
typedef struct {
    const double *times, *bytes;
    size_t first, last;
    double noise; /* a standard deviation */
} stretch;

static double gain_of(stretch s)
{
    return s.bytes[s.last] - s.bytes[s.first];
}

static double length_of(stretch s)
{
    return s.times[s.last] - s.times[s.first];
}

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* By how far the points lie from the line between their neighbours. The median ignores steps. */
static double noise_of_bends(stretch s)
{
    const double median_bend_of_unit_noise = 0.826;
    double bends[FF_MAX_SLICES];
    size_t count = 0;
    for (size_t i = s.first + 1; i < s.last; i++) {
        double span = s.times[i + 1] - s.times[i - 1];
        double way = span > 0 ? (s.times[i] - s.times[i - 1]) / span : 0;
        bends[count++] =
            fabs(s.bytes[i - 1] + way * (s.bytes[i + 1] - s.bytes[i - 1]) - s.bytes[i]);
    }
    qsort(bends, count, sizeof *bends, compare_numbers);
    return bends[(count - 1) / 2] / median_bend_of_unit_noise;
}

/* A leak never falls, so any fall is noise. On a level, this is its standard deviation. */
static double noise_of_falls(stretch s)
{
    double sum = 0;
    for (size_t i = s.first; i < s.last; i++)
        sum += pow(fmax(s.bytes[i] - s.bytes[i + 1], 0), 2);
    return sqrt(sum / (double)MAX(s.last - s.first, 1));
}

static double lowest_of(stretch s)
{
    double lowest = s.bytes[s.last];
    for (size_t i = s.first; i < s.last; i++)
        lowest = fmin(lowest, s.bytes[i]);
    return lowest;
}

/* The first place after the last great fall. */
static size_t after_last_fall(stretch s)
{
    double great = GREAT_CHANGE * (s.bytes[s.last] - lowest_of(s));
    double lowest = s.bytes[s.last];
    size_t place = s.last;
    for (; place > s.first && s.bytes[place - 1] <= lowest + great; place--)
        lowest = fmin(lowest, s.bytes[place - 1]);
    return place;
}

static size_t foot_of(stretch s)
{
    double lowest = lowest_of(s);
    double floor = lowest + fmax(FLOOR * (s.bytes[s.last] - lowest), s.noise);
    size_t place = s.last;
    while (s.bytes[place] > floor)
        place--;
    while (place > s.first && s.bytes[place - 1] < s.bytes[place])
        place--;
    return place;
}

static double largest_jump(stretch s)
{
    double largest = 0;
    for (size_t i = s.first; i < s.last; i++)
        largest = fmax(largest, s.bytes[i + 1] - s.bytes[i]);
    return largest;
}

/* As parts of the mean pace. */
typedef struct {
    double pace, error;
} slope;

/* Fits a line to the last `part` of the stretch, and to three points at least. */
static slope late_slope(stretch s, double part)
{
    size_t first = s.last - 2;
    while (first > s.first && s.times[s.last] - s.times[first - 1] <= part * length_of(s))
        first--;
    double mean_time = 0;
    for (size_t i = first; i <= s.last; i++)
        mean_time += s.times[i] / (double)(s.last - first + 1);
    double both = 0;
    double spread = 0;
    for (size_t i = first; i <= s.last; i++) {
        both += (s.times[i] - mean_time) * (s.bytes[i] - s.bytes[first]);
        spread += pow(s.times[i] - mean_time, 2);
    }
    if (spread == 0)
        return (slope){0};
    double mean_pace = gain_of(s) / length_of(s);
    return (slope){both / spread / mean_pace, s.noise / sqrt(spread) / mean_pace};
}

static bool is_at_least(slope line, double pace)
{
    return line.pace >= pace && line.pace >= LIKELY * line.error;
}

/* Where the last third has too few points for its noise, the last half decides. */
static bool goes_on_rising(stretch s)
{
    if (late_slope(s, 2.0 / 3).pace < LEAST_PACE_IN_TWO_THIRDS)
        return false;
    slope third = late_slope(s, 1.0 / 3);
    if (is_at_least(third, LEAST_PACE_IN_THIRD))
        return true;
    return third.pace + third.error >= LEAST_PACE_IN_THIRD &&
           is_at_least(late_slope(s, 1.0 / 2), LEAST_PACE_IN_HALF);
}

/* Steps with rests between them, of which the last is no longer than the others suggest. The last
 * step is a large one, or else the curve is levelling off. */
static bool goes_on_in_steps(stretch s)
{
    double least = fmax(LEAST_STEP * gain_of(s), PLAIN * s.noise);
    double highest = s.bytes[s.first];
    double longest_rest = 0;
    size_t steps = 0;
    size_t latest = s.first;
    for (size_t i = s.first + 1; i <= s.last; i++) {
        if (s.bytes[i] - highest >= least) {
            longest_rest = fmax(longest_rest, s.times[i] - s.times[latest]);
            steps++;
            latest = i;
        }
        highest = fmax(highest, s.bytes[i]);
    }
    if (steps < FEWEST_STEPS || s.times[s.last] - s.times[latest] > LONGEST_REST * longest_rest)
        return false;
    double last_step = s.bytes[latest] - s.bytes[latest - 1];
    double rest_before = s.bytes[latest - 1] - s.bytes[latest - 2];
    return last_step >= gain_of(s) / (double)(steps + 1) && rest_before < last_step / 3;
}

/* Whether the curve rises up to `last`. The noise is that of the whole run. */
static bool rises_until(const ff_curve *curve, stretch run, size_t last, stretch *rise)
{
    stretch s = run;
    s.last = last;
    s.first = after_last_fall(s);
    double least_length =
        s.first > 0 ? LEAST_LENGTH_AFTER_A_FALL * length_of(run) : LEAST_LENGTH * length_of(s);
    s.first = foot_of(s);
    if (s.last - s.first + 1 < FF_FEWEST_CENSUSES || length_of(s) < least_length)
        return false;
    s.noise = fmax(s.noise, noise_of_falls(s));
    double sampling = sqrt(curve->sample_bytes * (s.bytes[s.first] + s.bytes[s.last]));
    if (gain_of(s) <= PLAIN * fmax(G_SQRT2 * s.noise, sampling))
        return false;
    *rise = s;
    return largest_jump(s) <= LARGEST_JUMP * gain_of(s) &&
           (goes_on_rising(s) || goes_on_in_steps(s));
}

static size_t late_top_of(stretch run)
{
    size_t top = run.last;
    for (size_t i = run.last; i > 0; i--) {
        bool is_late = run.times[i] - run.times[0] >= EARLIEST_END * length_of(run);
        if (is_late && run.bytes[i] > run.bytes[top])
            top = i;
    }
    return top;
}

static bool rises_again(stretch run, stretch rise)
{
    double lowest = run.bytes[rise.last];
    for (size_t i = rise.last; i <= run.last; i++) {
        lowest = fmin(lowest, run.bytes[i]);
        if (run.bytes[i] - lowest > GREAT_CHANGE / 2 * gain_of(rise))
            return true;
    }
    return false;
}

/* What stays near its top for a while before it is freed was a cache. */
static bool rises_and_is_freed(const ff_curve *curve, stretch run, stretch *rise)
{
    size_t top = late_top_of(run);
    size_t held = run.last;
    double near_top = TOP * run.bytes[top] + (1 - TOP) * lowest_of(run);
    while (held > top && run.bytes[held] < near_top)
        held--;
    bool is_brief = run.times[held] - run.times[top] <= BRIEF * length_of(run);
    return held < run.last && (is_brief || rises_until(curve, run, held, rise)) &&
           rises_until(curve, run, top, rise) && !rises_again(run, *rise);
}

bool ff_find_rise(const ff_curve *curve, ff_rise *rise)
{
    if (curve->count < FF_FEWEST_CENSUSES)
        return false;
    stretch run = {curve->times, curve->bytes, .last = curve->count - 1};
    run.noise = noise_of_bends(run);
    stretch found;
    bool is_freed = curve->may_be_freed && rises_and_is_freed(curve, run, &found);
    if (!is_freed && !rises_until(curve, run, run.last, &found))
        return false;
    run.first = found.first;
    *rise = (ff_rise){found.first, found.last, .never_fell = noise_of_falls(run) == 0};
    return true;
}
