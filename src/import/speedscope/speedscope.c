/* speedscope's JSON: shared frames, and profiles that are each a list of weighted stacks or of
 * times at which frames open and close. Profiles of one dimension are merged. */
#include "base/memory.h"
#include "base/text.h"
#include "import/clock.h"
#include "import/decimal.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/symbols/symbol.h"

#include <math.h>

#define EXPORT_AGAIN FF_ADVICE "export the profile again"
#define FRACTION_DIGITS 6

typedef struct {
    ff_sink *sink;
    ff_profile *profile;
    ff_names names;   /* of the profiles so far */
    double origin;    /* when the earliest profile starts, in nanoseconds */
    int64_t coarsest; /* of the profiles' units of time */
    uint32_t *frames;
    size_t frame_count;
    int columns[FF_DIMENSION_BYTES + 1]; /* by dimension; -1 until met */
    int64_t samples[FF_MAX_METRICS];     /* by column */

    /* Of the profile being read. */
    const json_t *json;
    int64_t unit_ns; /* 0 if its values are not times */
    int column;
    uint32_t thread;
    size_t *open; /* places in `frames`, outermost first */
    size_t open_count, open_capacity;
} reader;

static void reader_clear(reader *r)
{
    g_free(r->frames);
    g_free(r->open);
    ff_names_clear(&r->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static int64_t unit_length(const json_t *profile)
{
    return ff_time_unit_length(ff_json_span(profile, "unit").data);
}

static bool read_frames(reader *r, const json_t *frames, GError **error)
{
    r->frame_count = json_array_size(frames);
    r->frames = FF_NEW(uint32_t, r->frame_count, error);
    for (size_t i = 0; r->frames && i < r->frame_count; i++) {
        const json_t *frame = json_array_get(frames, i);
        ff_symbol symbol = {.text = ff_json_span(frame, "name"),
                            .file = ff_json_span(frame, "file"),
                            .line = json_integer_value(json_object_get(frame, "line"))};
        if ((r->frames[i] = ff_symbol_add(&r->profile->frames, &symbol, error)) == FF_NONE)
            return false;
    }
    return r->frames != NULL;
}

static bool find_frame(const reader *r, const json_t *number, size_t *place, GError **error)
{
    double value = json_number_value(number);
    if (!json_is_number(number) || value < 0 || value >= (double)r->frame_count)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "it names a frame that is not among the %zu" EXPORT_AGAIN, r->frame_count);
    *place = (size_t)value;
    return true;
}

/* Time is kept in nanoseconds until all is read. */
static bool to_nanoseconds(const reader *r, double value, double origin, int64_t *time,
                           GError **error)
{
    if (!ff_clock_round(value * (double)r->unit_ns - origin, time))
        return FF_FAIL(error, FF_ERROR_LIMIT, "its time is more than 64 bits hold" EXPORT_AGAIN);
    return true;
}

static bool add_amount(reader *r, uint32_t node, double amount, GError **error)
{
    ff_decimal number = {.decimals = amount == floor(amount) ? 0 : FRACTION_DIGITS};
    number.too_large =
        !ff_clock_round(amount * (double)ff_power_of_ten(number.decimals), &number.digits);
    for (; number.decimals && number.digits % 10 == 0; number.decimals--)
        number.digits /= 10;
    ff_sample sample = {.thread = r->thread, .stack = node, .time = FF_NO_TIME};
    const ff_metric *metric = &r->profile->columns[r->column].metric;
    return ff_decimal_make_room(r->profile, r->column, number, error) &&
           ff_decimal_weight(metric, number, &sample.weights[r->column], error) &&
           ff_sink_sample(r->sink, &sample, error);
}

static bool check_length(double length, GError **error)
{
    if (length < 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "its weight is negative, or time runs back" EXPORT_AGAIN);
    return true;
}

/* Gives `node` the `length` that follows `start`, both in the profile's unit. */
static bool add_span(reader *r, uint32_t node, double start, double length, GError **error)
{
    if (node == FF_NONE || !check_length(length, error))
        return false;
    if (!r->unit_ns)
        return add_amount(r, node, length, error);
    ff_sample sample = {.thread = r->thread, .stack = node};
    return to_nanoseconds(r, start, r->origin, &sample.time, error) &&
           to_nanoseconds(r, length, 0, &sample.duration, error) &&
           ff_sink_sample(r->sink, &sample, error);
}

static uint32_t node_of_stack(reader *r, const json_t *stack, GError **error)
{
    uint32_t node = ff_sink_root(r->sink, r->thread, error);
    for (size_t i = 0, place; i < json_array_size(stack) && node != FF_NONE; i++) {
        if (!find_frame(r, json_array_get(stack, i), &place, error))
            return FF_NONE;
        node = ff_profile_child(r->profile, node, r->frames[place], error);
    }
    return node;
}

static bool read_sampled(reader *r, GError **error)
{
    const json_t *stacks = json_object_get(r->json, "samples");
    const json_t *weights = json_object_get(r->json, "weights");
    double now = number_at(r->json, "startValue");
    for (size_t i = 0; i < json_array_size(stacks); i++) {
        const json_t *stack = json_array_get(stacks, i);
        const json_t *weight = json_array_get(weights, i);
        int64_t total = r->profile->columns[r->column].total;
        if (!json_is_array(stack) || !json_is_number(weight))
            return FF_FAIL(error, FF_ERROR_INPUT,
                           "samples[%zu]: it has no stack or no weight" EXPORT_AGAIN, i);
        if (!add_span(r, node_of_stack(r, stack, error), now, json_number_value(weight), error)) {
            g_prefix_error(error, "samples[%zu]: ", i);
            return false;
        }
        now += json_number_value(weight);
        r->samples[r->column] += r->profile->columns[r->column].total > total;
    }
    return true;
}

static char *frame_name(const reader *r, size_t place)
{
    return ff_text_excerpt(ff_bytes_of(r->profile->frames.items[r->frames[place]].full), 40);
}

static bool close_frame(reader *r, size_t place, int64_t time, GError **error)
{
    if (r->open_count && r->open[r->open_count - 1] == place) {
        r->open_count--;
        return ff_sink_leave(r->sink, r->thread, time, error);
    }
    g_autofree char *closed = frame_name(r, place);
    g_autofree char *open = r->open_count ? frame_name(r, r->open[r->open_count - 1]) : NULL;
    if (!open)
        return FF_FAIL(error, FF_ERROR_INPUT, "it closes `%s`, but no frame is open" EXPORT_AGAIN,
                       closed);
    return FF_FAIL(error, FF_ERROR_INPUT, "it closes `%s` while `%s` is open" EXPORT_AGAIN, closed,
                   open);
}

/* Moves on from `before` to `now`. The sink measures time itself, and other amounts are samples. */
static bool advance(reader *r, double before, double now, int64_t *time, GError **error)
{
    *time = 0;
    if (r->open_count && !check_length(now - before, error))
        return false;
    if (r->unit_ns)
        return to_nanoseconds(r, now, r->origin, time, error);
    if (r->open_count == 0)
        return true;
    return add_amount(r, ff_sink_entered(r->sink, r->thread), now - before, error);
}

static bool read_event(reader *r, const json_t *event, double before, GError **error)
{
    ff_bytes type = ff_json_span(event, "type");
    size_t place;
    int64_t time;
    if (!json_is_number(json_object_get(event, "at")) ||
        !(ff_bytes_is(type, "O") || ff_bytes_is(type, "C")))
        return FF_FAIL(error, FF_ERROR_INPUT, "it needs a time, and the type O or C" EXPORT_AGAIN);
    if (!find_frame(r, json_object_get(event, "frame"), &place, error) ||
        !advance(r, before, number_at(event, "at"), &time, error))
        return false;
    if (ff_bytes_is(type, "C"))
        return close_frame(r, place, time, error);
    if (!FF_RESERVE(r->open, r->open_capacity, r->open_count + 1, error))
        return false;
    r->open[r->open_count++] = place;
    return ff_sink_enter(r->sink, r->thread, time, r->frames[place], error);
}

static bool read_evented(reader *r, GError **error)
{
    const json_t *events = json_object_get(r->json, "events");
    double now = 0;
    r->open_count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        if (!read_event(r, json_array_get(events, i), now, error)) {
            g_prefix_error(error, "events[%zu]: ", i);
            return false;
        }
        now = number_at(json_array_get(events, i), "at");
    }
    if (r->open_count == 0)
        return true;
    ff_notices_add(r->profile->notices, FF_NOTICE_DAMAGE,
                   "%s: the events end with frames still open" FF_ADVICE
                   "closed them at `endValue`",
                   r->profile->run.input);
    int64_t time;
    return advance(r, now, MAX(number_at(r->json, "endValue"), now), &time, error) &&
           ff_sink_leave(r->sink, r->thread, time, error);
}

/* The format has no name for what it measures, so our own files add one. */
static int column_of(reader *r, GError **error)
{
    ff_metric metric = ff_samples_metric();
    if (r->unit_ns)
        metric = ff_time_metric("time", 1);
    else if (ff_bytes_is(ff_json_span(r->json, "unit"), "bytes"))
        metric = ff_metric_make("bytes", "bytes", FF_DIMENSION_BYTES);
    ff_bytes name = ff_json_span(r->json, "flamefoldMetric");
    if (name.length && !r->unit_ns)
        metric = ff_metric_make(name.data, metric.unit, metric.dimension);
    int *column = &r->columns[metric.dimension];
    if (*column < 0)
        *column = ff_profile_add_metric(r->profile, metric, error);
    return *column;
}

/* Each profile is a thread, also if another has its name. */
static uint32_t thread_of(reader *r, size_t number, GError **error)
{
    ff_bytes name = ff_json_span(r->json, "name");
    g_autofree char *numbered =
        g_strdup_printf("%s %zu", name.length ? name.data : "profile", number + 1);
    bool is_new = name.length && ff_names_find(&r->names, name) == FF_NONE;
    ff_thread thread = {
        .title = is_new ? name : ff_bytes_of(numbered), .name = name, .own_root = name};
    if (ff_names_add(&r->names, thread.title, error) == FF_NONE)
        return FF_NONE;
    return ff_sink_thread(r->sink, &thread, error);
}

static bool read_one(reader *r, const json_t *json, size_t number, GError **error)
{
    r->json = json;
    r->unit_ns = unit_length(json);
    bool sampled = ff_bytes_is(ff_json_span(json, "type"), "sampled");
    if (!sampled && !ff_bytes_is(ff_json_span(json, "type"), "evented"))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "type: it is neither sampled nor evented" EXPORT_AGAIN);
    r->column = column_of(r, error);
    if (r->column < 0)
        return false;
    ff_sink_set_clock(r->sink, r->unit_ns ? r->column : -1);
    r->thread = thread_of(r, number, error);
    if (r->thread == FF_NONE)
        return false;
    return sampled ? read_sampled(r, error) : read_evented(r, error);
}

static void find_origin(reader *r, const json_t *profiles)
{
    for (size_t i = 0; i < json_array_size(profiles); i++) {
        const json_t *json = json_array_get(profiles, i);
        double start = number_at(json, "startValue") * (double)unit_length(json);
        if (unit_length(json))
            r->origin = r->coarsest ? MIN(r->origin, start) : start;
        r->coarsest = MAX(r->coarsest, unit_length(json));
    }
}

/* Returns to the file's own unit, or to the next finer one in which all weights are whole. */
static void coarsen(ff_profile *profile, int column, int64_t unit_ns)
{
    ff_column *time = &profile->columns[column];
    ff_sequence *sequence = profile->sequence;
    for (uint32_t node = 0; node < profile->node_count; node++)
        while (time->self[node] % unit_ns)
            unit_ns /= 1000;
    for (size_t i = 0; sequence && i < sequence->count; i++)
        while (sequence->steps[i].column == column && sequence->steps[i].weight % unit_ns)
            unit_ns /= 1000;
    for (uint32_t node = 0; node < profile->node_count; node++)
        time->self[node] /= unit_ns;
    ff_sequence_rescale(sequence, column, 1, unit_ns);
    time->total /= unit_ns;
    time->metric = ff_time_metric("time", unit_ns);
}

/* Our own files merge equal stacks, so they state what one sample weighed. */
static double sample_weight(const reader *r, int i, const json_t *first)
{
    const ff_column *column = &r->profile->columns[i];
    const json_t *stated = json_object_get(first, "flamefoldSampleWeight");
    double scale = column->metric.unit_ns ? ff_share(unit_length(first), column->metric.unit_ns)
                                          : (double)ff_power_of_ten(column->metric.decimals);
    if (stated)
        return CLAMP(json_number_value(stated) * scale, 0, (double)column->total);
    return ff_share(column->total, r->samples[i]);
}

static void describe_metrics(reader *r, const json_t *first)
{
    for (int i = 0; i < r->profile->column_count; i++) {
        ff_column *column = &r->profile->columns[i];
        if (column->metric.dimension == FF_DIMENSION_TIME)
            coarsen(r->profile, i, r->coarsest);
        column->metric.sample_weight = sample_weight(r, i, first);
    }
}

static bool read_file(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_autoptr(json_t) document = ff_json_read(input, error);
    g_auto(reader) r = {sink, profile, .columns = {-1, -1, -1}};
    const json_t *profiles = json_object_get(document, "profiles");
    const json_t *frames = json_object_get(json_object_get(document, "shared"), "frames");
    if (!document)
        return false;
    if (json_array_size(profiles) == 0 || !json_is_array(frames))
        return FF_FAIL(error,
                       ff_bytes_find(ff_json_span(document, "$schema"), "speedscope")
                           ? FF_ERROR_INPUT
                           : FF_ERROR_NOT_PROFILE,
                       "this JSON lacks speedscope's `profiles` or `shared.frames`" EXPORT_AGAIN);
    find_origin(&r, profiles);
    if (!read_frames(&r, frames, error))
        return false;
    for (size_t i = 0; i < json_array_size(profiles); i++) {
        if (!read_one(&r, json_array_get(profiles, i), i, error)) {
            g_prefix_error(error, "profiles[%zu].", i);
            return false;
        }
    }
    describe_metrics(&r, json_array_get(profiles, 0));
    return true;
}

static bool fits(ff_bytes head)
{
    return (ff_json_starts_with_key(head, "$schema") && ff_bytes_find(head, "speedscope.app/")) ||
           (ff_json_starts_with_key(head, "shared") && ff_bytes_find(head, "\"frames\"")) ||
           (ff_json_starts_with_key(head, "profiles") &&
            (ff_bytes_find(head, "\"samples\"") || ff_bytes_find(head, "\"weights\"") ||
             ff_bytes_find(head, "\"events\"")));
}

static ff_score probe(ff_bytes head)
{
    return fits(head) ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_speedscope = {
    .name = "speedscope",
    .extensions = {".json", ".speedscope"},
    .abilities = FF_HAS_CLOCK | FF_HAS_THREADS,
    .in_first_release = true,
    .probe = probe,
    .read = read_file,
};
