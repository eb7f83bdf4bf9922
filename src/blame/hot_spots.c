#include "blame/hot_spots.h"

#include "base/memory.h"
#include "blame/blame.h"
#include "blame/own_code.h"
#include "blame/phases.h"
#include "blame/weighed.h"
#include "profile/pattern.h"

#include <math.h>

/* As shares of all that is not waiting. */
#define LEAST_FIRST_SPOT 0.10
#define LEAST_FURTHER_SPOT 0.05
#define LEAST_FUNCTION_REMARKED 0.02
#define LEAST_PART_REMARKED 0.10
#define LEAST_PART_FOUND 0.50

/* As shares of the whole. Past the second, other shares leave the waiting out. */
#define LEAST_WAITING_REMARKED 0.01
#define LEAST_WAITING_LEFT_OUT 0.10

#define FEWEST_SAMPLES 20

typedef struct {
    const ff_profile *profile;
    const ff_column *weights;
    ff_groups functions;
    ff_culprit *culprits; /* by node */
    uint32_t *groups;     /* by node: its culprit's; FF_NONE if it has no weight */
    int64_t *blame;       /* by function, then by part; 0 once it has a finding */
    int64_t busy;         /* the total without waiting */
    bool waited;
    ff_findings *findings;
} search;

static void search_clear(search *s)
{
    ff_groups_clear(&s->functions);
    g_free(s->culprits);
    g_free(s->groups);
    g_free(s->blame);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search, search_clear)

static int64_t *blame_of_part(const search *s, ff_part part)
{
    return &s->blame[s->functions.keys.count + part];
}

/* Infinite where weights are exact. */
static double samples_in(const search *s, int64_t cost)
{
    double weight = s->weights->metric.sample_weight;
    return weight > 0 ? (double)cost / weight : INFINITY;
}

/* Whether the cost has this share, and at least half of it if sampling flattered it by two
 * standard errors. */
static bool stands_out(const search *s, int64_t cost, double least)
{
    double share = ff_share(cost, s->busy);
    return share >= least && share * (1 - 2 / sqrt(samples_in(s, cost))) >= least / 2;
}

static ff_figure show_percent(int64_t cost, int64_t whole)
{
    double percent = 100 * ff_share(cost, whole);
    ff_figure figure = ff_show_fixed(cost < whole ? MIN(percent, 99) : percent, 0);
    g_strlcat(figure.text, "%", sizeof figure.text);
    return figure;
}

static void say_cost(const search *s, ff_finding *finding)
{
    const ff_metric *metric = &s->weights->metric;
    const char *verb = "takes";
    if (metric->dimension == FF_DIMENSION_BYTES)
        verb = g_str_has_prefix(metric->name, "alloc") ? "allocates" : "holds";
    else if (ff_metric_counts_calls(metric))
        verb = "has";
    ff_finding_say(finding, " %s %s", verb, show_percent(finding->cost, s->busy).text);
    if (s->waited && finding == s->findings->items)
        ff_finding_say(finding, " of the busy time");
}

static void say_through(const search *s, ff_finding *finding, const ff_frame *call, int64_t cost)
{
    finding->through = ff_full_name_without_line(call);
    finding->through_cost = cost;
    bool is_all =
        strcmp(show_percent(cost, s->busy).text, show_percent(finding->cost, s->busy).text) == 0;
    const char *amount = cost > finding->cost / 2 ? "most" : "much";
    ff_finding_say(finding, ", %s of it in ", is_all ? "all" : amount);
    ff_finding_say_call(finding, call);
    if (!is_all)
        ff_finding_say(finding, " (%s)", show_percent(cost, s->busy).text);
}

/* The heaviest of `count`; of equal ones, the first. */
static uint32_t heaviest(const int64_t *costs, uint32_t count)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++)
        best = costs[i] > costs[best] ? i : best;
    return best;
}

/* Of equal ones the first by name, so that the order of the input changes nothing. */
static uint32_t heaviest_function(const search *s, const int64_t *costs)
{
    uint32_t best = heaviest(costs, s->functions.keys.count);
    for (uint32_t i = best + 1; i < s->functions.keys.count; i++)
        if (costs[i] == costs[best] &&
            strcmp(ff_group_frame(&s->functions, s->profile, i)->full,
                   ff_group_frame(&s->functions, s->profile, best)->full) < 0)
            best = i;
    return best;
}

/* One function's blame, divided in two ways. */
typedef struct {
    int64_t *calls; /* by the function that it goes through */
    int64_t *lines; /* by the function's own frames, for the stacks through the heaviest call */
} breakdown;

static void breakdown_clear(breakdown *b)
{
    g_free(b->calls);
    g_free(b->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(breakdown, breakdown_clear)

static uint32_t call_at(const search *s, uint32_t node)
{
    uint32_t call = s->culprits[node].call;
    return call == FF_ROOT ? FF_NONE : ff_group_of_node(&s->functions, s->profile, call);
}

static bool add_function(const search *s, uint32_t function, GError **error)
{
    const ff_profile *profile = s->profile;
    g_auto(breakdown) b = {FF_NEW(int64_t, s->functions.keys.count, error), NULL};
    b.lines = b.calls ? FF_NEW(int64_t, profile->frames.count, error) : NULL;
    if (!b.lines)
        return false;
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (s->groups[node] == function && call_at(s, node) != FF_NONE)
            b.calls[call_at(s, node)] += s->weights->self[node];
    uint32_t call = heaviest_function(s, b.calls);
    bool goes_through = b.calls[call] > s->blame[function] / 3;
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (s->groups[node] == function && (!goes_through || call_at(s, node) == call))
            b.lines[profile->nodes[s->culprits[node].node].frame] += s->weights->self[node];

    const ff_frame *frame = &profile->frames.items[heaviest(b.lines, profile->frames.count)];
    ff_finding *finding = ff_findings_add(s->findings, &profile->frames, frame, s->blame[function]);
    ff_finding_say_function(finding, frame);
    say_cost(s, finding);
    if (goes_through)
        say_through(s, finding, ff_group_frame(&s->functions, profile, call), b.calls[call]);
    return true;
}

static bool add_functions(const search *s, GError **error)
{
    for (double least = LEAST_FIRST_SPOT; s->findings->count < FF_MOST_FINDINGS;) {
        uint32_t function = heaviest_function(s, s->blame);
        if (!stands_out(s, s->blame[function], least))
            break;
        if (!add_function(s, function, error))
            return false;
        s->blame[function] = 0;
        least = LEAST_FURTHER_SPOT;
    }
    return true;
}

/* By node, the totals of the stacks that `part` answers for; or, if not `wanted`, of the others. */
static int64_t *totals_of_part(const search *s, ff_part part, bool wanted, GError **error)
{
    const ff_profile *profile = s->profile;
    int64_t *totals = FF_NEW(int64_t, profile->node_count, error);
    for (uint32_t node = profile->node_count - 1; totals && node > FF_ROOT; node--) {
        if ((s->culprits[node].part == part) == wanted)
            totals[node] += s->weights->self[node];
        totals[profile->nodes[node].parent] += totals[node];
    }
    return totals;
}

static bool add_phases(const search *s, GError **error)
{
    const ff_profile *profile = s->profile;
    g_autofree int64_t *totals = totals_of_part(s, FF_PART_WAITING, false, error);
    ff_phases phases;
    if (!totals || !ff_find_phases(profile, 0, &s->functions, totals, &phases, error))
        return false;
    for (int i = 0; i < phases.count && s->findings->count < FF_MOST_FINDINGS; i++) {
        const ff_phase *phase = &phases.items[i];
        if (!stands_out(s, phase->cost, LEAST_FURTHER_SPOT))
            break;
        const ff_frame *frame = ff_profile_frame(profile, phase->node);
        ff_finding *finding = ff_findings_add(s->findings, &profile->frames, frame, phase->cost);
        ff_finding_say_function(finding, frame);
        say_cost(s, finding);
        ff_finding_say(finding, " with its callees");
        if (phase->inner != FF_ROOT)
            say_through(s, finding, ff_profile_frame(profile, phase->inner), phase->inner_cost);
    }
    return true;
}

static const char *const part_subjects[FF_PARTS] = {
    [FF_PART_COLLECTOR] = "The garbage collector",
    [FF_PART_COMPILER] = "The JIT compiler",
    [FF_PART_SCHEDULER] = "The scheduler",
    [FF_PART_START] = "Start-up",
    [FF_PART_PROFILER] = "The profiler",
    [FF_PART_KERNEL] = "The kernel",
    [FF_PART_NO_STACK] = "Code with no recorded stack",
    [FF_PART_OTHER] = "Code with no own caller",
};

/* Libraries that run by themselves are told by the innermost call that has much of their cost. */
static bool say_where_unowned(const search *s, ff_finding *finding, GError **error)
{
    const ff_profile *profile = s->profile;
    g_autofree int64_t *totals = totals_of_part(s, FF_PART_OTHER, true, error);
    if (!totals)
        return false;
    uint32_t inner = FF_ROOT;
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (totals[node] > finding->cost / 2 && !ff_frame_is_glue(ff_profile_frame(profile, node)))
            inner = node;
    if (inner != FF_ROOT)
        say_through(s, finding, ff_profile_frame(profile, inner), totals[inner]);
    return true;
}

static ff_part heaviest_part(const search *s)
{
    return FF_PART_COLLECTOR +
           heaviest(blame_of_part(s, FF_PART_COLLECTOR), FF_PARTS - FF_PART_COLLECTOR);
}

static bool add_parts(const search *s, double least, GError **error)
{
    while (s->findings->count < FF_MOST_FINDINGS) {
        ff_part part = heaviest_part(s);
        int64_t *cost = blame_of_part(s, part);
        if (!stands_out(s, *cost, least))
            break;
        ff_finding *finding = ff_findings_add_named(s->findings, ff_part_name(part), *cost);
        *cost = 0;
        ff_finding_say_name(finding, part_subjects[part]);
        say_cost(s, finding);
        if (part == FF_PART_OTHER && !say_where_unowned(s, finding, error))
            return false;
    }
    return true;
}

static void remark_on_parts(const search *s, GString *remark)
{
    for (ff_part part = FF_PART_NO_STACK; part < FF_PARTS; part++)
        if (stands_out(s, *blame_of_part(s, part), LEAST_PART_REMARKED))
            g_string_append_printf(remark, " %s has %s.", part_subjects[part],
                                   show_percent(*blame_of_part(s, part), s->busy).text);
}

static void remark_on_flatness(const search *s, GString *remark)
{
    uint32_t function = heaviest_function(s, s->blame);
    g_string_append(remark, " No one function stands out");
    if (stands_out(s, s->blame[function], LEAST_FUNCTION_REMARKED)) {
        g_autofree char *name = ff_spoken_name(ff_group_frame(&s->functions, s->profile, function));
        g_string_append_printf(remark, ": the costliest is %s, with %s", name,
                               show_percent(s->blame[function], s->busy).text);
    }
    g_string_append_c(remark, '.');
}

/* The two usual faults of a native recording leave a first finding that nobody can act on. */
static void advise_on_recording(const search *s, const ff_finding *first, GString *remark)
{
    const char *format = s->profile->run.format;
    if (first->name[0] == '[' && g_str_has_suffix(first->name, "]"))
        g_string_append(remark, " A name in brackets is code with no symbols; record a build that "
                                "has them.");
    if (strcmp(first->name, ff_part_name(FF_PART_OTHER)) == 0 && format &&
        g_str_has_prefix(format, "perf"))
        g_string_append(remark, " If perf lost the callers, record with --call-graph dwarf.");
}

/* Nobody can open a part of the runtime, so it is a finding only if it has most of the cost, or if
 * there is no other. */
static bool find(const search *s, GString *remark, GError **error)
{
    if (samples_in(s, s->busy) < FEWEST_SAMPLES) {
        g_string_append(remark, " There are too few samples to name a hot spot; record for longer, "
                                "or at a higher rate.");
        return true;
    }
    if (!add_parts(s, LEAST_PART_FOUND, error) || !add_functions(s, error))
        return false;
    if (s->findings->count == 0) {
        remark_on_flatness(s, remark);
        if (!s->profile->reversed && !add_phases(s, error))
            return false;
    }
    if (s->findings->count == 0 && !add_parts(s, LEAST_PART_REMARKED, error))
        return false;
    remark_on_parts(s, remark);
    if (s->findings->count)
        advise_on_recording(s, s->findings->items, remark);
    return true;
}

/* `profile` has one column. */
static bool search_profile(const ff_profile *profile, ff_findings *findings, GError **error)
{
    g_auto(search) s = {profile, &profile->columns[0], .findings = findings};
    if (!ff_groups_init(&s.functions, profile, FF_BY_FUNCTION, 0, error))
        return false;
    s.culprits = ff_blame(profile, 0, NULL, error);
    s.blame = s.culprits ? ff_group_blame(&s.functions, profile, s.culprits, 0, error) : NULL;
    s.groups = s.blame ? FF_NEW(uint32_t, profile->node_count, error) : NULL;
    if (!s.groups)
        return false;
    for (uint32_t node = 1; node < profile->node_count; node++)
        s.groups[node] = s.weights->self[node]
                             ? ff_group_of_culprit(&s.functions, profile, s.culprits[node])
                             : FF_NONE;
    int64_t waiting = *blame_of_part(&s, FF_PART_WAITING);
    s.waited = ff_share(waiting, s.weights->total) >= LEAST_WAITING_LEFT_OUT;
    s.busy = s.weights->total - (s.waited ? waiting : 0);
    g_autoptr(GString) remark = g_string_new(NULL);
    if (ff_share(waiting, s.weights->total) >= LEAST_WAITING_REMARKED)
        g_string_append_printf(remark, " %s of the time is waiting.",
                               show_percent(waiting, s.weights->total).text);
    if (s.busy && !find(&s, remark, error))
        return false;
    findings->remark = remark->len ? g_strdup(remark->str + 1) : NULL;
    findings->footnote = ff_describe_own_code(profile);
    return true;
}

bool ff_find_hot_spots(const ff_profile *profile, int column, ff_findings *findings, GError **error)
{
    g_auto(ff_weighed) weighed = {0};
    return ff_weighed_init(&weighed, ff_profile_unshaped(profile), column, error) &&
           search_profile(&weighed.profile, findings, error);
}
