#include "compare/gate.h"

#include "compare/wording.h"
#include "profile/summary.h"

/* A limit such as 4.1 has no exact binary form. This is more than the error of that and of a
 * product, and less than one part in any total below 10^14. */
#define ROUNDING 1e-15

static void ruling_free(void *data)
{
    ff_ruling *ruling = data;
    g_free(ruling->metric);
    g_clear_error(&ruling->error);
    g_free(ruling->line);
    ff_comparison_clear(&ruling->comparison);
    g_free(ruling);
}

void ff_gate_init(ff_gate *gate, double limit)
{
    *gate = (ff_gate){.limit = limit,
                      .rulings = g_ptr_array_new_with_free_func(ruling_free),
                      .notices = ff_notices_new()};
}

void ff_gate_clear(ff_gate *gate)
{
    g_clear_pointer(&gate->rulings, g_ptr_array_unref);
    g_clear_pointer(&gate->notices, g_ptr_array_unref);
    g_clear_pointer(&gate->json, json_decref);
}

static bool exceeds(double growth, double whole, double limit)
{
    return 100 * growth > limit * whole * (1 + ROUNDING);
}

/* Repeats also fail if the functions that changed do, whatever the machine did to the total. */
static ff_verdict verdict_of(const ff_comparison *c, double limit)
{
    const ff_repeats *repeats = c->repeats;
    bool functions_exceed =
        repeats && !repeats->exact && exceeds(repeats->net_change, repeats->before, limit);
    if (functions_exceed && repeats->net_is_significant)
        return FF_GATE_FAIL;
    ff_change change = ff_total_change(c);
    if (!exceeds(change.amount, (double)ff_before(c)->total, limit))
        return functions_exceed ? FF_GATE_NOISE : FF_GATE_PASS;
    return change.noise ? FF_GATE_NOISE : FF_GATE_FAIL;
}

/* `cause` and `reach` may be NULL. */
static char *line_of(const ff_ruling *ruling, const char *cause, const char *reach, double limit)
{
    static const char *const words[] = {
        [FF_GATE_PASS] = "passed", [FF_GATE_NOISE] = "passed, as noise", [FF_GATE_FAIL] = "FAILED"};
    g_autofree char *summary = ff_change_summary(&ruling->comparison);
    GString *line = g_string_new(summary);
    if (cause)
        g_string_append_printf(line, "; %s", cause);
    if (reach)
        g_string_append_printf(line, "; %s", reach);
    char percent[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(percent, sizeof percent, "%g", limit);
    g_string_append_printf(line, "; growth limit %s%%: %s", percent, words[ruling->verdict]);
    return g_string_free(line, FALSE);
}

static void record(json_t **json, const ff_comparison *c, double limit, ff_verdict verdict)
{
    static const char *const words[] = {
        [FF_GATE_PASS] = "pass", [FF_GATE_NOISE] = "noise", [FF_GATE_FAIL] = "fail"};
    const ff_metric *metric = &ff_after(c)->metric;
    if (!*json)
        *json = json_pack("{s:f, s:s, s:{}}", "limit", limit, "verdict", "pass", "metrics");
    if (verdict == FF_GATE_FAIL)
        json_object_set_new(*json, "verdict", json_string(words[verdict]));
    json_t *entry = json_pack("{s:o, s:o, s:s, s:s, s:s}", "before",
                              ff_json_weight(metric, ff_before(c)->total), "after",
                              ff_json_weight(metric, ff_after(c)->total), "verdict", words[verdict],
                              "metric", metric->name, "unit", metric->unit);
    if (metric->dimension == FF_DIMENSION_TIME)
        json_object_set_new(entry, "unit_ns", json_integer(metric->unit_ns));
    json_object_set_new(entry, "detectable", json_real(ff_smallest_growth_seen(c)));
    json_object_set_new(entry, "estimated", json_boolean(metric->estimated));
    json_object_set_new(json_object_get(*json, "metrics"), metric->name, entry);
}

static ff_ruling *add_ruling(ff_gate *gate, const char *metric, ff_verdict verdict)
{
    ff_ruling *ruling = g_new(ff_ruling, 1);
    *ruling = (ff_ruling){.metric = g_strdup(metric), .verdict = verdict};
    g_ptr_array_add(gate->rulings, ruling);
    return ruling;
}

void ff_gate_judge(ff_gate *gate, ff_comparison comparison, const ff_hidden_growth *hidden)
{
    ff_ruling *ruling = add_ruling(gate, ff_after(&comparison)->metric.name, FF_GATE_PASS);
    ruling->comparison = comparison;
    if (gate->limit < 0)
        return;
    ruling->verdict = verdict_of(&comparison, gate->limit);
    bool overruled = ruling->verdict != FF_GATE_FAIL && hidden && hidden->words &&
                     exceeds(hidden->share, 1, gate->limit);
    if (overruled)
        ruling->verdict = FF_GATE_FAIL;
    bool failed = ruling->verdict == FF_GATE_FAIL;
    g_autofree char *cause = failed || comparison.repeats ? ff_cause_words(&comparison) : NULL;
    g_autofree char *reach = failed ? NULL : ff_reach_words(&comparison, gate->limit);
    ruling->line = line_of(ruling, overruled ? hidden->words : cause, reach, gate->limit);
    record(&gate->json, &comparison, gate->limit, ruling->verdict);
}

void ff_gate_warn_of_one_run(ff_gate *gate, const ff_metric *metric, ff_notices *notices)
{
    bool counts_samples = metric->dimension == FF_DIMENSION_COUNT && metric->sample_weight > 0;
    if (metric->dimension != FF_DIMENSION_TIME && !counts_samples)
        return;
    gate->rests_on_one_run = true;
    ff_notices_add(
        notices, FF_NOTICE_WARNING,
        "with one run a side, a gate on %s cannot tell the machine from the code" FF_ADVICE
        "compare folders of five or more runs",
        ff_metric_noun(metric));
}

bool ff_gate_unrelated(double limit, const char *inputs, ff_notices *notices, GError **error)
{
    if (limit >= 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s have no frame in common" FF_ADVICE
                       "check that they are profiles of the same program",
                       inputs);
    ff_notices_add(notices, FF_NOTICE_WARNING, "%s have no frame in common", inputs);
    return true;
}

void ff_gate_refuse(ff_gate *gate, const char *metric, ff_verdict verdict, GError *error)
{
    add_ruling(gate, metric, verdict)->error = error;
}

const ff_ruling *ff_gate_find(const ff_gate *gate, ff_verdict verdict)
{
    for (guint i = 0; i < gate->rulings->len; i++) {
        const ff_ruling *ruling = gate->rulings->pdata[i];
        if (ruling->verdict == verdict)
            return ruling;
    }
    return NULL;
}
