/* Turns the frame lines of one perf sample after another into nodes of the call tree. */
#ifndef FF_IMPORT_PERF_STACK_H
#define FF_IMPORT_PERF_STACK_H

#include "base/names.h"
#include "import/perf/line.h"
#include "import/symbols/symbol.h"
#include "profile/profile.h"

/* The default of kernel.perf_event_max_stack, and of perf's --max-stack. */
#define FF_PERF_USUAL_CAP 127

typedef struct {
    uint64_t address;
    uint32_t symbol, frame;
    bool has_binary;
    bool complete, inlined; /* as in ff_perf_frame */
    bool continues;         /* the line has another frame: the next place */
} ff_perf_place;

typedef struct {
    ff_perf_place *items;
    size_t count, capacity;
} ff_perf_places;

/* Zeroed but for `profile`, it is empty. */
typedef struct {
    ff_profile *profile;
    ff_perf_places stack; /* innermost first */

    /* Most lines were seen before but for their addresses, and need no parsing. */
    ff_names gists; /* each one's value is its first place in `known` */
    char *gist;     /* of the line in hand */
    size_t gist_capacity;
    uint64_t address; /* of that line */
    ff_perf_places known;
    size_t line_bytes;

    ff_names keys;      /* of the symbols; each one's value is its frame */
    ff_symbol *symbols; /* numbered as their keys are, whose texts they borrow */
    size_t symbol_capacity;
    GString *key;

    bool past_usual_cap; /* some stack was deeper than perf's default allows */
    int64_t capped;      /* how many stacks seem to have lost their callers to that */
} ff_perf_stack;

void ff_perf_stack_clear(ff_perf_stack *stack);

/* A line's first place if its like is known, or else FF_NONE. */
uint32_t ff_perf_stack_find(ff_perf_stack *stack, ff_bytes line);

/* The same for any line that ff_perf_parse_frame() accepts. Earlier results lapse. */
uint32_t ff_perf_stack_learn(ff_perf_stack *stack, ff_bytes line, GError **error);

/* Adds the last line's frames as callers of those so far. False if `place` is FF_NONE. */
bool ff_perf_stack_push(ff_perf_stack *stack, uint32_t place, GError **error);

/* Applies to the frame last pushed, if there is one. */
bool ff_perf_stack_annotate(ff_perf_stack *stack, const ff_perf_annotation *annotation,
                            GError **error);

/* The stack's node below `root`. */
uint32_t ff_perf_stack_node(ff_perf_stack *stack, uint32_t root, GError **error);

/* Go and Rust link their libraries into the program, which would be one module, so there the
 * module becomes the package that a name gives. */
bool ff_perf_split_programs(const ff_perf_stack *stack, GError **error);

#endif
