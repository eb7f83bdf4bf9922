/* The gate on a trend's last point. */
#ifndef FF_COMPARE_TREND_GATE_H
#define FF_COMPARE_TREND_GATE_H

#include "compare/gate.h"
#include "compare/trend.h"

/* The first point of the level that the last point is held against. */
size_t ff_trend_level(const ff_trend *trend);

/* Adds the gate's ruling on the last point against that level, and on the creep that reaches it. */
bool ff_trend_judge(const ff_trend *trend, ff_gate *gate, GError **error);

#endif
