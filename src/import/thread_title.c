#include "import/thread_title.h"

static void append(GString *title, const char *separator, ff_bytes part)
{
    if (part.length == 0)
        return;
    if (title->len)
        g_string_append(title, separator);
    g_string_append_len(title, part.data, (gssize)part.length);
}

uint32_t ff_add_titled_thread(ff_sink *sink, ff_thread thread, GError **error)
{
    g_autoptr(GString) title = g_string_new(NULL);
    if (!ff_bytes_equal(thread.process, thread.name))
        append(title, "", thread.process);
    append(title, ": ", thread.name);
    if (title->len == 0)
        g_string_append(title, "thread");
    append(title, " ", thread.process_id);
    append(title, thread.process_id.length ? "/" : " ", thread.id);
    thread.title = (ff_bytes){title->str, title->len};
    return ff_sink_thread(sink, &thread, error);
}
