#include "report/export.h"

bool ff_write_pprof(const ff_profile *profile, int column, ff_output *output, GError **error)
{
    (void)profile, (void)column, (void)output;
    return FF_FAIL(error, FF_ERROR_USAGE, "this build cannot write pprof");
}
