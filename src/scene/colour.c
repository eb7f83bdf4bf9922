#include "scene/colour.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

ff_colour ff_colour_mix(ff_colour from, ff_colour to, double amount)
{
    ff_colour mixed = 0;
    for (int channel = 0; channel < 3; channel++) {
        double value = (1 - amount) * ff_colour_channel(from, channel) +
                       amount * ff_colour_channel(to, channel);
        mixed = mixed << 8 | (ff_colour)lround(255 * value);
    }
    return mixed;
}

/* The channel's share of light. */
static double linear(ff_colour colour, int channel)
{
    double value = ff_colour_channel(colour, channel);
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double luminance(ff_colour colour)
{
    return 0.2126 * linear(colour, 0) + 0.7152 * linear(colour, 1) + 0.0722 * linear(colour, 2);
}

typedef double matrix[3][3];

/* Normal sight, and then complete protanopia, deuteranopia and tritanopia, as Machado, Oliveira and
 * Fernandes (2009) model them. */
static const matrix visions[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}},
    {{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}},
    {{1.2555, -0.0767, -0.1788}, {-0.0784, 0.9308, 0.1476}, {0.0047, 0.6914, 0.3039}},
};

static void multiply(const matrix m, double v[3])
{
    const double old[] = {v[0], v[1], v[2]};
    for (int i = 0; i < 3; i++)
        v[i] = m[i][0] * old[0] + m[i][1] * old[1] + m[i][2] * old[2];
}

static void to_oklab(ff_colour colour, const matrix vision, double lab[3])
{
    static const matrix to_cones = {
        {0.4122, 0.5363, 0.0514}, {0.2119, 0.6807, 0.1074}, {0.0883, 0.2817, 0.6300}};
    static const matrix to_lab = {
        {0.2105, 0.7936, -0.0041}, {1.9780, -2.4286, 0.4506}, {0.0259, 0.7828, -0.8087}};
    for (int i = 0; i < 3; i++)
        lab[i] = linear(colour, i);
    multiply(vision, lab);
    for (int i = 0; i < 3; i++)
        lab[i] = CLAMP(lab[i], 0, 1);
    multiply(to_cones, lab);
    for (int i = 0; i < 3; i++)
        lab[i] = cbrt(lab[i]);
    multiply(to_lab, lab);
}

/* What takes powers and roots to find. A picture asks about the same few colours thousands of
 * times. */
typedef struct {
    uint32_t colour_plus_one; /* 0 in a free slot */
    double luminance;
    double labs[G_N_ELEMENTS(visions)][3];
} appearance;

static appearance appearance_of(ff_colour colour)
{
    static _Thread_local appearance recent[UINT8_MAX + 1];
    appearance *slot = &recent[(uint32_t)(colour * UINT32_C(0x9E3779B1)) >> 24];
    if (slot->colour_plus_one == colour + 1)
        return *slot;
    *slot = (appearance){colour + 1, .luminance = luminance(colour)};
    for (size_t i = 0; i < G_N_ELEMENTS(visions); i++)
        to_oklab(colour, visions[i], slot->labs[i]);
    return *slot;
}

double ff_colour_distance(ff_colour a, ff_colour b, bool for_everyone)
{
    appearance first = appearance_of(a);
    appearance second = appearance_of(b);
    double least = 1;
    for (size_t i = 0; i < (for_everyone ? G_N_ELEMENTS(visions) : 1); i++) {
        double squares = 0;
        for (int axis = 0; axis < 3; axis++)
            squares += pow(first.labs[i][axis] - second.labs[i][axis], 2);
        least = MIN(least, squares);
    }
    return sqrt(least);
}

double ff_colour_contrast(ff_colour a, ff_colour b)
{
    double ratio = (appearance_of(a).luminance + 0.05) / (appearance_of(b).luminance + 0.05);
    return ratio < 1 ? 1 / ratio : ratio;
}

ff_colour ff_colour_ink(ff_colour fill)
{
    /* Black or white reaches 4.5 on any colour; the softer dark is kept for where it has room. */
    const ff_colour soft_black = 0x14181F;
    const ff_colour white = 0xFFFFFF;
    if (ff_colour_contrast(fill, soft_black) >= 7)
        return soft_black;
    return ff_colour_contrast(fill, white) > ff_colour_contrast(fill, 0) ? white : 0;
}

bool ff_colour_parse(const char *text, ff_colour *colour)
{
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    *colour = (ff_colour)strtoul(text + 1, NULL, 16);
    return true;
}
