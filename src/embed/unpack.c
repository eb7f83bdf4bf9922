/* The checksum shows only that a payload is as it was sent, and anyone may have sent it. */
#include "embed/payload.h"

#include "base/memory.h"
#include "base/text.h"
#include "embed/envelope.h"
#include "embed/payload.pb-c.h"

#include <math.h>

#define MOST_NOTICES 1000
#define LONGEST_UNIT_NS (INT64_C(3600) * 1000000000)

static bool refuse(const char *what, GError **error)
{
    return FF_FAIL(error, FF_ERROR_INPUT, "the embedded profile has %s" FF_GET_IT_AGAIN, what);
}

static bool is_valid_metric(const Ff__Stored__Metric *stored)
{
    bool is_time = stored->dimension == FF_DIMENSION_TIME;
    return stored->dimension <= FF_DIMENSION_BYTES && stored->decimals <= FF_MAX_DECIMALS &&
           stored->unit_ns >= 0 && stored->unit_ns <= (is_time ? LONGEST_UNIT_NS : 0) &&
           isfinite(stored->sample_weight) && stored->sample_weight >= 0;
}

static bool read_metrics(ff_profile *profile, const Ff__Stored__Profile *message, GError **error)
{
    for (size_t i = 0; i < message->n_metrics; i++) {
        const Ff__Stored__Metric *stored = message->metrics[i];
        if (!is_valid_metric(stored) || stored->n_weights != message->n_frames)
            return refuse("a metric that makes no sense", error);
        ff_metric metric = ff_metric_make(stored->name, stored->unit, stored->dimension);
        metric.unit_ns = stored->unit_ns;
        metric.decimals = (int)stored->decimals;
        metric.estimated = stored->estimated;
        metric.sample_weight = stored->sample_weight;
        if (ff_profile_add_metric(profile, metric, error) < 0)
            return false;
    }
    if (message->default_metric >= message->n_metrics)
        return refuse("no default metric", error);
    profile->default_column = (int)message->default_metric;
    return true;
}

static bool is_whole_table(const Ff__Stored__FrameTable *table)
{
    if (!table)
        return false;
    const size_t lengths[] = {table->n_modules, table->n_sources, table->n_full_names,
                              table->n_keys,    table->n_lines,   table->n_flags};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        if (lengths[i] != table->n_names)
            return false;
    return true;
}

static uint32_t read_frame(ff_frames *frames, const Ff__Stored__FrameTable *table, size_t place,
                           GError **error)
{
    ff_frame_spec spec = {.sampled_line = table->lines[place],
                          .flags = table->flags[place] & ~FF_STORED_OWN,
                          .own = table->flags[place] & FF_STORED_OWN};
    ff_bytes *texts[] = {&spec.module, &spec.name, &spec.source, &spec.full, &spec.key};
    const uint32_t *lists[] = {table->modules, table->names, table->sources, table->full_names,
                               table->keys};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (lists[i][place] >= table->n_texts) {
            refuse("a frame with no name", error);
            return FF_NONE;
        }
        ProtobufCBinaryData text = table->texts[lists[i][place]];
        *texts[i] = text.len ? (ff_bytes){(const char *)text.data, text.len} : ff_bytes_of("");
    }
    return ff_frames_add(frames, &spec, error);
}

/* `frames` gives each stored frame's number in the profile. */
static bool read_nodes(ff_profile *profile, const Ff__Stored__Profile *message,
                       const uint32_t *frames, GError **error)
{
    g_autofree uint32_t *nodes = FF_NEW(uint32_t, message->n_frames + 1, error);
    if (!nodes)
        return false;
    for (size_t i = 0; i < message->n_frames; i++) {
        uint32_t distance = message->parent_distances[i];
        if (distance == 0 || distance > i + 1 ||
            message->frames[i] >= message->frame_table->n_names)
            return refuse("a node that is in no tree", error);
        uint32_t node =
            ff_profile_child(profile, nodes[i + 1 - distance], frames[message->frames[i]], error);
        for (int column = 0; column < profile->column_count; column++)
            if (!ff_profile_add(profile, node, column, message->metrics[column]->weights[i], error))
                return false;
        nodes[i + 1] = node;
    }
    return true;
}

static bool read_tree(ff_profile *profile, const Ff__Stored__Profile *message, GError **error)
{
    const Ff__Stored__FrameTable *table = message->frame_table;
    if (!is_whole_table(table) || message->n_parent_distances != message->n_frames)
        return refuse("lists of different lengths", error);
    g_autofree uint32_t *frames = FF_NEW(uint32_t, table->n_names, error);
    if (!frames)
        return false;
    for (size_t i = 0; i < table->n_names; i++) {
        frames[i] = read_frame(&profile->frames, table, i, error);
        if (frames[i] == FF_NONE)
            return false;
    }
    return read_nodes(profile, message, frames, error);
}

static char *clean_or_null(const char *text)
{
    return text[0] ? ff_text_clean(ff_bytes_of(text)) : NULL;
}

static GStrv clean_list(char *const *texts, size_t count)
{
    GStrv list = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        list[i] = ff_text_clean(ff_bytes_of(texts[i]));
    return list;
}

static void read_run(ff_run *run, const Ff__Stored__Run *stored)
{
    run->program = clean_or_null(stored->program);
    run->date = clean_or_null(stored->date);
    run->capabilities = CLAMP(stored->capabilities, 0, G_MAXINT);
    if (!stored->has_command_line)
        return;
    run->arguments = clean_list(stored->arguments, stored->n_arguments);
    run->runtime_arguments = clean_list(stored->runtime_arguments, stored->n_runtime_arguments);
}

static void read_notice(ff_profile *profile, const Ff__Stored__Notice *stored)
{
    ff_notice_kind kind = stored->kind <= FF_NOTICE_CAPTION ? stored->kind : FF_NOTICE_WARNING;
    ff_notice *notice = ff_notices_add_parts(profile->notices, kind, stored->text, NULL);
    if (stored->n_shares != (size_t)profile->column_count || notice->after_share)
        return;
    notice->after_share = ff_text_line(stored->after_share);
    for (size_t i = 0; i < stored->n_shares; i++)
        notice->shares[i] = stored->shares[i] > 0 ? MIN(stored->shares[i], 1) : 0;
}

static bool read_message(ff_profile *profile, const Ff__Stored__Profile *message, GError **error)
{
    if (message->n_notices > MOST_NOTICES)
        return refuse("too many notices", error);
    if (!read_metrics(profile, message, error) || !read_tree(profile, message, error))
        return false;
    profile->reversed = message->reversed;
    profile->frames_are_modules = message->frames_are_modules;
    if (message->run)
        read_run(&profile->run, message->run);
    for (size_t i = 0; i < message->n_notices; i++)
        read_notice(profile, message->notices[i]);
    return true;
}

/* A few bytes can ask for a large message, over and over, so what is allocated has a limit. */
typedef struct {
    size_t left;
    bool exhausted;
} allowance;

static void *allocate(void *data, size_t size)
{
    allowance *a = data;
    size_t cost = size + 2 * sizeof(size_t);
    void *memory = cost <= a->left ? g_try_malloc(MAX(size, 1)) : NULL;
    a->left -= memory ? cost : 0;
    a->exhausted |= !memory;
    return memory;
}

static void release(void *data, void *memory)
{
    (void)data;
    g_free(memory);
}

bool ff_payload_unpack(ff_profile *profile, ff_bytes payload, GError **error)
{
    g_autoptr(GBytes) contents = ff_envelope_open(payload, error);
    if (!contents)
        return false;
    ff_bytes encoded = ff_bytes_in(contents);
    /* A weight of one byte takes eight, and a short text some tens. */
    allowance memory = {.left = MIN(32 * encoded.length + FF_MIB, 8 * FF_MAX_DOCUMENT_BYTES)};
    ProtobufCAllocator allocator = {allocate, release, &memory};
    Ff__Stored__Profile *message =
        ff__stored__profile__unpack(&allocator, encoded.length, (const uint8_t *)encoded.data);
    if (!message && memory.exhausted)
        return FF_FAIL(error, FF_ERROR_LIMIT, "the embedded profile takes too much memory");
    if (!message)
        return refuse("a broken encoding", error);
    bool done = read_message(profile, message, error);
    ff__stored__profile__free_unpacked(message, &allocator);
    return done;
}
