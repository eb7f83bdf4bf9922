/* The statistics of repeats and trends, on runs that are drawn from a seeded model of a shared
 * machine. docs/comparing.md quotes the rates, which `FLAMEFOLD_DRAWS=500` measures and prints. */
#include "support.h"

#include "compare/repeats.h"
#include "compare/trend.h"
#include "compare/trend_search.h"

#include <math.h>

#define SAMPLES 4000
#define LIMIT 0.02

typedef struct {
    const char *name;
    int functions;
    double skew; /* function k costs 1 / k^skew */
    uint32_t culprit;
} program;

static const program programs[] = {
    {"8 functions", 8, 1, 2},
    {"300 functions", 300, 1, 2},
    {"150 functions of one size", 150, 0, 2},
    {"one function with 83%", 8, 3, 0},
};

typedef struct {
    const program *program;
    GRand *random;
    bool paired;    /* the runs are tested as pairs, though the machine has no memory */
    double weights; /* the sum of the functions' */
} machine;

static machine machine_for(const program *p)
{
    machine m = {p, keep(g_rand_new_with_seed(1), (GDestroyNotify)g_rand_free), false, 0};
    for (int k = 1; k <= p->functions; k++)
        m.weights += pow(k, -p->skew);
    return m;
}

static double normal(GRand *random)
{
    return sqrt(-2 * log1p(-g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static double poisson(GRand *random, double mean)
{
    if (mean > 20)
        return fmax(round(mean + sqrt(mean) * normal(random)), 0);
    int count = 0;
    for (double left = mean + log1p(-g_rand_double(random)); left > 0; count++)
        left += log1p(-g_rand_double(random));
    return count;
}

/* The machine's speed varies by a factor of two, and each function's by 3% more. `extra` is the
 * culprit's added work, as a share of the total. */
static void add_run(ff_cost_matrix *matrix, const machine *m, double extra)
{
    const program *p = m->program;
    ff_run_costs run = {.entries = g_new(ff_function_cost, (size_t)p->functions), .sample = 1};
    double slowness = pow(2, g_rand_double(m->random) - 0.5);
    for (uint32_t f = 0; f < (uint32_t)p->functions; f++) {
        if (matrix->functions.count == f)
            ff_frames_add_synthetic(&matrix->functions, ff_show_count(f).text, NULL);
        double share = pow(f + 1, -p->skew) / m->weights + (f == p->culprit ? extra : 0);
        double cost =
            poisson(m->random, SAMPLES * share * slowness * exp(0.03 * normal(m->random)));
        if (cost > 0)
            run.entries[run.count++] = (ff_function_cost){f, cost, FF_NONE, FF_ROOT};
        run.total += cost;
    }
    matrix->runs = g_renew(ff_run_costs, matrix->runs, matrix->run_count + 1);
    matrix->runs[matrix->run_count++] = run;
}

static int draws(int usual)
{
    const char *asked = g_getenv("FLAMEFOLD_DRAWS");
    return asked ? (int)g_ascii_strtoll(asked, NULL, 10) : usual;
}

static double rate(const char *what, const program *p, int count, int of)
{
    if (g_getenv("FLAMEFOLD_DRAWS"))
        printf("%s, %s: %.1f%%\n", p->name, what, 100.0 * count / of);
    return (double)count / of;
}

static ff_repeats *draw_repeats(const machine *m, size_t runs, double before, double after)
{
    g_autoptr(ff_cost_matrix) matrix = ff_cost_matrix_new();
    for (size_t run = 0; run < 2 * runs; run++)
        add_run(matrix, m, run < runs ? before : after);
    return ff_repeats_new(matrix,
                          &(ff_contrast){.split = runs, .end = 2 * runs, .paired = m->paired},
                          100 * LIMIT, NULL);
}

static bool fails(const ff_repeats *r)
{
    return (r->net_is_significant && r->net_change > LIMIT * r->before) ||
           (r->total_is_significant && r->after > (1 + LIMIT) * r->before);
}

/* Of five runs against five, how often the gate fails; with `named`, for the right function. */
static double failure_rate(const char *what, const program *p, double before, double after,
                           bool named)
{
    machine m = machine_for(p);
    int count = 0;
    for (int draw = 0; draw < draws(60); draw++) {
        g_autoptr(ff_repeats) r = draw_repeats(&m, 5, before, after);
        if (fails(r) &&
            (!named || (r->effects[0].significant && r->effects[0].function == p->culprit)))
            count++;
    }
    return rate(what, p, count, draws(60));
}

TEST(students_t_agrees_with_the_tables)
{
    static const struct {
        double p, freedom, t;
    } rows[] = {{0.05, 1, 12.706}, {0.05, 8, 2.306},    {0.01, 4, 4.604},    {0.001, 10, 4.587},
                {0.4, 5, 0.920},   {0.001, 1, 636.619}, {0.05, 1000, 1.962}, {0.001, 120, 3.373}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        CHECK(fabs(ff_student_t(rows[i].p, rows[i].freedom) - rows[i].t) < 0.001);
        CHECK(fabs(ff_student_p(-rows[i].t, rows[i].freedom) / rows[i].p - 1) < 0.002);
    }
    CHECK(fabs(ff_student_p(ff_student_t(1e-6, 2000), 2000) / 1e-6 - 1) < 1e-4);
}

TEST(unchanged_code_seldom_fails_however_many_functions_it_has)
{
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        CHECK(failure_rate("false alarms", &programs[i], 0, 0, false) <= 0.05);
}

TEST(pairs_raise_no_false_alarms_even_where_they_share_nothing)
{
    machine m = machine_for(&programs[3]);
    m.paired = true;
    int count = 0;
    for (int draw = 0; draw < draws(200); draw++) {
        g_autoptr(ff_repeats) r = draw_repeats(&m, 5, 0, 0);
        count += fails(r);
    }
    CHECK(rate("false alarms in pairs", m.program, count, draws(200)) <= 0.05);
}

TEST(five_percent_more_work_is_caught_and_named)
{
    for (size_t i = 0; i < 3; i++)
        CHECK(failure_rate("5% caught and named", &programs[i], 0, 0.05, true) >= 0.9);
}

TEST(a_function_with_most_of_the_cost_is_named_and_not_its_neighbours)
{
    failure_rate("5% caught and named", &programs[3], 0, 0.05, true);
    CHECK(failure_rate("30% caught and named", &programs[3], 0, 0.3, true) >= 0.8);
}

TEST(one_functions_gain_is_not_the_others_loss)
{
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        CHECK(failure_rate("gains that failed", &programs[i], i < 3 ? 0.05 : 0.3, 0, false) <=
              0.08);
}

TEST(the_runs_advised_do_show_the_limit)
{
    const program heaviest = {"8 functions", 8, 1, 0};
    machine m = machine_for(&heaviest);
    g_autoptr(ff_repeats) pilot = draw_repeats(&m, 10, 0, 0);
    CHECK(pilot->detectable > LIMIT && pilot->runs_needed > 10);
    int count = 0;
    for (int draw = 0; draw < 100; draw++) {
        g_autoptr(ff_repeats) r = draw_repeats(&m, pilot->runs_needed, 0, LIMIT);
        if (r->effects[0].significant)
            count++;
    }
    CHECK(count >= 55 && count <= 98);
}

typedef double history(int point);

static double flat(int point)
{
    (void)point;
    return 0;
}

static double step(int point)
{
    return point >= 18 ? 0.05 : 0;
}

static double bump(int point)
{
    return point >= 10 && point < 20 ? 0.1 : 0;
}

static double stairs(int point)
{
    return 0.1 * floor(point / 10.0);
}

static double creep(int point)
{
    return 0.003 * point;
}

/* How often 30 runs give exactly the shifts wanted: "" for none, "c" for creep, or the steps'
 * points as letters from 'A', each within one. */
static double finding_rate(const char *what, const program *p, history *extra, const char *wanted)
{
    machine m = machine_for(p);
    int count = 0;
    for (int draw = 0; draw < draws(20); draw++) {
        g_autoptr(ff_trend) trend = ff_trend_new();
        for (int point = 0; point < 30; point++) {
            add_run(trend->matrix, &m, extra(point));
            ff_trend_add_point(trend, "run", "run");
        }
        CHECK(ff_trend_search(trend, NULL));
        size_t found = 0;
        for (const char *w = wanted; *w; w++) {
            for (guint i = 0; i < trend->shifts->len; i++) {
                const ff_shift *shift = ff_trend_shift(trend, i);
                bool fits = shift->creeps ? *w == 'c' : ABS((int)shift->at - (*w - 'A')) <= 1;
                if (fits && shift->function == p->culprit)
                    found++;
            }
        }
        if (found == strlen(wanted) && found == trend->shifts->len)
            count++;
    }
    return rate(what, p, count, draws(20));
}

TEST(a_trend_finds_steps_and_creep_and_nothing_in_a_flat_history)
{
    for (size_t i = 0; i < 2; i++) {
        CHECK(finding_rate("nothing in a flat history", &programs[i], flat, "") >= 0.9);
        CHECK(finding_rate("a step", &programs[i], step, "S") >= 0.8);
        CHECK(finding_rate("a rise and a fall", &programs[i], bump, "KU") >= 0.8);
        CHECK(finding_rate("two rises", &programs[i], stairs, "KU") >= 0.8);
        CHECK(finding_rate("creep", &programs[i], creep, "c") >= 0.8);
    }
}
