#include "blame/own_code.h"

#include "profile/groups.h"

#define MOST_LISTED 4
#define LONGEST_LIST 64 /* in bytes */
#define DEEPEST_CUT 4

typedef struct {
    const char *name;
    const ff_frame *frame; /* one of its own */
    uint32_t size;         /* in frames */
} module;

static int largest_first(const void *a, const void *b)
{
    const module *first = a;
    const module *second = b;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return strcmp(first->name, second->name);
}

/* `places` has each name's place in `modules`, from 1. */
static void add(GArray *modules, GHashTable *places, module added)
{
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, added.name));
    if (place) {
        g_array_index(modules, module, place - 1).size += added.size;
        return;
    }
    g_array_append_val(modules, added);
    g_hash_table_insert(places, (char *)added.name, GUINT_TO_POINTER(modules->len));
}

/* Frames that are on no stack do not count. */
static GArray *own_modules(const ff_profile *profile)
{
    g_autofree bool *seen = g_new0(bool, profile->frames.count);
    GArray *modules = g_array_new(FALSE, FALSE, sizeof(module));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t node = 1; node < profile->node_count; node++) {
        bool *is_seen = &seen[profile->nodes[node].frame];
        const ff_frame *frame = ff_profile_frame(profile, node);
        if (!*is_seen && frame->own && frame->module[0])
            add(modules, places, (module){frame->module, frame, 1});
        *is_seen = true;
    }
    return modules;
}

/* Frees `modules`. The new names are kept in `texts`. */
static GArray *cut(GArray *modules, int depth, GStringChunk *texts)
{
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(module));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < modules->len; i++) {
        module group = g_array_index(modules, module, i);
        ff_group_key(key, group.frame, FF_BY_MODULE, depth);
        group.name = g_string_chunk_insert_const(texts, key->str);
        add(groups, places, group);
    }
    g_array_unref(modules);
    return groups;
}

static bool is_brief(const GArray *modules)
{
    size_t length = 0;
    for (guint i = 0; i < modules->len; i++)
        length += strlen(g_array_index(modules, module, i).name);
    return modules->len <= MOST_LISTED && length <= LONGEST_LIST;
}

static bool has_library_frame(const ff_frames *frames)
{
    for (uint32_t i = 0; i < frames->count; i++)
        if (!ff_frame_is_own(frames, &frames->items[i]) && frames->items[i].module[0] &&
            !(frames->items[i].flags & FF_FRAME_SYNTHETIC))
            return true;
    return false;
}

char *ff_describe_own_code(const ff_profile *profile)
{
    if (!has_library_frame(&profile->frames))
        return NULL;
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GArray) modules = own_modules(profile);
    for (int depth = DEEPEST_CUT; depth > 0 && !is_brief(modules); depth--)
        modules = cut(modules, depth, texts);
    g_array_sort(modules, largest_first);
    if (modules->len == 0)
        return NULL;
    GString *text = g_string_new("Own code: ");
    for (guint i = 0; i < MIN(modules->len, MOST_LISTED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", g_array_index(modules, module, i).name);
    if (modules->len > MOST_LISTED)
        g_string_append(text, " and more");
    return g_string_free(g_string_append(text, " (--own sets it)."), FALSE);
}
