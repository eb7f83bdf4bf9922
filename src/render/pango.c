#include "render/pango.h"

#include <dlfcn.h>
#include <string.h>

ff_pango_functions ff_pango;

#define ROW(name) {"pango_" #name, &ff_pango.name},

static const struct {
    const char *name;
    void *pointer;
} functions[] = {{"g_object_unref", &ff_pango.unref}, FF_PANGO_FUNCTIONS(ROW)};

/* Returns why it failed, or NULL. */
static char *load(void)
{
    void *library = dlopen("libpangocairo-1.0.so.0", RTLD_LAZY);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *address = library ? dlsym(library, functions[i].name) : NULL;
        if (!address)
            return g_strdup(dlerror());
        memcpy(functions[i].pointer, &address, sizeof address);
    }
    return NULL;
}

bool ff_load_pango(GError **error)
{
    static gsize was_tried;
    static char *failure;
    if (g_once_init_enter(&was_tried)) {
        failure = load();
        g_once_init_leave(&was_tried, true);
    }
    if (failure)
        return FF_FAIL(error, FF_ERROR_OUTPUT, "cannot set the text: %s" FF_ADVICE "install Pango",
                       failure);
    return true;
}
