#include "profile/frames.h"

#include "base/limit.h"
#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const ff_frames *frames;
    const ff_frame_spec *spec;
} frame_key;

/* Whether `full` is what an empty ff_frame_spec.full stands for. */
static inline bool has_usual_full_name(const ff_frame *frame)
{
    /* append() lays the texts out so that the usual form needs no comparing. */
    return frame->name == frame->full + frame->module_length + (frame->module_length > 0);
}

static inline bool has_names(const ff_frame *frame, const ff_frame_spec *spec)
{
    if (frame->recorded_full || spec->recorded_full.length)
        return frame->recorded_full && ff_bytes_is(spec->recorded_full, frame->recorded_full);
    return ff_bytes_equal((ff_bytes){frame->name, frame->name_length}, spec->name) &&
           (spec->full.length ? ff_bytes_is(spec->full, frame->full) : has_usual_full_name(frame));
}

static inline bool has_source(const ff_frame *frame, const ff_frame_spec *spec)
{
    if (frame->recorded_source || spec->recorded_source.length)
        return frame->recorded_source && ff_bytes_is(spec->recorded_source, frame->recorded_source);
    return ff_bytes_equal((ff_bytes){frame->source, frame->source_length}, spec->source);
}

static inline bool frame_matches(const void *data, uint32_t id)
{
    const frame_key *key = data;
    const ff_frame_spec *spec = key->spec;
    const ff_frame *frame = &key->frames->items[id];
    return frame->flags == spec->flags && frame->sampled_line == spec->sampled_line &&
           has_names(frame, spec) && has_source(frame, spec) &&
           ff_bytes_equal((ff_bytes){frame->module, frame->module_length}, spec->module) &&
           (spec->key.length ? ff_bytes_is(spec->key, frame->key) : frame->key == frame->name);
}

static uint64_t hash_of(const ff_frame_spec *spec)
{
    uint64_t names = spec->recorded_full.length
                         ? ff_hash(spec->recorded_full, 0)
                         : ff_hash(spec->name, 0) + 7 * ff_hash(spec->full, 0);
    ff_bytes source = spec->recorded_source.length ? spec->recorded_source : spec->source;
    return names + 3 * ff_hash(spec->module, 0) + 5 * ff_hash(source, 0) +
           UINT64_C(0x9E3779B1) * spec->sampled_line;
}

static bool spells_usual_full_name(const ff_frame_spec *spec)
{
    ff_bytes full = spec->full;
    size_t qualifier = spec->module.length + (spec->module.length > 0);
    return full.length == qualifier + spec->name.length &&
           ff_bytes_equal((ff_bytes){full.data, spec->module.length}, spec->module) &&
           (qualifier == 0 || full.data[qualifier - 1] == '.') &&
           ff_bytes_equal(ff_bytes_after(full, qualifier), spec->name);
}

/* Copies `text` to `*at`, follows it with `end`, and returns where it starts. */
static const char *put(char **at, ff_bytes text, char end)
{
    char *start = *at;
    if (text.length)
        memcpy(start, text.data, text.length);
    start[text.length] = end;
    *at += text.length + 1;
    return start;
}

/* One block holds a frame's texts, `module` first. */
static bool make_frame(const ff_frame_spec *spec, ff_frame *made, GError **error)
{
    size_t size = 2 * spec->module.length + spec->name.length + spec->source.length +
                  spec->full.length + spec->key.length + spec->recorded_source.length +
                  spec->recorded_full.length + 8;
    char *at = FF_NEW(char, size, error);
    if (!at)
        return false;
    ff_frame frame = {.sampled_line = spec->sampled_line,
                      .flags = spec->flags,
                      .module_length = (uint32_t)spec->module.length,
                      .name_length = (uint32_t)spec->name.length,
                      .source_length = (uint32_t)spec->source.length};
    frame.module = put(&at, spec->module, '\0');
    frame.source = put(&at, spec->source, '\0');
    frame.full = at;
    if (!spec->full.length && spec->module.length)
        put(&at, spec->module, '.');
    frame.name = put(&at, spec->name, '\0');
    if (spec->full.length)
        frame.full = put(&at, spec->full, '\0');
    frame.key = spec->key.length ? put(&at, spec->key, '\0') : frame.name;
    frame.location = ff_location_parse((ff_bytes){frame.source, frame.source_length});
    if (spec->recorded_source.length)
        frame.recorded_source = put(&at, spec->recorded_source, '\0');
    if (spec->recorded_full.length)
        frame.recorded_full = put(&at, spec->recorded_full, '\0');
    *made = frame;
    return true;
}

static bool append(ff_frames *frames, const ff_frame_spec *spec, GError **error)
{
    if (frames->count == FF_MAX_FRAMES)
        return FF_FAIL(error, FF_ERROR_LIMIT, "more than %u distinct frames, which is the limit",
                       FF_MAX_FRAMES);
    if (!FF_RESERVE(frames->items, frames->capacity, (size_t)frames->count + 1, error) ||
        !make_frame(spec, &frames->items[frames->count], error))
        return false;
    return ff_index_add(&frames->index, hash_of(spec), frames->count++, error);
}

static void leave_out_usual_texts(ff_frame_spec *spec)
{
    if (spec->full.length && spells_usual_full_name(spec))
        spec->full.length = 0;
    if (ff_bytes_equal(spec->key, spec->name))
        spec->key.length = 0;
}

/* The index keeps the old hash too, under which nothing matches the frame any more. */
bool ff_frames_reword(ff_frames *frames, uint32_t frame, const ff_frame_spec *spec, GError **error)
{
    ff_frame_spec plain = *spec;
    leave_out_usual_texts(&plain);
    uint64_t hash = hash_of(&plain);
    ff_frame old = frames->items[frame];
    if (!make_frame(&plain, &frames->items[frame], error))
        return false;
    frames->items[frame].own = old.own;
    g_free((char *)old.module);
    return ff_index_add(&frames->index, hash, frame, error);
}

uint32_t ff_frames_find(const ff_frames *frames, const ff_frame_spec *spec)
{
    return ff_index_find(&frames->index, hash_of(spec), frame_matches, &(frame_key){frames, spec});
}

bool ff_check_name_length(ff_bytes name, GError **error)
{
    if (name.length <= FF_MAX_NAME_BYTES)
        return true;
    return FF_FAIL(error, FF_ERROR_LIMIT, "a name is longer than %d MiB, which is the limit",
                   FF_MAX_NAME_MIB);
}

/* Frames are stored clean, so bytes that were not found may still spell a known frame. */
static uint32_t add_cleaned(ff_frames *frames, ff_frame_spec spec, GError **error)
{
    ff_bytes *texts[] = {&spec.module, &spec.name, &spec.source, &spec.full, &spec.key};
    char *copies[G_N_ELEMENTS(texts)] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (!ff_check_name_length(*texts[i], error))
            return FF_NONE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (ff_text_is_clean(*texts[i]))
            continue;
        frames->had_invalid_text |= !g_utf8_validate_len(texts[i]->data, texts[i]->length, NULL);
        copies[i] = ff_text_clean(*texts[i]);
        *texts[i] = ff_bytes_of(copies[i]);
    }
    leave_out_usual_texts(&spec);
    uint32_t id = ff_frames_find(frames, &spec);
    if (id == FF_NONE && append(frames, &spec, error))
        id = frames->count - 1;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(copies[i]);
    return id;
}

uint32_t ff_frames_add(ff_frames *frames, const ff_frame_spec *spec, GError **error)
{
    uint32_t id = ff_frames_find(frames, spec);
    if (id == FF_NONE)
        id = add_cleaned(frames, *spec, error);
    if (id != FF_NONE && spec->own)
        ff_frames_set_own(frames, id, true);
    return id;
}

uint32_t ff_frames_add_synthetic(ff_frames *frames, const char *name, GError **error)
{
    ff_frame_spec spec = {.name = ff_bytes_of(name), .flags = FF_FRAME_SYNTHETIC};
    return ff_frames_add(frames, &spec, error);
}

ff_frame_spec ff_frame_to_spec(const ff_frame *frame)
{
    return (ff_frame_spec){
        .module = {frame->module, frame->module_length},
        .name = {frame->name, frame->name_length},
        .source = {frame->source, frame->source_length},
        .full = ff_bytes_of(has_usual_full_name(frame) ? "" : frame->full),
        .key = ff_bytes_of(frame->key == frame->name ? "" : frame->key),
        .recorded_source = ff_bytes_of(frame->recorded_source ? frame->recorded_source : ""),
        .recorded_full = ff_bytes_of(frame->recorded_full ? frame->recorded_full : ""),
        .sampled_line = frame->sampled_line,
        .flags = frame->flags,
        .own = frame->own};
}

ff_bytes ff_frame_recorded_file(const ff_frame *frame)
{
    return ff_location_parse(ff_bytes_of(ff_frame_recorded_source(frame))).file;
}

bool ff_same_function(const ff_frame *a, const ff_frame *b)
{
    return b && strcmp(a->name, b->name) == 0 && strcmp(a->module, b->module) == 0;
}

void ff_frames_clear(ff_frames *frames)
{
    for (uint32_t i = 0; i < frames->count; i++)
        g_free((char *)frames->items[i].module);
    g_free(frames->items);
    ff_index_clear(&frames->index);
    *frames = (ff_frames){0};
}
