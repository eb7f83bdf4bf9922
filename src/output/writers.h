/* The formats in which a result can be written. */
#ifndef FF_OUTPUT_WRITERS_H
#define FF_OUTPUT_WRITERS_H

#include "output/writing.h"

typedef struct {
    const char *name;                                         /* for --format */
    const char *extensions[4];                                /* the first is the usual one */
    ff_form form;                                             /* what it is written from */
    bool binary;                                              /* unfit for a terminal */
    bool carries;                                             /* an embedded profile */
    bool (*write)(const ff_writing *writing, GError **error); /* NULL: the kind streams it */
} ff_writer;

/* The format that a form has if no other is asked for. */
const ff_writer *ff_writer_usual(ff_form form);

/* The format called `name` among `forms`; or NULL, with a list of those that there are. */
const ff_writer *ff_writer_named(const char *name, unsigned forms, GError **error);

/* The format that the end of `path` stands for among `forms`, or NULL. */
const ff_writer *ff_writer_of_path(const char *path, unsigned forms);

/* The same, but a name with no extension gets `otherwise`, and an unknown extension is an error. */
const ff_writer *ff_writer_for_file(const char *path, unsigned forms, const ff_writer *otherwise,
                                    GError **error);

/* The names of the formats among `forms`, with `separator` between them. */
char *ff_writer_names(unsigned forms, const char *separator);

/* Writes, and checks that every byte arrived. */
bool ff_write(const ff_writer *writer, const ff_writing *writing, GError **error);

#endif
