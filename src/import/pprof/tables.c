#include "import/pprof/tables.h"

#include "base/memory.h"
#include "import/sink.h"
#include "import/symbols/path.h"
#include "import/symbols/symbol.h"

#include <inttypes.h>

/* One byte can stand for a long name or for many inlined frames, so size alone bounds no work. */
#define MAX_NAME_MIB 512
#define MAX_STACK_FRAMES 500000000

void ff_pprof_tables_clear(ff_pprof_tables *tables)
{
    ff_names_clear(&tables->mappings);
    ff_names_clear(&tables->locations);
    ff_names_clear(&tables->functions);
    g_free(tables->frames);
    g_free(tables->first_frame);
    g_free(tables->first_flaw);
}

static void note_missing(ff_pprof_tables *tables, const char *noun, uint64_t number)
{
    if (!tables->first_flaw)
        tables->first_flaw = g_strdup_printf("there is no %s %" PRIu64, noun, number);
}

static bool has_string(const ff_pprof_tables *tables, int64_t place)
{
    return (uint64_t)place < tables->message->n_strings;
}

ff_bytes ff_pprof_string(ff_pprof_tables *tables, int64_t place)
{
    if (!has_string(tables, place)) {
        note_missing(tables, "string", (uint64_t)place);
        return ff_bytes_of("");
    }
    ProtobufCBinaryData bytes = tables->message->strings[place];
    return bytes.len ? (ff_bytes){(const char *)bytes.data, bytes.len} : ff_bytes_of("");
}

/* Protobuf reads two files, one after the other, as one message. Each starts its strings with an
 * empty one. */
static bool is_two_profiles(const ff_pprof *message)
{
    for (size_t i = 1; i < message->n_strings; i++)
        if (message->strings[i].len == 0)
            return true;
    return false;
}

static bool add_id(const ff_pprof *message, ff_names *ids, uint64_t id, const char *noun,
                   GError **error)
{
    uint32_t next = ids->count;
    uint32_t place = ff_names_add(ids, (ff_bytes){(const char *)&id, sizeof id}, error);
    if (place == FF_NONE || place == next)
        return place == next;
    if (is_two_profiles(message))
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "one pprof profile was appended to another" FF_ADVICE
                       "save each to a file of its own, and name them all to sum them");
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "two %ss have the id %" PRIu64 FF_ADVICE "record the profile again", noun, id);
}

/* Most producers number their items from 1, which spares the search. */
static uint32_t find_id(const ff_names *ids, uint64_t id)
{
    if (id - 1 < ids->count && memcmp(ids->items[id - 1].text, &id, sizeof id) == 0)
        return (uint32_t)(id - 1);
    return ff_names_find(ids, (ff_bytes){(const char *)&id, sizeof id});
}

static bool index_ids(ff_pprof_tables *tables, GError **error)
{
    const ff_pprof *message = tables->message;
    for (size_t i = 0; i < message->n_mappings; i++)
        if (!add_id(message, &tables->mappings, message->mappings[i]->id, "mapping", error))
            return false;
    for (size_t i = 0; i < message->n_locations; i++)
        if (!add_id(message, &tables->locations, message->locations[i]->id, "location", error))
            return false;
    for (size_t i = 0; i < message->n_functions; i++)
        if (!add_id(message, &tables->functions, message->functions[i]->id, "function", error))
            return false;
    return true;
}

/* Some producers name a mapping that they do not list, which costs only a module's name. */
static ff_symbol symbol_in_mapping(ff_pprof_tables *tables, uint64_t mapping_id)
{
    ff_symbol symbol = {0};
    uint32_t mapping = find_id(&tables->mappings, mapping_id);
    if (mapping != FF_NONE)
        symbol.binary = ff_pprof_string(tables, tables->message->mappings[mapping]->path);
    symbol.binary_first = ff_path_is_library(symbol.binary) || ff_bytes_starts(symbol.binary, "[");
    return symbol;
}

/* False if the function or its name is lost. */
static bool find_function(ff_pprof_tables *tables, const Ff__Pprof__Line *line, ff_symbol *symbol)
{
    if (!line || line->function_id == 0)
        return true;
    uint32_t place = find_id(&tables->functions, line->function_id);
    if (place == FF_NONE) {
        note_missing(tables, "function", line->function_id);
        return false;
    }
    const Ff__Pprof__Function *function = tables->message->functions[place];
    int64_t name = function->name ? function->name : function->linker_name;
    symbol->text = ff_pprof_string(tables, name);
    symbol->file = ff_pprof_string(tables, function->path);
    symbol->module = ff_pprof_string(tables, function->module);
    symbol->name = ff_pprof_string(tables, function->short_name);
    symbol->line = function->first_line;
    /* Where no line was sampled, our own exports repeat the definition's, for pprof's listings. */
    if (!function->short_name || line->number != function->first_line)
        symbol->sampled_line = line->number;
    return has_string(tables, name);
}

static uint32_t frame_of(ff_pprof_tables *tables, uint64_t mapping_id, const Ff__Pprof__Line *line,
                         GError **error)
{
    ff_symbol symbol = symbol_in_mapping(tables, mapping_id);
    if (!find_function(tables, line, &symbol))
        return ff_frames_add_synthetic(&tables->profile->frames, FF_UNREADABLE_FRAME, error);
    tables->name_bytes += symbol.text.length + symbol.file.length + symbol.binary.length +
                          symbol.module.length + symbol.name.length;
    if (tables->name_bytes / FF_MIB >= MAX_NAME_MIB) {
        ff_set_error(error, FF_ERROR_LIMIT, "the locations' names pass %d MiB, which is the limit",
                     MAX_NAME_MIB);
        return FF_NONE;
    }
    return ff_symbol_add(&tables->profile->frames, &symbol, error);
}

static bool add_location(ff_pprof_tables *tables, const Ff__Pprof__Location *location,
                         GError **error)
{
    for (size_t i = MAX(location->n_lines, 1); i-- > 0;) {
        const Ff__Pprof__Line *line = location->n_lines ? location->lines[i] : NULL;
        uint32_t frame = frame_of(tables, location->mapping_id, line, error);
        if (frame == FF_NONE ||
            !FF_RESERVE(tables->frames, tables->frame_capacity, tables->frame_count + 1, error))
            return false;
        tables->frames[tables->frame_count++] = frame;
    }
    return true;
}

bool ff_pprof_tables_read(ff_pprof_tables *tables, GError **error)
{
    tables->first_frame = FF_NEW(size_t, tables->message->n_locations + 1, error);
    if (!tables->first_frame || !index_ids(tables, error))
        return false;
    for (size_t i = 0; i < tables->message->n_locations; i++) {
        if (!add_location(tables, tables->message->locations[i], error))
            return false;
        tables->first_frame[i + 1] = tables->frame_count;
    }
    return true;
}

uint32_t ff_pprof_descend(ff_pprof_tables *tables, uint32_t node, uint64_t location_id,
                          GError **error)
{
    uint32_t location = find_id(&tables->locations, location_id);
    if (location == FF_NONE) {
        note_missing(tables, "location", location_id);
        uint32_t frame =
            ff_frames_add_synthetic(&tables->profile->frames, FF_UNREADABLE_FRAME, error);
        return ff_profile_child(tables->profile, node, frame, error);
    }
    tables->stack_frames += tables->first_frame[location + 1] - tables->first_frame[location];
    if (tables->stack_frames > MAX_STACK_FRAMES) {
        ff_set_error(error, FF_ERROR_LIMIT, "the stacks pass %d frames in all, which is the limit",
                     MAX_STACK_FRAMES);
        return FF_NONE;
    }
    for (size_t i = tables->first_frame[location]; i < tables->first_frame[location + 1]; i++)
        node = ff_profile_child(tables->profile, node, tables->frames[i], error);
    return node;
}
