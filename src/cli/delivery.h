/* Takes a result to its targets, part by part. */
#ifndef FF_CLI_DELIVERY_H
#define FF_CLI_DELIVERY_H

#include "cli/targets.h"

/* Presents and writes each part. A numbered part has files of its own, as in "a.0.png", and the
 * parts share a stream. Says the names that the user did not choose. */
bool ff_deliver(const ff_targets *targets, const ff_job *job, ff_result *result, GError **error);

#endif
