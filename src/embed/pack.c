#include "embed/payload.h"

#include "base/memory.h"
#include "embed/envelope.h"
#include "embed/payload.pb-c.h"

/* The schema states these numbers, so they can never change. */
G_STATIC_ASSERT(FF_FRAME_CAF == 1 && FF_FRAME_RUNTIME == 2 && FF_FRAME_SYNTHETIC == 4);
G_STATIC_ASSERT(FF_DIMENSION_COUNT == 0 && FF_DIMENSION_TIME == 1 && FF_DIMENSION_BYTES == 2);
G_STATIC_ASSERT(FF_NOTICE_DAMAGE == 0 && FF_NOTICE_WARNING == 1 && FF_NOTICE_CAPTION == 2);

typedef struct {
    const ff_profile *profile;
    GPtrArray *owned; /* the arrays that the messages point to */
    ff_names texts;
    uint32_t *node_places;  /* by node: its number as stored; 0 if it is left out */
    uint32_t *frame_places; /* by frame: one more than its place as stored; 0 if it is unused */
    Ff__Stored__Profile message;
    Ff__Stored__FrameTable frames;
    Ff__Stored__Run run;
} packer;

static void packer_clear(packer *p)
{
    g_ptr_array_unref(p->owned);
    ff_names_clear(&p->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(packer, packer_clear)

/* Points the pointer at `address` to zeroed items that last as long as the packer. */
static bool make_items(packer *p, void *address, size_t count, size_t size, GError **error)
{
    void *items = ff_allocate(count, size, error);
    if (!items)
        return false;
    g_ptr_array_add(p->owned, items);
    memcpy(address, &items, sizeof items);
    return true;
}
#define MAKE(p, pointer, count, error) make_items(p, &(pointer), count, sizeof *(pointer), error)

static bool add_text(packer *p, ff_bytes text, uint32_t *place, GError **error)
{
    *place = ff_names_add(&p->texts, text, error);
    return *place != FF_NONE;
}

static bool add_frame(packer *p, uint32_t frame, GError **error)
{
    Ff__Stored__FrameTable *table = &p->frames;
    ff_frame_spec spec = ff_frame_to_spec(&p->profile->frames.items[frame]);
    size_t place = table->n_names++;
    p->frame_places[frame] = (uint32_t)place + 1;
    table->lines[place] = spec.sampled_line;
    table->flags[place] = spec.flags | (spec.own ? FF_STORED_OWN : 0);
    return add_text(p, spec.module, &table->modules[place], error) &&
           add_text(p, spec.name, &table->names[place], error) &&
           add_text(p, spec.source, &table->sources[place], error) &&
           add_text(p, spec.full, &table->full_names[place], error) &&
           add_text(p, spec.key, &table->keys[place], error);
}

static bool begin_frames(packer *p, GError **error)
{
    Ff__Stored__FrameTable *table = &p->frames;
    uint32_t **lists[] = {&table->modules, &table->names, &table->sources, &table->full_names,
                          &table->keys,    &table->lines, &table->flags,   &p->frame_places};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (!MAKE(p, *lists[i], p->profile->frames.count, error))
            return false;
    return true;
}

static bool finish_frames(packer *p, GError **error)
{
    Ff__Stored__FrameTable *table = &p->frames;
    table->n_modules = table->n_sources = table->n_full_names = table->n_names;
    table->n_keys = table->n_lines = table->n_flags = table->n_names;
    table->n_texts = p->texts.count;
    if (!MAKE(p, table->texts, table->n_texts, error))
        return false;
    for (uint32_t i = 0; i < p->texts.count; i++)
        table->texts[i] =
            (ProtobufCBinaryData){p->texts.items[i].length, (uint8_t *)p->texts.items[i].text};
    return true;
}

static bool add_tree(packer *p, GError **error)
{
    const ff_profile *profile = p->profile;
    Ff__Stored__Profile *message = &p->message;
    if (!MAKE(p, p->node_places, profile->node_count, error) ||
        !MAKE(p, message->parent_distances, profile->node_count, error) ||
        !MAKE(p, message->frames, profile->node_count, error) || !begin_frames(p, error))
        return false;
    /* A stack with no weight could name what --from or --label left out. */
    g_autofree bool *weighty = ff_profile_weighty_nodes(profile, error);
    if (!weighty)
        return false;
    uint32_t count = 0;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        const ff_node *own = &profile->nodes[node];
        if (!weighty[node])
            continue;
        if (!p->frame_places[own->frame] && !add_frame(p, own->frame, error))
            return false;
        p->node_places[node] = count + 1;
        message->parent_distances[count] = p->node_places[node] - p->node_places[own->parent];
        message->frames[count++] = p->frame_places[own->frame] - 1;
    }
    message->n_parent_distances = message->n_frames = count;
    return finish_frames(p, error);
}

static bool add_metric(packer *p, const ff_column *column, Ff__Stored__Metric *stored,
                       GError **error)
{
    const ff_metric *metric = &column->metric;
    ff__stored__metric__init(stored);
    stored->name = (char *)metric->name;
    stored->unit = (char *)metric->unit;
    stored->dimension = metric->dimension;
    stored->unit_ns = metric->unit_ns;
    stored->decimals = (uint32_t)metric->decimals;
    stored->estimated = metric->estimated;
    stored->sample_weight = metric->sample_weight;
    if (!MAKE(p, stored->weights, p->message.n_frames, error))
        return false;
    for (uint32_t node = 1; node < p->profile->node_count; node++)
        if (p->node_places[node])
            stored->weights[stored->n_weights++] = column->self[node];
    return true;
}

static bool add_metrics(packer *p, GError **error)
{
    Ff__Stored__Profile *message = &p->message;
    Ff__Stored__Metric *metrics;
    message->n_metrics = (size_t)p->profile->column_count;
    if (!MAKE(p, metrics, message->n_metrics, error) ||
        !MAKE(p, message->metrics, message->n_metrics, error))
        return false;
    for (size_t i = 0; i < message->n_metrics; i++) {
        message->metrics[i] = &metrics[i];
        if (!add_metric(p, &p->profile->columns[i], &metrics[i], error))
            return false;
    }
    return true;
}

static bool add_notices(packer *p, GError **error)
{
    Ff__Stored__Profile *message = &p->message;
    Ff__Stored__Notice *notices;
    message->n_notices = p->profile->notices->len;
    if (!MAKE(p, notices, message->n_notices, error) ||
        !MAKE(p, message->notices, message->n_notices, error))
        return false;
    for (size_t i = 0; i < message->n_notices; i++) {
        ff_notice *notice = p->profile->notices->pdata[i];
        Ff__Stored__Notice *stored = message->notices[i] = &notices[i];
        ff__stored__notice__init(stored);
        stored->kind = notice->kind;
        stored->text = notice->text;
        if (!notice->after_share)
            continue;
        stored->after_share = notice->after_share;
        stored->shares = notice->shares;
        stored->n_shares = message->n_metrics;
    }
    return true;
}

static void add_run(packer *p)
{
    const ff_run *run = &p->profile->run;
    p->run.program = run->program;
    p->run.date = run->date;
    p->run.has_command_line = run->arguments || run->runtime_arguments;
    p->run.arguments = run->arguments;
    p->run.n_arguments = run->arguments ? g_strv_length(run->arguments) : 0;
    p->run.runtime_arguments = run->runtime_arguments;
    p->run.n_runtime_arguments = run->runtime_arguments ? g_strv_length(run->runtime_arguments) : 0;
    p->run.capabilities = run->capabilities;
}

GBytes *ff_payload_pack(const ff_profile *profile, GError **error)
{
    g_auto(packer) p = {.profile = profile,
                        .owned = g_ptr_array_new_with_free_func(g_free),
                        .message = FF__STORED__PROFILE__INIT,
                        .frames = FF__STORED__FRAME_TABLE__INIT,
                        .run = FF__STORED__RUN__INIT};
    p.message.frame_table = &p.frames;
    p.message.run = &p.run;
    p.message.default_metric = (uint32_t)profile->default_column;
    p.message.reversed = profile->reversed;
    p.message.frames_are_modules = profile->frames_are_modules;
    add_run(&p);
    if (!add_tree(&p, error) || !add_metrics(&p, error) || !add_notices(&p, error))
        return NULL;
    size_t size = ff__stored__profile__get_packed_size(&p.message);
    g_autofree char *encoded = FF_NEW(char, size, error);
    if (!encoded)
        return NULL;
    ff__stored__profile__pack(&p.message, (uint8_t *)encoded);
    return ff_envelope_seal((ff_bytes){encoded, size}, error);
}
