#include "layout/labels/box_label.h"

#include "layout/label.h"
#include "layout/labels/naming.h"

#include <math.h>

#define SMALL_TYPE 0.85
#define SMALLEST_TYPE_PX 11

struct ff_box_labeller {
    ff_scene *scene;
    ff_measurer *measurer;
    double font_size;
    GHashTable *names; /* from frame to ff_box_name, for those with a box that has room for words */
};

static double room_in(ff_rect rect)
{
    return rect.width - FF_BOX_PADDING - 2;
}

static bool has_room_for_words(const ff_box_labeller *l, ff_rect rect)
{
    return room_in(rect) >= l->font_size / 2 &&
           ff_label_fits_height((ff_font){.size = l->font_size}, rect.height);
}

static void name_free(void *name)
{
    ff_spellings_clear(&((ff_box_name *)name)->spellings);
    g_free(name);
}

ff_box_labeller *ff_box_labeller_new(ff_scene *scene, const GArray *regions, const ff_style *style,
                                     ff_measurer *measurer)
{
    ff_box_labeller *l = g_new(ff_box_labeller, 1);
    *l = (ff_box_labeller){scene, measurer, style->font_size,
                           g_hash_table_new_full(NULL, NULL, NULL, name_free)};
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (guint i = 0; i < regions->len; i++) {
        const ff_region *box = &g_array_index(regions, ff_region, i);
        if (!box->frame || !has_room_for_words(l, box->rect) ||
            g_hash_table_contains(l->names, box->frame))
            continue;
        ff_box_name *name = g_new0(ff_box_name, 1);
        name->spellings = ff_spellings_of(box->frame);
        g_hash_table_insert(l->names, (void *)box->frame, name);
        g_ptr_array_add(list, name);
    }
    ff_box_names_compare((ff_box_name **)list->pdata, list->len);
    return l;
}

void ff_box_labeller_free(ff_box_labeller *labeller)
{
    g_hash_table_unref(labeller->names);
    g_free(labeller);
}

static ff_label label_in(const ff_region *box, const char *text, ff_font font)
{
    return (ff_label){text, box->rect.x + FF_BOX_PADDING,
                      ff_label_baseline(box->rect.y, box->rect.height, font), font,
                      .colour = ff_colour_ink(box->fill)};
}

/* The figure counts for more than the module, and on a bold box for more than the class too. */
static void label_function(const ff_box_labeller *l, const ff_region *box)
{
    const ff_box_name *name = g_hash_table_lookup(l->names, box->frame);
    ff_font font = {l->font_size, box->bold};
    double figure_width = l->measurer->width(l->measurer, box->figure.text, font);
    double beside_figure = box->rect.width - 2 * FF_BOX_PADDING - figure_width - font.size * 0.6;
    const char *whole = NULL;
    if (box->figure.text[0])
        whole = ff_box_name_whole(name, box->bold ? FF_SPELT_BARE : FF_SPELT_INNER, l->measurer,
                                  font, beside_figure);
    if (whole) {
        ff_scene_label(l->scene, label_in(box, whole, font));
        ff_label figure = label_in(box, box->figure.text, font);
        figure.x = box->rect.x + box->rect.width - FF_BOX_PADDING - figure_width;
        ff_scene_label(l->scene, figure);
        return;
    }
    /* Smaller letters are easier to read than missing ones. */
    if (!ff_box_name_whole(name, FF_SPELT_BARE, l->measurer, font, room_in(box->rect)))
        font.size = fmin(font.size, fmax(round(font.size * SMALL_TYPE), SMALLEST_TYPE_PX));
    g_autofree char *fitted = ff_box_name_fit(name, l->measurer, font, room_in(box->rect));
    if (fitted)
        ff_scene_label(l->scene, label_in(box, fitted, font));
}

/* With the first of its names that fits whole. */
static void label_other(const ff_box_labeller *l, const ff_region *box)
{
    ff_font font = {l->font_size, box->bold};
    const char *const *name = box->names;
    while (*name && !ff_label_fits(l->measurer, *name, font, room_in(box->rect)))
        name++;
    if (*name)
        ff_scene_label(l->scene, label_in(box, *name, font));
}

void ff_label_box(const ff_box_labeller *labeller, const ff_region *box)
{
    if (!has_room_for_words(labeller, box->rect))
        return;
    if (box->frame)
        label_function(labeller, box);
    else
        label_other(labeller, box);
}
