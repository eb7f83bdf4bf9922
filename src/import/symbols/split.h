/* How each language and profiler writes a module and a function as one string. */
#ifndef FF_IMPORT_SYMBOLS_SPLIT_H
#define FF_IMPORT_SYMBOLS_SPLIT_H

#include "profile/frames.h"

/* If `spec->name` names its module, sets that and any source or sampled line, and cuts the name
 * down to what tells the function from the module's others. Otherwise false, and nothing changes.
 */
bool ff_symbol_split(ff_frame_spec *spec);

#endif
