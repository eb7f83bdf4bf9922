#include "import/thread_title.h"

#include "base/redact.h"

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
    g_autofree char *process = ff_redact_command(thread.process);
    g_autofree char *name = ff_redact_command(thread.name);
    if (strcmp(process, name) != 0)
        append(title, "", ff_bytes_of(process));
    append(title, ": ", ff_bytes_of(name));
    if (title->len == 0)
        g_string_append(title, "thread");
    append(title, " ", thread.process_id);
    append(title, thread.process_id.length ? "/" : " ", thread.id);
    thread.title = (ff_bytes){title->str, title->len};
    return ff_sink_thread(sink, &thread, error);
}
