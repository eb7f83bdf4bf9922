#include "render/lazy.h"

#include <dlfcn.h>
#include <string.h>

ff_lazy_functions ff_lazy;

typedef struct {
    const char *name;
    void *pointer; /* to its member of ff_lazy */
} function;

#define ROW(name) {#name, &ff_lazy.name},

typedef struct {
    const char *file, *package;
    const function *functions; /* a NULL name ends them */
    GOnce once;                /* its result is why the library failed to load, or NULL */
} library;

static void *open_library(void *data)
{
    const library *l = data;
    void *handle = dlopen(l->file, RTLD_LAZY);
    if (!handle)
        return g_strdup(dlerror());
    for (const function *f = l->functions; f->name; f++) {
        void *address = dlsym(handle, f->name);
        if (!address)
            return g_strdup(dlerror());
        memcpy(f->pointer, &address, sizeof address);
    }
    return NULL;
}

static bool load(library *l, GError **error)
{
    const char *failure = g_once(&l->once, open_library, l);
    if (failure)
        return FF_FAIL(error, FF_ERROR_OUTPUT, "cannot draw the picture: %s" FF_ADVICE "install %s",
                       failure, l->package);
    return true;
}

bool ff_load_cairo(GError **error)
{
    static const function functions[] = {FF_CAIRO_FUNCTIONS(ROW){0}};
    static library cairo = {"libcairo.so.2", "cairo", functions, G_ONCE_INIT};
    return load(&cairo, error);
}

bool ff_load_pango(GError **error)
{
    static const function functions[] = {FF_PANGO_FUNCTIONS(ROW){0}};
    static library pango = {"libpangocairo-1.0.so.0", "Pango", functions, G_ONCE_INIT};
    return ff_load_cairo(error) && load(&pango, error);
}
