#include "import/folded/stack.h"

#include "base/memory.h"
#include "base/names.h"
#include "import/symbols/symbol.h"

/* Stacks repeat one another for most of their length, in whatever order the lines come. So where a
 * recent prefix led is remembered, for each prefix that is a whole number of blocks long. Prefixes,
 * and the texts of frames, are known by their 64-bit hashes alone, which are seeded at random so
 * that no file can choose two alike. The odds of one mix-up in 100 MB of stacks are below 1 in a
 * billion with 100,000 different frames, and grow with the square of that number. */
#define BLOCK_BYTES 128
#define PLACE_BYTES 16
#define RECENT_PREFIXES 8192

/* A longer frame ends at its first semicolon, which bounds the work on it. */
#define LONGEST_SIGNATURE 4096

/* How many bytes from a semicolon on it takes to tell whether it ends a frame. */
#define LOOKAHEAD 3

typedef struct ff_folded_prefix {
    uint64_t hash;
    uint32_t node;   /* FF_NONE until the prefix comes a second time */
    uint32_t length; /* of the whole frames in it, each with its semicolon */
} prefix;

typedef struct ff_folded_text {
    uint64_t hash;
    uint32_t frame;
} known_text;

typedef struct {
    const known_text *texts;
    uint64_t hash;
} text_key;

static bool is_left_open(ff_bytes text, char open, char close)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == open)
            depth++;
        else if (text.data[i] == close && depth)
            depth--;
    }
    return depth > 0;
}

/* Whether the text ends in a class as the JVM spells it, "Ljava/util/Map", which perhaps follows
 * the letters of simple types. `before` is what stands before them all. */
static bool ends_in_jvm_class(ff_bytes text, ff_bytes *before)
{
    *before = text;
    while (before->length && !strchr("();: ", before->data[before->length - 1]))
        before->length--;
    ff_bytes types = ff_bytes_after(text, before->length);
    while (types.length && strchr("[BCDFIJSZ", types.data[0]))
        types = ff_bytes_after(types, 1);
    return types.length > 1 && types.data[0] == 'L';
}

/* Whether the semicolon between the two belongs to the frame, as in Rust's "[u8; 4]" and Java's
 * "Lapp/Job;::step" and "step(Ljava/lang/String;)Lapp/Job;". */
static bool is_inner_semicolon(ff_bytes frame, ff_bytes after)
{
    if (frame.length > LONGEST_SIGNATURE)
        return false;
    if (ff_bytes_starts(after, " "))
        return is_left_open(frame, '[', ']');
    ff_bytes before;
    if (!ends_in_jvm_class(frame, &before))
        return false;
    if (is_left_open(before, '(', ')'))
        return true;
    bool is_last = after.length == 0 || after.data[0] == ';' || ff_bytes_starts(after, "_[");
    return ff_bytes_starts(after, "::") || (is_last && ff_bytes_find(frame, "/"));
}

/* The first semicolon at or after `from`, or the end. */
static size_t next_semicolon(ff_bytes stack, size_t from)
{
    const char *semicolon = memchr(stack.data + from, ';', stack.length - from);
    return semicolon ? (size_t)(semicolon - stack.data) : stack.length;
}

static size_t frame_end(ff_bytes stack, size_t start)
{
    size_t end = next_semicolon(stack, start);
    while (end < stack.length && is_inner_semicolon((ff_bytes){stack.data + start, end - start},
                                                    ff_bytes_after(stack, end + 1)))
        end = next_semicolon(stack, end + 1);
    return end;
}

static inline bool text_matches(const void *data, uint32_t id)
{
    const text_key *key = data;
    return key->texts[id].hash == key->hash;
}

/* FF_NONE if the text is new. */
static inline uint32_t known_frame(const ff_folded_stacks *s, ff_bytes text)
{
    text_key key = {s->texts, ff_hash(text, s->seed)};
    uint32_t id = ff_index_find(&s->text_index, key.hash, text_matches, &key);
    return id == FF_NONE ? FF_NONE : s->texts[id].frame;
}

static uint32_t learn_frame(ff_folded_stacks *s, ff_bytes text, GError **error)
{
    uint32_t frame = known_frame(s, text);
    if (frame != FF_NONE)
        return frame;
    if (!ff_names_allow_another(s->text_index.count, error))
        return FF_NONE;
    ff_bytes name = ff_bytes_trim(text);
    frame =
        ff_symbol_frame(&s->profile->frames, name.length ? name : ff_bytes_of("(unnamed)"), error);
    uint32_t id = s->text_index.count;
    if (frame == FF_NONE || !FF_RESERVE(s->texts, s->text_capacity, (size_t)id + 1, error))
        return FF_NONE;
    s->texts[id] = (known_text){ff_hash(text, s->seed), frame};
    return ff_index_add(&s->text_index, s->texts[id].hash, id, error) ? frame : FF_NONE;
}

/* Whether what follows a semicolon is none of the things that may continue a frame. */
static inline bool is_plain(ff_bytes after)
{
    if (after.length == 0 || ff_bytes_starts(after, "_["))
        return false;
    char next = after.data[0];
    return next != ' ' && next != ')' && next != ':' && next != ';';
}

/* The frame at `start`. A known text that is followed by an ordinary name needs no closer look. */
static inline uint32_t frame_at(ff_folded_stacks *s, ff_bytes stack, size_t start, size_t *end,
                                GError **error)
{
    *end = next_semicolon(stack, start);
    uint32_t frame = known_frame(s, (ff_bytes){stack.data + start, *end - start});
    if (frame != FF_NONE && (*end == stack.length || is_plain(ff_bytes_after(stack, *end + 1))))
        return frame;
    *end = frame_end(stack, start);
    return learn_frame(s, (ff_bytes){stack.data + start, *end - start}, error);
}

static bool append_frames(ff_folded_stacks *s, ff_bytes stack, size_t start, GError **error)
{
    size_t last_start = s->are_closed ? stack.length - 1 : stack.length;
    for (size_t end; start <= last_start; start = end + 1) {
        uint32_t frame = frame_at(s, stack, start, &end, error);
        if (frame == FF_NONE ||
            !FF_RESERVE(s->frames, s->frame_capacity, s->frame_count + 1, error))
            return false;
        s->frames[s->frame_count++] = frame;
    }
    return true;
}

/* Extends `known` over the frames that are sure to be the same in all stacks with this prefix. */
static bool extend(ff_folded_stacks *s, prefix *known, ff_bytes stack, size_t prefix_length,
                   GError **error)
{
    if (!memchr(stack.data + prefix_length - BLOCK_BYTES, ';', BLOCK_BYTES))
        return true;
    while (known->node != FF_NONE) {
        size_t end;
        uint32_t frame = frame_at(s, stack, known->length, &end, error);
        if (frame == FF_NONE)
            return false;
        if (end + LOOKAHEAD > prefix_length)
            return true;
        known->node = ff_profile_child(s->profile, known->node, frame, error);
        known->length = (uint32_t)end + 1;
    }
    return false;
}

uint32_t ff_folded_stack_read(ff_folded_stacks *s, ff_bytes text, GError **error)
{
    if (text.length == 0)
        return FF_ROOT;
    if (!s->prefixes) {
        s->prefixes = g_new0(prefix, RECENT_PREFIXES);
        s->seed = (uint64_t)g_random_int() << 32 | g_random_int();
    }
    prefix known = {.node = FF_ROOT};
    uint64_t place = 0;
    for (size_t end = BLOCK_BYTES; end <= text.length; end += BLOCK_BYTES) {
        /* Seeding one block's hash with the last would make each wait for the one before. */
        uint64_t hashes[] = {
            known.hash, XXH3_64bits_withSeed(text.data + end - BLOCK_BYTES, BLOCK_BYTES, s->seed)};
        known.hash = XXH3_64bits(hashes, sizeof hashes);
        /* The place owes nothing to the seed, so that nodes get the same numbers in every run. */
        place += XXH3_64bits_withSeed(text.data + end - PLACE_BYTES, PLACE_BYTES, end);
        prefix *recent = &s->prefixes[place % RECENT_PREFIXES];
        /* The length is tested so that even a mix-up reads nothing past the text. */
        if (recent->hash != known.hash || recent->length >= end)
            *recent = (prefix){known.hash, .node = FF_NONE};
        else if (recent->node != FF_NONE)
            known = (prefix){known.hash, recent->node, recent->length};
        else if (extend(s, &known, text, end, error))
            *recent = known;
        else
            return FF_NONE;
    }
    return append_frames(s, text, known.length, error) ? known.node : FF_NONE;
}

void ff_folded_stacks_clear(ff_folded_stacks *stacks)
{
    g_free(stacks->frames);
    g_free(stacks->prefixes);
    g_free(stacks->texts);
    ff_index_clear(&stacks->text_index);
}
