#include "base/notices.h"

#include "base/redact.h"
#include "base/units.h"

static void notice_free(void *data)
{
    ff_notice *notice = data;
    g_free(notice->text);
    g_free(notice->cause);
    g_free(notice->after_share);
    g_free(notice);
}

ff_notices *ff_notices_new(void)
{
    return g_ptr_array_new_with_free_func(notice_free);
}

ff_notice *ff_notices_add_parts(ff_notices *notices, ff_notice_kind kind, const char *cause,
                                const char *advice)
{
    g_autofree char *raw = ff_message_text(cause, advice);
    g_autofree char *text = ff_public_line(raw);
    for (guint i = 0; i < notices->len; i++) {
        ff_notice *earlier = notices->pdata[i];
        if (strcmp(earlier->text, text) == 0)
            return earlier;
    }
    ff_notice *notice = g_new0(ff_notice, 1);
    notice->kind = kind;
    notice->text = g_steal_pointer(&text);
    notice->cause = ff_public_line(cause);
    g_ptr_array_add(notices, notice);
    return notice;
}

ff_notice *ff_notices_add(ff_notices *notices, ff_notice_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ff_message message = ff_message_format(format, arguments);
    va_end(arguments);
    ff_notice *notice = ff_notices_add_parts(notices, kind, message.cause, message.advice);
    g_free(message.cause);
    g_free(message.advice);
    return notice;
}

void ff_notices_copy(ff_notices *to, const ff_notices *from)
{
    for (guint i = 0; i < from->len; i++) {
        const ff_notice *notice = from->pdata[i];
        ff_notice *copy = ff_notices_add(to, notice->kind, "%s", notice->text);
        g_free(copy->cause);
        copy->cause = g_strdup(notice->cause);
        g_free(copy->after_share);
        copy->after_share = g_strdup(notice->after_share);
        memcpy(copy->shares, notice->shares, sizeof copy->shares);
    }
}

const ff_notice *ff_notices_damage(const ff_notices *notices)
{
    for (guint i = 0; i < notices->len; i++) {
        const ff_notice *notice = notices->pdata[i];
        if (notice->kind == FF_NOTICE_DAMAGE)
            return notice;
    }
    return NULL;
}

char *ff_notice_text(const ff_notice *notice, int column)
{
    if (!notice->after_share)
        return g_strdup(notice->text);
    return g_strconcat(notice->text, ff_show_share(notice->shares[column]).text,
                       notice->after_share, NULL);
}
