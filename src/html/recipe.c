#include "html/recipe.h"

#include "base/redact.h"
#include "base/text.h"

json_t *ff_recipe_file(const char *path, char *const *others)
{
    g_autofree char *name = ff_path_shortest_ending(path, others);
    /* A name that starts with a dash would pass for an option. */
    g_autofree char *word = g_strconcat(name[0] == '-' && name[1] ? "./" : "", name, NULL);
    g_autofree char *line = ff_text_line(word);
    return json_string(line);
}

void ff_recipe_init(ff_recipe *recipe, char *const *inputs)
{
    *recipe = (ff_recipe){.inputs = json_array(), .reading = json_array(), .looks = json_array()};
    for (size_t i = 0; inputs[i]; i++)
        json_array_append_new(recipe->inputs, ff_recipe_file(inputs[i], inputs));
}

void ff_recipe_clear(ff_recipe *recipe)
{
    json_decref(recipe->inputs);
    json_decref(recipe->reading);
    json_decref(recipe->looks);
}

json_t *ff_pack_recipe(const ff_recipe *recipe)
{
    return json_pack("{s:O, s:O, s:O, s:o, s:b, s:b, s:b, s:s}", "inputs", recipe->inputs,
                     "reading", recipe->reading, "looks", recipe->looks, "zoom",
                     ff_json_text(recipe->zoom), "canFocus", recipe->can_focus, "canReverse",
                     recipe->can_reverse, "canZoom", recipe->can_zoom, "withheld",
                     FF_WITHHELD_PATTERN);
}
