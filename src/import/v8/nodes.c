#include "import/v8/nodes.h"

#include "base/memory.h"
#include "import/json_keys.h"
#include "import/v8/frame.h"

#include <inttypes.h>

#define RECORD_AGAIN FF_ADVICE "record the profile again"
#define SEVERAL_COLUMNS (FF_NONE - 1)

void ff_v8_nodes_clear(ff_v8_nodes *nodes)
{
    g_free(nodes->entries);
    ff_names_clear(&nodes->ids);
    ff_names_clear(&nodes->lines);
}

static int64_t integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static bool add_entry(ff_v8_nodes *nodes, const json_t *json, uint32_t parent, GError **error)
{
    if (!json_is_object(json))
        return FF_FAIL(error, FF_ERROR_INPUT, "nodes[%zu] is not an object" RECORD_AGAIN,
                       nodes->count);
    if (!FF_RESERVE(nodes->entries, nodes->capacity, nodes->count + 1, error))
        return false;
    nodes->entries[nodes->count++] = (ff_v8_entry){json, parent, FF_NONE};
    bool has_id = json_is_integer(json_object_get(json, "id"));
    if (!has_id && nodes->nested)
        return true;
    if (!has_id)
        return FF_FAIL(error, FF_ERROR_INPUT, "nodes[%zu] has no id" RECORD_AGAIN,
                       nodes->count - 1);
    int64_t id = integer_at(json, "id");
    uint32_t name = ff_names_add(&nodes->ids, (ff_bytes){(const char *)&id, sizeof id}, error);
    if (name == FF_NONE)
        return false;
    if (nodes->ids.items[name].value != FF_NONE)
        return FF_FAIL(error, FF_ERROR_INPUT, "two nodes have the id %" PRId64 RECORD_AGAIN, id);
    nodes->ids.items[name].value = (uint32_t)nodes->count - 1;
    return true;
}

uint32_t ff_v8_nodes_find(const ff_v8_nodes *nodes, const json_t *json, const char *list,
                          size_t place, GError **error)
{
    int64_t id = json_integer_value(json);
    uint32_t name = ff_names_find(&nodes->ids, (ff_bytes){(const char *)&id, sizeof id});
    if (name != FF_NONE && json_is_integer(json))
        return nodes->ids.items[name].value;
    ff_set_error(error, FF_ERROR_INPUT,
                 "%s[%zu] names node %" PRId64 ", which is not there" RECORD_AGAIN, list, place,
                 id);
    return FF_NONE;
}

static bool list_nested(ff_v8_nodes *nodes, const json_t *document, GError **error)
{
    if (!add_entry(nodes, json_object_get(document, "head"), FF_NONE, error))
        return false;
    for (uint32_t parent = 0; parent < nodes->count; parent++) {
        const json_t *children = json_object_get(nodes->entries[parent].json, "children");
        for (size_t i = 0; i < json_array_size(children); i++)
            if (!add_entry(nodes, json_array_get(children, i), parent, error))
                return false;
    }
    return true;
}

static bool adopt(ff_v8_nodes *nodes, uint32_t parent, uint32_t child, GError **error)
{
    if (parent == FF_NONE || child == FF_NONE)
        return false;
    ff_v8_entry *adopted = &nodes->entries[child];
    if (adopted->parent != FF_NONE && adopted->parent != parent)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "node %" PRId64
                       " has two parents, so the nodes form a cycle or no tree" RECORD_AGAIN,
                       integer_at(adopted->json, "id"));
    adopted->parent = parent;
    return true;
}

/* A node lists its children or names its parent. */
static bool list_flat(ff_v8_nodes *nodes, const json_t *document, GError **error)
{
    const json_t *list = json_object_get(document, "nodes");
    size_t count = json_array_size(list);
    bool cut_in_list = nodes->is_cut && !json_object_get(document, "samples");
    if (cut_in_list && count)
        count--; /* the last may lack its name */
    for (size_t i = 0; i < count; i++)
        if (!add_entry(nodes, json_array_get(list, i), FF_NONE, error))
            return false;
    for (uint32_t at = 0; at < nodes->count; at++) {
        const json_t *parent = json_object_get(nodes->entries[at].json, "parent");
        const json_t *children = json_object_get(nodes->entries[at].json, "children");
        if (json_is_integer(parent) &&
            !adopt(nodes, ff_v8_nodes_find(nodes, parent, "nodes", at, error), at, error))
            return false;
        for (size_t i = 0; i < json_array_size(children); i++) {
            uint32_t child = ff_v8_nodes_find(nodes, json_array_get(children, i), "nodes", at,
                                              cut_in_list ? NULL : error);
            if (child == FF_NONE && cut_in_list)
                continue;
            if (!adopt(nodes, at, child, error))
                return false;
        }
    }
    return true;
}

static const json_t *call_frame(const json_t *node)
{
    const json_t *frame = json_object_get(node, "callFrame");
    return frame ? frame : node;
}

static ff_v8_call_frame call_of(const ff_v8_nodes *nodes, const json_t *node)
{
    const json_t *call = call_frame(node);
    /* The nested form counts from 1. */
    int64_t first = nodes->nested ? 1 : 0;
    return (ff_v8_call_frame){.name = ff_json_span(call, "functionName"),
                              .url = ff_json_span(call, "url"),
                              .line = CLAMP(integer_at(call, "lineNumber"), -1, INT32_MAX) - first,
                              .column =
                                  CLAMP(integer_at(call, "columnNumber"), -1, INT32_MAX) - first};
}

/* The place in `lines`. */
static uint32_t line_of(ff_v8_nodes *nodes, const ff_v8_call_frame *call, GError **error)
{
    if (!ff_check_name_length(call->url, error) || !ff_check_name_length(call->name, error))
        return FF_NONE;
    g_autofree char *key =
        g_strdup_printf("%s\n%" PRId64 "\n%s", call->url.data, call->line, call->name.data);
    return ff_names_add(&nodes->lines, ff_bytes_of(key), error);
}

static bool find_shared_lines(ff_v8_nodes *nodes, GError **error)
{
    for (size_t at = 0; at < nodes->count; at++) {
        ff_v8_call_frame call = call_of(nodes, nodes->entries[at].json);
        uint32_t line = line_of(nodes, &call, error);
        if (line == FF_NONE)
            return false;
        uint32_t *known = &nodes->lines.items[line].value;
        uint32_t column = (uint32_t)MAX(call.column, 0);
        *known = *known == FF_NONE || *known == column ? column : SEVERAL_COLUMNS;
    }
    return true;
}

static uint32_t frame_of(ff_v8_nodes *nodes, const json_t *node, GError **error)
{
    ff_v8_call_frame call = call_of(nodes, node);
    uint32_t line = line_of(nodes, &call, error);
    if (line == FF_NONE)
        return FF_NONE;
    call.shares_line = nodes->lines.items[line].value == SEVERAL_COLUMNS;
    return ff_v8_frame(&nodes->profile->frames, &call, error);
}

static uint32_t node_of(ff_v8_nodes *nodes, const ff_v8_entry *placed, GError **error)
{
    bool top = placed->parent == FF_NONE;
    if (top && ff_bytes_is(ff_json_span(call_frame(placed->json), "functionName"), "(root)"))
        return FF_ROOT;
    return ff_profile_child(nodes->profile, top ? FF_ROOT : nodes->entries[placed->parent].node,
                            frame_of(nodes, placed->json, error), error);
}

/* Entries come in any order, so each first has its unplaced ancestors placed. */
static bool build_tree(ff_v8_nodes *nodes, GError **error)
{
    g_autofree uint32_t *path = FF_NEW(uint32_t, nodes->count, error);
    if (!path)
        return false;
    for (uint32_t first = 0; first < nodes->count; first++) {
        size_t length = 0;
        uint32_t at = first;
        for (; at != FF_NONE && nodes->entries[at].node == FF_NONE;
             at = nodes->entries[at].parent) {
            if (length == nodes->count)
                return FF_FAIL(error, FF_ERROR_INPUT,
                               "node %" PRId64
                               " is its own ancestor, so the nodes form a cycle" RECORD_AGAIN,
                               integer_at(nodes->entries[at].json, "id"));
            path[length++] = at;
        }
        while (length) {
            ff_v8_entry *next = &nodes->entries[path[--length]];
            next->node = node_of(nodes, next, error);
            if (next->node == FF_NONE)
                return false;
        }
    }
    return true;
}

bool ff_v8_nodes_read(ff_v8_nodes *nodes, const json_t *document, GError **error)
{
    bool listed =
        nodes->nested ? list_nested(nodes, document, error) : list_flat(nodes, document, error);
    return listed && find_shared_lines(nodes, error) && build_tree(nodes, error);
}

uint32_t ff_v8_nodes_sampled(ff_v8_nodes *nodes, uint32_t entry, int64_t line, GError **error)
{
    ff_profile *profile = nodes->profile;
    uint32_t node = nodes->entries[entry].node;
    if (node == FF_ROOT)
        return ff_profile_child(profile, FF_ROOT,
                                frame_of(nodes, nodes->entries[entry].json, error), error);
    const ff_frame *frame = ff_profile_frame(profile, node);
    /* Where it takes a column to tell functions apart, a line says nothing. */
    if (line <= 0 || line > INT32_MAX || !frame->location.line || frame->location.column)
        return node;
    /* The line is that of a function which V8 inlined here, perhaps from another file. */
    if (line < frame->location.line)
        return node;
    ff_frame_spec spec = ff_frame_to_spec(frame);
    spec.sampled_line = (uint32_t)line;
    uint32_t at_line = ff_frames_add(&profile->frames, &spec, error);
    return ff_profile_child(profile, profile->nodes[node].parent, at_line, error);
}
