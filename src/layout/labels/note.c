#include "layout/labels/note.h"

#include "layout/labels/ink_map.h"
#include "layout/paragraph.h"

#include <math.h>

#define MOST_ANCHORS 48

/* In px. */
#define PADDING 6
#define CLEARANCE 4
#define SHORTEST_LEADER 14
#define LEADER_WIDTH 1.25
#define DOT_WIDTH 5

/* The text is tried at each of these widths, in font sizes. */
static const double text_widths[] = {22, 15, 10};

/* What each px costs, where one of a leader over blank paper costs 1. */
#define COST_OF_A_SLANT 0.4
#define COST_OF_A_TALLER_NOTE 1.5
#define COST_OF_A_TALLER_PAGE 2.5
static const double cost_of_crossing[] = {
    [FF_MAP_BLANK] = 1, [FF_MAP_SHAPE] = 1.6, [FF_MAP_TEXT] = 30};

typedef struct {
    ff_rect frame;
    ff_point anchor; /* on the region */
    double cost;
} placement;

typedef struct {
    ff_ink_map map;
    ff_point anchors[MOST_ANCHORS];
    int anchor_count;
    int bottom; /* of the figure */
    placement best;
} search;

/* Returns the size that the text takes from the top left corner of `room`. */
static ff_rect write_text(ff_scene *scene, const char *text, ff_rect room, const ff_style *style,
                          ff_measurer *measurer)
{
    ff_font font = {style->font_size, false};
    int y = room.y;
    guint first = scene->labels->len;
    ff_paragraph p = {scene, measurer, room.x,   room.x + room.width, &y,
                      font,  room.x,   G_MAXINT, .breaks_words = true};
    ff_paragraph_write(&p, text, font, ff_style_theme(style)->ink);
    ff_paragraph_end_line(&p);
    double width = 0;
    for (guint i = first; i < scene->labels->len; i++)
        width = fmax(
            width, measurer->width(measurer, g_array_index(scene->labels, ff_label, i).text, font));
    return (ff_rect){.width = (int)ceil(width), .height = y - room.y};
}

static void offer_anchor(search *s, double x, double y)
{
    s->anchors[s->anchor_count++] = (ff_point){floor(x) + 0.5, floor(y) + 0.5};
}

/* A band is pointed at where it is at least half as thick as it gets. */
static void find_anchors_in_band(search *s, const ff_region *band)
{
    const ff_band_column *columns = band->columns;
    int thickest = 0;
    for (int i = 0; i < band->rect.width; i++)
        if (columns[i].bottom - columns[i].top > columns[thickest].bottom - columns[thickest].top)
            thickest = i;
    double most = columns[thickest].bottom - columns[thickest].top;
    for (int k = 0; k < MOST_ANCHORS; k++) {
        int i = k ? k * band->rect.width / MOST_ANCHORS : thickest;
        double thickness = columns[i].bottom - columns[i].top;
        if (thickness >= most / 2)
            offer_anchor(s, band->rect.x + i, columns[i].top + fmin(thickness / 2, 4 * PADDING));
    }
}

/* Anything else is outlined, and pointed at on its upper or lower edge. */
static void find_anchors(search *s, const ff_region *target)
{
    if (target->kind == FF_REGION_BAND) {
        find_anchors_in_band(s, target);
        return;
    }
    ff_rect rect = target->rect;
    int count = CLAMP(rect.width / (2 * PADDING), 1, MOST_ANCHORS / 2);
    for (int i = 0; i < count; i++) {
        double x = rect.x + (i + 0.5) * rect.width / count;
        offer_anchor(s, x, rect.y - 1);
        offer_anchor(s, x, rect.y + rect.height);
    }
}

static ff_point start_of_leader(ff_rect frame, ff_point anchor)
{
    bool is_beside = anchor.y >= frame.y && anchor.y <= frame.y + frame.height;
    double inset = is_beside ? 0 : PADDING + 0.5;
    return (ff_point){CLAMP(anchor.x, frame.x + inset, frame.x + frame.width - inset),
                      CLAMP(anchor.y, frame.y, frame.y + frame.height)};
}

/* Gives up once it has passed `limit`. */
static double cost_of_leader(const ff_ink_map *map, ff_point from, ff_point to, double limit)
{
    double across = to.x - from.x;
    double down = to.y - from.y;
    double length = sqrt(across * across + down * down);
    if (length < SHORTEST_LEADER || length >= limit)
        return INFINITY;
    double cost = COST_OF_A_SLANT * fmin(fabs(across), fabs(down));
    int steps = (int)(length / map->cell) + 1;
    for (int i = 0; i < steps && cost < limit; i++) {
        ff_point at = {from.x + across * i / steps, from.y + down * i / steps};
        cost += cost_of_crossing[ff_ink_map_at(map, at)] * length / steps;
    }
    return cost;
}

static ff_rect grown(ff_rect rect, int by)
{
    return (ff_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static bool overlap(ff_rect a, ff_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static void try_frame(search *s, const ff_region *target, ff_rect frame)
{
    ff_rect room = grown(frame, CLEARANCE);
    if (!ff_ink_map_is_blank(&s->map, room) ||
        (target->kind != FF_REGION_BAND && overlap(room, target->rect)))
        return;
    double growth = COST_OF_A_TALLER_NOTE * frame.height +
                    COST_OF_A_TALLER_PAGE * MAX(frame.y + frame.height - s->bottom, 0);
    for (const ff_point *anchor = s->anchors; anchor < s->anchors + s->anchor_count; anchor++) {
        double cost = growth + cost_of_leader(&s->map, start_of_leader(frame, *anchor), *anchor,
                                              s->best.cost - growth);
        if (cost < s->best.cost)
            s->best = (placement){frame, *anchor, cost};
    }
}

/* The lowest row of places is clear of all ink, so there is always one. */
static void try_everywhere(search *s, const ff_region *target, ff_rect frame, ff_rect figure)
{
    int step = 2 * s->map.cell;
    int last_x = MAX(figure.x + figure.width - frame.width, figure.x);
    for (frame.y = s->bottom + SHORTEST_LEADER + step; frame.y >= figure.y; frame.y -= step)
        for (frame.x = figure.x; frame.x <= last_x; frame.x += step)
            try_frame(s, target, frame);
}

static placement place(const ff_scene *scene, const char *text, const ff_region *target,
                       ff_rect figure, const ff_style *style, ff_measurer *measurer)
{
    search s = {.bottom = figure.y + figure.height, .best.cost = INFINITY};
    ff_ink_map_init(&s.map, scene, s.bottom, measurer);
    find_anchors(&s, target);
    g_autoptr(ff_scene) scrap = ff_scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(text_widths); i++) {
        int room = MIN((int)(text_widths[i] * style->font_size), figure.width - 2 * PADDING);
        ff_rect frame = write_text(scrap, text, (ff_rect){.width = room}, style, measurer);
        frame.width += 2 * PADDING;
        frame.height += PADDING;
        try_everywhere(&s, target, frame, figure);
    }
    ff_ink_map_clear(&s.map);
    return s.best;
}

/* The line runs along the pixels just outside `rect`. */
static void outline(ff_scene *scene, ff_rect rect, ff_pen pen)
{
    double left = rect.x - 0.5;
    double top = rect.y - 0.5;
    double right = rect.x + rect.width + 0.5;
    double bottom = rect.y + rect.height + 0.5;
    ff_point corners[] = {{left, top},    {right, top}, {right, bottom},
                          {left, bottom}, {left, top},  {right, top}};
    ff_scene_line(scene, FF_LAYER_FRONT, corners, G_N_ELEMENTS(corners), pen);
}

static void draw_pointer(ff_scene *scene, const ff_region *target, placement at,
                         const ff_theme *theme)
{
    ff_pen pen = {theme->ink, LEADER_WIDTH, false};
    ff_point ends[] = {start_of_leader(at.frame, at.anchor), at.anchor};
    /* A rim of the page's colour keeps it clear on any fill. */
    ff_scene_line(scene, FF_LAYER_MARKS, ends, 2,
                  (ff_pen){theme->background, LEADER_WIDTH + 2, false});
    ff_scene_line(scene, FF_LAYER_FRONT, ends, 2, pen);
    ff_scene_dot(scene, FF_LAYER_FRONT, at.anchor, (ff_pen){theme->ink, DOT_WIDTH, false});
    ff_rect rect = target->rect;
    /* A row's name starts at its very edge. */
    if (target->kind == FF_REGION_ROW)
        rect = (ff_rect){rect.x - CLEARANCE, rect.y, rect.width + 2 * CLEARANCE, rect.height};
    if (target->kind != FF_REGION_BAND)
        outline(scene, rect, pen);
}

void ff_note_draw(ff_scene *scene, const char *text, const ff_region *target, ff_rect *figure,
                  const ff_style *style, ff_measurer *measurer)
{
    const ff_theme *theme = ff_style_theme(style);
    placement at = place(scene, text, target, *figure, style, measurer);
    draw_pointer(scene, target, at, theme);
    ff_scene_fill(scene, FF_LAYER_FRONT, at.frame, theme->note);
    outline(scene, at.frame, (ff_pen){theme->ink, 1, false});
    ff_rect room = {at.frame.x + PADDING, at.frame.y + PADDING / 2,
                    .width = at.frame.width - 2 * PADDING};
    write_text(scene, text, room, style, measurer);
    figure->height = MAX(figure->height, at.frame.y + at.frame.height + CLEARANCE - figure->y);
}
