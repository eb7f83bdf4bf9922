/* A command to record, and what can be told of its program without starting it. */
#ifndef FF_RECORD_PROGRAM_H
#define FF_RECORD_PROGRAM_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    /* The command's parts, as in `env -C FOLDER`, `NAME=VALUE` and `program argument`. */
    GStrv env, variables, words;
    char *path;        /* of the program */
    GStrv interpreter; /* the words of a script's first line, without `env`; or none */
    GMappedFile *file; /* NULL if it cannot be read */
} ff_program;

/* Fails if there is no such program. */
ff_program *ff_program_find(char *const *command, GError **error);
void ff_program_free(ff_program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ff_program, ff_program_free)

/* Whether all of the name of the program, or of its interpreter, matches the pattern. */
bool ff_program_is_called(const ff_program *program, const char *pattern);
bool ff_program_is_run_by(const ff_program *program, const char *pattern);

ff_bytes ff_program_bytes(const ff_program *program);

#endif
