#include "batch/names.h"

#include "base/text.h"

/* Windows refuses these in a file's name, and so does GitHub's upload-artifact. */
#define REFUSED_CHARACTERS "\"*:<>?\\|"

static GHashTable *text_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* The path without the parts that could lead out of the output folder. */
static char *as_relative(const char *path)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++)
        if (!g_strv_contains((const char *[]){"", ".", "..", NULL}, *part))
            g_strv_builder_add(kept, *part);
    g_auto(GStrv) relative = g_strv_builder_end(kept);
    return g_strjoinv("/", relative);
}

/* A folder that was itself named has no path below that. */
static char *short_name(const ff_item *item)
{
    char *name = as_relative(item->below);
    if (name[0])
        return name;
    g_free(name);
    g_autofree char *whole = g_canonicalize_filename(item->path, NULL);
    return g_path_get_basename(whole);
}

/* No part starts with a dot, since upload-artifact leaves hidden files out without a word. */
static char *as_stem(const char *name)
{
    char *stem = g_strdelimit(ff_text_line(name), REFUSED_CHARACTERS, '_');
    for (char *at = stem; *at; at++)
        if (*at == '.' && (at == stem || at[-1] == '/'))
            *at = '_';
    return stem;
}

static char *as_it_is(const char *text, gssize length)
{
    (void)length;
    return g_strdup(text);
}

/* `wanted`, with a number after it if its key is among those `used`. */
static char *claim(GHashTable *used, const char *wanted, char *(*key_of)(const char *, gssize))
{
    char *name = g_strdup(wanted);
    for (unsigned number = 2; !g_hash_table_add(used, key_of(name, -1)); number++) {
        g_free(name);
        name = g_strdup_printf("%s~%u", wanted, number);
    }
    return name;
}

static GHashTable *shared_short_names(const GPtrArray *items)
{
    g_autoptr(GHashTable) seen = text_set_new();
    GHashTable *shared = text_set_new();
    for (guint i = 0; i < items->len; i++)
        if (!g_hash_table_add(seen, short_name(items->pdata[i])))
            g_hash_table_add(shared, short_name(items->pdata[i]));
    return shared;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const ff_item *const *)a)->name, (*(const ff_item *const *)b)->name);
}

void ff_name_items(GPtrArray *items)
{
    g_autoptr(GHashTable) shared = shared_short_names(items);
    g_autoptr(GHashTable) names = text_set_new();
    for (guint i = 0; i < items->len; i++) {
        ff_item *item = items->pdata[i];
        g_autofree char *brief = short_name(item);
        g_autofree char *whole = as_relative(item->path);
        bool needs_whole = g_hash_table_contains(shared, brief) && whole[0];
        item->name = claim(names, needs_whole ? whole : brief, as_it_is);
    }
    g_ptr_array_sort(items, compare_names);

    /* The outputs may be unpacked where case is ignored. */
    g_autoptr(GHashTable) stems = text_set_new();
    for (guint i = 0; i < items->len; i++) {
        ff_item *item = items->pdata[i];
        g_autofree char *stem = as_stem(item->name);
        item->stem = claim(stems, stem, g_utf8_casefold);
    }
}
