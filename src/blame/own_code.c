#include "blame/own_code.h"

#include "profile/groups.h"

#define MOST_LISTED 4
#define LONGEST_LIST 64 /* in bytes */

/* The modules of the own frames, cut to `depth` parts; at most one more than is listed. */
static GPtrArray *own_modules(const ff_frames *frames, int depth)
{
    GPtrArray *modules = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) key = g_string_new(NULL);
    const char *previous = "";
    for (uint32_t i = 0; i < frames->count && modules->len <= MOST_LISTED; i++) {
        const ff_frame *frame = &frames->items[i];
        if (!frame->own || !frame->module[0] || strcmp(frame->module, previous) == 0)
            continue;
        previous = frame->module;
        ff_group_key(key, frame, FF_BY_MODULE, depth);
        if (!g_ptr_array_find_with_equal_func(modules, key->str, g_str_equal, NULL))
            g_ptr_array_add(modules, g_strdup(key->str));
    }
    return modules;
}

static bool is_brief(const GPtrArray *modules)
{
    size_t length = 0;
    for (guint i = 0; i < modules->len; i++)
        length += strlen(modules->pdata[i]);
    return modules->len <= MOST_LISTED && length <= LONGEST_LIST;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *fewest_cuts(const ff_frames *frames)
{
    GPtrArray *modules = own_modules(frames, 0);
    for (int depth = 4; depth > 0 && !is_brief(modules); depth--) {
        g_ptr_array_unref(modules);
        modules = own_modules(frames, depth);
    }
    g_ptr_array_sort(modules, compare_texts);
    return modules;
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
    g_autoptr(GPtrArray) modules = fewest_cuts(&profile->frames);
    GString *text = g_string_new("Own code is taken to be in ");
    for (guint i = 0; i < modules->len; i++) {
        const char *separator = i + 1 == modules->len ? " and " : ", ";
        const char *module = i == MOST_LISTED ? "others" : modules->pdata[i];
        g_string_append_printf(text, "%s%s", i ? separator : "", module);
    }
    if (modules->len == 0)
        g_string_append(text, "no module");
    return g_string_free(g_string_append(text, "; --own sets it."), FALSE);
}
