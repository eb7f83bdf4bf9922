#include "import/firefox/tables.h"

#include "base/memory.h"
#include "profile/sequence.h"

static const struct {
    const char *table, *name;
    int decimals;
} columns[FF_FX_COLUMNS] = {
    [FF_FX_STRINGS] = {"stringArray", "", 0},
    [FF_FX_STACK_FRAME] = {"stackTable", "frame", 0},
    [FF_FX_STACK_PREFIX] = {"stackTable", "prefix", 0},
    [FF_FX_STACK_PREFIX_OFFSET] = {"stackTable", "prefixOffset", 0},
    [FF_FX_FRAME_FUNCTION] = {"frameTable", "func", 0},
    [FF_FX_FUNCTION_NAME] = {"funcTable", "name", 0},
    [FF_FX_FUNCTION_RESOURCE] = {"funcTable", "resource", 0},
    [FF_FX_FUNCTION_FILE] = {"funcTable", "fileName", 0},
    [FF_FX_FUNCTION_SOURCE] = {"funcTable", "source", 0},
    [FF_FX_FUNCTION_LINE] = {"funcTable", "lineNumber", 0},
    [FF_FX_FUNCTION_IS_JS] = {"funcTable", "isJS", 0},
    [FF_FX_RESOURCE_NAME] = {"resourceTable", "name", 0},
    [FF_FX_RESOURCE_LIBRARY] = {"resourceTable", "lib", 0},
    [FF_FX_SOURCE_FILE] = {"sources", "filename", 0},
    [FF_FX_SAMPLE_STACK] = {"samples", "stack", 0},
    [FF_FX_SAMPLE_TIME] = {"samples", "time", FF_FIREFOX_DECIMALS},
    [FF_FX_SAMPLE_TIME_DELTA] = {"samples", "timeDeltas", FF_FIREFOX_DECIMALS},
    [FF_FX_SAMPLE_WEIGHT] = {"samples", "weight", FF_FIREFOX_DECIMALS},
    [FF_FX_SAMPLE_CPU] = {"samples", "threadCPUDelta", 0},
};

static bool scan_text(ff_fx_document *document, ff_bytes *text, GError **error)
{
    uint32_t number = ff_names_add(&document->texts, ff_scan_text(&document->scan), error);
    if (number == FF_NONE)
        return false;
    *text = (ff_bytes){document->texts.items[number].text, document->texts.items[number].length};
    return true;
}

static bool scan_cell(ff_fx_document *document, ff_fx_column column, int64_t *cell, GError **error)
{
    ff_scan *scan = &document->scan;
    if (column == FF_FX_STRINGS) {
        *cell = ff_names_add(&document->texts, ff_scan_text(scan), error);
        return *cell != FF_NONE;
    }
    *cell = ff_scan_peek(scan) == 't' ? 1 : FF_NO_CELL;
    ff_scan_number(scan, columns[column].decimals, cell);
    return true;
}

static bool scan_column(ff_fx_document *document, ff_fx_tables *tables, ff_fx_column column,
                        GError **error)
{
    ff_fx_cells *own = &tables->columns[column];
    for (bool more = ff_scan_array(&document->scan); more && ff_scan_item(&document->scan);) {
        if (document->cell_count++ == FF_MAX_FIREFOX_CELLS)
            return FF_FAIL(error, FF_ERROR_LIMIT,
                           "the tables have more than %u cells, which is the limit",
                           FF_MAX_FIREFOX_CELLS);
        if (!FF_RESERVE(own->cells, own->capacity, own->count + 1, error) ||
            !scan_cell(document, column, &own->cells[own->count], error))
            return false;
        if (document->scan.state == FF_SCAN_GOOD)
            own->count++;
    }
    return true;
}

/* `name` may be NULL, for the table's first column. FF_FX_COLUMNS if there is none. */
static ff_fx_column find_column(ff_bytes table, const ff_bytes *name)
{
    ff_fx_column column = 0;
    for (; column < FF_FX_COLUMNS; column++)
        if (ff_bytes_is(table, columns[column].table) &&
            (!name || ff_bytes_is(*name, columns[column].name)))
            break;
    return column;
}

static bool scan_table(ff_fx_document *document, ff_fx_tables *tables, const char *table,
                       GError **error)
{
    ff_scan *scan = &document->scan;
    ff_bytes key;
    for (bool more = ff_scan_object(scan); more && ff_scan_key(scan, &key);) {
        ff_fx_column column = find_column(ff_bytes_of(table), &key);
        bool read = true;
        if (column != FF_FX_COLUMNS)
            read = scan_column(document, tables, column, error);
        else if (ff_bytes_is(key, "weightType") && strcmp(table, "samples") == 0)
            read = scan_text(document, &tables->weight_type, error);
        else
            ff_scan_skip(scan);
        if (!read)
            return false;
    }
    return true;
}

static bool scan_member(ff_fx_document *document, ff_fx_tables *tables, ff_bytes key,
                        GError **error)
{
    if (ff_bytes_is(key, "name"))
        return scan_text(document, &tables->name, error);
    if (ff_bytes_is(key, "tid"))
        return scan_text(document, &tables->id, error);
    if (ff_bytes_is(key, "processName"))
        return scan_text(document, &tables->process, error);
    if (ff_bytes_is(key, "pid"))
        return scan_text(document, &tables->process_id, error);
    ff_fx_column column = find_column(key, NULL);
    if (column == FF_FX_STRINGS)
        return scan_column(document, tables, column, error);
    if (column != FF_FX_COLUMNS)
        return scan_table(document, tables, columns[column].table, error);
    ff_scan_skip(&document->scan);
    return true;
}

static bool scan_tables(ff_fx_document *document, ff_fx_tables *tables, GError **error)
{
    ff_bytes key;
    for (bool more = ff_scan_object(&document->scan); more && ff_scan_key(&document->scan, &key);)
        if (!scan_member(document, tables, key, error))
            return false;
    return true;
}

static bool scan_threads(ff_fx_document *document, GError **error)
{
    for (bool more = ff_scan_array(&document->scan); more && ff_scan_item(&document->scan);) {
        if (document->thread_count == FF_MAX_SAMPLED_THREADS)
            return FF_FAIL(error, FF_ERROR_LIMIT, "more than %u threads, which is the limit",
                           FF_MAX_SAMPLED_THREADS);
        if (!FF_RESERVE(document->threads, document->thread_capacity, document->thread_count + 1,
                        error))
            return false;
        ff_fx_tables *thread = &document->threads[document->thread_count++];
        *thread = (ff_fx_tables){0};
        if (!scan_tables(document, thread, error))
            return false;
    }
    return true;
}

static bool scan_units(ff_fx_document *document, GError **error)
{
    ff_bytes key;
    for (bool more = ff_scan_object(&document->scan); more && ff_scan_key(&document->scan, &key);) {
        if (!ff_bytes_is(key, "threadCPUDelta"))
            ff_scan_skip(&document->scan);
        else if (!scan_text(document, &document->cpu_unit, error))
            return false;
    }
    return true;
}

static bool scan_meta(ff_fx_document *document, GError **error)
{
    ff_bytes key;
    for (bool more = ff_scan_object(&document->scan); more && ff_scan_key(&document->scan, &key);) {
        bool read = true;
        if (ff_bytes_is(key, "product"))
            read = scan_text(document, &document->product, error);
        else if (ff_bytes_is(key, "sampleUnits"))
            read = scan_units(document, error);
        else
            ff_scan_skip(&document->scan);
        if (!read)
            return false;
    }
    return true;
}

static bool scan_libraries(ff_fx_document *document, GError **error)
{
    ff_scan *scan = &document->scan;
    for (bool more = ff_scan_array(scan); more && ff_scan_item(scan);) {
        if (!FF_RESERVE(document->library_ids, document->library_capacity,
                        document->library_count + 1, error))
            return false;
        ff_bytes *id = &document->library_ids[document->library_count++];
        *id = ff_bytes_of("");
        ff_bytes key;
        for (bool has_members = ff_scan_object(scan); has_members && ff_scan_key(scan, &key);) {
            if (!ff_bytes_is(key, "breakpadId"))
                ff_scan_skip(scan);
            else if (!scan_text(document, id, error))
                return false;
        }
    }
    return true;
}

bool ff_fx_scan_document(ff_fx_document *document, GError **error)
{
    ff_bytes key;
    for (bool more = ff_scan_object(&document->scan); more && ff_scan_key(&document->scan, &key);) {
        bool read = true;
        if (ff_bytes_is(key, "meta"))
            read = scan_meta(document, error);
        else if (ff_bytes_is(key, "libs"))
            read = scan_libraries(document, error);
        else if (ff_bytes_is(key, "shared"))
            read = scan_tables(document, &document->shared, error);
        else if (ff_bytes_is(key, "threads"))
            read = scan_threads(document, error);
        else
            ff_scan_skip(&document->scan);
        if (!read)
            return false;
    }
    return true;
}

static void clear_tables(ff_fx_tables *tables)
{
    for (int column = 0; column < FF_FX_COLUMNS; column++)
        g_free(tables->columns[column].cells);
}

void ff_fx_document_clear(ff_fx_document *document)
{
    for (size_t i = 0; i < document->thread_count; i++)
        clear_tables(&document->threads[i]);
    clear_tables(&document->shared);
    g_free(document->threads);
    g_free(document->library_ids);
    ff_names_clear(&document->texts);
    ff_scan_clear(&document->scan);
}

const ff_fx_cells *ff_fx_cells_of(const ff_fx_document *document, const ff_fx_tables *thread,
                                  ff_fx_column column)
{
    return thread->columns[column].count ? &thread->columns[column]
                                         : &document->shared.columns[column];
}
