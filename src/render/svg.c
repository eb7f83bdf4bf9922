/* The drawing has its letters as outlines, so that it looks the same everywhere.
 * Unseen text is laid over those, to be searched, copied and read aloud, and tooltips and links
 * over the boxes. */
#include "base/index.h"
#include "base/units.h"
#include "render/outlines.h"
#include "render/painter.h"

#include <cairo-svg.h>
#include <inttypes.h>

/* Stands in a drawing where its ids will get their prefix. */
#define PREFIX_MARK '\1'

/* Too faint to see; but converters to PDF leave out text that is wholly transparent. */
#define UNSEEN_OPACITY "0.004"

static void append_id(GString *markup, GHashTable *numbers, ff_bytes id)
{
    char *key = g_strndup(id.data, id.length);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
    if (number == 0)
        number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, key, GUINT_TO_POINTER(number));
    char text[16];
    g_snprintf(text, sizeof text, "%c%x", PREFIX_MARK, number);
    g_string_append(markup, text);
}

/* cairo numbers surfaces and images through the whole process, so its ids depend on what was drawn
 * before. Attribute values hold no quote and none of the user's text. */
static GString *with_ids_in_order(ff_bytes svg)
{
    GString *markup = g_string_sized_new(svg.length);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *copied_to = svg.data;
    for (ff_bytes rest = svg; rest.length;) {
        ff_bytes name = ff_bytes_split(&rest, '"');
        ff_bytes value = ff_bytes_split(&rest, '"');
        const char *url = ff_bytes_find(value, "url(#");
        if (url) {
            ff_bytes from_id = ff_bytes_between(url + strlen("url(#"), ff_bytes_end(value));
            value = ff_bytes_split(&from_id, ')');
        } else if (ff_bytes_ends(name, "href=") && ff_bytes_starts(value, "#")) {
            value = ff_bytes_after(value, 1);
        } else if (!ff_bytes_ends(name, " id=")) {
            continue;
        }
        g_string_append_len(markup, copied_to, value.data - copied_to);
        append_id(markup, numbers, value);
        copied_to = ff_bytes_end(value);
    }
    return g_string_append_len(markup, copied_to, ff_bytes_end(svg) - copied_to);
}

/* Two pictures inlined in one page would share glyphs, unless each has a prefix of its own. */
static void write_with_own_ids(ff_output *output, ff_bytes svg)
{
    g_autoptr(GString) markup = with_ids_in_order(svg);
    ff_bytes rest = {markup->str, markup->len};
    char prefix[16];
    g_snprintf(prefix, sizeof prefix, "f%08" PRIx32 "-", (uint32_t)ff_hash(rest, 0));
    while (rest.length) {
        ff_bytes part = ff_bytes_split(&rest, PREFIX_MARK);
        ff_output_write(output, part.data, part.length);
        if (rest.length)
            ff_output_text(output, prefix);
    }
}

/* Writes what is inside cairo's <svg>, in a group with `attributes`. */
static bool write_drawing(ff_output *output, ff_drawing drawing, const char *attributes,
                          GError **error)
{
    g_autoptr(ff_output) memory = ff_output_to_memory();
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(
        ff_paint_write, memory, drawing.scene->width, drawing.scene->height);
    ff_paint_options options = {.scale = 1, .batch_by_colour = true, .without_plain_labels = true};
    bool painted = ff_paint(&drawing, surface, options, error);
    if (!ff_paint_finish(surface, painted, error) || !ff_output_flush(memory, error))
        return false;
    ff_bytes svg = ff_bytes_trim_end(ff_output_bytes(memory));
    const char *root = ff_bytes_find(svg, "<svg");
    if (!root || !ff_bytes_ends(svg, "</svg>"))
        return FF_FAIL(error, FF_ERROR_OUTPUT, "cannot draw the picture: cairo wrote no whole SVG");
    ff_bytes body = ff_bytes_between(root, ff_bytes_end(svg) - strlen("</svg>"));
    ff_bytes_split(&body, '>');
    ff_output_printf(output, "<g aria-hidden=\"true\"%s>", attributes);
    g_autoptr(GString) markup = g_string_new_len(body.data, (gssize)body.length);
    ff_svg_append_outlines(markup, &drawing);
    write_with_own_ids(output, (ff_bytes){markup->str, markup->len});
    ff_output_text(output, "</g>\n");
    return true;
}

/* A viewer that knows no media queries shows the light one. */
static bool write_drawings(ff_output *output, const ff_drawing *light, GError **error)
{
    if (!light->scene->dark)
        return write_drawing(output, *light, "", error);
    ff_output_text(output, "<style>@media (prefers-color-scheme: dark) { .flamefold-light { "
                           "display: none } .flamefold-dark { display: inline } }</style>\n");
    if (!write_drawing(output, *light, " class=\"flamefold-light\"", error))
        return false;
    ff_drawing dark = *light;
    dark.scene = light->scene->dark;
    return write_drawing(output, dark, " class=\"flamefold-dark\" display=\"none\"", error);
}

static void write_escaped(ff_output *output, const char *before, const char *text,
                          const char *after)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    ff_output_text(output, before);
    ff_output_text(output, escaped);
    ff_output_text(output, after);
}

/* The text is stretched to its outlines, whatever font the viewer has. */
static void write_text(ff_output *output, ff_measurer *measurer, const ff_label *label)
{
    int x = (int)label->x;
    ff_output_printf(output, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" textLength=\"%d\"", x,
                     label->baseline, (int)label->font.size,
                     (int)measurer->width(measurer, label->text, label->font));
    if (label->upward)
        ff_output_printf(output, " transform=\"rotate(-90 %d %d)\"", x, label->baseline);
    write_escaped(output, label->font.bold ? " font-weight=\"bold\">" : ">", label->text,
                  "</text>\n");
}

static void write_outline(ff_output *output, const ff_scene *scene, const ff_tooltip *tooltip)
{
    ff_output_text(output, "<polygon fill=\"none\" points=\"");
    for (guint i = 0; i < tooltip->count; i++) {
        ff_point point = g_array_index(scene->points, ff_point, tooltip->first + i);
        ff_output_printf(output, "%s%d,%d", i ? " " : "", (int)point.x, (int)point.y);
    }
    write_escaped(output, "\"><title>", tooltip->text, "</title></polygon>");
}

static void write_rect(ff_output *output, const ff_tooltip *tooltip)
{
    ff_rect rect = tooltip->rect;
    ff_output_printf(output, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\">",
                     rect.x, rect.y, rect.width, rect.height);
    write_escaped(output, "<title>", tooltip->text, "</title></rect>");
}

static void write_tooltip(ff_output *output, const ff_scene *scene, const ff_tooltip *tooltip)
{
    if (tooltip->url)
        write_escaped(output, "<a xlink:href=\"", tooltip->url, "\" target=\"_top\">");
    if (tooltip->count)
        write_outline(output, scene, tooltip);
    else
        write_rect(output, tooltip);
    ff_output_text(output, tooltip->url ? "</a>\n" : "\n");
}

/* The tooltips lie over the text, so that they show on a box's label too. */
static void write_overlay(ff_output *output, const ff_drawing *drawing)
{
    const ff_scene *scene = drawing->scene;
    ff_measurer *measurer = ff_typesetter_measurer(drawing->typesetter);
    ff_output_text(output, "<g fill-opacity=\"" UNSEEN_OPACITY "\" pointer-events=\"all\" "
                           "font-family=\"Open Sans, sans-serif\">\n");
    for (guint i = 0; i < scene->labels->len; i++)
        write_text(output, measurer, &g_array_index(scene->labels, ff_label, i));
    for (guint i = 0; i < scene->tooltips->len; i++)
        write_tooltip(output, scene, &g_array_index(scene->tooltips, ff_tooltip, i));
    ff_output_text(output, "</g>\n");
}

static char *length_of(int px, double points)
{
    if (points == 0)
        return g_strdup_printf("%dpx", px);
    return g_strconcat(ff_show_fixed(points * 25.4 / 72, 2).text, "mm", NULL);
}

bool ff_render_svg(const ff_drawing *drawing, ff_output *output, GError **error)
{
    const ff_scene *scene = drawing->scene;
    /* The paper may be a fraction of a px taller than the scene, which must cover it. */
    const char *fit = scene->paper.x > 0 ? " preserveAspectRatio=\"none\"" : "";
    g_autofree char *width = length_of(scene->width, scene->paper.x);
    g_autofree char *height = length_of(scene->height, scene->paper.y);
    ff_output_printf(
        output,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" "
        "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%s\" height=\"%s\" "
        "viewBox=\"0 0 %d %d\"%s version=\"1.1\" role=\"graphics-document document\">\n",
        width, height, scene->width, scene->height, fit);
    write_escaped(output, "<title>", scene->title, "</title>\n");
    write_escaped(output, "<desc>", scene->description, "</desc>\n");
    if (!write_drawings(output, drawing, error))
        return false;
    write_overlay(output, drawing);
    ff_output_text(output, "</svg>\n");
    return true;
}
