#include "scene/colour.h"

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

static double luminance(ff_colour colour)
{
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        double value = ff_colour_channel(colour, channel);
        sum += weights[channel] *
               (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double ff_colour_contrast(ff_colour a, ff_colour b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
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
