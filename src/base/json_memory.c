#include "base/json_memory.h"

#include <jansson.h>
#include <pthread.h>

/* A program that links the library may have given jansson an allocator of its own. */
static json_malloc_t earlier_allocator;
static _Thread_local bool ran_out;

static void *allocate(size_t size)
{
    void *memory = earlier_allocator(size);
    if (!memory)
        ran_out = true;
    return memory;
}

static void install_allocator(void)
{
    json_free_t release;
    json_get_alloc_funcs(&earlier_allocator, &release);
    json_set_alloc_funcs(allocate, release);
}

void ff_json_memory_watch(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_allocator);
    ran_out = false;
}

bool ff_json_memory_ran_out(void)
{
    return ran_out;
}
