/* Failures travel as GError. A message reads "cause; what to do"; whoever knows the file and line
 * puts them in front. */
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

#define FF_SET_ERROR(error, code, ...) g_set_error(error, FF_ERROR, code, __VA_ARGS__)

/* Sets the error and is false: `return FF_FAIL(error, FF_ERROR_INPUT, "...");` */
#define FF_FAIL(error, code, ...) (FF_SET_ERROR(error, code, __VA_ARGS__), false)

#endif
