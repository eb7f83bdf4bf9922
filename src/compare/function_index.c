#include "compare/function_index.h"

#include "base/memory.h"
#include "compare/moved.h"

#define AMBIGUOUS (FF_NONE - 1)

typedef struct {
    ff_function_index *index;
    const ff_frames *frames;
    const char *program;
    uint32_t *functions;
    ff_names modules; /* of `frames`; the value is a known function of the module that it became */
    GString *text;
    uint32_t known_count; /* of functions, before this profile added any */
} matching;

static void matching_clear(matching *m)
{
    ff_names_clear(&m->modules);
    g_string_free(m->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(matching, matching_clear)

/* GHC names a local CAF "CAF:e1_rbMf": an underscore, a letter for the compiler's pass, and a
 * number in base 62 that changes with every edit. A word such as "CAF:my_state" is left alone. */
static ff_bytes without_unique(const ff_frame *frame)
{
    ff_bytes name = {frame->name, frame->name_length};
    const char *underscore = strrchr(frame->name, '_');
    if (!ff_bytes_starts(name, "CAF:") || !underscore || !g_ascii_isalpha(underscore[1]))
        return name;
    size_t length = 0;
    bool wordlike = true;
    bool has_digit = false;
    for (const char *at = underscore + 2; g_ascii_isalnum(*at); at++, length++) {
        wordlike &= g_ascii_islower(*at);
        has_digit |= ff_is_digit(*at);
    }
    bool usual_pass = underscore[1] == 'r' || underscore[1] == 's';
    bool unique = underscore[2 + length] == '\0' && length >= 2 && length <= 7 &&
                  (usual_pass ? !wordlike || length <= 3 : has_digit && length >= 3);
    return unique ? ff_bytes_between(name.data, underscore) : name;
}

static ff_frame_spec spec_of(const ff_frame *frame)
{
    ff_frame_spec spec = ff_frame_to_spec(frame);
    spec.name = without_unique(frame);
    spec.sampled_line = 0;
    return spec;
}

/* Lasts until the next call. */
static ff_bytes key_of(const matching *m, const ff_frame_spec *spec)
{
    ff_bytes key = spec->key.length ? spec->key : spec->name;
    g_string_truncate(m->text, 0);
    g_string_append_len(m->text, spec->module.data, (gssize)spec->module.length);
    g_string_append_c(m->text, '\0');
    g_string_append_len(m->text, key.data, (gssize)key.length);
    return (ff_bytes){m->text->str, m->text->len};
}

static bool match_by_key(matching *m, GError **error)
{
    const ff_names *keys = &m->index->keys;
    for (uint32_t i = 0; i < m->frames->count; i++) {
        ff_frame_spec spec = spec_of(&m->frames->items[i]);
        uint32_t known = ff_names_find(keys, key_of(m, &spec));
        m->functions[i] = known == FF_NONE ? FF_NONE : keys->items[known].value;
        if (ff_names_add(&m->modules, spec.module, error) == FF_NONE)
            return false;
    }
    return true;
}

/* Lists, by their full names, the known functions that no frame has matched. */
static bool list_unmatched(const matching *m, ff_names *unmatched, GError **error)
{
    const ff_frames *known = m->index->functions;
    g_autofree bool *matched = FF_NEW(bool, known->count, error);
    if (!matched)
        return false;
    for (uint32_t i = 0; i < m->frames->count; i++)
        if (m->functions[i] != FF_NONE)
            matched[m->functions[i]] = true;
    for (uint32_t function = 0; function < known->count; function++) {
        if (matched[function])
            continue;
        uint32_t id = ff_names_add(unmatched, ff_bytes_of(known->items[function].full), error);
        if (id == FF_NONE)
            return false;
        unmatched->items[id].value = unmatched->items[id].value == FF_NONE ? function : AMBIGUOUS;
    }
    return true;
}

static bool match_by_full_name(matching *m, GError **error)
{
    g_auto(ff_names) unmatched = {0};
    if (!list_unmatched(m, &unmatched, error))
        return false;
    for (uint32_t i = 0; i < m->frames->count; i++) {
        const ff_frame *frame = &m->frames->items[i];
        if (m->functions[i] != FF_NONE)
            continue;
        uint32_t id = ff_names_find(&unmatched, ff_bytes_of(frame->full));
        if (id == FF_NONE || unmatched.items[id].value == AMBIGUOUS)
            continue;
        uint32_t function = unmatched.items[id].value;
        ff_bytes ours = ff_bytes_of(frame->module);
        ff_bytes theirs = ff_bytes_of(m->index->functions->items[function].module);
        bool ours_is_new = ff_names_find(&m->index->modules, ours) == FF_NONE;
        bool theirs_is_gone = ff_names_find(&m->modules, theirs) == FF_NONE;
        if (ours_is_new || theirs_is_gone || ff_bytes_equal(ours, theirs))
            m->functions[i] = function;
        if (ours_is_new && theirs_is_gone && ours.length && theirs.length)
            m->modules.items[ff_names_find(&m->modules, ours)].value = function;
    }
    return true;
}

/* What the known functions call a module of ours, if that is something else; or NULL. */
static const char *other_name_of(const matching *m, ff_bytes module)
{
    uint32_t id = ff_names_find(&m->modules, module);
    if (id == FF_NONE || m->modules.items[id].value == FF_NONE)
        return NULL;
    return m->index->functions->items[m->modules.items[id].value].module;
}

/* The same for a frame that is named after the program: perf's root, and "[program]" for its code
 * that has no symbol. */
static char *other_name_of_frame(const matching *m, const ff_frame *frame)
{
    if (!frame->module[0] && m->index->program && g_strcmp0(frame->name, m->program) == 0)
        return g_strdup(m->index->program);
    ff_bytes name = ff_bytes_of(frame->name);
    if (!ff_bytes_starts(name, "[") || !ff_bytes_ends(name, "]"))
        return frame->module[0] ? NULL : g_strdup(other_name_of(m, name));
    const char *module = other_name_of(m, (ff_bytes){name.data + 1, name.length - 2});
    return module ? g_strconcat("[", module, "]", NULL) : NULL;
}

/* For a frame that is named by a line where another function stood; or NULL. */
static char *name_for_newcomer(const matching *m, const ff_frame *frame, const ff_frame_spec *spec)
{
    uint32_t id = ff_names_find(&m->index->keys, key_of(m, spec));
    if (id == FF_NONE || m->index->keys.items[id].value >= m->known_count ||
        !ff_is_named_by_line(frame))
        return NULL;
    return g_strconcat(frame->name, " (another)", NULL);
}

static uint32_t add_function(const matching *m, const ff_frame *frame, GError **error)
{
    ff_function_index *index = m->index;
    ff_frame_spec spec = spec_of(frame);
    const char *module = other_name_of(m, spec.module);
    g_autofree char *name = other_name_of_frame(m, frame);
    if (module) {
        spec.module = ff_bytes_of(module);
        spec.full = ff_bytes_of(frame->full);
    }
    if (name) {
        spec.name = ff_bytes_of(name);
        spec.full = spec.name;
        spec.key = spec.name;
    }
    g_autofree char *distinct = name_for_newcomer(m, frame, &spec);
    if (distinct)
        spec.name = spec.full = spec.key = ff_bytes_of(distinct);
    uint32_t id = ff_names_add(&index->keys, key_of(m, &spec), error);
    if (id == FF_NONE || ff_names_add(&index->modules, spec.module, error) == FF_NONE)
        return FF_NONE;
    if (index->keys.items[id].value == FF_NONE)
        index->keys.items[id].value = ff_frames_add(index->functions, &spec, error);
    return index->keys.items[id].value;
}

bool ff_match_frames(ff_function_index *index, const ff_profile *profile, uint32_t *functions,
                     GError **error)
{
    const ff_frames *frames = &profile->frames;
    if (index->functions->count == 0 && !index->program)
        index->program = g_strdup(profile->run.program);
    g_auto(matching) m = {index,
                          frames,
                          profile->run.program,
                          functions,
                          .text = g_string_new(NULL),
                          .known_count = index->functions->count};
    if (!match_by_key(&m, error) || !match_by_full_name(&m, error) ||
        !ff_match_moved(index->functions, frames, functions, error))
        return false;
    for (uint32_t i = 0; i < frames->count; i++) {
        if (functions[i] == FF_NONE)
            functions[i] = add_function(&m, &frames->items[i], error);
        if (functions[i] == FF_NONE)
            return false;
    }
    return true;
}

void ff_function_index_clear(ff_function_index *index)
{
    ff_names_clear(&index->keys);
    ff_names_clear(&index->modules);
    g_free(index->program);
}

static bool find_overlap(ff_function_index *index, const ff_profile *a, const ff_profile *b,
                         bool *overlap, GError **error)
{
    g_autofree uint32_t *functions = FF_NEW(uint32_t, MAX(a->frames.count, b->frames.count), error);
    if (!functions || !ff_match_frames(index, a, functions, error))
        return false;
    uint32_t known = index->functions->count;
    if (!ff_match_frames(index, b, functions, error))
        return false;
    *overlap = false;
    for (uint32_t i = 0; i < b->frames.count && !*overlap; i++)
        *overlap = functions[i] < known;
    return true;
}

bool ff_profiles_overlap(const ff_profile *a, const ff_profile *b, bool *overlap, GError **error)
{
    ff_frames functions = {0};
    g_auto(ff_function_index) index = {.functions = &functions};
    bool done = find_overlap(&index, a, b, overlap, error);
    ff_frames_clear(&functions);
    return done;
}
