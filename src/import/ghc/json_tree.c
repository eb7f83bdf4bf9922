#include "import/ghc/json_tree.h"

#include "base/memory.h"

/* More than any one step below reads, so that it needs no check for the buffer's end but its own.
 */
#define LOOKAHEAD 256

typedef struct {
    ff_input *input;
    ff_ghc_json_tree *tree;
    ff_bytes rest;    /* of what was last peeked */
    size_t peeked;    /* its length then */
    uint32_t current; /* the innermost open node */
} scanner;

static void refill(scanner *s)
{
    ff_input_skip(s->input, s->peeked - s->rest.length);
    s->rest = ff_input_peek(s->input, LOOKAHEAD);
    s->peeked = s->rest.length;
}

/* Passes blanks and separators, and returns the next byte, or NUL at the end. */
static inline char next_token(scanner *s)
{
    for (;; s->rest = ff_bytes_after(s->rest, 1)) {
        if (s->rest.length < LOOKAHEAD)
            refill(s);
        if (s->rest.length == 0)
            return '\0';
        char c = s->rest.data[0];
        if (!ff_is_blank(c) && c != ',' && c != ':')
            return c;
        s->tree->newlines += c == '\n';
    }
}

/* A number that the input ends in may have lost digits, so it does not count. */
static inline bool take_value(scanner *s, int64_t *value)
{
    int64_t number;
    /* The caller's look ahead covers what GHC writes here. */
    bool as_ghc_writes =
        s->rest.length > 2 && ff_is_digit(s->rest.data[2]) && ff_bytes_take(&s->rest, ": ");
    if (!as_ghc_writes && !next_token(s))
        return false;
    if (!ff_bytes_take_number(&s->rest, &number) || s->rest.length == 0)
        return false;
    ff_bytes_take(&s->rest, ".0");
    *value = number;
    return true;
}

/* A later GHC may add fields; those that are numbers are passed over. */
static bool skip_field(scanner *s)
{
    int64_t ignored;
    ff_bytes rest = ff_bytes_after(s->rest, 1);
    if (ff_bytes_split(&rest, '"').length > LOOKAHEAD / 2 || rest.length == 0)
        return false;
    s->rest = rest;
    return take_value(s, &ignored);
}

static inline bool read_field(scanner *s)
{
    ff_ghc_json_node *node = &s->tree->nodes[s->current];
    int64_t id;
    if (ff_bytes_take(&s->rest, "\"id\"")) {
        if (!take_value(s, &id) || id >= FF_NONE)
            return false;
        node->id = (uint32_t)id;
        return true;
    }
    if (ff_bytes_take(&s->rest, "\"entries\""))
        return take_value(s, &node->weights[FF_GHC_ENTRIES]);
    if (ff_bytes_take(&s->rest, "\"alloc\""))
        return take_value(s, &node->weights[FF_GHC_ALLOC]);
    if (ff_bytes_take(&s->rest, "\"ticks\""))
        return take_value(s, &node->weights[FF_GHC_TIME]);
    return skip_field(s);
}

static bool open_node(scanner *s, GError **error)
{
    ff_ghc_json_tree *tree = s->tree;
    if (tree->count == FF_MAX_NODES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the call tree has more than %u nodes, which is the limit", FF_MAX_NODES);
    if (!FF_RESERVE(tree->nodes, tree->capacity, tree->count + 1, error))
        return false;
    tree->nodes[tree->count] = (ff_ghc_json_node){.parent = s->current, .id = FF_NONE};
    s->current = (uint32_t)tree->count++;
    return true;
}

bool ff_ghc_json_scan_tree(ff_input *input, ff_ghc_json_tree *tree, GError **error)
{
    scanner s = {.input = input, .tree = tree, .current = FF_NONE};
    bool in_list = true; /* of children, as opposed to among a node's fields */
    while (!tree->complete) {
        char token = next_token(&s);
        if (!in_list && token == '"' && !ff_bytes_take(&s.rest, "\"children\"")) {
            if (!read_field(&s))
                break;
            ff_bytes_take(&s.rest, ", ");
            continue;
        }
        if (in_list && token == '{') {
            if (!open_node(&s, error))
                return false;
            in_list = false;
        } else if (in_list && token == ']' && s.current != FF_NONE) {
            in_list = false;
        } else if (!in_list && token == '}') {
            s.current = tree->nodes[s.current].parent;
            tree->complete = s.current == FF_NONE;
            in_list = true;
        } else if (!in_list && token == '"' && next_token(&s) == '[') {
            in_list = true;
        } else {
            break;
        }
        s.rest = ff_bytes_after(s.rest, 1);
    }
    ff_input_skip(input, s.peeked - s.rest.length);
    return true;
}
