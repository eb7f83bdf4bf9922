/* Holds a scene against its text in tests/golden/. After a change that is meant, renew the texts
 * with `FLAMEFOLD_RENEW=1 tests/run-tests`, and read their diff. */
#ifndef FF_TESTS_GOLDEN_H
#define FF_TESTS_GOLDEN_H

#include "support.h"

/* Takes over `scene`, which must have been laid out with `fixed_pitch`. */
void check_golden(const char *name, ff_scene *scene);

#endif
