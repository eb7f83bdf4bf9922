#include "base/error.h"

GQuark ff_error_quark(void)
{
    return g_quark_from_static_string("flamefold-error");
}
