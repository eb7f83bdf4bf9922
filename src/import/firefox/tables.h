/* What is needed of a processed Firefox profile. Its tables are objects of arrays, one for each
 * column, and a cell is a number: mostly a row of another table, or of the strings. */
#ifndef FF_IMPORT_FIREFOX_TABLES_H
#define FF_IMPORT_FIREFOX_TABLES_H

#include "base/json_scan.h"
#include "base/names.h"

#define FF_MAX_FIREFOX_CELLS 200000000U

/* Of a cell that is null or not there. */
#define FF_NO_CELL INT64_MIN

/* Weights are kept in millionths, and so times, which are milliseconds, in nanoseconds. */
#define FF_FIREFOX_DECIMALS 6

typedef enum {
    FF_FX_STRINGS, /* numbers in the document's `texts` */
    FF_FX_STACK_FRAME,
    FF_FX_STACK_PREFIX,
    FF_FX_STACK_PREFIX_OFFSET,
    FF_FX_FRAME_FUNCTION,
    FF_FX_FUNCTION_NAME,
    FF_FX_FUNCTION_RESOURCE,
    FF_FX_FUNCTION_FILE,
    FF_FX_FUNCTION_SOURCE,
    FF_FX_FUNCTION_LINE,
    FF_FX_FUNCTION_IS_JS,
    FF_FX_RESOURCE_NAME,
    FF_FX_RESOURCE_LIBRARY,
    FF_FX_SOURCE_FILE,
    FF_FX_SAMPLE_STACK,
    FF_FX_SAMPLE_TIME,
    FF_FX_SAMPLE_TIME_DELTA,
    FF_FX_SAMPLE_WEIGHT,
    FF_FX_SAMPLE_CPU,
    FF_FX_COLUMNS
} ff_fx_column;

typedef struct {
    int64_t *cells;
    size_t count, capacity;
} ff_fx_cells;

/* A thread's tables, or those that all threads share. Over the versions, ever more have moved
 * there. Texts are borrowed from the document. */
typedef struct {
    ff_fx_cells columns[FF_FX_COLUMNS];
    ff_bytes name, id, process, process_id, weight_type;
} ff_fx_tables;

typedef struct {
    ff_scan scan;
    ff_names texts;
    size_t cell_count;
    ff_bytes product, cpu_unit;
    ff_bytes *library_ids;
    size_t library_count, library_capacity;
    ff_fx_tables shared;
    ff_fx_tables *threads;
    size_t thread_count, thread_capacity;
} ff_fx_document;

/* Reads from `document->scan`, up to any fault in the JSON. */
bool ff_fx_scan_document(ff_fx_document *document, GError **error);
void ff_fx_document_clear(ff_fx_document *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_fx_document, ff_fx_document_clear)

/* The thread's own column, or else the shared one. */
const ff_fx_cells *ff_fx_cells_of(const ff_fx_document *document, const ff_fx_tables *thread,
                                  ff_fx_column column);

#endif
