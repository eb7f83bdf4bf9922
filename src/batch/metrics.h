/* Takes an input through the metrics asked for: draws each, and records the gate's ruling on it. */
#ifndef FF_BATCH_METRICS_H
#define FF_BATCH_METRICS_H

#include "batch/sheet.h"

/* `gate` is NULL if there is nothing to compare with. What the profile merely lacks is a note, and
 * what goes wrong with one metric is recorded for that; the others go on. */
void ff_show_metrics(const ff_desk *desk, const ff_profile *profile, const ff_gate *gate);

#endif
