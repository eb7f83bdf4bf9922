/* What a pprof's samples refer to: locations, which name functions and mappings, which name
 * strings. */
#ifndef FF_IMPORT_PPROF_TABLES_H
#define FF_IMPORT_PPROF_TABLES_H

#include "base/names.h"
#include "import/pprof/wire.h"
#include "profile/profile.h"

/* Zero all but the first two. */
typedef struct {
    ff_profile *profile;
    const ff_pprof *message;
    char *first_flaw; /* the first thing that was referred to, and is not there */

    ff_names mappings, locations, functions; /* ids, numbered as their lists are */
    uint32_t *frames;                        /* each location's, outermost first */
    size_t *first_frame;                     /* by location, and one more for the end */
    size_t frame_count, frame_capacity;
    uint64_t name_bytes, stack_frames;
} ff_pprof_tables;

bool ff_pprof_tables_read(ff_pprof_tables *tables, GError **error);
void ff_pprof_tables_clear(ff_pprof_tables *tables);

/* Empty if it is not there. */
ff_bytes ff_pprof_string(ff_pprof_tables *tables, int64_t place);

/* Goes down from `node` by the location's frames. */
uint32_t ff_pprof_descend(ff_pprof_tables *tables, uint32_t node, uint64_t location_id,
                          GError **error);

#endif
