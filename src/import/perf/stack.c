#include "import/perf/stack.h"

#include "base/memory.h"
#include "import/symbols/path.h"

/* Past this the known lines are forgotten, so memory does not grow with code that is compiled as it
 * runs. */
#define REMEMBERED_BYTES (16 * FF_MIB)
#define BYTES_TO_REMEMBER_A_LINE 64

void ff_perf_stack_clear(ff_perf_stack *stack)
{
    g_free(stack->stack.items);
    g_free(stack->known.items);
    ff_names_clear(&stack->gists);
    g_free(stack->gist);
    ff_names_clear(&stack->keys);
    g_free(stack->symbols);
    if (stack->key)
        g_string_free(stack->key, TRUE);
}

static inline bool append(ff_perf_places *places, ff_perf_place place, GError **error)
{
    if (places->count == FF_MAX_DEPTH)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a stack is deeper than %u frames, which is the limit", FF_MAX_DEPTH);
    if (!FF_RESERVE(places->items, places->capacity, places->count + 1, error))
        return false;
    places->items[places->count++] = place;
    return true;
}

uint32_t ff_perf_stack_find(ff_perf_stack *stack, ff_bytes line)
{
    if (line.length == 0 || line.length > stack->gist_capacity)
        return FF_NONE;
    ff_bytes gist = line;
    /* Without a tab, a lone number may be a thread's name. */
    if (!ff_perf_take_gist(&gist, &stack->address, stack->gist) ||
        (gist.length == 0 && line.data[0] != '\t'))
        return FF_NONE;
    uint32_t id = ff_names_find(&stack->gists, gist);
    return id == FF_NONE ? FF_NONE : stack->gists.items[id].value;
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

/* Gives the place this symbol, whose texts may be those of a known one. */
static bool set_symbol(ff_perf_stack *stack, ff_perf_place *place, ff_symbol symbol, GError **error)
{
    ff_bytes *texts[] = {&symbol.text, &symbol.binary, &symbol.file};
    if (!stack->key)
        stack->key = g_string_new(NULL);
    GString *key = g_string_truncate(stack->key, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_string_append_len(key, texts[i]->data, (gssize)texts[i]->length);
        g_string_append_c(key, '\n');
    }
    g_string_append_len(key, (const char *)&symbol.sampled_line, sizeof symbol.sampled_line);
    place->symbol = ff_names_add(&stack->keys, (ff_bytes){key->str, key->len}, error);
    if (place->symbol == FF_NONE ||
        !FF_RESERVE(stack->symbols, stack->symbol_capacity, (size_t)stack->keys.count, error))
        return false;
    ff_name *known = &stack->keys.items[place->symbol];
    if (known->value == FF_NONE) {
        const char *copy = known->text;
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            texts[i]->data = copy;
            copy += texts[i]->length + 1;
        }
        stack->symbols[place->symbol] = symbol;
        known->value = ff_symbol_add(&stack->profile->frames, &symbol, error);
    }
    place->frame = known->value;
    return place->frame != FF_NONE;
}

static bool add_places(ff_perf_stack *stack, ff_perf_frame line, GError **error)
{
    do {
        ff_symbol symbol = {
            .text = take_innermost(&line.symbol), .binary = line.binary, .binary_first = true};
        ff_perf_place place = {.has_binary = line.binary.length > 0,
                               .complete = line.complete,
                               .inlined = line.inlined || line.symbol.length > 0,
                               .continues = line.symbol.length > 0};
        if (!set_symbol(stack, &place, symbol, error) || !append(&stack->known, place, error))
            return false;
    } while (line.symbol.length);
    return true;
}

uint32_t ff_perf_stack_learn(ff_perf_stack *stack, ff_bytes line, GError **error)
{
    if (stack->line_bytes + stack->known.count * BYTES_TO_REMEMBER_A_LINE > REMEMBERED_BYTES) {
        ff_names_clear(&stack->gists);
        stack->line_bytes = 0;
        stack->known.count = 0;
    }
    if (!FF_RESERVE(stack->gist, stack->gist_capacity, line.length, error))
        return FF_NONE;
    ff_bytes gist = line;
    ff_perf_take_gist(&gist, &stack->address, stack->gist);
    uint32_t id = ff_names_add(&stack->gists, gist, error);
    if (id == FF_NONE)
        return FF_NONE;
    uint32_t *place = &stack->gists.items[id].value;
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
        stack->stack.items[stack->stack.count - 1].address = stack->address;
    } while (stack->known.items[place++].continues);
    return true;
}

bool ff_perf_stack_annotate(ff_perf_stack *stack, const ff_perf_annotation *annotation,
                            GError **error)
{
    if (stack->stack.count == 0)
        return true;
    ff_perf_place *place = &stack->stack.items[stack->stack.count - 1];
    place->inlined |= annotation->inlined;
    if (annotation->file.length == 0)
        return true;
    ff_symbol symbol = stack->symbols[place->symbol];
    symbol.file = annotation->file;
    symbol.sampled_line = annotation->line;
    return set_symbol(stack, place, symbol, error);
}

static bool starts_a_thread(ff_bytes symbol)
{
    static const char *const names[] = {"_start",
                                        "main",
                                        "__libc_start_main",
                                        "__libc_start_call_main",
                                        "start_thread",
                                        "clone",
                                        "__clone",
                                        "clone3",
                                        "__clone3",
                                        "__GI___clone",
                                        "__GI___clone3",
                                        "thread_start",
                                        "runtime.goexit",
                                        "runtime.goexit.abi0",
                                        "ret_from_fork",
                                        "ret_from_fork_asm"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (ff_bytes_is(symbol, names[i]))
            return true;
    return false;
}

/* perf does not say when it has stopped unwinding, but then the stack is exactly as deep as its
 * cap. Functions inlined at one address count as one. */
static bool was_capped(ff_perf_stack *stack)
{
    const ff_perf_place *places = stack->stack.items;
    size_t count = stack->stack.count;
    if (count < FF_PERF_USUAL_CAP || stack->past_usual_cap)
        return false;
    size_t depth = count;
    for (size_t i = 0; i + 1 < count; i++)
        if (places[i].inlined && places[i].address == places[i + 1].address)
            depth--;
    stack->past_usual_cap = depth > FF_PERF_USUAL_CAP;
    return depth == FF_PERF_USUAL_CAP &&
           !starts_a_thread(stack->symbols[places[count - 1].symbol].text);
}

uint32_t ff_perf_stack_node(ff_perf_stack *stack, uint32_t root, GError **error)
{
    ff_profile *profile = stack->profile;
    uint32_t node = root;
    if (root != FF_NONE && was_capped(stack)) {
        uint32_t gap =
            ff_frames_add_synthetic(&profile->frames, "(callers dropped by perf)", error);
        node = ff_profile_child(profile, root, gap, error);
        stack->capped++;
    }
    const ff_perf_place *host = NULL;
    for (size_t i = stack->stack.count; i-- > 0 && node != FF_NONE;) {
        ff_perf_place *place = &stack->stack.items[i];
        /* perf names no binary for an inlined function; it shares its caller's address. */
        if (place->has_binary) {
            host = place;
        } else if (host && host->address == place->address) {
            ff_symbol symbol = stack->symbols[place->symbol];
            symbol.binary = stack->symbols[host->symbol].binary;
            if (!set_symbol(stack, place, symbol, error))
                return FF_NONE;
        }
        node = ff_profile_child(profile, node, place->frame, error);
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

static bool find_programs(const ff_perf_stack *stack, ff_names *programs, GError **error)
{
    for (uint32_t i = 0; i < stack->keys.count; i++) {
        const ff_frame *frame = &stack->profile->frames.items[stack->keys.items[i].value];
        ff_bytes binary = stack->symbols[i].binary;
        if (binary.length == 0 || !shows_go_or_rust(frame) || ff_path_is_library(binary))
            continue;
        if (ff_bytes_is(ff_path_base(binary), frame->module) &&
            ff_names_add(programs, binary, error) == FF_NONE)
            return false;
    }
    return true;
}

/* Copies the frames in their order, and makes those of the programs anew. */
static bool split_frames(const ff_perf_stack *stack, const ff_names *programs, ff_frames *split,
                         GError **error)
{
    const ff_frames *frames = &stack->profile->frames;
    g_autofree const ff_symbol **anew = FF_NEW(const ff_symbol *, frames->count, error);
    if (!anew)
        return false;
    for (uint32_t i = 0; i < stack->keys.count; i++)
        if (ff_names_find(programs, stack->symbols[i].binary) != FF_NONE)
            anew[stack->keys.items[i].value] = &stack->symbols[i];
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_frame_spec spec = ff_frame_to_spec(&frames->items[i]);
        ff_symbol symbol = anew[i] ? *anew[i] : (ff_symbol){0};
        symbol.binary_first = false;
        uint32_t copy =
            anew[i] ? ff_symbol_add(split, &symbol, error) : ff_frames_add(split, &spec, error);
        if (copy == FF_NONE)
            return false;
    }
    return true;
}

bool ff_perf_split_programs(const ff_perf_stack *stack, GError **error)
{
    ff_frames *frames = &stack->profile->frames;
    g_auto(ff_names) programs = {0};
    if (!find_programs(stack, &programs, error))
        return false;
    if (programs.count == 0)
        return true;
    ff_frames split = {.had_invalid_text = frames->had_invalid_text};
    bool copied = split_frames(stack, &programs, &split, error);
    /* Nodes know frames by number, so the new ones serve only if no two became equal. */
    if (!copied || split.count != frames->count) {
        ff_frames_clear(&split);
        return copied;
    }
    ff_frames_clear(frames);
    *frames = split;
    return true;
}
