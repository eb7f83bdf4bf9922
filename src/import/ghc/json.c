/* GHC's JSON report, from +RTS -pj. The tree is scanned as it streams by; jansson gets the rest of
 * the document, with null in the tree's place. */
#include "base/json.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"
#include "import/format.h"
#include "import/ghc/json_mend.h"
#include "import/ghc/json_tree.h"

typedef struct {
    ff_profile *profile;
    ff_input *input;
    GString *outline; /* the document without the tree */
    ff_ghc_json_tree tree;
    uint64_t tree_line;
    json_t *document;
    ff_names frame_of_id; /* keyed by the bytes of a uint32_t */
} reader;

static void reader_clear(reader *r)
{
    g_string_free(r->outline, TRUE);
    g_free(r->tree.nodes);
    json_decref(r->document);
    ff_names_clear(&r->frame_of_id);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool take_token(ff_bytes *rest, const char *token)
{
    *rest = ff_bytes_trim_start(*rest);
    return ff_bytes_take(rest, token);
}

/* The opening brace of the tree, or NULL. An argument may hold the bare key, so it must be followed
 * by a node. */
static const char *find_tree(ff_bytes text)
{
    static const char *const node_keys[] = {"\"id\"", "\"entries\"", "\"alloc\"", "\"ticks\"",
                                            "\"children\""};
    for (const char *key; (key = ff_bytes_find(text, "\"profile\""));) {
        text = ff_bytes_between(key + strlen("\"profile\""), ff_bytes_end(text));
        ff_bytes rest = text;
        if (!take_token(&rest, ":") || !take_token(&rest, "{"))
            continue;
        const char *brace = rest.data - 1;
        for (size_t i = 0; i < G_N_ELEMENTS(node_keys); i++)
            if (take_token(&rest, node_keys[i]))
                return brace;
    }
    return NULL;
}

/* The document's opening brace: the first that starts a line, since a pasted report may follow text
 * or a code fence. NULL if there is none. */
static const char *find_start(ff_bytes text)
{
    while ((text = ff_bytes_trim_start(text)).length && text.data[0] != '{')
        ff_bytes_split(&text, '\n');
    return text.length ? text.data : NULL;
}

static bool read_up_to_tree(reader *r, GError **error)
{
    for (size_t wanted = FF_PROBE_BYTES; wanted <= FF_MAX_DOCUMENT_BYTES; wanted *= 2) {
        ff_bytes text = ff_input_peek(r->input, wanted);
        const char *tree = find_tree(text);
        if (tree) {
            g_string_append_len(r->outline, text.data, tree - text.data);
            ff_input_skip(r->input, r->outline->len);
            /* Blanked, not dropped, so that jansson's line numbers stay true. */
            ptrdiff_t start = MIN(find_start(text), tree) - text.data;
            for (ptrdiff_t i = 0; i < start; i++)
                if (text.data[i] != '\n')
                    r->outline->str[i] = ' ';
            for (ff_bytes rest = {text.data, r->outline->len}; rest.length; r->tree_line++)
                ff_bytes_split(&rest, '\n');
            return true;
        }
        if (text.length < wanted)
            break;
    }
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "the JSON report ends before its \"profile\" tree" FF_ADVICE
                   "record the profile again");
}

static bool read_after_tree(reader *r, GError **error)
{
    ff_bytes rest = {"", 0};
    if (r->tree.complete && !ff_input_rest(r->input, &rest, error))
        return false;
    rest = ff_bytes_trim(rest);
    if (rest.length == 0) {
        ff_input_damaged(r->input, r->profile->notices, r->tree_line + r->tree.newlines,
                         "the report is cut short or broken here" FF_ADVICE
                         "showing the readable part");
        rest = ff_bytes_of("}");
    }
    g_string_append_len(g_string_append(r->outline, "null"), rest.data, (gssize)rest.length);
    return true;
}

static ff_bytes text_field(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return (ff_bytes){json_string_value(value), json_string_length(value)};
}

static bool has_misread_path(const json_t *document)
{
    size_t i;
    const json_t *centre;
    json_array_foreach(json_object_get(document, "cost_centres"), i, centre)
    {
        ff_bytes source = text_field(centre, "src_loc");
        if (source.length && ff_ghc_json_misread_path(source.data))
            return true;
    }
    return false;
}

typedef struct {
    int64_t id;
    ff_bytes label, module, source;
    bool is_caf;
} cost_centre;

static ff_bytes id_key(const uint32_t *id)
{
    return (ff_bytes){(const char *)id, sizeof *id};
}

static bool add_centre(reader *r, const cost_centre *centre, GError **error)
{
    uint32_t id = (uint32_t)centre->id;
    uint32_t frame = ff_ghc_frame(r->profile, centre->module, centre->label, centre->source,
                                  centre->is_caf, error);
    if (frame == FF_NONE)
        return false;
    uint32_t slot = ff_names_add(&r->frame_of_id, id_key(&id), error);
    if (slot == FF_NONE)
        return false;
    r->frame_of_id.items[slot].value = frame;
    return true;
}

/* Takes `opening` and the string after it, if that has nothing to unescape or mend. */
static bool take_plain_string(ff_bytes *rest, const char *opening, ff_bytes *text)
{
    if (!ff_bytes_take(rest, opening))
        return false;
    *text = ff_bytes_split(rest, '"');
    return !memchr(text->data, '\\', text->length);
}

static bool take_plain_centre(ff_bytes *rest, cost_centre *centre)
{
    if (!ff_bytes_take(rest, "{\"id\": ") || !ff_bytes_take_number(rest, &centre->id) ||
        !take_plain_string(rest, ", \"label\": \"", &centre->label) ||
        !take_plain_string(rest, ", \"module\": \"", &centre->module) ||
        !take_plain_string(rest, ", \"src_loc\": \"", &centre->source))
        return false;
    centre->is_caf = ff_bytes_take(rest, ", \"is_caf\": true}, ");
    return centre->is_caf || ff_bytes_take(rest, ", \"is_caf\": false}, ");
}

/* A large program's cost centres would take jansson as long as all the rest of the work. So those
 * that stand just as GHC writes them are read here, and cut out of the outline. */
static bool take_plain_centres(reader *r, GError **error)
{
    ff_bytes rest = {r->outline->str, r->outline->len};
    const char *list = ff_bytes_find(rest, "\n\"cost_centres\": [");
    char *kept_to = r->outline->str + (list ? (size_t)(list - rest.data) : rest.length);
    rest = ff_bytes_between(kept_to, ff_bytes_end(rest));
    while (rest.length) {
        cost_centre centre;
        ff_bytes after = rest;
        if (!take_plain_centre(&after, &centre)) {
            *kept_to++ = rest.data[0];
            after = ff_bytes_after(rest, 1);
        } else if (!add_centre(r, &centre, error)) {
            return false;
        }
        rest = after;
    }
    g_string_truncate(r->outline, (size_t)(kept_to - r->outline->str));
    return true;
}

/* GHC prints its one fraction in the program's locale: "total_time": 0,20, */
static void mend_decimal_comma(GString *outline)
{
    static const char key[] = "\"total_time\":";
    ff_bytes rest = {outline->str, outline->len};
    const char *field = ff_bytes_find(rest, key);
    if (!field)
        return;
    rest = ff_bytes_trim_start(ff_bytes_between(field + strlen(key), ff_bytes_end(rest)));
    int64_t seconds;
    if (ff_bytes_take_number(&rest, &seconds) && ff_bytes_starts(rest, ",") &&
        ff_is_digit(rest.data[1]))
        outline->str[rest.data - outline->str] = '.';
}

static bool parse_outline(reader *r, GError **error)
{
    const size_t flags = JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK;
    json_error_t problem;
    mend_decimal_comma(r->outline);
    g_autofree char *text = g_utf8_make_valid(r->outline->str, (gssize)r->outline->len);
    r->profile->frames.had_invalid_text |= strlen(text) != r->outline->len;
    r->document = json_loads(text, flags, &problem);
    if (!r->document || has_misread_path(r->document)) {
        json_decref(r->document);
        g_autofree char *unmended = g_steal_pointer(&text);
        text = ff_ghc_json_mend(unmended);
        r->document = json_loads(text, flags, &problem);
    }
    if (!r->document) {
        uint64_t line = (uint64_t)MAX(problem.line, 0);
        if (line >= r->tree_line)
            line += r->tree.newlines;
        ff_input_set_line_number(r->input, line);
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "broken JSON: %s" FF_ADVICE "record the profile again", problem.text);
    }
    if (find_start(ff_bytes_of(text + problem.position)))
        ff_input_damaged(r->input, r->profile->notices, r->tree_line + r->tree.newlines + 1,
                         "more JSON follows the report" FF_ADVICE "showing the first");
    return true;
}

static GStrv text_list(const json_t *list, size_t first)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (size_t i = first; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        g_autofree char *text =
            ff_text_clean((ff_bytes){json_string_value(item), json_string_length(item)});
        g_strv_builder_add(texts, text);
    }
    return g_strv_builder_end(texts);
}

static int64_t count_field(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_real(value))
        return (int64_t)CLAMP(json_real_value(value), 0, 9e18);
    return MAX(json_integer_value(value), 0);
}

static bool read_run(const json_t *document, ff_run *run, GError **error)
{
    if (!json_is_number(json_object_get(document, "tick_interval")) ||
        !json_is_array(json_object_get(document, "cost_centres")))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "the JSON report lacks the number \"tick_interval\" or the list "
                       "\"cost_centres\"" FF_ADVICE "record the profile again");
    run->program = ff_text_clean(text_field(document, "program"));
    run->date = ff_text_clean(text_field(document, "end_time"));
    run->arguments = text_list(json_object_get(document, "arguments"), 1);
    run->runtime_arguments = text_list(json_object_get(document, "rts_arguments"), 0);
    /* A program built without -threaded says 0. */
    run->capabilities = MAX(count_field(document, "initial_capabilities"), 1);
    run->total_ticks = count_field(document, "total_ticks");
    run->tick_interval_ns = MIN(count_field(document, "tick_interval"), INT32_MAX) * 1000;
    run->total_alloc = count_field(document, "total_alloc");
    run->printed_seconds = json_number_value(json_object_get(document, "total_time"));
    return true;
}

static bool read_cost_centres(reader *r, GError **error)
{
    const json_t *list = json_object_get(r->document, "cost_centres");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        cost_centre centre = {count_field(json, "id"), text_field(json, "label"),
                              text_field(json, "module"), text_field(json, "src_loc"),
                              json_is_true(json_object_get(json, "is_caf"))};
        if (!add_centre(r, &centre, error))
            return false;
    }
    return true;
}

static uint32_t frame_of(reader *r, uint32_t id, GError **error)
{
    uint32_t slot = ff_names_find(&r->frame_of_id, id_key(&id));
    if (slot != FF_NONE)
        return r->frame_of_id.items[slot].value;
    if (!ff_notices_damage(r->profile->notices))
        ff_input_damaged(r->input, r->profile->notices, 0,
                         "the tree uses cost centre %u, which is not listed" FF_ADVICE
                         "showing it as unknown",
                         id);
    return ff_frames_add_synthetic(&r->profile->frames, "(unknown cost centre)", error);
}

static bool build_tree(reader *r, GError **error)
{
    g_autofree uint32_t *built = FF_NEW(uint32_t, r->tree.count, error);
    if (!built)
        return false;
    for (size_t i = 0; i < r->tree.count; i++) {
        const ff_ghc_json_node *node = &r->tree.nodes[i];
        uint32_t parent = node->parent == FF_NONE ? FF_ROOT : built[node->parent];
        built[i] = ff_profile_child(r->profile, parent, frame_of(r, node->id, error), error);
        for (int column = 0; column < FF_GHC_COLUMNS; column++)
            if (!ff_profile_add(r->profile, built[i], column, node->weights[column], error))
                return false;
    }
    return true;
}

static void check_totals(const reader *r)
{
    static const char *const keys[] = {
        [FF_GHC_TIME] = "total_ticks", [FF_GHC_ALLOC] = "total_alloc"};
    ff_notices *notices = r->profile->notices;
    for (int column = FF_GHC_TIME; column <= FF_GHC_ALLOC; column++) {
        int64_t stated = count_field(r->document, keys[column]);
        int64_t read = r->profile->columns[column].total;
        if (read != stated && json_object_get(r->document, keys[column]) &&
            !ff_notices_damage(notices))
            ff_input_damaged(r->input, notices, 0,
                             "its tree adds up to %s, but its \"%s\" is %s" FF_ADVICE
                             "showing the tree",
                             ff_show_count(read).text, keys[column], ff_show_count(stated).text);
    }
}

static bool read_report(ff_sink *sink, ff_input *input, GError **error)
{
    ff_profile *profile = sink->profile;
    g_auto(reader) r = {.profile = profile, .input = input, .outline = g_string_new(NULL)};
    if (!read_up_to_tree(&r, error) || !ff_ghc_json_scan_tree(input, &r.tree, error))
        return false;
    if (!read_after_tree(&r, error) || !take_plain_centres(&r, error) || !parse_outline(&r, error))
        return false;
    if (!read_run(r.document, &profile->run, error) ||
        !ff_ghc_add_metrics(profile, FF_GHC_COLUMNS, error))
        return false;
    if (!read_cost_centres(&r, error) || !build_tree(&r, error))
        return false;
    check_totals(&r);
    return true;
}

static ff_score probe(ff_bytes head)
{
    if (ff_bytes_starts(head, "{\n\"program\": \"") &&
        ff_bytes_find(head, "\n\"rts_arguments\": ["))
        return FF_SCORE_SURE;
    if (!find_start(head))
        return FF_SCORE_NO;
    if (ff_bytes_find(head, "\"cost_centres\"") || ff_bytes_find(head, "\"rts_arguments\""))
        return FF_SCORE_LIKELY;
    bool has_costs = ff_bytes_find(head, "\"ticks\"") && ff_bytes_find(head, "\"alloc\"");
    return has_costs && find_tree(head) ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_ghc_json = {
    .name = "ghc-json",
    .extensions = {".prof", ".json"},
    .probe = probe,
    .read = read_report,
};
