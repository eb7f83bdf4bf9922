/* The chunks of a flight recording, in the order of time. Recordings may have been joined in any
 * order, and two dumps of one recording share chunks. */
#ifndef FF_IMPORT_JFR_FILE_H
#define FF_IMPORT_JFR_FILE_H

#include "base/input.h"
#include "import/jfr/chunk.h"

typedef struct {
    uint64_t offset, size;
    uint64_t number; /* in the order of the file, from 1 */
    int64_t start_ns;
} ff_jfr_place;

/* A zeroed value can be cleared. */
typedef struct {
    ff_input *input;
    int descriptor;
    uint64_t size;
    ff_jfr_place *chunks;
    size_t count, capacity;
    uint64_t broken; /* the number of a chunk that is cut short or broken, or 0 */
    char *buffer;
} ff_jfr_file;

bool ff_jfr_file_open(ff_jfr_file *file, ff_input *input, GError **error);
void ff_jfr_file_clear(ff_jfr_file *file);

/* Gives an empty `chunk` its header and its bytes, which last until the next call. */
bool ff_jfr_file_load(ff_jfr_file *file, ff_jfr_place place, ff_jfr_chunk *chunk, GError **error);

#endif
