/* The table of profilers: which one suits a program, and how to run the program under it. */
#ifndef FF_RECORD_PROFILERS_H
#define FF_RECORD_PROFILERS_H

#include "record/launch.h"
#include "record/program.h"
#include "record/workspace.h"

typedef struct {
    const char *name;      /* for --profiler */
    const char *title;     /* for people */
    const char *extension; /* of its profiles */

    /* A file that it needs, from src/record/hooks, and its path in the scratch folder; or NULL.
     * A script lies where libraries do, so that it is not taken for the program's own code. */
    const char *hook, *hook_path;

    /* It has one of these: a pattern for the name of the language's interpreter, or a test. */
    const char *interpreter;
    bool (*suits)(const ff_program *program);

    /* Fills in the command line and the variables. Fails if the profiler is not installed. */
    bool (*prepare)(ff_launch *launch, const ff_program *program, const ff_workspace *places,
                    GError **error);

    /* What to do if it wrote no profile. */
    const char *(*advise)(void);
} ff_profiler;

/* The one called `name` or, for NULL, the one that suits the program. */
const ff_profiler *ff_choose_profiler(const char *name, const ff_program *program, GError **error);

/* The files of src/record/hooks. */
extern const char ff_hook_signals_cjs[], ff_hook_sitecustomize_py[], ff_hook_events_jfc[];

#endif
