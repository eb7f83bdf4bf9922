/* pprof: samples, each with a stack, labels, and a value for every sample type. */
#include "base/memory.h"
#include "base/text.h"
#include "import/clock.h"
#include "import/format.h"
#include "import/pprof/tables.h"
#include "import/symbols/path.h"

#include <inttypes.h>

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    const ff_pprof *message;
    ff_pprof_tables tables;
    int64_t factors[FF_MAX_METRICS]; /* from a sample type's unit to its metric's */
    bool has_negatives[FF_MAX_METRICS];
    size_t skipped; /* samples with the wrong number of values */

    ff_sample_label *labels; /* of the sample being read */
    size_t label_capacity;
    ff_names numbers; /* the values of labels, as text */
} reader;

static void reader_clear(reader *r)
{
    ff_pprof_tables_clear(&r->tables);
    ff_names_clear(&r->numbers);
    g_free(r->labels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool read_label(reader *r, const Ff__Pprof__Label *from, ff_sample_label *label,
                       GError **error)
{
    label->key = ff_pprof_string(&r->tables, from->key);
    label->value = ff_pprof_string(&r->tables, from->text);
    if (from->text)
        return true;
    char digits[sizeof "-9223372036854775808"];
    g_snprintf(digits, sizeof digits, "%" PRId64, from->number);
    uint32_t id = ff_names_add(&r->numbers, ff_bytes_of(digits), error);
    if (id == FF_NONE)
        return false;
    label->value = ff_bytes_of(r->numbers.items[id].text);
    return true;
}

/* In a comparison, what was lost weighs "before". Otherwise its metric is left out in the end. */
static bool add_sample(reader *r, const Ff__Pprof__Sample *from, GError **error)
{
    if (from->n_values != r->message->n_kinds) {
        r->skipped++;
        return true;
    }
    if (!FF_RESERVE(r->labels, r->label_capacity, from->n_labels, error))
        return false;
    for (size_t i = 0; i < from->n_labels; i++)
        if (!read_label(r, from->labels[i], &r->labels[i], error))
            return false;
    ff_sample sample = {.time = FF_NO_TIME, .labels = r->labels, .label_count = from->n_labels};
    for (size_t i = from->n_location_ids; i-- > 0 && sample.stack != FF_NONE;)
        sample.stack = ff_pprof_descend(&r->tables, sample.stack, from->location_ids[i], error);
    for (size_t i = 0; i < from->n_values; i++) {
        if (from->values[i] >= 0)
            sample.weights[i] = from->values[i];
        else if (r->profile->pair_offset)
            sample.weights[i + from->n_values] = -MAX(from->values[i], -INT64_MAX);
    }
    return ff_sink_sample(r->sink, &sample, error);
}

/* How many bytes or nanoseconds pprof takes a unit for; 0 if it is neither. */
static int64_t size_of_unit(const char *unit, ff_dimension *dimension)
{
    static const struct {
        const char *name, *symbol;
        ff_dimension dimension;
        int64_t size;
    } units[] = {
        {"byte", "b", FF_DIMENSION_BYTES, 1},
        {"kilobyte", "kb", FF_DIMENSION_BYTES, INT64_C(1) << 10},
        {"megabyte", "mb", FF_DIMENSION_BYTES, INT64_C(1) << 20},
        {"gigabyte", "gb", FF_DIMENSION_BYTES, INT64_C(1) << 30},
        {"terabyte", "tb", FF_DIMENSION_BYTES, INT64_C(1) << 40},
        {"nanosecond", "ns", FF_DIMENSION_TIME, 1},
        {"microsecond", "us", FF_DIMENSION_TIME, 1000},
        {"millisecond", "ms", FF_DIMENSION_TIME, 1000000},
        {"second", "s", FF_DIMENSION_TIME, INT64_C(1000000000)},
        {"minute", "min", FF_DIMENSION_TIME, INT64_C(60000000000)},
        {"hour", "hr", FF_DIMENSION_TIME, INT64_C(3600000000000)},
    };
    g_autofree char *lower = g_ascii_strdown(unit, -1);
    ff_bytes singular = ff_bytes_without_suffix(ff_bytes_of(lower), "s");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (ff_bytes_is(singular, units[i].name) || strcmp(lower, units[i].symbol) == 0) {
            *dimension = units[i].dimension;
            return units[i].size;
        }
    }
    return 0;
}

static ff_metric metric_of(reader *r, const Ff__Pprof__Kind *kind, int64_t *factor)
{
    const int64_t second = 1000000000;
    ff_bytes name_bytes = ff_pprof_string(&r->tables, kind->name);
    ff_bytes unit_bytes = ff_pprof_string(&r->tables, kind->unit);
    g_autofree char *name = name_bytes.length ? ff_text_clean(name_bytes) : g_strdup("samples");
    g_autofree char *unit = unit_bytes.length ? ff_text_clean(unit_bytes) : g_strdup("count");
    ff_dimension dimension = FF_DIMENSION_COUNT;
    int64_t size = size_of_unit(unit, &dimension);
    if (dimension == FF_DIMENSION_TIME) {
        *factor = MAX(size / second, 1);
        return ff_time_metric(name, MIN(size, second));
    }
    *factor = MAX(size, 1);
    return ff_metric_make(name, size ? "bytes" : unit, dimension);
}

static bool add_metrics(reader *r, GError **error)
{
    const ff_pprof *message = r->message;
    ff_profile *profile = r->profile;
    ff_bytes wanted = ff_pprof_string(&r->tables, message->default_kind_name);
    for (size_t i = 0; i < message->n_kinds; i++) {
        int64_t factor;
        if (ff_profile_add_metric(profile, metric_of(r, message->kinds[i], &factor), error) < 0)
            return false;
        r->factors[i] = factor;
    }
    int column = 0;
    while (column + 1 < profile->column_count &&
           !ff_bytes_is(wanted, profile->columns[column].metric.name))
        column++;
    profile->default_column = column;
    return true;
}

/* One made by subtraction has negative values, as has Go's heap over a period. */
static bool allow_for_negatives(reader *r, GError **error)
{
    const ff_pprof *message = r->message;
    const ff_import_options *options = r->sink->options;
    for (size_t i = 0; i < message->n_samples; i++)
        for (size_t k = 0; k < MIN(message->samples[i]->n_values, message->n_kinds); k++)
            r->has_negatives[k] |= message->samples[i]->values[k] < 0;
    size_t signed_count = 0;
    for (size_t k = 0; k < message->n_kinds; k++)
        if (r->has_negatives[k])
            signed_count++;
    if (options->two_counts && signed_count == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "this is one pprof profile" FF_ADVICE "`diff` needs a second");
    if (!options->two_counts && signed_count < message->n_kinds)
        return true;
    if (!options->two_counts && !options->may_compare)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "every metric has negative values, so this is a difference of two "
                       "profiles" FF_ADVICE "`flamefold diff FILE` shows it");
    ff_notices_add(r->profile->notices, FF_NOTICE_WARNING,
                   "%s: this is a difference of two profiles" FF_ADVICE
                   "what was lost counts as before, and what was gained as after",
                   r->profile->run.input);
    return ff_profile_add_baseline_columns(r->profile, error);
}

static void leave_out_negatives(const reader *r)
{
    ff_profile *profile = r->profile;
    for (int column = profile->column_count; !profile->pair_offset && column-- > 0;) {
        if (!r->has_negatives[column])
            continue;
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: %s has negative values, and is left out" FF_ADVICE
                       "`flamefold diff FILE` shows its gains and losses",
                       profile->run.input, profile->columns[column].metric.name);
        bool was_default = profile->default_column == column;
        ff_profile_remove_metric(profile, column);
        if (was_default)
            profile->default_column = profile->column_count - 1;
    }
}

/* How many samples are behind a column; 0 if unknown. Without a count of them, the period tells.
 * Heap and lock profiles pair each count with a size or time, and state the period for one. */
static double samples_behind(const reader *r, int column, const ff_metric *period)
{
    const ff_profile *profile = r->profile;
    int counted = ff_profile_find_metric(profile, "samples");
    if (counted >= 0)
        return (double)profile->columns[counted].total;
    const ff_column *own = &profile->columns[column];
    const ff_column *partner = &profile->columns[MIN(column ^ 1, profile->column_count - 1)];
    if (strcmp(own->metric.unit, period->unit) == 0)
        return ff_share(own->total, r->message->period);
    bool paired = (own->metric.dimension == FF_DIMENSION_COUNT) !=
                  (partner->metric.dimension == FF_DIMENSION_COUNT);
    return paired && strcmp(partner->metric.unit, period->unit) == 0
               ? ff_share(partner->total, r->message->period)
               : 0;
}

/* Go lists every stack that it has ever sampled, the oldest last. */
static void describe_snapshot(const reader *r)
{
    const size_t oldest_stacks = 3;
    const ff_pprof *message = r->message;
    ff_run *run = &r->profile->run;
    int allocated = ff_profile_find_metric(r->profile, "alloc");
    run->taken_ns = MAX(message->start_ns, 0);
    run->age = allocated < 0 ? 0 : r->profile->columns[allocated].total;
    for (size_t i = message->n_samples - MIN(message->n_samples, oldest_stacks);
         i < message->n_samples; i++) {
        const Ff__Pprof__Sample *sample = message->samples[i];
        int64_t marks[] = {(int64_t)sample->n_location_ids,
                           sample->n_labels ? sample->labels[0]->number : 0};
        run->process = ff_hash((ff_bytes){(const char *)marks, sizeof marks}, run->process);
    }
}

static bool describe(reader *r, GError **error)
{
    const ff_pprof *message = r->message;
    ff_profile *profile = r->profile;
    int64_t factor;
    ff_metric period = {0};
    if (message->period_kind)
        period = metric_of(r, message->period_kind, &factor);
    int metric_count = ff_profile_metric_count(profile);
    for (int i = 0; i < metric_count; i++) {
        ff_column *column = &profile->columns[i];
        double samples = samples_behind(r, i, &period);
        column->metric.sample_weight = samples > 0 ? (double)column->total / samples : 0;
        profile->columns[i + profile->pair_offset].metric = column->metric;
    }
    for (int i = 0; i < profile->column_count; i++)
        if (!ff_profile_scale(profile, i, r->factors[i % metric_count], error))
            return false;
    ff_bytes program =
        ff_pprof_string(&r->tables, message->n_mappings ? message->mappings[0]->path : 0);
    if (program.length)
        profile->run.program = ff_text_clean(ff_path_base(program));
    if (message->start_ns > 0) {
        g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc(message->start_ns / 1000000000);
        profile->run.date = g_date_time_format_iso8601(start);
    }
    return true;
}

static void report_damage(const reader *r, const ff_input *input, const char *damage)
{
    ff_notices *notices = r->profile->notices;
    if (r->tables.first_flaw)
        ff_input_damaged(input, notices, 0, "%s" FF_ADVICE "what is lost shows as %s",
                         damage ? damage : r->tables.first_flaw, FF_UNREADABLE_FRAME);
    else if (damage)
        ff_input_damaged(input, notices, 0, "%s" FF_ADVICE "showing what came before", damage);
    if (r->skipped)
        ff_input_damaged(input, notices, 0,
                         "%zu of %zu samples lack one value for each sample type" FF_ADVICE
                         "skipped them",
                         r->skipped, r->message->n_samples);
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    ff_bytes bytes;
    if (!ff_input_rest(input, &bytes, error))
        return false;
    g_autofree char *damage = NULL;
    g_autoptr(ff_pprof) message = ff_pprof_unpack(bytes, &damage, error);
    if (!message)
        return false;
    if (message->n_kinds == 0 || message->n_strings == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s, and its sample types or names are lost" FF_ADVICE "copy the file again",
                       damage ? damage : "it is cut short");
    g_auto(reader) r = {.sink = sink,
                        .profile = sink->profile,
                        .message = message,
                        .tables = {.profile = sink->profile, .message = message}};
    if (!ff_pprof_tables_read(&r.tables, error) || !add_metrics(&r, error) ||
        !allow_for_negatives(&r, error))
        return false;
    for (size_t i = 0; i < message->n_samples; i++)
        if (!add_sample(&r, message->samples[i], error))
            return false;
    if (!describe(&r, error))
        return false;
    describe_snapshot(&r);
    report_damage(&r, input, damage);
    leave_out_negatives(&r);
    return true;
}

static ff_score probe(ff_bytes head)
{
    return ff_pprof_probe(head) ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_pprof = {
    .name = "pprof",
    .extensions = {".pprof", ".pb", ".prof"},
    .abilities = FF_HAS_TWO_COUNTS,
    .probe = probe,
    .read = read_profile,
};
