/* Failures travel as GError. Its message is the cause, in front of which whoever knows the file and
 * line puts them. What to do about it is a field of its own. */
#ifndef FF_BASE_ERROR_H
#define FF_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

typedef enum {
    FF_ERROR_INPUT,       /* unreadable or malformed */
    FF_ERROR_NOT_PROFILE, /* readable, but of no format that we know */
    FF_ERROR_NO_SAMPLES,  /* an eventlog that holds no stacks */
    FF_ERROR_NOTHING,     /* the metric or view asked for has nothing to show */
    FF_ERROR_LIMIT,       /* past a limit in limit.h, or out of memory */
    FF_ERROR_OUTPUT,
    FF_ERROR_CLOSED_PIPE,
    FF_ERROR_USAGE,
} ff_error_code;

#define FF_ERROR (ff_error_quark())
GQuark ff_error_quark(void);

/* Stands in a format between the cause and the advice:
 *
 *     "line %d is empty" FF_ADVICE "remove it"
 *
 * It has no meaning in the format's arguments, so users' text cannot move the boundary. */
#define FF_ADVICE "\037"

typedef struct {
    char *cause;
    char *advice; /* or NULL */
} ff_message;

/* The caller owns both texts. */
ff_message ff_message_format(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

/* "cause; advice" */
char *ff_message_text(const char *cause, const char *advice);

void ff_set_error(GError **error, ff_error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);
void ff_set_error_valist(GError **error, ff_error_code code, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);

/* Sets the error and is false: `return FF_FAIL(error, FF_ERROR_INPUT, "...");` */
#define FF_FAIL(error, code, ...) (ff_set_error(error, code, __VA_ARGS__), false)

/* Hands `failure` on as the error, with its advice, and is false. It stays the caller's. */
bool ff_fail_with(GError **error, const GError *failure);

/* NULL if there is none. */
const char *ff_error_advice(const GError *error);

/* The cause and the advice, as users read them. */
char *ff_error_text(const GError *error);

#endif
