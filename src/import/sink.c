#include "import/sink.h"

#include "base/memory.h"
#include "base/text.h"
#include "import/own/own.h"

typedef struct ff_sink_thread {
    char *root_name;       /* "" for none */
    uint32_t root;         /* FF_NONE until it is first needed */
    bool other_capability; /* than the one asked for */
    uint64_t meets;        /* of the labels asked for */

    uint32_t entered; /* a node, or FF_NONE */
    int64_t since;    /* the time of its last entering or leaving */
} thread_state;

static bool is_other_capability(const ff_sink *sink, ff_bytes id)
{
    const char *asked = sink->options->capability;
    int64_t wanted = 0;
    int64_t own = 0;
    if (!asked || !ff_bytes_to_number(ff_bytes_of(asked), &wanted))
        return false;
    return id.length == 0 || !ff_bytes_to_number(id, &own) || own != wanted;
}

static bool see_labels(ff_sink *sink, const ff_sample_label *labels, size_t count, uint64_t *meets,
                       GError **error)
{
    for (size_t i = 0; i < count; i++)
        if (!ff_label_filter_see(&sink->labels, labels[i], meets, error))
            return false;
    return true;
}

static uint32_t add_thread(ff_sink *sink, const ff_thread *thread, GError **error)
{
    if (sink->titles.count == FF_MAX_SAMPLED_THREADS) {
        ff_set_error(error, FF_ERROR_LIMIT, "more than %u threads, which is the limit",
                     FF_MAX_SAMPLED_THREADS);
        return FF_NONE;
    }
    const ff_sample_label labels[] = {
        {ff_bytes_of("thread"), thread->name},
        {ff_bytes_of("tid"), thread->id},
        {ff_bytes_of("process"), thread->process},
        {ff_bytes_of("pid"), thread->process_id},
    };
    thread_state state = {.root = FF_NONE,
                          .other_capability = is_other_capability(sink, thread->id),
                          .entered = FF_NONE,
                          .since = FF_NO_TIME};
    if (!see_labels(sink, labels, G_N_ELEMENTS(labels), &state.meets, error) ||
        !FF_RESERVE(sink->threads, sink->thread_capacity, (size_t)sink->titles.count + 1, error))
        return FF_NONE;
    uint32_t number = ff_names_add(&sink->titles, thread->title, error);
    if (number == FF_NONE)
        return FF_NONE;
    ff_bytes own_root = thread->own_root.length ? thread->own_root : thread->title;
    state.root_name = ff_text_clean(sink->options->threads ? own_root : thread->usual_root);
    sink->threads[number] = state;
    if (sink->profile->sequence)
        g_ptr_array_add(sink->profile->sequence->lanes,
                        ff_text_line(sink->titles.items[number].text));
    return number;
}

uint32_t ff_sink_thread(ff_sink *sink, const ff_thread *thread, GError **error)
{
    uint32_t number = ff_names_find(&sink->titles, thread->title);
    return number != FF_NONE ? number : add_thread(sink, thread, error);
}

bool ff_sink_init(ff_sink *sink, ff_profile *profile, const ff_import_options *options,
                  bool own_range, GError **error)
{
    *sink = (ff_sink){.profile = profile,
                      .options = options,
                      .counts_from_first_sample = !own_range,
                      .clock_column = -1};
    if (options->ordered)
        profile->sequence = ff_sequence_new();
    if (!own_range && !ff_time_filter_parse(&sink->times, options, error))
        return false;
    if (!ff_label_filter_init(&sink->labels, options->labels, error))
        return false;
    ff_thread none = {.title = ff_bytes_of(""), .usual_root = ff_bytes_of("")};
    return add_thread(sink, &none, error) == FF_NO_THREAD;
}

bool ff_sink_finish(ff_sink *sink, GError **error)
{
    if (!ff_label_filter_finish(&sink->labels, sink->met_labels, sink->profile, error))
        return false;
    if (sink->counts_from_first_sample && sink->met_labels &&
        !ff_time_filter_finish(&sink->times, sink->profile, error))
        return false;
    return ff_settle_own_code(sink->profile, sink->options, error);
}

void ff_sink_clear(ff_sink *sink)
{
    for (uint32_t i = 0; i < sink->titles.count; i++)
        g_free(sink->threads[i].root_name);
    g_free(sink->threads);
    ff_names_clear(&sink->titles);
    ff_time_filter_clear(&sink->times);
    ff_label_filter_clear(&sink->labels);
}

bool ff_sink_keep_periods(ff_sink *sink, const ff_period *periods, size_t count, GError **error)
{
    return ff_time_filter_set(&sink->times, periods, count, error);
}

void ff_sink_set_clock(ff_sink *sink, int column)
{
    sink->clock_column = column;
}

uint32_t ff_sink_root(ff_sink *sink, uint32_t thread, GError **error)
{
    if (thread == FF_NONE)
        return FF_NONE;
    thread_state *state = &sink->threads[thread];
    if (!state->root_name[0])
        return FF_ROOT;
    if (state->root == FF_NONE) {
        uint32_t frame = ff_frames_add_synthetic(&sink->profile->frames, state->root_name, error);
        state->root = ff_profile_child(sink->profile, FF_ROOT, frame, error);
    }
    return state->root;
}

static bool wants_thread(ff_sink *sink, uint32_t thread, uint64_t meets)
{
    const thread_state *state = &sink->threads[thread];
    if ((state->meets | meets) != sink->labels.needs)
        return false;
    sink->met_labels = true;
    return !state->other_capability;
}

bool ff_sink_wants(ff_sink *sink, uint32_t thread, int64_t time)
{
    if (!wants_thread(sink, thread, 0))
        return false;
    /* A sample with no time goes on to ff_sink_sample(), which refuses it if there is a range. */
    return time == FF_NO_TIME || ff_time_filter_holds(&sink->times, time);
}

static bool add_step(ff_sink *sink, uint32_t thread, uint32_t node, ff_period when, int column,
                     int64_t weight, GError **error)
{
    if (weight == 0)
        return true;
    if (!ff_profile_add(sink->profile, node, column, weight, error))
        return false;
    if (!sink->profile->sequence)
        return true;
    ff_sequence_step step = {.time = when.start,
                             .duration = when.end - when.start,
                             .weight = weight,
                             .node = node,
                             .lane = thread & 0xFFFFFFU,
                             .column = (unsigned)column & 0xFFU};
    return ff_sequence_add(sink->profile->sequence, step, error);
}

static bool add_time(ff_sink *sink, uint32_t thread, uint32_t node, ff_period wanted,
                     GError **error)
{
    int column = sink->clock_column;
    int64_t weight = (wanted.end - wanted.start) / sink->profile->columns[column].metric.unit_ns;
    return add_step(sink, thread, node, wanted, column, weight, error);
}

static uint32_t node_of(ff_sink *sink, const ff_sample *sample, GError **error)
{
    uint32_t node = sample->stack;
    if (node == FF_ROOT)
        node = ff_sink_root(sink, sample->thread, error);
    for (size_t i = 0; i < sample->depth; i++)
        node = ff_profile_child(sink->profile, node, sample->frames[i], error);
    return ff_profile_off_root(sink->profile, node, FF_NO_STACK, error);
}

bool ff_sink_sample(ff_sink *sink, const ff_sample *sample, GError **error)
{
    if (sample->thread == FF_NONE || sample->stack == FF_NONE)
        return false;
    if (sample->time == FF_NO_TIME && sink->times.count)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "a sample has no time, which --from and --to need" FF_ADVICE
                       "leave them out, or save the times too, as `perf script -F+time` does");
    uint64_t meets = 0;
    if (!see_labels(sink, sample->labels, sample->label_count, &meets, error))
        return false;
    if (!wants_thread(sink, sample->thread, meets))
        return true;

    ff_period whole = {sample->time, sample->time + sample->duration};
    bool starts_in_range = ff_time_filter_holds(&sink->times, sample->time);
    ff_period wanted = whole;
    if (sample->duration)
        wanted = ff_time_filter_clip(&sink->times, whole);
    bool takes_time = sink->clock_column >= 0 && wanted.end > wanted.start;
    if (!starts_in_range && !takes_time)
        return true;

    uint32_t node = node_of(sink, sample, error);
    if (node == FF_NONE)
        return false;
    if (takes_time && !add_time(sink, sample->thread, node, wanted, error))
        return false;
    for (int column = 0; starts_in_range && column < sink->profile->column_count; column++)
        if (column != sink->clock_column &&
            !add_step(sink, sample->thread, node, wanted, column, sample->weights[column], error))
            return false;
    return true;
}

/* Gives the time that has passed to the frame that the thread is in. */
static bool catch_up(ff_sink *sink, uint32_t thread, int64_t time, GError **error)
{
    thread_state *state = &sink->threads[thread];
    ff_period passed = {state->since, MAX(time, state->since)};
    state->since = passed.end;
    if (!wants_thread(sink, thread, 0) || state->entered == FF_NONE || sink->clock_column < 0)
        return true;
    return add_time(sink, thread, state->entered, ff_time_filter_clip(&sink->times, passed), error);
}

bool ff_sink_enter(ff_sink *sink, uint32_t thread, int64_t time, uint32_t frame, GError **error)
{
    if (thread == FF_NONE || frame == FF_NONE || !catch_up(sink, thread, time, error))
        return false;
    thread_state *state = &sink->threads[thread];
    uint32_t caller = state->entered;
    if (caller == FF_NONE)
        caller = ff_sink_root(sink, thread, error);
    state->entered = ff_profile_child(sink->profile, caller, frame, error);
    return state->entered != FF_NONE;
}

bool ff_sink_leave(ff_sink *sink, uint32_t thread, int64_t time, GError **error)
{
    if (thread == FF_NONE || !catch_up(sink, thread, time, error))
        return false;
    thread_state *state = &sink->threads[thread];
    if (state->entered == FF_NONE)
        return true;
    uint32_t caller = sink->profile->nodes[state->entered].parent;
    state->entered = caller == FF_ROOT || caller == state->root ? FF_NONE : caller;
    return true;
}

uint32_t ff_sink_entered(const ff_sink *sink, uint32_t thread)
{
    return sink->threads[thread].entered;
}

void ff_sink_marker(ff_sink *sink, int64_t time, ff_bytes text)
{
    if (sink->profile->sequence)
        ff_markers_add(sink->profile->sequence->markers, time, text);
}
