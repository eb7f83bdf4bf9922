/* The one gate: whether a metric grew by more than a limit, for `diff`, `batch` and `trend`.
 * It passes only what it compared. */
#ifndef FF_COMPARE_GATE_H
#define FF_COMPARE_GATE_H

#include "base/json.h"
#include "compare/change.h"

typedef enum {
    FF_GATE_PASS,
    FF_GATE_NOISE, /* passed: over the limit, but not told from noise */
    FF_GATE_FAIL,
    FF_GATE_ERROR,  /* could not be compared; one side may have lost the metric */
    FF_GATE_ABSENT, /* neither side has the metric, or the views leave none of it */
} ff_verdict;

/* What became of one metric that was asked for. Owns all that it points to. */
typedef struct {
    char *metric;
    ff_verdict verdict; /* with no limit, whatever was compared passes */
    GError *error;      /* the cause of FF_GATE_ERROR or FF_GATE_ABSENT; otherwise NULL */
    char *line;         /* metric, totals, limit and verdict; NULL with no limit, or an error */
    ff_comparison comparison; /* after the views; its `pair` is NULL if there is an error */
} ff_ruling;

typedef struct {
    double limit;        /* percent, or negative for none */
    GPtrArray *rulings;  /* of ff_ruling, in the order asked */
    ff_notices *notices; /* of both sides and of their pairing */
    json_t *json;        /* {"limit", "verdict", "metrics"}; NULL until a limit has been applied */
    bool rests_on_one_run; /* a side, for a metric that follows the machine's speed */
} ff_gate;

void ff_gate_init(ff_gate *gate, double limit);
void ff_gate_clear(ff_gate *gate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_gate, ff_gate_clear)

/* Growth that the two sides of a comparison do not show, and that is held to the limit too. */
typedef struct {
    double share;
    char *words; /* a clause for the gate's line; NULL if there is no such growth */
} ff_hidden_growth;

/* Adds the ruling on a comparison, and takes over what that points to. `hidden` may be NULL. */
void ff_gate_judge(ff_gate *gate, ff_comparison comparison, const ff_hidden_growth *hidden);

/* Adds a metric that was not compared, and takes over `error`. */
void ff_gate_refuse(ff_gate *gate, const char *metric, ff_verdict verdict, GError *error);

/* The first ruling with this verdict, or NULL. */
const ff_ruling *ff_gate_find(const ff_gate *gate, ff_verdict verdict);

/* For a gate with one run a side: adds a warning if the metric follows the machine's speed. */
void ff_gate_warn_of_one_run(ff_gate *gate, const ff_metric *metric, ff_notices *notices);

/* For `inputs`, "a and b", that have no frame in common: an error under a limit, or else a warning.
 * Whatever a failed build left in a profile's place would otherwise pass as a great gain. */
bool ff_gate_unrelated(double limit, const char *inputs, ff_notices *notices, GError **error);

#endif
