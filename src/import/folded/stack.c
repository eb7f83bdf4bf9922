/* Texts are known here by their 64-bit hashes alone, since fetching a copy to compare with takes a
 * fifth of the whole run. The odds of one mix-up in 100 MB of stacks are about 1 in a billion. */
#include "import/folded/stack.h"

#include "base/memory.h"
#include "import/symbols/symbol.h"

/* Stacks repeat one another for most of their length, in whatever order the lines come. So where a
 * recent prefix led is remembered, for each prefix that is a whole number of blocks long. */
#define BLOCK_BYTES 128
#define RECENT_PREFIXES 8192

typedef struct ff_folded_prefix {
    uint64_t hash;
    uint32_t node;   /* FF_NONE until the prefix comes a second time */
    uint32_t length; /* of the whole frames in it */
} prefix;

static bool has_open_bracket(ff_bytes text)
{
    ptrdiff_t open = 0;
    for (size_t i = 0; i < text.length; i++)
        open += (text.data[i] == '[') - (text.data[i] == ']');
    return open > 0;
}

/* The end of the frame that starts at `start`. The semicolon in Rust's "[u8; 4]" ends none. */
static size_t frame_end(ff_bytes stack, size_t start)
{
    const size_t longest_type = 4096;
    for (size_t from = start;;) {
        const char *semicolon = memchr(stack.data + from, ';', stack.length - from);
        if (!semicolon)
            return stack.length;
        size_t end = (size_t)(semicolon - stack.data);
        if (end + 1 == stack.length || semicolon[1] != ' ' || end - start > longest_type ||
            !has_open_bracket((ff_bytes){stack.data + start, end - start}))
            return end;
        from = end + 1;
    }
}

typedef struct {
    const uint64_t *hash_of_frame;
    uint64_t hash;
} frame_key;

static inline bool frame_matches(const void *data, uint32_t frame)
{
    const frame_key *key = data;
    return key->hash_of_frame[frame] == key->hash;
}

static uint32_t frame_of(ff_folded_stacks *s, ff_bytes name, GError **error)
{
    uint64_t hash = ff_hash(name, 0);
    uint32_t frame =
        ff_index_find(&s->frame_by_hash, hash, frame_matches, &(frame_key){s->hash_of_frame, hash});
    if (frame != FF_NONE)
        return frame;
    uint32_t known_frames = s->profile->frames.count;
    frame = ff_symbol_frame(&s->profile->frames, name, error);
    /* A second spelling of a frame, with other invalid bytes, is parsed each time. */
    if (frame != known_frames)
        return frame;
    if (!FF_RESERVE(s->hash_of_frame, s->hash_capacity, (size_t)frame + 1, error))
        return FF_NONE;
    s->hash_of_frame[frame] = hash;
    return ff_index_add(&s->frame_by_hash, hash, frame, error) ? frame : FF_NONE;
}

static bool append_frames(ff_folded_stacks *s, ff_bytes text, GError **error)
{
    for (size_t start = 0, end; start < text.length; start = end + 1) {
        end = frame_end(text, start);
        ff_bytes name = ff_bytes_trim((ff_bytes){text.data + start, end - start});
        if (name.length == 0)
            continue;
        uint32_t frame = frame_of(s, name, error);
        if (frame == FF_NONE ||
            !FF_RESERVE(s->frames, s->frame_capacity, s->frame_count + 1, error))
            return false;
        s->frames[s->frame_count++] = frame;
    }
    return true;
}

/* Extends `known` to the last sure end of a frame in the block before `end`, if there is one. */
static bool extend(ff_folded_stacks *s, prefix *known, const char *text, size_t end, GError **error)
{
    size_t length = end - 1;
    while (text[length - 1] != ';' || text[length] == ' ')
        if (--length == end - BLOCK_BYTES)
            return true;
    size_t first = s->frame_count;
    if (!append_frames(s, ff_bytes_between(text + known->length, text + length), error))
        return false;
    for (size_t i = first; i < s->frame_count; i++)
        known->node = ff_profile_child(s->profile, known->node, s->frames[i], error);
    s->frame_count = first;
    known->length = (uint32_t)length;
    return known->node != FF_NONE;
}

uint32_t ff_folded_stack_read(ff_folded_stacks *s, ff_bytes text, GError **error)
{
    if (!s->prefixes)
        s->prefixes = g_new0(prefix, RECENT_PREFIXES);
    prefix known = {.node = FF_ROOT};
    for (size_t end = BLOCK_BYTES; end <= text.length; end += BLOCK_BYTES) {
        /* Seeding one block's hash with the last would make each wait for the one before. */
        uint64_t hashes[] = {known.hash, XXH3_64bits(text.data + end - BLOCK_BYTES, BLOCK_BYTES)};
        known.hash = XXH3_64bits(hashes, sizeof hashes);
        prefix *recent = &s->prefixes[known.hash % RECENT_PREFIXES];
        /* The length is tested so that even a mix-up reads nothing past the text. */
        if (recent->hash != known.hash || recent->length >= end)
            *recent = (prefix){known.hash, .node = FF_NONE};
        else if (recent->node != FF_NONE)
            known = (prefix){known.hash, recent->node, recent->length};
        else if (extend(s, &known, text.data, end, error))
            *recent = known;
        else
            return FF_NONE;
    }
    return append_frames(s, ff_bytes_after(text, known.length), error) ? known.node : FF_NONE;
}

void ff_folded_stacks_clear(ff_folded_stacks *stacks)
{
    g_free(stacks->frames);
    g_free(stacks->prefixes);
    g_free(stacks->hash_of_frame);
    ff_index_clear(&stacks->frame_by_hash);
}
