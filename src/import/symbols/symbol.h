/* Makes frames of symbols, finding each one's module and the name that it has there. */
#ifndef FF_IMPORT_SYMBOLS_SYMBOL_H
#define FF_IMPORT_SYMBOLS_SYMBOL_H

#include "profile/frames.h"

/* What a format says about a function. Only `text` is needed. */
typedef struct {
    ff_bytes text;         /* becomes the frame's full name, unchanged */
    ff_bytes file;         /* a source file's path or URL */
    int64_t line;          /* where the function is defined */
    int64_t sampled_line;  /* where it was when sampled */
    bool in_script;        /* the file is the module, whatever its name ends in */
    ff_bytes binary;       /* the path of the program or library that holds the code */
    bool binary_first;     /* the binary is the module even if the text or the file names one */
    ff_bytes module, name; /* as our own exports state them; both hold if there is a name */
} ff_symbol;

uint32_t ff_symbol_add(ff_frames *frames, const ff_symbol *symbol, GError **error);

/* The frame of one name in folded stacks. Its full name is `text`, unchanged. */
uint32_t ff_symbol_frame(ff_frames *frames, ff_bytes text, GError **error);

#endif
