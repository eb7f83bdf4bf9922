#include "layout/labels/box_label.h"

#include "base/text.h"
#include "layout/label.h"
#include "layout/labels/badge.h"
#include "layout/labels/naming.h"

#include <math.h>

#define SMALL_TYPE 0.85
#define SMALLEST_TYPE_PX 11
#define END_PADDING 2
#define LINE_PITCH 1.2 /* in font sizes */

struct ff_box_labeller {
    ff_scene *scene;
    ff_measurer *measurer;
    const ff_style *style;
    GHashTable *names; /* from frame to ff_box_name, for those in a box that has room for words */
};

/* A strip of a box that holds one line of text. */
typedef struct {
    const ff_box_labeller *labeller;
    const ff_region *box;
    ff_rect rect;
    bool upward;
} line;

static ff_font small_type(ff_font font)
{
    return (ff_font){fmin(font.size, fmax(round(font.size * SMALL_TYPE), SMALLEST_TYPE_PX)),
                     font.bold};
}

static double room_in(int length)
{
    return length - FF_BOX_PADDING - END_PADDING;
}

static bool has_room_for_words(const ff_style *style, ff_rect rect)
{
    return room_in(rect.width) >= style->font_size / 2 &&
           ff_label_fits_height((ff_font){.size = style->font_size}, rect.height);
}

int ff_box_thinnest_named(const ff_style *style)
{
    double letters = small_type((ff_font){.size = style->font_size}).size + END_PADDING;
    return (int)ceil(fmax(letters, style->font_size / 2 + FF_BOX_PADDING + END_PADDING));
}

static void name_free(void *name)
{
    ff_spellings_clear(&((ff_box_name *)name)->spellings);
    g_free(name);
}

static void learn_name(const ff_box_labeller *l, const ff_frame *frame, GPtrArray *list)
{
    if (g_hash_table_contains(l->names, frame))
        return;
    ff_box_name *name = g_new0(ff_box_name, 1);
    name->spellings = ff_spellings_of(frame);
    g_hash_table_insert(l->names, (void *)frame, name);
    g_ptr_array_add(list, name);
}

ff_box_labeller *ff_box_labeller_new(ff_scene *scene, const GArray *regions, const ff_style *style,
                                     ff_measurer *measurer)
{
    ff_box_labeller *l = g_new(ff_box_labeller, 1);
    *l = (ff_box_labeller){scene, measurer, style,
                           g_hash_table_new_full(NULL, NULL, NULL, name_free)};
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (guint i = 0; i < regions->len; i++) {
        const ff_region *box = &g_array_index(regions, ff_region, i);
        if (!box->frame || !has_room_for_words(style, box->rect))
            continue;
        learn_name(l, box->frame, list);
        for (int k = 0; k < box->chain.count; k++)
            learn_name(l, box->chain.frames[k], list);
    }
    ff_box_names_compare((ff_box_name **)list->pdata, list->len);
    return l;
}

void ff_box_labeller_free(ff_box_labeller *labeller)
{
    g_hash_table_unref(labeller->names);
    g_free(labeller);
}

static const ff_box_name *name_of(const line *at, const ff_frame *frame)
{
    return g_hash_table_lookup(at->labeller->names, frame);
}

static double width_of(const line *at, const char *text, ff_font font)
{
    return at->labeller->measurer->width(at->labeller->measurer, text, font);
}

static double room_of(const line *at)
{
    return room_in(at->upward ? at->rect.height : at->rect.width);
}

/* `offset` is in px along the line. */
static void write_at(const line *at, double offset, const char *text, ff_font font)
{
    ff_rect rect = at->rect;
    ff_label label = {
        text, rect.x + FF_BOX_PADDING + offset, ff_label_baseline(rect.y, rect.height, font),
        font, ff_colour_ink(at->box->fill),     at->upward};
    if (at->upward) {
        label.x = ff_label_baseline(rect.x, rect.width - 1, font);
        label.baseline = rect.y + rect.height - FF_BOX_PADDING - (int)lround(offset);
    }
    ff_scene_label(at->labeller->scene, label);
}

static const char *separator_of(const ff_region *box)
{
    return box->chain.reversed ? " ‹ " : " › ";
}

/* The box's function as `first` spells it, and then the chain as `others` does: only its first
 * `shown` and its last. */
static char *chain_text(const line *at, int first, int others, int shown)
{
    const ff_chain *chain = &at->box->chain;
    const ff_spellings *previous = &name_of(at, at->box->frame)->spellings;
    GString *text = g_string_new(previous->texts[first]);
    for (int i = 0; i < chain->count; i++) {
        const ff_spellings *next = &name_of(at, chain->frames[i])->spellings;
        bool is_last = i == chain->count - 1;
        if (is_last && (shown < i || chain->has_gap))
            g_string_append_printf(text, "%s" FF_ELLIPSIS, separator_of(at->box));
        /* Overloads and recursion would repeat a name. */
        bool repeats = strcmp(next->texts[others], previous->texts[others]) == 0;
        if (is_last ? !repeats || shown < i || chain->has_gap : i < shown && !repeats)
            g_string_append_printf(text, "%s%s", separator_of(at->box), next->texts[others]);
        previous = next;
    }
    return g_string_free(text, FALSE);
}

static char *if_it_fits(const line *at, char *text, ff_font font, double room)
{
    if (!ff_label_fits(at->labeller->measurer, text, font, room))
        g_clear_pointer(&text, g_free);
    return text;
}

/* As much of the chain as fits, with both its ends; or NULL. */
static char *fit_chain(const line *at, ff_font font, double room)
{
    int count = at->box->chain.count;
    char *text =
        if_it_fits(at, chain_text(at, FF_SPELT_QUALIFIED, FF_SPELT_INNER, count), font, room);
    for (int shown = count; !text && shown-- > 0;)
        text = if_it_fits(at, chain_text(at, FF_SPELT_INNER, FF_SPELT_BARE, shown), font, room);
    return text ? text
                : if_it_fits(at, chain_text(at, FF_SPELT_BARE, FF_SPELT_BARE, 0), font, room);
}

/* Smaller letters are easier to read than missing ones. */
static void write_function(const line *at, const ff_frame *frame, double offset, ff_font font)
{
    const ff_box_name *name = name_of(at, frame);
    ff_measurer *measurer = at->labeller->measurer;
    double room = room_of(at) - offset;
    if (!ff_box_name_whole(name, FF_SPELT_BARE, measurer, font, room))
        font = small_type(font);
    g_autofree char *fitted = ff_box_name_fit(name, measurer, font, room);
    if (fitted)
        write_at(at, offset, fitted, font);
}

/* The figure counts for more than the module and a chain's middle, and on a bold box for more than
 * the class too. False if it does not fit. */
static bool write_with_figure(const line *at, ff_font font)
{
    const ff_region *box = at->box;
    double figure_at = at->rect.width - 2 * FF_BOX_PADDING - width_of(at, box->figure.text, font);
    double room = figure_at - font.size * 0.6;
    g_autofree char *chain = box->chain.count ? fit_chain(at, font, room) : NULL;
    const char *text = chain;
    if (box->chain.count == 0)
        text =
            ff_box_name_whole(name_of(at, box->frame), box->bold ? FF_SPELT_BARE : FF_SPELT_INNER,
                              at->labeller->measurer, font, room);
    if (!text)
        return false;
    write_at(at, 0, text, font);
    write_at(at, figure_at, box->figure.text, font);
    return true;
}

/* "first › la…", or NULL. */
static char *fit_start_of_chain(const line *at, ff_font font)
{
    const ff_chain *chain = &at->box->chain;
    const char *first = name_of(at, at->box->frame)->spellings.texts[FF_SPELT_BARE];
    g_autofree char *start = g_strconcat(first, separator_of(at->box), NULL);
    if (!ff_label_fits(at->labeller->measurer, start, font, room_of(at)))
        return NULL;
    g_autofree char *last =
        ff_box_name_fit(name_of(at, chain->frames[chain->count - 1]), at->labeller->measurer, font,
                        room_of(at) - width_of(at, start, font));
    return if_it_fits(at, g_strconcat(start, last ? last : FF_ELLIPSIS, NULL), font, room_of(at));
}

static void write_in_one_line(const line *at, ff_font font)
{
    if (!at->upward && at->box->figure.text[0] && write_with_figure(at, font))
        return;
    g_autofree char *chain = at->box->chain.count ? fit_chain(at, font, room_of(at)) : NULL;
    if (!chain && at->box->chain.count)
        chain = fit_start_of_chain(at, font);
    if (chain)
        write_at(at, 0, chain, font);
    else
        write_function(at, at->box->frame, 0, font);
}

/* The first function, and on a second line the last. */
static void write_in_two_lines(line at, ff_font font)
{
    const ff_chain *chain = &at.box->chain;
    int pitch = (int)lround(LINE_PITCH * font.size);
    int *start = at.upward ? &at.rect.x : &at.rect.y;
    int *thickness = at.upward ? &at.rect.width : &at.rect.height;
    *start += (*thickness - 2 * pitch) / 2;
    *thickness = pitch;
    write_function(&at, at.box->frame, 0, font);
    *start += pitch;
    font.bold = false;
    const char *mark = separator_of(at.box) + 1;
    write_at(&at, 0, mark, font);
    write_function(&at, chain->frames[chain->count - 1], round(width_of(&at, mark, font)), font);
}

static int two_lines(ff_font font)
{
    return 2 * (int)lround(LINE_PITCH * font.size) + 1;
}

static bool takes_two_lines(const ff_region *box, bool upward, ff_font font)
{
    return box->chain.count > 0 && (upward ? box->rect.width : box->rect.height) >= two_lines(font);
}

/* With the first of its names that fits whole. */
static void write_other(const line *at, ff_font font)
{
    const char *const *name = at->box->names;
    while (*name && !ff_label_fits(at->labeller->measurer, *name, font, room_of(at)))
        name++;
    if (*name)
        write_at(at, 0, *name, font);
}

/* Puts the badge at the line's start, and shortens the line. */
static void make_way_for_badge(line *at, int badge)
{
    const ff_box_labeller *l = at->labeller;
    ff_rect *rect = &at->rect;
    int room = ff_badge_room(l->style->font_size);
    double radius = ff_badge_width(l->style->font_size) / 2.0;
    ff_point centre = {rect->x + fmin(radius + 3, rect->width / 2.0), rect->y + rect->height / 2.0};
    if (at->upward) {
        centre = (ff_point){rect->x + rect->width / 2.0, rect->y + rect->height - radius - 2};
        rect->height -= room;
    } else {
        rect->x += room;
        rect->width -= room;
    }
    ff_badge_draw(l->scene, l->measurer, badge, centre, l->style->font_size, at->box->fill);
}

void ff_label_box(const ff_box_labeller *labeller, const ff_region *box, int badge)
{
    ff_font font = {labeller->style->font_size, box->bold};
    bool has_several_rows = box->rect.height > ff_style_row_height(labeller->style);
    bool is_tall = has_several_rows && box->rect.height > box->rect.width;
    line at = {labeller, box, box->rect, .upward = is_tall && box->frame};
    if (badge && ff_label_fits_height(font, box->rect.height))
        make_way_for_badge(&at, badge);
    if (!has_room_for_words(labeller->style, box->rect))
        return;
    if (!box->frame)
        write_other(&at, font);
    else if (has_several_rows && takes_two_lines(box, at.upward, small_type(font)))
        write_in_two_lines(at, small_type(font));
    else
        write_in_one_line(&at, at.upward ? small_type(font) : font);
}

static double bare_length(const ff_frame *frame, ff_font font, ff_measurer *measurer)
{
    g_auto(ff_spellings) spellings = ff_spellings_of(frame);
    g_autofree char *start = ff_text_excerpt(ff_bytes_of(spellings.texts[FF_SPELT_BARE]), 100);
    return measurer->width(measurer, start, font);
}

int ff_box_label_height(const ff_region *box, bool has_badge, const ff_style *style,
                        ff_measurer *measurer)
{
    ff_font font = small_type((ff_font){style->font_size, box->bold});
    double length = bare_length(box->frame, font, measurer);
    if (box->chain.count > 0) {
        double last = measurer->width(measurer, separator_of(box), font) +
                      bare_length(box->chain.frames[box->chain.count - 1], font, measurer);
        length = takes_two_lines(box, true, font) ? fmax(length, last) : length + last;
    }
    length += has_badge ? ff_badge_room(style->font_size) : 0;
    if (length <= room_in(box->rect.width))
        return box->chain.count ? two_lines(font) : ff_style_row_height(style) - 1;
    return MAX((int)ceil(length) + FF_BOX_PADDING + END_PADDING, box->rect.width + 1);
}
