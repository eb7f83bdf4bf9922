/* What an input says about the run that it recorded. Texts are clean and owned, or NULL; numbers
 * are 0 if unknown. */
#ifndef FF_PROFILE_RUN_H
#define FF_PROFILE_RUN_H

#include "base/bytes.h"

#include <glib.h>
#include <stdint.h>

#define FF_EMBEDDED_FORMAT "embedded"

typedef struct {
    const char *format; /* static: the importer's name */
    char *input;        /* the input's name, which may be published */
    char *path;         /* its path, which may not */
    char *program;
    char *date;
    GStrv arguments; /* without the program */
    GStrv runtime_arguments;
    GStrv labels; /* that its samples have, each as KEY=VALUE, sorted */
    int64_t capabilities;
    int others_summed; /* how many more inputs were added to this one */
    /* Of a snapshot of live memory: when it was taken, since 1970; a mark that its process's other
     * snapshots are likely to have too; and a count that only grows through that process's life. */
    int64_t taken_ns;
    uint64_t process;
    int64_t age;
    /* As GHC's header gives them. Its seconds are wrong above four processors. */
    int64_t total_ticks, tick_interval_ns, total_alloc;
    double printed_seconds;
} ff_run;

void ff_run_copy(ff_run *to, const ff_run *from);
void ff_run_clear(ff_run *run);

typedef enum {
    FF_ARGUMENTS_PRINTED, /* by GHC's runtime, which has sorted them already; between blanks */
    FF_ARGUMENTS_TYPED,   /* each ends in a NUL; the runtime looks no further than -- or --RTS */
} ff_arguments_form;

/* Sorts the arguments of a GHC program into its own and those between +RTS and -RTS. */
void ff_run_split_arguments(ff_run *run, ff_bytes words, ff_arguments_form form);

/* The program with no folders or arguments; NULL if the input does not give it. */
char *ff_run_program(const ff_run *run);

/* The same, or else the input's file name; NULL for a nameless one on standard input. */
char *ff_run_title(const ff_run *run);

/* "PROGRAM ARGUMENTS +RTS ... -RTS" on one line; NULL if the input does not give it. */
char *ff_run_command_line(const ff_run *run);

#endif
