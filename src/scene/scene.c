#include "scene/scene.h"

ff_scene *ff_scene_new(void)
{
    ff_scene *scene = g_new(ff_scene, 1);
    *scene = (ff_scene){
        .title = "",
        .fills = g_array_new(FALSE, FALSE, sizeof(ff_fill)),
        .labels = g_array_new(FALSE, FALSE, sizeof(ff_label)),
        .tooltips = g_array_new(FALSE, FALSE, sizeof(ff_tooltip)),
        .texts = g_string_chunk_new(16384),
    };
    return scene;
}

void ff_scene_free(ff_scene *scene)
{
    if (!scene)
        return;
    g_array_unref(scene->fills);
    g_array_unref(scene->labels);
    g_array_unref(scene->tooltips);
    g_string_chunk_free(scene->texts);
    g_free(scene);
}

void ff_scene_set_title(ff_scene *scene, const char *title)
{
    scene->title = g_string_chunk_insert(scene->texts, title);
}

void ff_scene_fill(ff_scene *scene, ff_layer layer, ff_rect rect, ff_colour colour)
{
    ff_fill fill = {rect, colour, layer};
    if (rect.width > 0 && rect.height > 0)
        g_array_append_val(scene->fills, fill);
}

void ff_scene_label(ff_scene *scene, ff_label label)
{
    if (!label.text[0])
        return;
    label.text = g_string_chunk_insert(scene->texts, label.text);
    g_array_append_val(scene->labels, label);
}

void ff_scene_tooltip(ff_scene *scene, ff_rect rect, const char *text)
{
    if (rect.width <= 0 || rect.height <= 0 || !text[0])
        return;
    ff_tooltip tooltip = {g_string_chunk_insert(scene->texts, text), rect};
    g_array_append_val(scene->tooltips, tooltip);
}
