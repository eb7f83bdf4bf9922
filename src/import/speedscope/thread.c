#include "import/speedscope/thread.h"

#include "base/memory.h"
#include "base/text.h"
#include "import/clock.h"
#include "import/decimal.h"
#include "import/json_keys.h"

#include <math.h>

#define FRACTION_DIGITS 6
#define NAME_CHARACTERS 40

/* Writers round their weights. */
#define LENGTH_TOLERANCE 1.01

typedef ff_speedscope_thread thread;

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void note_flaw(thread *t, const char *list, size_t place, const char *flaw)
{
    if (t->flaws++ == 0)
        t->first_flaw = g_strdup_printf("profiles[%zu].%s[%zu]: %s", t->place, list, place, flaw);
}

/* FF_NONE if the file has no such frame. */
static uint32_t frame_at(const thread *t, const json_t *place)
{
    double value = json_number_value(place);
    if (!json_is_number(place) || value < 0 || value >= (double)t->frame_count)
        return FF_NONE;
    return t->frames[(size_t)value];
}

/* A time in the profile's unit as the sink's; 0 if the unit is no time. False if it is too large.
 */
static bool time_of(const thread *t, double value, int64_t *time)
{
    *time = 0;
    return !t->unit_ns || ff_clock_round(value * (double)t->unit_ns - t->origin, time);
}

static bool is_possible(const thread *t, double amount)
{
    int64_t rounded;
    return amount >= 0 && ff_clock_round(amount * (double)MAX(t->unit_ns, 1), &rounded);
}

static bool add_amount(thread *t, uint32_t node, double amount, GError **error)
{
    ff_profile *profile = t->sink->profile;
    ff_decimal number = {.decimals = amount == floor(amount) ? 0 : FRACTION_DIGITS};
    number.too_large =
        !ff_clock_round(amount * (double)ff_power_of_ten(number.decimals), &number.digits);
    for (; number.decimals && number.digits % 10 == 0; number.decimals--)
        number.digits /= 10;
    ff_sample sample = {.thread = t->number, .stack = node, .time = FF_NO_TIME};
    const ff_metric *metric = &profile->columns[t->column].metric;
    return ff_decimal_make_room(profile, t->column, number, error) &&
           ff_decimal_weight(metric, number, &sample.weights[t->column], error) &&
           ff_sink_sample(t->sink, &sample, error);
}

static uint32_t node_of_stack(thread *t, size_t place, const json_t *stack, GError **error)
{
    ff_profile *profile = t->sink->profile;
    uint32_t node = ff_sink_root(t->sink, t->number, error);
    for (size_t i = 0; i < json_array_size(stack) && node != FF_NONE; i++) {
        uint32_t frame = frame_at(t, json_array_get(stack, i));
        if (frame == FF_NONE) {
            note_flaw(t, "samples", place, "it names a frame that is not there");
            frame = ff_frames_add_synthetic(&profile->frames, FF_UNREADABLE_FRAME, error);
        }
        node = ff_profile_child(profile, node, frame, error);
    }
    return node;
}

static bool add_sample(thread *t, uint32_t node, int64_t time, double weight, GError **error)
{
    if (node == FF_NONE)
        return false;
    const ff_column *column = &t->sink->profile->columns[t->column];
    int64_t total = column->total;
    ff_sample sample = {.thread = t->number, .stack = node, .time = time};
    ff_clock_round(weight * (double)t->unit_ns, &sample.duration);
    if (t->unit_ns ? !ff_sink_sample(t->sink, &sample, error) : !add_amount(t, node, weight, error))
        return false;
    if (column->total > total)
        t->samples++;
    return true;
}

bool ff_speedscope_read_samples(thread *t, GError **error)
{
    const json_t *stacks = json_object_get(t->json, "samples");
    const json_t *weights = json_object_get(t->json, "weights");
    size_t count = json_array_size(stacks);
    double start = number_at(t->json, "startValue");
    double length = number_at(t->json, "endValue") - start;
    double now = start;
    if (t->counts_stacks && count)
        count--; /* the last may be cut */
    for (size_t i = 0; i < count; i++) {
        const json_t *stack = json_array_get(stacks, i);
        const json_t *stated = json_array_get(weights, i);
        double weight = t->counts_stacks ? 1 : json_number_value(stated);
        int64_t time;
        if (!json_is_array(stack) || !(t->counts_stacks || json_is_number(stated))) {
            note_flaw(t, "samples", i, "it has no stack or no weight");
        } else if (!is_possible(t, weight) || !time_of(t, now, &time)) {
            note_flaw(t, "samples", i, "its weight is negative or too large");
        } else {
            if (!add_sample(t, node_of_stack(t, i, stack, error), time, weight, error))
                return false;
            now += weight;
        }
    }
    if (json_array_size(weights) > count)
        note_flaw(t, "weights", count, "it has no sample");
    if (!t->counts_stacks && length > 0 && now - start > length * LENGTH_TOLERANCE)
        note_flaw(t, "weights", count - 1, "the weights add up to more than `endValue` allows");
    return true;
}

typedef struct {
    uint32_t *open; /* frames, outermost first */
    size_t count, capacity;
    uint32_t *times_open; /* by frame */
    double now;
    int64_t time; /* `now`, for the sink */
} replay;

static void replay_clear(replay *state)
{
    g_free(state->open);
    g_free(state->times_open);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(replay, replay_clear)

static bool can_advance(const thread *t, const replay *state, double at)
{
    int64_t time;
    return time_of(t, at, &time) && (state->count == 0 || is_possible(t, MAX(at - state->now, 0)));
}

/* The sink measures time itself; any other amount is a sample. */
static bool advance(thread *t, replay *state, double at, GError **error)
{
    double passed = at - state->now;
    state->now = at;
    time_of(t, at, &state->time);
    if (t->unit_ns || state->count == 0)
        return true;
    return add_amount(t, ff_sink_entered(t->sink, t->number), passed, error);
}

static bool open_frame(thread *t, replay *state, uint32_t frame, GError **error)
{
    if (!FF_RESERVE(state->open, state->capacity, state->count + 1, error))
        return false;
    state->open[state->count++] = frame;
    state->times_open[frame]++;
    return ff_sink_enter(t->sink, t->number, state->time, frame, error);
}

static void note_bad_close(thread *t, const replay *state, size_t place, uint32_t frame)
{
    const ff_frame *frames = t->sink->profile->frames.items;
    g_autofree char *closed = ff_text_excerpt(ff_bytes_of(frames[frame].full), NAME_CHARACTERS);
    g_autofree char *flaw = NULL;
    if (state->times_open[frame]) {
        ff_bytes innermost = ff_bytes_of(frames[state->open[state->count - 1]].full);
        g_autofree char *open = ff_text_excerpt(innermost, NAME_CHARACTERS);
        flaw = g_strdup_printf("it closes `%s` while `%s` is open", closed, open);
    } else {
        flaw = g_strdup_printf("it closes `%s`, which is not open", closed);
    }
    note_flaw(t, "events", place, flaw);
}

/* A frame's callees end with it. */
static bool close_frame(thread *t, replay *state, size_t place, uint32_t frame, GError **error)
{
    if (state->count == 0 || state->open[state->count - 1] != frame)
        note_bad_close(t, state, place, frame);
    for (bool is_open = state->times_open[frame] > 0; is_open;) {
        uint32_t innermost = state->open[--state->count];
        state->times_open[innermost]--;
        is_open = innermost != frame;
        if (!ff_sink_leave(t->sink, t->number, state->time, error))
            return false;
    }
    return true;
}

static bool read_event(thread *t, replay *state, size_t place, const json_t *event, GError **error)
{
    ff_bytes type = ff_json_span(event, "type");
    uint32_t frame = frame_at(t, json_object_get(event, "frame"));
    double at = number_at(event, "at");
    bool has_type = ff_bytes_is(type, "O") || ff_bytes_is(type, "C");
    if (!has_type || !json_is_number(json_object_get(event, "at")) || !can_advance(t, state, at)) {
        note_flaw(t, "events", place, "it needs a time, and the type O or C");
        return true;
    }
    if (frame == FF_NONE) {
        note_flaw(t, "events", place, "it names a frame that is not there");
        return true;
    }
    if (at < state->now)
        note_flaw(t, "events", place, "time runs back");
    if (!advance(t, state, MAX(at, state->now), error))
        return false;
    if (ff_bytes_is(type, "O"))
        return open_frame(t, state, frame, error);
    return close_frame(t, state, place, frame, error);
}

bool ff_speedscope_read_events(thread *t, GError **error)
{
    ff_profile *profile = t->sink->profile;
    const json_t *events = json_object_get(t->json, "events");
    bool is_cut = ff_notices_damage(profile->notices) != NULL;
    g_auto(replay)
        state = {.times_open = FF_NEW(uint32_t, profile->frames.count, error), .now = -INFINITY};
    if (!state.times_open)
        return false;
    for (size_t i = 0; i < json_array_size(events); i++)
        if (!read_event(t, &state, i, json_array_get(events, i), error))
            return false;
    if (state.count == 0)
        return true;
    note_flaw(t, "events", json_array_size(events) - 1, "the events end with frames still open");
    /* What ran in the rest of a cut file is unknown. */
    double end = MAX(number_at(t->json, "endValue"), state.now);
    if (!is_cut && can_advance(t, &state, end) && !advance(t, &state, end, error))
        return false;
    return ff_sink_leave(t->sink, t->number, state.time, error);
}
