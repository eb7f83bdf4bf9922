/* Generated series of each shape. With SHOW_RATES set, it prints how often each is called a leak.
 */
#include "profile/rise.h"
#include "support.h"

#include <math.h>
#include <stdio.h>

#define DRAWS 200

/* From 0 to 1, as are `t` and `trait`, which varies the shape. */
typedef double shape(double t, double trait);

static double steady(double t, double trait)
{
    return trait / 2 + t * (1 - trait / 2);
}

static double starts_late(double t, double trait)
{
    double start = 0.2 + 0.3 * trait;
    return fmax(t - start, 0) / (1 - start);
}

static double after_a_peak(double t, double trait)
{
    return t > 0.05 && t < 0.15 + 0.05 * trait ? 1 : t / 2;
}

static double doubles(double t, double trait)
{
    double count = 4 + 6 * trait;
    return exp2(floor(t * count) - floor(count));
}

static double doubles_as_it_fills(double t, double trait)
{
    return exp2(ceil(log2(0.01 + t * (0.55 + 0.4 * trait))));
}

static double level(G_GNUC_UNUSED double t, double trait)
{
    return 0.5 + trait / 2;
}

static double cache(double t, double trait)
{
    return fmin(t / (0.1 + 0.55 * trait), 1);
}

static double slow_cache(double t, double trait)
{
    return 1 - exp(-t / (0.05 + 0.2 * trait));
}

static double sawtooth(double t, double trait)
{
    return fmod(t * (2 + 4 * trait), 1);
}

static double start_up(double t, double trait)
{
    double end = 0.1 + 0.25 * trait;
    return t < end ? t / end : 0.1;
}

static double one_jump(double t, double trait)
{
    return t < 0.1 + 0.85 * trait ? 0.1 : 1;
}

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

/* Exact sizes that vary by 3%, as live data does from one census to the next. */
static void count_bytes(ff_curve *curve, GRand *random)
{
    for (size_t i = 0; i < curve->count; i++)
        curve->bytes[i] *= 1 + 0.03 * normal(random);
    curve->may_be_freed = true;
}

/* About 100 samples at the top. Each stays while its object lives, but a fifth turn over. */
static void sample_bytes(ff_curve *curve, GRand *random)
{
    enum { SLOTS = 1000 };
    bool is_sampled[SLOTS];
    for (size_t i = 0; i < curve->count; i++) {
        double samples = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            if (i == 0 || slot % 5 == 0)
                is_sampled[slot] = g_rand_double(random) < 0.1;
            samples += is_sampled[slot] && slot < curve->bytes[i] * SLOTS;
        }
        curve->bytes[i] = samples;
    }
    curve->sample_bytes = 1;
}

static int percent_named(shape *height, size_t count, void (*observe)(ff_curve *, GRand *))
{
    g_autoptr(GRand) random = g_rand_new_with_seed(29);
    int named = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        ff_curve curve = {.count = count};
        double trait = g_rand_double(random);
        for (size_t i = 0; i < count; i++) {
            curve.times[i] = (double)i / (double)(count - 1);
            curve.bytes[i] = height(curve.times[i], trait);
        }
        observe(&curve, random);
        ff_rise rise;
        named += ff_find_rise(&curve, &rise);
    }
    return 100 * named / DRAWS;
}

TEST(leaks_of_each_shape_are_named_and_other_shapes_are_not)
{
    static const struct {
        const char *name;
        shape *height;
        int least; /* percent named among samples; 0 if it is no leak */
    } shapes[] = {
        {"steady", steady, 80},
        {"starts late", starts_late, 90},
        {"after a peak", after_a_peak, 55},
        {"doubles", doubles, 85},
        {"doubles as it fills", doubles_as_it_fills, 40},
        {"level", level, 0},
        {"cache", cache, 0},
        {"slow cache", slow_cache, 0},
        {"sawtooth", sawtooth, 0},
        {"start-up", start_up, 0},
        {"one jump", one_jump, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        int exact = percent_named(shapes[i].height, 100, count_bytes);
        int sampled = percent_named(shapes[i].height, 20, sample_bytes);
        int few = percent_named(shapes[i].height, 8, sample_bytes);
        if (g_getenv("SHOW_RATES"))
            printf("%-20s %3d%% %3d%% %3d%%\n", shapes[i].name, exact, sampled, few);
        if (shapes[i].least)
            CHECK(exact >= 85 && MIN(sampled, few) >= shapes[i].least);
        else
            CHECK(MAX(exact, MAX(sampled, few)) <= 4);
    }
}
