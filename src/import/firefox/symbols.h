/* The names that `samply record --unstable-presymbolicate` saves beside a profile, whose own native
 * functions are called by their addresses. */
#ifndef FF_IMPORT_FIREFOX_SYMBOLS_H
#define FF_IMPORT_FIREFOX_SYMBOLS_H

#include "base/json.h"
#include "base/names.h"
#include "import/symbols/symbol.h"

/* A zeroed value knows no name. */
typedef struct {
    json_t *document;
    ff_names
        places; /* of a library's id and an address; the value is a number in its `symbol_table` */
    ff_names libraries; /* of the ids; the value is a number in the document's `data` */
} ff_samply_symbols;

/* Reads the file that belongs to the profile, if there is one. Clear them whatever the result. */
bool ff_samply_symbols_read(ff_samply_symbols *symbols, const char *profile_path, GError **error);
void ff_samply_symbols_clear(ff_samply_symbols *symbols);

/* If the symbol's text is a known address of this build of a library, gives it a name and perhaps a
 * file, which last as long as `symbols`. */
void ff_samply_name(const ff_samply_symbols *symbols, ff_bytes library_id, ff_symbol *symbol);

#endif
