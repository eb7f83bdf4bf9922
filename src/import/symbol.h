/* Finds the module and the short name in a symbol, for formats that give only one string. */
#ifndef FF_IMPORT_SYMBOL_H
#define FF_IMPORT_SYMBOL_H

#include "profile/frames.h"

/* The frame of one name in folded stacks. Its full name is `text`, unchanged. */
uint32_t ff_symbol_frame(ff_frames *frames, ff_span text, GError **error);

#endif
