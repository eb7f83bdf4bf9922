#include "import/jfr/stacks.h"

#include "base/memory.h"
#include "import/symbols/path.h"
#include "import/symbols/symbol.h"
#include "import/thread_title.h"

#include <inttypes.h>

typedef struct ff_jfr_meaning {
    bool known;
    uint32_t number; /* a thread's in the sink, a frame of a method, or a stack trace's node */
    uint32_t root;   /* that the node lies under */
} meaning;

bool ff_jfr_stacks_init(ff_jfr_stacks *stacks, ff_sink *sink, const ff_jfr_chunk *chunk,
                        GError **error)
{
    *stacks =
        (ff_jfr_stacks){.sink = sink, .meanings = FF_NEW(meaning, chunk->constants.count, error)};
    return stacks->meanings != NULL;
}

void ff_jfr_stacks_clear(ff_jfr_stacks *stacks)
{
    g_free(stacks->meanings);
    g_free(stacks->frames);
}

/* NULL for a value that is not a constant of the type expected, whatever the metadata claims. */
static meaning *meaning_of(ff_jfr_stacks *stacks, ff_jfr_value value, const char *type_ending)
{
    if (value.constant == FF_NONE)
        return NULL;
    const char *type = value.chunk->types[value.type].name;
    return type && g_str_has_suffix(type, type_ending) ? &stacks->meanings[value.constant] : NULL;
}

static GString *text_of(ff_jfr_value value)
{
    GString *text = g_string_new(NULL);
    ff_jfr_append_text(value, text);
    return text;
}

static ff_bytes bytes_of(const GString *text)
{
    return (ff_bytes){text->str, text->len};
}

uint32_t ff_jfr_thread(ff_jfr_stacks *stacks, ff_jfr_value thread, GError **error)
{
    meaning *m = meaning_of(stacks, thread, ".Thread");
    if (!m)
        return FF_NO_THREAD;
    if (m->known)
        return m->number;
    g_autoptr(GString) name = text_of(ff_jfr_member(thread, "javaName"));
    if (name->len == 0)
        ff_jfr_append_text(ff_jfr_member(thread, "osName"), name);
    /* A virtual thread has only Java's. */
    int64_t id = ff_jfr_number(ff_jfr_member(thread, "osThreadId"));
    if (id == 0)
        id = ff_jfr_number(ff_jfr_member(thread, "javaThreadId"));
    g_autofree char *decimal = g_strdup_printf("%" PRId64, id);
    ff_thread described = {.name = bytes_of(name), .id = ff_bytes_of(decimal)};
    *m = (meaning){.known = true, .number = ff_add_titled_thread(stacks->sink, described, error)};
    return m->number;
}

/* A recording names no files, but Java calls one after its outermost class, and Kotlin calls a
 * class after its file. */
static char *file_of_class(const char *name)
{
    g_autofree char *path = g_strdelimit(g_strndup(name, strcspn(name, "$+")), ".", '/');
    if (!g_str_has_suffix(path, "Kt"))
        return g_strconcat(path, ".java", NULL);
    path[strlen(path) - strlen("Kt")] = '\0';
    return g_strconcat(path, ".kt", NULL);
}

static uint32_t line_of(ff_jfr_value frame)
{
    int64_t line = ff_jfr_number(ff_jfr_member(frame, "lineNumber"));
    return line > 0 && line <= INT32_MAX ? (uint32_t)line : 0;
}

/* async-profiler also has frames of native code, whose "class" is their library. */
static uint32_t add_frame(ff_frames *frames, ff_jfr_value frame, GError **error)
{
    ff_jfr_value method = ff_jfr_member(frame, "method");
    g_autoptr(GString) kind = text_of(ff_jfr_member(frame, "type"));
    g_autoptr(GString) owner = text_of(ff_jfr_member(ff_jfr_member(method, "type"), "name"));
    g_autoptr(GString) name = text_of(ff_jfr_member(method, "name"));
    ff_symbol symbol = {.text = bytes_of(name), .binary = bytes_of(owner), .binary_first = true};
    if (strcmp(kind->str, "Kernel") == 0) {
        symbol.binary = ff_bytes_of("[kernel.kallsyms]");
        return ff_symbol_add(frames, &symbol, error);
    }
    if (owner->len == 0 || strcmp(kind->str, "C++") == 0 || ff_path_is_library(symbol.binary))
        return ff_symbol_add(frames, &symbol, error);
    g_autofree char *file = file_of_class(owner->str);
    g_strdelimit(owner->str, "/", '.');
    g_string_append_printf(owner, ".%s", name->str);
    symbol = (ff_symbol){
        .text = bytes_of(owner), .file = ff_bytes_of(file), .sampled_line = line_of(frame)};
    return ff_symbol_add(frames, &symbol, error);
}

static uint32_t at_line(ff_frames *frames, uint32_t frame, uint32_t line, GError **error)
{
    if (frame == FF_NONE || frames->items[frame].sampled_line == line)
        return frame;
    ff_frame_spec spec = ff_frame_to_spec(&frames->items[frame]);
    spec.sampled_line = line;
    return ff_frames_add(frames, &spec, error);
}

static uint32_t frame_of(ff_jfr_stacks *stacks, ff_jfr_value frame, GError **error)
{
    ff_frames *frames = &stacks->sink->profile->frames;
    meaning *m = meaning_of(stacks, ff_jfr_member(frame, "method"), ".Method");
    if (!m)
        return ff_symbol_frame(frames, ff_bytes_of("[unknown]"), error);
    if (!m->known)
        *m = (meaning){.known = true, .number = add_frame(frames, frame, error)};
    return at_line(frames, m->number, line_of(frame), error);
}

/* The file has the innermost frame first. */
static uint32_t follow_trace(ff_jfr_stacks *stacks, uint32_t node, ff_jfr_value trace,
                             GError **error)
{
    ff_profile *profile = stacks->sink->profile;
    size_t depth = 0;
    ff_jfr_value frames = ff_jfr_member(trace, "frames");
    for (ff_jfr_value frame; ff_jfr_take_item(&frames, &frame);) {
        /* As in Java's own stack traces: these are what the JVM generates to call a lambda. */
        if (ff_jfr_number(ff_jfr_member(ff_jfr_member(frame, "method"), "hidden")))
            continue;
        if (!FF_RESERVE(stacks->frames, stacks->frame_capacity, depth + 1, error))
            return FF_NONE;
        stacks->frames[depth] = frame_of(stacks, frame, error);
        if (stacks->frames[depth++] == FF_NONE)
            return FF_NONE;
    }
    if (ff_jfr_number(ff_jfr_member(trace, "truncated"))) {
        stacks->met_truncated = true;
        uint32_t lost =
            ff_frames_add_synthetic(&profile->frames, "(callers dropped by JFR)", error);
        node = ff_profile_child(profile, node, lost, error);
    }
    while (depth)
        node = ff_profile_child(profile, node, stacks->frames[--depth], error);
    return node;
}

uint32_t ff_jfr_stack(ff_jfr_stacks *stacks, uint32_t thread, ff_jfr_value trace, GError **error)
{
    uint32_t root = ff_sink_root(stacks->sink, thread, error);
    meaning *m = meaning_of(stacks, trace, ".StackTrace");
    if (root == FF_NONE || !m)
        return root;
    if (!m->known || m->root != root)
        *m = (meaning){true, follow_trace(stacks, root, trace, error), root};
    return m->number;
}
