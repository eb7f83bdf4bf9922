#include "compare/moved.h"

#include "base/memory.h"
#include "base/names.h"

#include <inttypes.h>

#define NO_SHIFT INT64_MIN

/* Where a file's own code starts, whatever moves. */
#define TOP_LINE 1

/* Guesses at what to add to a frame's line to find it among the known, the likeliest first. An
 * *anchor* is a function of the same module that was matched by its name alone. */
enum { AS_ANCHOR_ABOVE, AS_ANCHOR_BELOW, AS_FAMILY, UNMOVED, AS_LAST_OF_FAMILY, GUESSES };

typedef struct {
    uint32_t frame;
    bool is_anchor;
    const char *module; /* as the known functions call it */
    int64_t shifts[GUESSES];
} placed_frame;

/* The lines of a *family*: the functions of one module that have one name but for their line. */
typedef struct {
    uint32_t count, first, last;
} extent;

enum { OURS, KNOWN, SIDES };

typedef struct {
    const ff_frames *known, *frames;
    uint32_t *functions;
    placed_frame *placed; /* by module and line */
    size_t count;
    const ff_frame **taken_by; /* by known function */
    ff_names places;           /* the value is the known function */
    ff_names families;
    extent (*extents)[SIDES]; /* by family */
    GString *key;
} matching;

static void matching_clear(matching *m)
{
    g_free(m->placed);
    g_free(m->taken_by);
    ff_names_clear(&m->places);
    ff_names_clear(&m->families);
    g_free(m->extents);
    g_string_free(m->key, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(matching, matching_clear)

static ff_bytes name_before_line(const ff_frame *frame)
{
    static const char *const marks[] = {":", " (line "};
    for (size_t i = 0; frame->location.line && i < G_N_ELEMENTS(marks); i++) {
        for (const char *at = frame->name; (at = strstr(at, marks[i])); at++) {
            ff_bytes rest = ff_bytes_of(at + strlen(marks[i]));
            int64_t line;
            if (ff_bytes_take_number(&rest, &line) && line == frame->location.line)
                return ff_bytes_between(frame->name, at);
        }
    }
    return (ff_bytes){frame->name, frame->name_length};
}

bool ff_is_named_by_line(const ff_frame *frame)
{
    return name_before_line(frame).length < frame->name_length;
}

/* Each lasts until the next call. */
static ff_bytes family_key(const matching *m, const char *module, const ff_frame *frame)
{
    ff_bytes name = name_before_line(frame);
    g_string_printf(m->key, "%s\n%.*s", module, (int)name.length, name.data);
    return (ff_bytes){m->key->str, m->key->len};
}

static ff_bytes place_key(const matching *m, const char *module, const ff_frame *frame,
                          int64_t shift)
{
    family_key(m, module, frame);
    g_string_append_printf(m->key, "\n%" PRId64 ":%" PRIu32, frame->location.line + shift,
                           frame->location.column);
    return (ff_bytes){m->key->str, m->key->len};
}

static int by_module_and_line(const void *first, const void *second, void *frames)
{
    const ff_frame *a = (const ff_frame *)frames + ((const placed_frame *)first)->frame;
    const ff_frame *b = (const ff_frame *)frames + ((const placed_frame *)second)->frame;
    int order = strcmp(a->module, b->module);
    return order ? order
                 : (a->location.line > b->location.line) - (a->location.line < b->location.line);
}

static void place_frames(matching *m)
{
    for (uint32_t i = 0; i < m->frames->count; i++) {
        const ff_frame *frame = &m->frames->items[i];
        uint32_t *function = &m->functions[i];
        if (frame->location.line == 0)
            continue;
        const char *module =
            *function == FF_NONE ? frame->module : m->known->items[*function].module;
        if (ff_is_named_by_line(frame))
            *function = FF_NONE;
        if (*function != FF_NONE)
            m->taken_by[*function] = frame;
        bool is_anchor = *function != FF_NONE && frame->location.line > TOP_LINE &&
                         m->known->items[*function].location.line > 0;
        m->placed[m->count++] = (placed_frame){
            i, is_anchor, module, {[AS_ANCHOR_ABOVE] = NO_SHIFT, [AS_ANCHOR_BELOW] = NO_SHIFT}};
    }
    ff_sort(m->placed, m->count, sizeof *m->placed, by_module_and_line, m->frames->items);
}

static void follow_anchors(matching *m, int guess)
{
    const ff_frame *anchor = NULL;
    const ff_frame *partner = NULL;
    const placed_frame *last = NULL;
    for (size_t i = 0; i < m->count; i++) {
        placed_frame *item = &m->placed[guess == AS_ANCHOR_ABOVE ? i : m->count - 1 - i];
        const ff_frame *frame = &m->frames->items[item->frame];
        /* One match tells what the whole module is called, as in a checkout of another name. */
        if (last && item->module == frame->module &&
            strcmp(m->frames->items[last->frame].module, frame->module) == 0)
            item->module = last->module;
        last = item;
        if (item->is_anchor) {
            anchor = frame;
            partner = &m->known->items[m->functions[item->frame]];
        } else if (anchor && strcmp(anchor->module, frame->module) == 0) {
            item->shifts[guess] = (int64_t)partner->location.line - anchor->location.line;
        }
    }
}

static bool join_family(matching *m, const char *module, const ff_frame *frame, int side,
                        GError **error)
{
    uint32_t family = ff_names_add(&m->families, family_key(m, module, frame), error);
    if (family == FF_NONE)
        return false;
    extent *lines = &m->extents[family][side];
    uint32_t line = frame->location.line;
    if (line > TOP_LINE)
        *lines = (extent){lines->count + 1, lines->count ? MIN(lines->first, line) : line,
                          MAX(lines->last, line)};
    return true;
}

static bool list_candidates(matching *m, GError **error)
{
    for (uint32_t function = 0; function < m->known->count; function++) {
        const ff_frame *frame = &m->known->items[function];
        if (frame->location.line == 0 || m->taken_by[function])
            continue;
        uint32_t place = ff_names_add(&m->places, place_key(m, frame->module, frame, 0), error);
        if (place == FF_NONE || !join_family(m, frame->module, frame, KNOWN, error))
            return false;
        m->places.items[place].value = MIN(m->places.items[place].value, function);
    }
    return true;
}

/* A function may have a frame for each line that was sampled. */
static bool count_ours(matching *m, GError **error)
{
    g_auto(ff_names) seen = {0};
    for (const placed_frame *item = m->placed; item < m->placed + m->count; item++) {
        const ff_frame *frame = &m->frames->items[item->frame];
        uint32_t next = seen.count;
        uint32_t place = ff_names_add(&seen, place_key(m, item->module, frame, 0), error);
        if (place == FF_NONE ||
            (place == next && !join_family(m, item->module, frame, OURS, error)))
            return false;
    }
    return true;
}

/* A sampler sees only some of a file's functions, so a family must have kept its size. No edit
 * lies between two anchors that moved alike. */
static int64_t shift_of_family(const matching *m, const placed_frame *item, int guess)
{
    if (item->shifts[AS_ANCHOR_ABOVE] != NO_SHIFT &&
        item->shifts[AS_ANCHOR_ABOVE] == item->shifts[AS_ANCHOR_BELOW])
        return NO_SHIFT;
    ff_bytes key = family_key(m, item->module, &m->frames->items[item->frame]);
    const extent *lines = m->extents[ff_names_find(&m->families, key)];
    int64_t first = (int64_t)lines[KNOWN].first - lines[OURS].first;
    int64_t last = (int64_t)lines[KNOWN].last - lines[OURS].last;
    if (lines[OURS].count != lines[KNOWN].count || (guess == AS_FAMILY && first != last))
        return NO_SHIFT;
    return last;
}

static void try_guess(matching *m, const placed_frame *item, int guess)
{
    const ff_frame *frame = &m->frames->items[item->frame];
    int64_t shift = guess == AS_FAMILY || guess == AS_LAST_OF_FAMILY
                        ? shift_of_family(m, item, guess)
                        : item->shifts[guess];
    if (shift == NO_SHIFT)
        return;
    uint32_t place = ff_names_find(&m->places, place_key(m, item->module, frame, shift));
    if (place == FF_NONE)
        return;
    uint32_t function = m->places.items[place].value;
    if (m->taken_by[function] && !ff_same_function(frame, m->taken_by[function]))
        return;
    m->taken_by[function] = frame;
    m->functions[item->frame] = function;
}

bool ff_match_moved(const ff_frames *known, const ff_frames *frames, uint32_t *functions,
                    GError **error)
{
    g_auto(matching)
        m = {.known = known, .frames = frames, .functions = functions, .key = g_string_new(NULL)};
    m.placed = FF_NEW(placed_frame, frames->count, error);
    m.taken_by = m.placed ? FF_NEW(const ff_frame *, known->count, error) : NULL;
    m.extents = m.taken_by
                    ? (void *)FF_NEW(extent, SIDES * ((size_t)known->count + frames->count), error)
                    : NULL;
    if (!m.extents)
        return false;
    place_frames(&m);
    follow_anchors(&m, AS_ANCHOR_ABOVE);
    follow_anchors(&m, AS_ANCHOR_BELOW);
    if (!list_candidates(&m, error) || !count_ours(&m, error))
        return false;
    for (int guess = 0; guess < GUESSES; guess++)
        for (const placed_frame *item = m.placed; item < m.placed + m.count; item++)
            if (functions[item->frame] == FF_NONE)
                try_guess(&m, item, guess);
    return true;
}
