/* GHC's JSON report, from +RTS -pj. */
#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"
#include "import/format.h"
#include "import/ghc/ghc.h"
#include "import/ghc/json_text.h"

/* A node is kept until the end, since a tool that rewrote the report may have put its id last. */
typedef struct {
    int64_t weights[FF_GHC_COLUMNS];
    uint32_t parent; /* an earlier node, or FF_NONE */
    uint32_t id;     /* of its cost centre; FF_NONE if the report ended before it */
} json_node;

typedef struct {
    ff_profile *profile;
    ff_input *input;
    ff_ghc_scan json;
    ff_names frame_of_id;             /* keyed by the bytes of a uint32_t */
    GString *label, *module, *source; /* of the cost centre at hand */
    json_node *nodes;
    size_t node_count, node_capacity;
    int64_t stated[FF_GHC_COLUMNS]; /* the totals; negative where the report gives none */
    bool has_interval, has_cost_centres;
} reader;

static void reader_clear(reader *r)
{
    ff_scan_clear(&r->json.scan);
    ff_names_clear(&r->frame_of_id);
    g_string_free(r->label, TRUE);
    g_string_free(r->module, TRUE);
    g_string_free(r->source, TRUE);
    g_free(r->nodes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static int64_t read_count(ff_scan *scan)
{
    int64_t count = ff_scan_integer(scan, 0);
    return MAX(count, 0);
}

static uint32_t read_id(ff_scan *scan)
{
    int64_t id = read_count(scan);
    return (uint32_t)MIN(id, FF_NONE);
}

static ff_bytes id_key(const uint32_t *id)
{
    return (ff_bytes){(const char *)id, sizeof *id};
}

static void keep(GString *copy, ff_bytes text)
{
    g_string_append_len(g_string_truncate(copy, 0), text.data, (gssize)text.length);
}

static ff_bytes kept(const GString *copy)
{
    return (ff_bytes){copy->str, copy->len};
}

static bool add_centre(reader *r, uint32_t id, bool is_caf, GError **error)
{
    uint32_t frame =
        ff_ghc_frame(r->profile, kept(r->module), kept(r->label), kept(r->source), is_caf, error);
    if (frame == FF_NONE)
        return false;
    uint32_t slot = ff_names_add(&r->frame_of_id, id_key(&id), error);
    if (slot == FF_NONE)
        return false;
    r->frame_of_id.items[slot].value = frame;
    return true;
}

static bool read_centre(reader *r, GError **error)
{
    ff_scan *scan = &r->json.scan;
    uint32_t id = 0;
    bool is_caf = false;
    g_string_truncate(r->label, 0);
    g_string_truncate(r->module, 0);
    g_string_truncate(r->source, 0);
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "id"))
            id = read_id(scan);
        else if (ff_bytes_is(key, "label"))
            keep(r->label, ff_ghc_scan_text(&r->json, "\"module\":", FF_GHC_ESCAPES_ALL));
        else if (ff_bytes_is(key, "module"))
            keep(r->module, ff_ghc_scan_text(&r->json, "\"src_loc\":", FF_GHC_ESCAPES_ALL));
        else if (ff_bytes_is(key, "src_loc"))
            keep(r->source, ff_ghc_scan_text(&r->json, "\"is_caf\":", FF_GHC_ESCAPES_IN_PATH));
        else if (ff_bytes_is(key, "is_caf"))
            is_caf = ff_scan_is_true(scan);
        else
            ff_scan_skip(scan);
    }
    return scan->state != FF_SCAN_GOOD || add_centre(r, id, is_caf, error);
}

static bool read_centres(reader *r, GError **error)
{
    r->has_cost_centres = ff_scan_array(&r->json.scan);
    while (r->has_cost_centres && ff_scan_item(&r->json.scan))
        if (!read_centre(r, error))
            return false;
    return true;
}

static inline bool take_field(ff_bytes *rest, const char *before, int64_t *value)
{
    return ff_bytes_take(rest, before) && ff_bytes_take_number(rest, value);
}

/* A node's fields just as GHC writes them, up to its children. This saves a quarter of the time
 * that a large report takes. */
static bool take_usual_fields(ff_scan *scan, json_node *node)
{
    ff_bytes rest = ff_scan_ahead(scan);
    int64_t id;
    int64_t weights[FF_GHC_COLUMNS];
    if (!take_field(&rest, "\"id\": ", &id) || id >= FF_NONE ||
        !take_field(&rest, ", \"entries\": ", &weights[FF_GHC_ENTRIES]) ||
        !take_field(&rest, ", \"alloc\": ", &weights[FF_GHC_ALLOC]) ||
        !take_field(&rest, ", \"ticks\": ", &weights[FF_GHC_TIME]) ||
        !ff_bytes_take(&rest, ", \"children\": ["))
        return false;
    node->id = (uint32_t)id;
    memcpy(node->weights, weights, sizeof weights);
    ff_scan_resume(scan, rest);
    return true;
}

/* Reads on to the node's children, or else to its end. Returns whether it came to the children. */
static bool read_fields(ff_scan *scan, json_node *node)
{
    if (take_usual_fields(scan, node))
        return true;
    for (ff_bytes key; ff_scan_key(scan, &key);) {
        if (ff_bytes_is(key, "id"))
            node->id = read_id(scan);
        else if (ff_bytes_is(key, "entries"))
            node->weights[FF_GHC_ENTRIES] = read_count(scan);
        else if (ff_bytes_is(key, "alloc"))
            node->weights[FF_GHC_ALLOC] = read_count(scan);
        else if (ff_bytes_is(key, "ticks"))
            node->weights[FF_GHC_TIME] = read_count(scan);
        else if (!ff_bytes_is(key, "children"))
            ff_scan_skip(scan);
        else if (ff_scan_array(scan))
            return true;
    }
    return false;
}

/* Adds a child to the `current` node, and makes that the current one. */
static bool open_node(reader *r, uint32_t *current, GError **error)
{
    if (r->node_count == FF_MAX_NODES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the call tree has more than %u nodes, which is the limit", FF_MAX_NODES);
    if (!FF_RESERVE(r->nodes, r->node_capacity, r->node_count + 1, error))
        return false;
    r->nodes[r->node_count] = (json_node){.parent = *current, .id = FF_NONE};
    *current = (uint32_t)r->node_count++;
    return true;
}

/* False at the end of the list. */
static bool enter_child(ff_scan *scan)
{
    while (ff_scan_item(scan))
        if (ff_scan_object(scan))
            return true;
    return false;
}

static bool read_tree(reader *r, GError **error)
{
    ff_scan *scan = &r->json.scan;
    uint32_t current = FF_NONE;
    if (ff_scan_object(scan) && !open_node(r, &current, error))
        return false;
    while (current != FF_NONE) {
        if (!read_fields(scan, &r->nodes[current]))
            current = r->nodes[current].parent;
        if (current != FF_NONE && enter_child(scan) && !open_node(r, &current, error))
            return false;
    }
    return true;
}

static void set_text(char **field, ff_bytes text)
{
    g_free(*field);
    *field = ff_text_clean(text);
}

static void set_texts(GStrv *field, GStrv texts)
{
    g_strfreev(*field);
    *field = texts;
}

/* GHC prints its one fraction in the program's locale: "total_time": 0,20, */
static double read_seconds(ff_ghc_scan *json)
{
    g_autofree char *text =
        ff_text_clean(ff_ghc_scan_text(json, "\"total_ticks\":", FF_GHC_ESCAPES_NONE));
    return g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL);
}

static void read_tick_interval(reader *r)
{
    int64_t microseconds = 0;
    r->has_interval = ff_scan_number(&r->json.scan, 0, &microseconds);
    r->profile->run.tick_interval_ns = CLAMP(microseconds, 0, INT32_MAX) * 1000;
}

static void read_run_field(reader *r, ff_bytes key)
{
    ff_ghc_scan *json = &r->json;
    ff_run *run = &r->profile->run;
    if (ff_bytes_is(key, "program"))
        set_text(&run->program, ff_ghc_scan_text(json, "\n\"arguments\":", FF_GHC_ESCAPES_NONE));
    else if (ff_bytes_is(key, "arguments"))
        set_texts(&run->arguments, ff_ghc_scan_arguments(json, "\n\"rts_arguments\":", 1));
    else if (ff_bytes_is(key, "rts_arguments"))
        set_texts(&run->runtime_arguments, ff_ghc_scan_arguments(json, "\n\"end_time\":", 0));
    else if (ff_bytes_is(key, "end_time"))
        set_text(&run->date, ff_scan_text(&json->scan));
    else if (ff_bytes_is(key, "initial_capabilities"))
        run->capabilities = read_count(&json->scan);
    else if (ff_bytes_is(key, "total_time"))
        run->printed_seconds = read_seconds(json);
    else if (ff_bytes_is(key, "total_ticks"))
        r->stated[FF_GHC_TIME] = read_count(&json->scan);
    else if (ff_bytes_is(key, "total_alloc"))
        r->stated[FF_GHC_ALLOC] = read_count(&json->scan);
    else if (ff_bytes_is(key, "tick_interval"))
        read_tick_interval(r);
    else
        ff_scan_skip(&json->scan);
}

static bool read_document(reader *r, GError **error)
{
    ff_bytes key;
    for (bool more = ff_scan_object(&r->json.scan); more && ff_scan_key(&r->json.scan, &key);) {
        bool read = true;
        if (ff_bytes_is(key, "cost_centres"))
            read = read_centres(r, error);
        else if (ff_bytes_is(key, "profile"))
            read = read_tree(r, error);
        else
            read_run_field(r, key);
        if (!read)
            return false;
    }
    return true;
}

static bool check_document(reader *r, GError **error)
{
    ff_scan *scan = &r->json.scan;
    ff_notices *notices = r->profile->notices;
    if (!ff_scan_finish(scan, r->node_count > 0, notices, error))
        return false;
    if (!r->has_interval || !r->has_cost_centres || r->node_count == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "the JSON report lacks the number \"tick_interval\", the list "
                       "\"cost_centres\" or the tree \"profile\"" FF_ADVICE
                       "record the profile again");
    if (ff_scan_find_object(scan))
        ff_input_damaged(r->input, notices, scan->line,
                         "more JSON follows the report" FF_ADVICE "showing the first");
    return true;
}

static void complete_run(const reader *r)
{
    ff_run *run = &r->profile->run;
    /* A program built without -threaded says 0. */
    run->capabilities = MAX(run->capabilities, 1);
    run->total_ticks = MAX(r->stated[FF_GHC_TIME], 0);
    run->total_alloc = MAX(r->stated[FF_GHC_ALLOC], 0);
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
    g_autofree uint32_t *built = FF_NEW(uint32_t, r->node_count, error);
    if (!built)
        return false;
    for (size_t i = 0; i < r->node_count; i++) {
        const json_node *node = &r->nodes[i];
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
        int64_t stated = r->stated[column];
        int64_t read = r->profile->columns[column].total;
        if (read != stated && stated >= 0 && !ff_notices_damage(notices))
            ff_input_damaged(r->input, notices, 0,
                             "its tree adds up to %s, but its \"%s\" is %s" FF_ADVICE
                             "showing the tree",
                             ff_show_count(read).text, keys[column], ff_show_count(stated).text);
    }
}

static bool has_ghc_layout(ff_bytes head)
{
    return ff_bytes_find(head, "\n\"program\": \"") && ff_bytes_find(head, "\n\"arguments\": [\"");
}

static bool read_report(ff_sink *sink, ff_input *input, GError **error)
{
    bool as_ghc_writes = has_ghc_layout(ff_probe_head(input));
    g_auto(reader) r = {.profile = sink->profile,
                        .input = input,
                        .json = {ff_scan_start(input), as_ghc_writes},
                        .label = g_string_new(NULL),
                        .module = g_string_new(NULL),
                        .source = g_string_new(NULL),
                        .stated = {-1, -1}};
    ff_scan_find_object(&r.json.scan);
    if (!read_document(&r, error) || !check_document(&r, error))
        return false;
    complete_run(&r);
    if (!ff_ghc_add_metrics(r.profile, FF_GHC_COLUMNS, error) || !build_tree(&r, error))
        return false;
    check_totals(&r);
    return true;
}

static ff_score probe(ff_bytes head)
{
    if (ff_bytes_starts(head, "{\n\"program\": \"") &&
        ff_bytes_find(head, "\n\"rts_arguments\": ["))
        return FF_SCORE_SURE;
    g_auto(ff_scan) scan = ff_scan_of_bytes(head);
    if (!ff_scan_find_object(&scan))
        return FF_SCORE_NO;
    if (ff_bytes_find(head, "\"cost_centres\"") || ff_bytes_find(head, "\"rts_arguments\""))
        return FF_SCORE_LIKELY;
    bool has_costs = ff_bytes_find(head, "\"ticks\"") && ff_bytes_find(head, "\"alloc\"");
    return has_costs && ff_bytes_find(head, "\"profile\":") ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_ghc_json = {
    .name = "ghc-json",
    .extensions = {".prof", ".json"},
    .probe = probe,
    .read = read_report,
};
