#include "layout/size.h"

#include "base/limit.h"
#include "base/text.h"
#include "base/units.h"

#include <math.h>

/* In print a px is as in CSS. On a page that would have fewer than ROOMY_PAGE of those it shrinks,
 * but the smallest type stays at SMALLEST_POINTS or more. */
#define USUAL_POINTS 0.75
#define ROOMY_PAGE 560
#define SMALLEST_POINTS 7.0
#define SMALLEST_TYPE 0.85 /* of the font size */
#define USUAL_SMALLEST_PX 11

#define POINTS_PER_MM (72 / 25.4)

/* In px. */
#define NARROWEST_PAGE 200
#define SLIDE_WIDTH 1200
#define SLIDE_HEIGHT 675
#define LARGEST_FONT 100
#define CLOSE_ENOUGH 2

#define FONT_STEP 0.88
#define MOST_TRIALS 8
#define TALLEST_ROW 2.2 /* font sizes */
#define SLACK_FOR_TALLER_ROWS 0.12

static double points_in(const char *unit)
{
    static const struct {
        const char *name;
        double points;
    } units[] = {{"mm", POINTS_PER_MM}, {"cm", 10 * POINTS_PER_MM}, {"in", 72}, {"pt", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (strcmp(unit, units[i].name) == 0)
            return units[i].points;
    return 0;
}

static double length_in(const GMatchInfo *match, int group)
{
    g_autofree char *number = g_match_info_fetch(match, group);
    return number ? g_ascii_strtod(number, NULL) : 0;
}

bool ff_size_parse(const char *text, ff_size *size, GError **error)
{
    g_autofree char *clean = ff_text_line(text);
    g_autoptr(GRegex) form = g_regex_new(
        "^(?=.*?(px|mm|cm|in|pt|$))([0-9]*\\.?[0-9]+)\\1?(?:[x×]([0-9]*\\.?[0-9]+)\\1?)?$", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, clean, 0, &match) || length_in(match, 2) == 0 ||
        (g_match_info_get_match_count(match) > 3 && length_in(match, 3) == 0))
        return FF_FAIL(
            error, FF_ERROR_USAGE,
            "--size takes a width and perhaps a height in one of px, mm, in or pt, as in "
            "85mm or 1600x900, not '%s'",
            clean);
    g_autofree char *unit = g_match_info_fetch(match, 1);
    bool is_print = points_in(unit) > 0;
    double factor = is_print ? points_in(unit) : 1;
    *size = (ff_size){length_in(match, 2) * factor, length_in(match, 3) * factor, is_print};
    return true;
}

/* In the unit of the size. */
static double length_of_px(ff_size size, double font_size)
{
    if (!size.is_print)
        return 1;
    double least = SMALLEST_POINTS / fmin(round(font_size * SMALLEST_TYPE), USUAL_SMALLEST_PX);
    return fmax(least, fmin(size.width / ROOMY_PAGE, USUAL_POINTS));
}

/* A page that is seen whole, as a slide is, needs larger letters the larger it is. */
static double font_for(ff_size size, double usual)
{
    double slides = fmin(size.width / SLIDE_WIDTH, size.height / SLIDE_HEIGHT);
    return fmin(round(usual * slides / length_of_px(size, usual)), LARGEST_FONT);
}

/* `width` and `height` are in the unit of the size. */
static ff_scene *refuse(ff_size size, const char *reason, double width, double height,
                        GError **error)
{
    /* Sizes that came in millimetres must go back to the same number. */
    const double rounding = 1e-6;
    double unit = size.is_print ? POINTS_PER_MM : 1;
    ff_set_error(error, FF_ERROR_LIMIT,
                 "the picture does not fit --size: %s" FF_ADVICE "%s%s%s%s would do", reason,
                 ff_show_fixed(ceil(width / unit - rounding), 0).text, height > 0 ? "x" : "",
                 height > 0 ? ff_show_fixed(ceil(height / unit - rounding), 0).text : "",
                 size.is_print ? "mm" : "");
    return NULL;
}

/* Asks the next trial for what this one, of `reached` px, fell short of or went beyond. */
static void aim_anew(ff_style *style, int reached, int height, bool may_grow_rows)
{
    style->height = MAX(style->height + height - reached, 1);
    if (!may_grow_rows || height - reached < SLACK_FOR_TALLER_ROWS * height)
        return;
    double rows = (double)ff_style_row_height(style) * height / reached;
    style->row_height = (int)fmin(rows, TALLEST_ROW * style->font_size);
}

/* 0 on failure. */
static int height_of(ff_arranger arrange, const void *data, const ff_style *style, GError **error)
{
    g_autoptr(ff_scene) scene = arrange(data, style, error);
    return scene ? scene->height : 0;
}

/* Of two heights, the nearer to `wanted` from below, or failing that from above. */
static bool is_closer(int height, int other, int wanted)
{
    return other <= wanted ? height > other && height <= wanted : height < other;
}

/* A layout only estimates what its footnote and notes will take, so it is tried until it comes
 * close. A trial fails if it folds away what a note points at. Leaves the best in `style`, and
 * returns its scene's height, or 0 on failure. */
static int fit_height(ff_arranger arrange, const void *data, ff_style *style, int wanted,
                      GError **error)
{
    ff_style trial = *style;
    const bool may_grow_rows = style->row_height == 0;
    int best = height_of(arrange, data, style, error);
    trial.height = wanted;
    trial.terse = best > wanted;
    for (int left = MOST_TRIALS;
         best > 0 && left > 0 && (best > wanted || best < wanted - CLOSE_ENOUGH); left--) {
        if (left == 1 && best > wanted)
            trial.height = 1;
        int reached = height_of(arrange, data, &trial, NULL);
        if (reached == 0) {
            trial.height += ff_style_row_height(&trial);
            continue;
        }
        if (is_closer(reached, best, wanted)) {
            best = reached;
            *style = trial;
        }
        aim_anew(&trial, reached, wanted, may_grow_rows);
    }
    return best;
}

static ff_scene *arrange_at_size(ff_arranger arrange, const void *data, ff_style style,
                                 GError **error)
{
    ff_size size = style.size;
    double px = length_of_px(size, style.font_size);
    if (size.width / px < NARROWEST_PAGE)
        return refuse(size, "it is too narrow for the text", NARROWEST_PAGE * px, 0, error);
    if (MAX(size.width, size.height) / px > FF_MAX_PICTURE_SIDE) {
        ff_set_error(error, FF_ERROR_LIMIT, "--size is past the limit of %d px a side",
                     FF_MAX_PICTURE_SIDE);
        return NULL;
    }
    style.width = (int)(size.width / px);
    px = size.is_print ? size.width / style.width : 1;
    const int width = style.width;
    const int height = size.height > 0 ? MAX((int)(size.height / px), 1) : 0;
    int reached = height ? fit_height(arrange, data, &style, height, error) : 0;
    if (height && !reached)
        return NULL;
    if (reached > height)
        return refuse(size, "it is too tall, even when folded", size.width, reached * px, error);
    style.padding = height - reached;
    g_autoptr(ff_scene) scene = arrange(data, &style, error);
    if (!scene)
        return NULL;
    if (scene->width != width) {
        ff_set_error(error, FF_ERROR_USAGE,
                     "--size and --bucket-width both set the width" FF_ADVICE "leave one out");
        return NULL;
    }
    if (height)
        scene->height = height;
    if (size.is_print)
        scene->paper = (ff_point){size.width, height ? size.height : scene->height * px};
    return g_steal_pointer(&scene);
}

ff_scene *ff_size_arrange(ff_arranger arrange, const void *data, ff_style style, bool may_grow_font,
                          GError **error)
{
    if (style.size.width == 0)
        return arrange(data, &style, error);
    ff_style larger = style;
    larger.font_size = may_grow_font ? font_for(style.size, style.font_size) : 0;
    while (larger.font_size > style.font_size) {
        ff_scene *scene = arrange_at_size(arrange, data, larger, NULL);
        if (scene)
            return scene;
        larger.font_size = floor(larger.font_size * FONT_STEP);
    }
    return arrange_at_size(arrange, data, style, error);
}
