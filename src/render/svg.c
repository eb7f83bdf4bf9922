/* cairo writes the drawing. Afterwards its ids are made repeatable and unique to the picture, since
 * two pictures inlined in one page would share glyphs, and the tooltips are added. */
#include "base/index.h"
#include "render/painter.h"

#include <cairo-svg.h>
#include <inttypes.h>

static uint64_t identity_of(const ff_scene *scene, ff_bytes svg)
{
    /* Pictures with the same glyphs still differ in their words, and ids must not repeat. */
    const char *end = ff_bytes_find(svg, "</defs>");
    uint64_t hash = ff_hash(ff_bytes_between(svg.data, end ? end : svg.data), 0);
    for (guint i = 0; i < scene->labels->len; i++)
        hash = ff_hash(ff_bytes_of(g_array_index(scene->labels, ff_label, i).text), hash);
    return hash;
}

/* Copies markup from cairo, whose attribute values hold no quote and none of the user's text. */
static void write_with_own_ids(ff_output *output, ff_bytes svg, const char *prefix)
{
    const char *copied_to = svg.data;
    for (ff_bytes rest = svg; rest.length;) {
        ff_bytes name = ff_bytes_split(&rest, '"');
        ff_bytes value = ff_bytes_split(&rest, '"');
        bool is_id = ff_bytes_ends(name, " id=");
        if (is_id && ff_bytes_starts(value, "surface")) {
            /* cairo numbers these per process, and nothing refers to them. */
            ff_output_write(output, copied_to,
                            (size_t)(ff_bytes_end(name) - copied_to) - strlen(" id="));
            copied_to = rest.data;
        } else if (is_id || (ff_bytes_ends(name, "href=") && ff_bytes_take(&value, "#")) ||
                   ff_bytes_take(&value, "url(#")) {
            ff_output_write(output, copied_to, (size_t)(value.data - copied_to));
            ff_output_text(output, prefix);
            ff_bytes_take(&value, "glyph");
            copied_to = value.data;
        }
    }
    ff_output_write(output, copied_to, (size_t)(ff_bytes_end(svg) - copied_to));
}

static void write_title(ff_output *output, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    ff_output_printf(output, "<title>%s</title>", escaped);
}

static void write_tooltips(ff_output *output, const ff_scene *scene)
{
    ff_output_text(output, "<g fill=\"none\" pointer-events=\"all\">\n");
    for (guint i = 0; i < scene->tooltips->len; i++) {
        const ff_tooltip *tooltip = &g_array_index(scene->tooltips, ff_tooltip, i);
        ff_output_printf(output, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">",
                         tooltip->rect.x, tooltip->rect.y, tooltip->rect.width,
                         tooltip->rect.height);
        write_title(output, tooltip->text);
        ff_output_text(output, "</rect>\n");
    }
    ff_output_text(output, "</g>\n");
}

static bool write_document(ff_output *output, const ff_scene *scene, ff_bytes svg, GError **error)
{
    const char *root = ff_bytes_find(svg, "<svg");
    if (!root || !ff_bytes_ends(ff_bytes_trim_end(svg), "</svg>"))
        return FF_FAIL(error, FF_ERROR_OUTPUT, "cannot draw the picture: cairo wrote no whole SVG");
    ff_bytes body = ff_bytes_between(root, ff_bytes_end(svg));
    ff_output_write(output, svg.data, (size_t)(root - svg.data));
    ff_bytes start_tag = ff_bytes_split(&body, '>');
    ff_output_write(output, start_tag.data, start_tag.length);
    ff_output_text(output, " role=\"img\">\n");
    write_title(output, scene->title);

    char prefix[16];
    g_snprintf(prefix, sizeof prefix, "f%08" PRIx32 "-", (uint32_t)identity_of(scene, svg));
    body = ff_bytes_trim_end(body);
    body.length -= strlen("</svg>");
    write_with_own_ids(output, body, prefix);
    write_tooltips(output, scene);
    ff_output_text(output, "</svg>\n");
    return true;
}

bool ff_render_svg(const ff_drawing *drawing, ff_output *output, GError **error)
{
    const ff_scene *scene = drawing->scene;
    g_autoptr(ff_output) memory = ff_output_to_memory();
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(ff_paint_write, memory, scene->width, scene->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    bool painted = ff_paint(drawing, surface, (ff_paint_options){1, true}, error);
    if (!ff_paint_finish(surface, painted, error) || !ff_output_flush(memory, error))
        return false;
    return write_document(output, scene, ff_output_bytes(memory), error);
}
