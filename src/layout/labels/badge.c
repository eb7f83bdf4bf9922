#include "layout/labels/badge.h"

#include <math.h>

int ff_badge_width(double font_size)
{
    return 2 * (int)lround(font_size * 0.6);
}

int ff_badge_room(double font_size)
{
    return ff_badge_width(font_size) + (int)lround(font_size / 4);
}

void ff_badge_draw(ff_scene *scene, ff_measurer *measurer, int number, ff_point centre,
                   double font_size, ff_colour ground)
{
    const double digit_height = 0.72; /* of the font's size */
    ff_colour disc = ff_colour_ink(ground);
    ff_scene_dot(scene, FF_LAYER_FRONT, centre, (ff_pen){disc, .width = ff_badge_width(font_size)});
    char digit[] = {(char)('0' + number), '\0'};
    ff_font font = {round(font_size * 0.85), true};
    ff_scene_label(scene, (ff_label){digit, centre.x - measurer->width(measurer, digit, font) / 2,
                                     (int)lround(centre.y + digit_height * font.size / 2), font,
                                     .colour = ff_colour_ink(disc)});
}
