/* GLib's locks are bare futexes and its atomics are not instrumented, so ThreadSanitizer sees
 * neither. Linked with --wrap for each of these functions, this tells it of the ordering that they
 * do give. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    __attribute__((visibility("default"))) type __wrap_##name parameters;                          \
    type __wrap_##name parameters

WRAP(void, g_mutex_lock, (GMutex * mutex))
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, (GMutex * mutex))
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

/* On the item, not the queue, so that it orders no more than the hand-over itself does. */
WRAP(void, g_async_queue_push, (GAsyncQueue * queue, void *item))
{
    __tsan_release(item);
    __real_g_async_queue_push(queue, item);
}

static void *received(void *item)
{
    if (item)
        __tsan_acquire(item);
    return item;
}

WRAP(void *, g_async_queue_pop, (GAsyncQueue * queue))
{
    return received(__real_g_async_queue_pop(queue));
}

WRAP(void *, g_async_queue_try_pop, (GAsyncQueue * queue))
{
    return received(__real_g_async_queue_try_pop(queue));
}

WRAP(gboolean, g_once_init_enter, (volatile void *location))
{
    gboolean is_first = __real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return is_first;
}

WRAP(void, g_once_init_leave, (volatile void *location, gsize result))
{
    __tsan_release((void *)location);
    __real_g_once_init_leave(location, result);
}
