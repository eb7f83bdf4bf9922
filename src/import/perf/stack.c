#include "import/perf/stack.h"

#include "base/memory.h"
#include "import/perf/line.h"
#include "import/symbols/path.h"
#include "import/symbols/symbol.h"

/* Past this the known lines are forgotten, so memory does not grow with the addresses. */
#define REMEMBERED_BYTES (16 * FF_MIB)
#define BYTES_TO_REMEMBER_A_LINE 64

void ff_perf_stack_clear(ff_perf_stack *stack)
{
    g_free(stack->stack.items);
    g_free(stack->known.items);
    ff_names_clear(&stack->lines);
    ff_names_clear(&stack->symbols);
}

static bool append(ff_perf_places *places, ff_perf_place place, GError **error)
{
    if (places->count == FF_MAX_DEPTH)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a stack is deeper than %u frames, which is the limit", FF_MAX_DEPTH);
    if (!FF_RESERVE(places->items, places->capacity, places->count + 1, error))
        return false;
    places->items[places->count++] = place;
    return true;
}

uint32_t ff_perf_stack_find(const ff_perf_stack *stack, ff_bytes line)
{
    uint32_t id = ff_names_find(&stack->lines, line);
    return id == FF_NONE ? FF_NONE : stack->lines.items[id].value;
}

/* perf-map-agent writes what the JVM has inlined as "Louter;::f->Linner;::g". */
static ff_bytes take_innermost(ff_bytes *symbols)
{
    ff_bytes all = *symbols;
    for (; ff_bytes_starts(all, "L") && symbols->length; symbols->length--) {
        if (ff_bytes_ends(*symbols, "->L")) {
            symbols->length -= strlen("->L");
            return ff_bytes_after(all, symbols->length + strlen("->"));
        }
    }
    symbols->length = 0;
    return all;
}

static uint32_t frame_of(ff_perf_stack *stack, ff_bytes text, ff_bytes binary, GError **error)
{
    g_autoptr(GString) key = g_string_new_len(text.data, (gssize)text.length);
    g_string_append_len(g_string_append_c(key, '\n'), binary.data, (gssize)binary.length);
    uint32_t id = ff_names_add(&stack->symbols, (ff_bytes){key->str, key->len}, error);
    if (id == FF_NONE)
        return FF_NONE;
    uint32_t *frame = &stack->symbols.items[id].value;
    if (*frame == FF_NONE) {
        ff_symbol symbol = {.text = text, .binary = binary, .binary_first = true};
        *frame = ff_symbol_add(&stack->profile->frames, &symbol, error);
    }
    return *frame;
}

static bool add_places(ff_perf_stack *stack, ff_perf_frame line, GError **error)
{
    do {
        uint32_t frame = frame_of(stack, take_innermost(&line.symbol), line.binary, error);
        ff_perf_place place = {line.address, frame, line.binary.length > 0, line.complete,
                               line.symbol.length > 0};
        if (place.frame == FF_NONE || !append(&stack->known, place, error))
            return false;
    } while (line.symbol.length);
    return true;
}

uint32_t ff_perf_stack_learn(ff_perf_stack *stack, ff_bytes line, GError **error)
{
    if (stack->line_bytes + stack->known.count * BYTES_TO_REMEMBER_A_LINE > REMEMBERED_BYTES) {
        ff_names_clear(&stack->lines);
        stack->line_bytes = stack->known.count = 0;
    }
    uint32_t id = ff_names_add(&stack->lines, line, error);
    if (id == FF_NONE)
        return FF_NONE;
    uint32_t *place = &stack->lines.items[id].value;
    if (*place != FF_NONE)
        return *place;
    ff_perf_frame frame = {0};
    ff_perf_parse_frame(line, &frame);
    stack->line_bytes += line.length;
    *place = (uint32_t)stack->known.count;
    return add_places(stack, frame, error) ? *place : FF_NONE;
}

bool ff_perf_stack_push(ff_perf_stack *stack, uint32_t place, GError **error)
{
    if (place == FF_NONE)
        return false;
    do {
        if (!append(&stack->stack, stack->known.items[place], error))
            return false;
    } while (stack->known.items[place++].continues);
    return true;
}

/* A frame that perf gave a binary has its path as the source. */
static uint32_t inlined_frame(ff_perf_stack *stack, uint32_t frame, uint32_t host, GError **error)
{
    const ff_frame *frames = stack->profile->frames.items;
    return frame_of(stack, ff_bytes_of(frames[frame].full), ff_bytes_of(frames[host].source),
                    error);
}

uint32_t ff_perf_stack_node(ff_perf_stack *stack, uint32_t root, GError **error)
{
    uint32_t node = root;
    const ff_perf_place *host = NULL;
    for (size_t i = stack->stack.count; i-- > 0 && node != FF_NONE;) {
        const ff_perf_place *place = &stack->stack.items[i];
        uint32_t frame = place->frame;
        /* perf names no binary for an inlined function; it shares its caller's address. */
        if (place->has_binary)
            host = place;
        else if (host && host->address == place->address)
            frame = inlined_frame(stack, frame, host->frame, error);
        node = ff_profile_child(stack->profile, node, frame, error);
    }
    return node;
}

static bool shows_go_or_rust(const ff_frame *frame)
{
    ff_bytes name = {frame->name, frame->name_length};
    return ff_bytes_starts(name, "runtime.") || ff_bytes_starts(name, "std::rt::") ||
           ff_bytes_starts(name, "core::ptr::") || ff_bytes_starts(name, "core::ops::") ||
           (ff_bytes_starts(name, "<") && ff_bytes_find(name, " as "));
}

static bool find_programs(const ff_frames *frames, ff_names *programs, GError **error)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        const ff_frame *frame = &frames->items[i];
        ff_bytes binary = {frame->source, frame->source_length};
        if (binary.length && shows_go_or_rust(frame) && !ff_path_is_library(binary) &&
            ff_bytes_is(ff_path_base(binary), frame->module) &&
            ff_names_add(programs, binary, error) == FF_NONE)
            return false;
    }
    return true;
}

static uint32_t copy_frame(ff_frames *to, const ff_frame *frame, const ff_names *programs,
                           GError **error)
{
    ff_frame_spec spec = ff_frame_to_spec(frame);
    if (ff_names_find(programs, spec.source) == FF_NONE)
        return ff_frames_add(to, &spec, error);
    return ff_symbol_add(to, &(ff_symbol){.text = ff_bytes_of(frame->full), .binary = spec.source},
                         error);
}

bool ff_perf_split_programs(ff_profile *profile, GError **error)
{
    g_auto(ff_names) programs = {0};
    if (!find_programs(&profile->frames, &programs, error))
        return false;
    ff_frames split = {.had_invalid_text = profile->frames.had_invalid_text};
    bool copied = true;
    for (uint32_t i = 0; copied && programs.count && i < profile->frames.count; i++)
        copied = copy_frame(&split, &profile->frames.items[i], &programs, error) != FF_NONE;
    /* Nodes know frames by number, so the new ones serve only if no two became equal. */
    bool usable = copied && split.count == profile->frames.count;
    ff_frames_clear(usable ? &profile->frames : &split);
    if (usable)
        profile->frames = split;
    return copied;
}
