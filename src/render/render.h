/* Draws scenes. This folder alone uses cairo and Pango. */
#ifndef FF_RENDER_RENDER_H
#define FF_RENDER_RENDER_H

#include "base/output.h"
#include "scene/scene.h"

/* Fonts and their caches, for one thread at a time. Filling them takes time, so keep it. */
typedef struct ff_typesetter ff_typesetter;

/* `family` is a list of font families, or NULL for the default. Fails if there is no font. */
ff_typesetter *ff_typesetter_new(const char *family, GError **error);
void ff_typesetter_free(ff_typesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_typesetter, ff_typesetter_free)

ff_measurer *ff_typesetter_measurer(ff_typesetter *typesetter);

/* The first character in the scene's labels that no font has, or 0. */
gunichar ff_typesetter_first_missing(ff_typesetter *typesetter, const ff_scene *scene);

typedef struct {
    const ff_scene *scene;
    ff_typesetter *typesetter;
    double scale; /* of a bitmap */
} ff_drawing;

bool ff_render_svg(const ff_drawing *drawing, ff_output *output, GError **error);
bool ff_render_png(const ff_drawing *drawing, ff_output *output, GError **error);
bool ff_render_pdf(const ff_drawing *drawing, ff_output *output, GError **error);

#endif
