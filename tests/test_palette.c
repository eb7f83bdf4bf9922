/* Measures the palette in the Oklab colour space, through the simulations of complete protanopia,
 * deuteranopia and tritanopia of Machado, Oliveira and Fernandes (2009). */
#include "support.h"

#include "layout/colouring.h"
#include "layout/palette.h"

#include <math.h>

/* Some three times the smallest difference that can be seen. */
#define CLEARLY_DIFFERENT 0.06

static const ff_style plain = FF_DEFAULT_STYLE;

typedef double matrix[3][3];

static const matrix visions[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286, 1.052583, -0.204868},
     {0.114503, 0.786281, 0.099216},
     {-0.003882, -0.048116, 1.051998}},
    {{0.367322, 0.860646, -0.227968},
     {0.280085, 0.672501, 0.047413},
     {-0.011820, 0.042940, 0.968881}},
    {{1.255528, -0.076749, -0.178779},
     {-0.078411, 0.930809, 0.147602},
     {0.004733, 0.691367, 0.303900}},
};

static void multiply(const matrix m, double v[3])
{
    const double old[] = {v[0], v[1], v[2]};
    for (int i = 0; i < 3; i++)
        v[i] = m[i][0] * old[0] + m[i][1] * old[1] + m[i][2] * old[2];
}

static void as_seen(ff_colour colour, const matrix vision, double lab[3])
{
    static const matrix to_cones = {{0.412221, 0.536333, 0.051446},
                                    {0.211903, 0.680700, 0.107397},
                                    {0.088302, 0.281719, 0.629979}};
    static const matrix to_lab = {{0.210454, 0.793618, -0.004072},
                                  {1.977998, -2.428592, 0.450594},
                                  {0.025904, 0.782772, -0.808676}};
    for (int i = 0; i < 3; i++)
        lab[i] = pow((ff_colour_channel(colour, i) + 0.055) / 1.055, 2.4);
    multiply(vision, lab);
    for (int i = 0; i < 3; i++)
        lab[i] = CLAMP(lab[i], 0, 1);
    multiply(to_cones, lab);
    for (int i = 0; i < 3; i++)
        lab[i] = cbrt(lab[i]);
    multiply(to_lab, lab);
}

static double closest_pair(const ff_colour *colours, size_t count, const matrix vision)
{
    double seen[FF_LEGEND_SIZE][3];
    double closest = 1;
    for (size_t i = 0; i < count; i++) {
        as_seen(colours[i], vision, seen[i]);
        for (size_t k = 0; k < i; k++) {
            double distance = hypot(hypot(seen[i][0] - seen[k][0], seen[i][1] - seen[k][1]),
                                    seen[i][2] - seen[k][2]);
            closest = MIN(closest, distance);
        }
    }
    return closest;
}

TEST(any_legend_can_be_told_apart_and_its_first_six_by_everyone)
{
    for (int round = 0; round < 300; round++) {
        const char *names[FF_LEGEND_SIZE];
        ff_colour colours[FF_LEGEND_SIZE];
        for (size_t i = 0; i < FF_LEGEND_SIZE; i++)
            names[i] =
                text_of("Library%zu.Part%zu", (size_t)round + i % (size_t)(1 + round % 5), i);
        if (round % 2)
            names[round % 5] = "kernel";
        if (round % 3 == 0)
            names[5] = "";
        ff_palette_assign(&plain, FF_ALL_TONES, names, FF_LEGEND_SIZE, colours);
        CHECK(closest_pair(colours, FF_LEGEND_SIZE, visions[0]) >= CLEARLY_DIFFERENT);
        for (size_t vision = 1; vision < G_N_ELEMENTS(visions); vision++)
            CHECK(closest_pair(colours, FF_PALETTE_SAFE, visions[vision]) >= CLEARLY_DIFFERENT);
        if (round % 2)
            CHECK_NUMBER(colours[round % 5], 0xF5A02E);
    }
}

TEST(modules_that_do_not_clash_keep_their_colours_in_any_order)
{
    const char *names[] = {"Lang.Parser", "Data.Env", "Lang.Eval"};
    const ff_colour expected[] = {0x7CD18F, 0xD86E67, 0xF6D157};
    for (size_t first = 0; first < G_N_ELEMENTS(names); first++) {
        ff_colour colours[G_N_ELEMENTS(names)];
        ff_palette_assign(&plain, FF_ALL_TONES, names + first, G_N_ELEMENTS(names) - first,
                          colours);
        CHECK(memcmp(colours, expected + first, (G_N_ELEMENTS(names) - first) * sizeof *colours) ==
              0);
    }
}

static double hue_of(ff_colour colour)
{
    double lab[3];
    as_seen(colour, visions[0], lab);
    return atan2(lab[2], lab[1]) * 180 / G_PI;
}

TEST(the_modules_of_one_library_have_related_hues)
{
    static const char *const libraries[] = {"Text.Pandoc.", "java.util.", "github.com/a/", "v8::"};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        double first = hue_of(ff_palette_usual(&plain, FF_ALL_TONES, text_of("%sA", libraries[i])));
        for (int part = 0; part < 30; part++) {
            double hue = hue_of(
                ff_palette_usual(&plain, FF_ALL_TONES, text_of("%sB%d", libraries[i], part)));
            CHECK(fabs(remainder(hue - first, 360)) < 80);
        }
    }
}

TEST(a_functions_shade_stays_near_its_modules_colour)
{
    for (int i = 0; i < 200; i++) {
        ff_colour colour = ff_palette_usual(&plain, FF_ALL_TONES, text_of("M%d", i));
        ff_colour both[] = {colour, ff_palette_vary(colour, text_of("f%d", i))};
        CHECK(closest_pair(both, 2, visions[0]) < 0.08);
        CHECK(ff_colour_ink(both[1]) != 0xFFFFFF);
    }
}

TEST(any_pinned_colour_gets_readable_ink)
{
    double worst = 21;
    for (ff_colour fill = 0; fill <= 0xFFFFFF; fill += 997) {
        double contrast = ff_colour_contrast(fill, ff_colour_ink(fill));
        worst = MIN(worst, contrast);
    }
    CHECK(worst >= 4.5);
}
