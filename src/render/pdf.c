#include "render/painter.h"

#include <cairo-pdf.h>

#define POINTS_PER_PIXEL 0.75

/* cairo 1.18 stamps the present time unless told otherwise; an empty date leaves none. */
static char *creation_date(void)
{
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    gint64 seconds;
    if (!epoch || !g_ascii_string_to_signed(epoch, 10, 0, G_MAXINT64, &seconds, NULL))
        return g_strdup("");
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    return time ? g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ") : g_strdup("");
}

bool ff_render_pdf(const ff_drawing *drawing, ff_output *output, GError **error)
{
    const ff_scene *scene = drawing->scene;
    g_autofree char *date = creation_date();
    ff_point paper = scene->paper;
    if (paper.x == 0)
        paper = (ff_point){scene->width * POINTS_PER_PIXEL, scene->height * POINTS_PER_PIXEL};
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(ff_paint_write, output, paper.x, paper.y);
    /* Later versions make pdfLaTeX warn when it includes the picture. */
    cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_5);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, scene->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT, scene->description);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "flamefold");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, date);
    bool painted =
        ff_paint(drawing, surface, (ff_paint_options){.scale = paper.x / scene->width}, error);
    return ff_paint_finish(surface, painted, error);
}
