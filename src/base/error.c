#include "base/error.h"

#include <string.h>

/* GLib's macro below decides the names of this type and of its three functions. */
typedef struct {
    char *advice;
} FlamefoldErrorPrivate;

static void ff_error_private_init(FlamefoldErrorPrivate *fields)
{
    fields->advice = NULL;
}

static void ff_error_private_copy(const FlamefoldErrorPrivate *from, FlamefoldErrorPrivate *to)
{
    to->advice = g_strdup(from->advice);
}

static void ff_error_private_clear(FlamefoldErrorPrivate *fields)
{
    g_free(fields->advice);
}

G_DEFINE_EXTENDED_ERROR(FlamefoldError, ff_error)

/* The start of a format that the compiler has checked needs only the first of its arguments. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static char *format_start(const char *format, size_t length, va_list arguments)
{
    g_autofree char *start = g_strndup(format, length);
    va_list copy;
    va_copy(copy, arguments);
    char *text = g_strdup_vprintf(start, copy);
    va_end(copy);
    return text;
}
#pragma GCC diagnostic pop

ff_message ff_message_format(const char *format, va_list arguments)
{
    size_t boundary = strcspn(format, FF_ADVICE);
    ff_message message = {.cause = format_start(format, boundary, arguments)};
    if (!format[boundary])
        return message;
    g_autofree char *whole = g_strdup_vprintf(format, arguments);
    message.advice = g_strdup(whole + strlen(message.cause) + strlen(FF_ADVICE));
    return message;
}

char *ff_message_text(const char *cause, const char *advice)
{
    return advice ? g_strconcat(cause, "; ", advice, NULL) : g_strdup(cause);
}

void ff_set_error_valist(GError **error, ff_error_code code, const char *format, va_list arguments)
{
    ff_message message = ff_message_format(format, arguments);
    GError *failure = g_error_new_literal(FF_ERROR, (int)code, message.cause);
    ff_error_get_private(failure)->advice = message.advice;
    g_free(message.cause);
    g_propagate_error(error, failure);
}

void ff_set_error(GError **error, ff_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ff_set_error_valist(error, code, format, arguments);
    va_end(arguments);
}

bool ff_fail_with(GError **error, const GError *failure)
{
    g_propagate_error(error, g_error_copy(failure));
    return false;
}

const char *ff_error_advice(const GError *error)
{
    return error->domain == FF_ERROR ? ff_error_get_private(error)->advice : NULL;
}

char *ff_error_text(const GError *error)
{
    return ff_message_text(error->message, ff_error_advice(error));
}
