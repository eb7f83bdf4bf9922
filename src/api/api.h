/* What stands behind the public header's opaque types. */
#ifndef FF_API_API_H
#define FF_API_API_H

/* Everything else is compiled hidden, so this header alone decides what is exported. */
#pragma GCC visibility push(default)
#include <flamefold/flamefold.h>
#pragma GCC visibility pop

#include "base/output.h"
#include "option/values.h"

struct flamefold_profile {
    ff_profile *tree;
};

/* The defaults, for NULL. */
const ff_settings *ff_api_settings(const flamefold_options *options);

/* Ends a public function. Takes over `failure`, which is NULL on success. */
flamefold_status ff_api_finish(GError *failure, flamefold_error **error);

/* The same for one that makes a profile; takes over `tree` too. */
flamefold_status ff_api_hand_over(flamefold_profile **out, ff_profile *tree, GError *failure,
                                  flamefold_error **error);

/* The same for one that makes bytes: those of `output`, which writes to memory. */
flamefold_status ff_api_hand_over_bytes(char **out, size_t *size, ff_output *output,
                                        GError *failure, flamefold_error **error);

/* The column of a metric, or of the default for NULL, even if it is all zero. -1 if there is none.
 */
int ff_api_column(const ff_profile *tree, const char *metric, GError **error);

/* The views among the settings, without those that reading has applied already. */
ff_view ff_api_view(const ff_settings *settings);

#endif
