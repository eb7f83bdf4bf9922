#include "html/recipe.h"

#include "base/text.h"

typedef struct {
    char *path, *name;
} file;

static void file_clear(void *data)
{
    file *f = data;
    g_free(f->path);
    g_free(f->name);
}

/* Takes over `name`. One path may be the end of another, so the longer is replaced first. */
static const char *add_file(ff_recipe *recipe, const char *path, char *name)
{
    file f = {ff_text_line(path), name};
    guint place = recipe->files->len;
    while (place > 0 && strlen(g_array_index(recipe->files, file, place - 1).path) < strlen(f.path))
        place--;
    g_array_insert_val(recipe->files, place, f);
    return name;
}

static char *name_of(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    /* A name that starts with a dash would pass for an option. */
    g_autofree char *word = g_strconcat(name[0] == '-' && name[1] ? "./" : "", name, NULL);
    return ff_text_line(word);
}

const char *ff_recipe_add_file(ff_recipe *recipe, const char *path)
{
    return add_file(recipe, path, name_of(path));
}

static bool have_distinct_names(char *const *paths)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *paths; paths++)
        if (!g_hash_table_add(names, name_of(*paths)))
            return false;
    return true;
}

void ff_recipe_init(ff_recipe *recipe, char *const *inputs)
{
    *recipe = (ff_recipe){.inputs = json_array(),
                          .reading = json_array(),
                          .looks = json_array(),
                          .files = g_array_new(FALSE, FALSE, sizeof(file))};
    g_array_set_clear_func(recipe->files, file_clear);
    bool distinct = have_distinct_names(inputs);
    for (size_t i = 0; inputs[i]; i++) {
        g_autofree char *name = name_of(inputs[i]);
        char *word = distinct ? g_strdup(name) : g_strdup_printf("FOLDER%zu/%s", i + 1, name);
        json_array_append_new(recipe->inputs, json_string(add_file(recipe, inputs[i], word)));
    }
}

void ff_recipe_clear(ff_recipe *recipe)
{
    json_decref(recipe->inputs);
    json_decref(recipe->reading);
    json_decref(recipe->looks);
    g_clear_pointer(&recipe->files, g_array_unref);
}

void ff_recipe_drop_folders(const ff_recipe *recipe, json_t *text)
{
    if (!json_is_string(text))
        return;
    g_autoptr(GString) edited = g_string_new(json_string_value(text));
    for (guint i = 0; i < recipe->files->len; i++) {
        const file *f = &g_array_index(recipe->files, file, i);
        if (strchr(f->path, '/'))
            g_string_replace(edited, f->path, f->name, 0);
    }
    json_string_set(text, edited->str);
}

json_t *ff_pack_recipe(const ff_recipe *recipe)
{
    return json_pack("{s:O, s:O, s:O, s:o, s:b, s:b, s:b, s:s}", "inputs", recipe->inputs,
                     "reading", recipe->reading, "looks", recipe->looks, "zoom",
                     ff_json_text(recipe->zoom), "canFocus", recipe->can_focus, "canReverse",
                     recipe->can_reverse, "canZoom", recipe->can_zoom, "withheld",
                     FF_WITHHELD_PATTERN);
}
