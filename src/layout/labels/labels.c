#include "layout/labels/labels.h"

#include "base/text.h"
#include "layout/label.h"
#include "layout/labels/badge.h"
#include "layout/labels/box_label.h"
#include "layout/labels/note.h"
#include "profile/source_url.h"

#include <math.h>

#define MAX_TOOLTIP_CHARACTERS 400
#define OUTLINE_STEP 6 /* px between the points of a band's outline */
#define BAND_STEP 3    /* px between the places that are tried for a name */

/* In font sizes. */
#define BAND_NAME_HEIGHT 1.1
#define BAND_NAME_MARGIN 0.5

G_STATIC_ASSERT(FF_MOST_FINDINGS <= FF_MOST_LINKS);

typedef struct {
    ff_scene *scene;
    const ff_style *style;
    ff_measurer *measurer;
    ff_box_labeller *boxes;
    const ff_region *badged[FF_MOST_FINDINGS]; /* by finding; or NULL */
} labeller;

/* The number on the region's badge, or 0. */
static int badge_of(const labeller *l, const ff_region *region)
{
    for (int i = 0; i < FF_MOST_FINDINGS; i++)
        if (l->badged[i] == region)
            return i + 1;
    return 0;
}

/* False if the region has none. */
static bool draw_badge(const labeller *l, const ff_region *region, ff_point centre,
                       ff_colour ground)
{
    int badge = badge_of(l, region);
    if (badge)
        ff_badge_draw(l->scene, l->measurer, badge, centre, l->style->font_size, ground);
    return badge != 0;
}

typedef struct {
    int left; /* from the plot's */
    double top, height;
} gap;

static gap gap_at(const ff_region *band, int left, int width)
{
    double top = band->columns[left].top;
    double bottom = band->columns[left].bottom;
    for (int i = left; i < left + width && top < bottom; i++) {
        top = MAX(top, band->columns[i].top);
        bottom = MIN(bottom, band->columns[i].bottom);
    }
    return (gap){left, top, bottom - top};
}

static bool is_crossed(const ff_region *band, int left, int width)
{
    for (int i = left; i < left + width; i++)
        if (band->columns[i].crossed)
            return true;
    return false;
}

/* The tallest box of this width in the band. Of nearly equal ones, that nearest the middle. */
static gap tallest_gap(const labeller *l, const ff_region *band, int width)
{
    gap best = {0};
    double best_score = 0;
    for (int left = 0; left + width <= band->rect.width; left += BAND_STEP) {
        gap room = gap_at(band, left, width);
        double off_centre = fabs((left + width / 2.0) / band->rect.width - 0.5);
        double score = room.height * (1 - off_centre * off_centre);
        /* It is then worth no more than one that barely has room. */
        if (score > best_score && is_crossed(band, left, width))
            score = MIN(score, BAND_NAME_HEIGHT * l->style->font_size);
        if (score > best_score) {
            best = room;
            best_score = score;
        }
    }
    return best;
}

/* Sets `place` to the room around the name. False if it does not fit. */
static bool write_in_band(const labeller *l, const ff_region *band, const char *name,
                          ff_rect *place)
{
    ff_font font = {l->style->font_size, band->bold};
    g_autofree char *fitted = ff_label_fit(l->measurer, name, font, band->rect.width * 0.8);
    if (!fitted)
        return false;
    double margin = round(BAND_NAME_MARGIN * font.size);
    double indent = badge_of(l, band) ? margin + ff_badge_room(font.size) : margin;
    int width = (int)ceil(indent + l->measurer->width(l->measurer, fitted, font) + margin);
    gap room = tallest_gap(l, band, width);
    if (room.height < BAND_NAME_HEIGHT * font.size)
        return false;
    *place = (ff_rect){band->rect.x + room.left, (int)ceil(room.top), width, (int)room.height};
    ff_point centre = {place->x + margin + ff_badge_width(font.size) / 2.0,
                       round(room.top + room.height / 2)};
    draw_badge(l, band, centre, band->fill);
    int baseline = ff_label_baseline((int)lround(room.top), (int)lround(room.height), font);
    ff_scene_label(l->scene, (ff_label){fitted, place->x + indent, baseline, font,
                                        .colour = ff_colour_ink(band->fill)});
    return true;
}

static ff_rect label_band(const labeller *l, const ff_region *band)
{
    ff_rect place;
    for (const char *const *name = band->names; *name; name++)
        if (write_in_band(l, band, *name, &place))
            return place;
    int width = MAX(band->rect.width / 20, 1);
    gap room = tallest_gap(l, band, width);
    ff_point centre = {band->rect.x + room.left + width / 2.0, room.top + room.height / 2};
    if (room.height > 0)
        draw_badge(l, band, centre, band->fill);
    return (ff_rect){band->rect.x + room.left, (int)room.top, width, (int)ceil(room.height)};
}

static void label_row(const labeller *l, const ff_region *row)
{
    ff_font font = {l->style->font_size, row->bold};
    if (!ff_label_fits_height(font, row->rect.height))
        return;
    ff_point centre = {row->rect.x + ff_badge_width(font.size) / 2.0,
                       row->rect.y + row->rect.height / 2.0};
    int indent = draw_badge(l, row, centre, l->scene->background) ? ff_badge_room(font.size) : 0;
    g_autofree char *name =
        ff_label_fit(l->measurer, row->names[0], font, row->name_width - indent);
    if (!name)
        return;
    int baseline = ff_label_baseline(row->rect.y, row->rect.height, font);
    ff_scene_label(l->scene, (ff_label){name, row->rect.x + indent, baseline, font,
                                        .colour = ff_style_theme(l->style)->ink});
}

static void label_spot(const labeller *l, const ff_region *spot)
{
    ff_rect rect = spot->rect;
    ff_point centre = {rect.x - 1 - ff_badge_width(l->style->font_size) / 2.0,
                       rect.y + rect.height / 2.0};
    draw_badge(l, spot, centre, l->scene->background);
}

/* Returns the rectangle at which to point for the region. */
static ff_rect write_name(const labeller *l, const ff_region *region)
{
    if (region->kind == FF_REGION_BAND)
        return label_band(l, region);
    if (region->kind == FF_REGION_BOX)
        ff_label_box(l->boxes, region, badge_of(l, region));
    if (region->kind == FF_REGION_ROW)
        label_row(l, region);
    if (region->kind == FF_REGION_SPOT)
        label_spot(l, region);
    return region->rect;
}

static char *tooltip_of_function(const ff_region *region)
{
    const ff_frame *frame = region->frame;
    g_autofree char *name = ff_text_excerpt(ff_bytes_of(frame->full), MAX_TOOLTIP_CHARACTERS);
    g_autofree char *source = ff_text_excerpt(ff_bytes_of(frame->source), MAX_TOOLTIP_CHARACTERS);
    return g_strconcat(name, "\n", source, source[0] ? "\n" : "", region->tooltip, NULL);
}

/* All of a band has its tooltip. The outline runs along its top and back along its bottom. */
static void add_band_tooltip(const labeller *l, const ff_region *band, ff_rect place)
{
    int width = band->rect.width;
    size_t steps = (size_t)(width + OUTLINE_STEP - 1) / OUTLINE_STEP;
    size_t count = 2 * (steps + 1);
    g_autofree ff_point *outline = g_new(ff_point, count);
    for (size_t i = 0; i <= steps; i++) {
        int x = MIN((int)i * OUTLINE_STEP, width);
        ff_band_column column = band->columns[MIN(x, width - 1)];
        outline[i] = (ff_point){band->rect.x + x, round(column.top)};
        outline[count - 1 - i] =
            (ff_point){band->rect.x + x, round(MAX(column.bottom, column.top))};
    }
    ff_scene_tooltip_within(l->scene, (ff_tooltip){band->tooltip, .rect = place}, outline, count);
}

static void add_tooltip(const labeller *l, const ff_region *region, ff_rect place)
{
    if (!region->names) {
        g_autofree char *text = tooltip_of_function(region);
        g_autofree char *url = ff_frame_url(l->style->source_url, region->frame);
        ff_scene_tooltip(l->scene, (ff_tooltip){text, place, .url = url});
    } else if (region->tooltip && region->kind == FF_REGION_BAND) {
        add_band_tooltip(l, region, place);
    } else if (region->tooltip) {
        ff_scene_tooltip(l->scene, (ff_tooltip){region->tooltip, .rect = place});
    }
}

/* The names go among the texts that the scene has already, so that all stay in reading order. */
void ff_label_regions(ff_scene *scene, const GArray *regions, const ff_findings *findings,
                      const ff_style *style, ff_measurer *measurer)
{
    g_autoptr(ff_box_labeller) boxes = ff_box_labeller_new(scene, regions, style, measurer);
    labeller l = {scene, style, measurer, .boxes = boxes};
    for (int i = 0; i < findings->count && !style->bare; i++) {
        uint32_t place = ff_region_of_finding(regions, &findings->items[i]);
        l.badged[i] = place == FF_NONE ? NULL : &g_array_index(regions, ff_region, place);
    }
    g_autoptr(GArray) others = scene->labels;
    scene->labels = g_array_new(FALSE, FALSE, sizeof(ff_label));
    guint next = 0;
    for (guint i = 0; i < regions->len; i++) {
        const ff_region *region = &g_array_index(regions, ff_region, i);
        for (; next < region->labels_before; next++)
            g_array_append_val(scene->labels, g_array_index(others, ff_label, next));
        ff_rect place = write_name(&l, region);
        add_tooltip(&l, region, place);
        for (int finding = 0; finding < FF_MOST_FINDINGS; finding++)
            if (l.badged[finding] == region)
                scene->links[finding].to = place;
    }
    for (; next < others->len; next++)
        g_array_append_val(scene->labels, g_array_index(others, ff_label, next));
}

bool ff_label_notes(ff_scene *scene, const GArray *regions, ff_rect *figure, const ff_style *style,
                    ff_measurer *measurer, GError **error)
{
    for (char **note = style->notes; note && *note; note++) {
        const char *given;
        uint32_t place =
            ff_region_of_note(regions, *note, &given, style->highlight_may_miss ? NULL : error);
        if (place == FF_NONE && style->highlight_may_miss)
            continue;
        if (place == FF_NONE)
            return false;
        g_autofree char *text = g_strstrip(ff_text_line(given));
        ff_note_draw(scene, text, &g_array_index(regions, ff_region, place), figure, style,
                     measurer);
        g_autofree char *description = g_strconcat(scene->description, " Note: ", text, NULL);
        ff_scene_describe(scene, scene->title, description);
    }
    return true;
}
