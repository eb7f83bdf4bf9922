/* flamefold: turns a profile into a picture.
 *
 * Errors. A function that can fail returns a status. If its `error` is not NULL, `*error` becomes
 * NULL on success, and otherwise a message that the caller frees. Nothing here prints or exits.
 *
 * Ownership. What comes back through an `out` parameter is the caller's, and is NULL after a
 * failure. What a getter returns is lent, and lasts as long as the object asked. Arguments are
 * never kept. Every _free function accepts NULL. Text is UTF-8.
 *
 * Threads. A profile never changes, so any number of threads may use one at once; the same goes for
 * options that nobody is setting. A builder is for one thread at a time. */
#ifndef FLAMEFOLD_FLAMEFOLD_H
#define FLAMEFOLD_FLAMEFOLD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values; any but FLAMEFOLD_OK is a failure. */
typedef enum flamefold_status {
    FLAMEFOLD_OK = 0,
    FLAMEFOLD_ERROR_INPUT = 1,  /* unreadable, malformed, or no profile */
    FLAMEFOLD_ERROR_OUTPUT = 2, /* cannot be written, or there is no font */
    FLAMEFOLD_ERROR_USAGE = 3,  /* a wrong argument, option or value */
    FLAMEFOLD_ERROR_EMPTY = 4,  /* the metric or view asked for has nothing to show */
    FLAMEFOLD_ERROR_LIMIT = 5   /* past a stated limit, or out of memory */
} flamefold_status;

typedef struct flamefold_error flamefold_error;
typedef struct flamefold_options flamefold_options;
typedef struct flamefold_profile flamefold_profile;
typedef struct flamefold_builder flamefold_builder;
typedef struct flamefold_node flamefold_node;

/* Of the library that is running, such as "1.0.0". */
const char *flamefold_version(void);

/* One line: "FILE:LINE: cause; what to do". */
const char *flamefold_error_message(const flamefold_error *error);
void flamefold_error_free(flamefold_error *error);

/* Options are the program's long flags without their dashes: ("width", "800"), ("focus", "parse").
 * A flag that takes no value takes NULL, "true" or "false". Each function below reads the options
 * that concern it, and takes NULL for the defaults. One more, "run-programs", lets the library
 * start `perf` to read a perf.data file. */
flamefold_options *flamefold_options_new(void);
flamefold_status flamefold_options_set(flamefold_options *options, const char *name,
                                       const char *value, flamefold_error **error);
void flamefold_options_free(flamefold_options *options);

/* Read any format that the program does, gzipped or not. A damaged input gives its readable part
 * and a warning, unless "strict" is set. GHC's runtime is left out, unless "runtime" is. */
flamefold_status flamefold_profile_read_file(flamefold_profile **out, const char *path,
                                             const flamefold_options *options,
                                             flamefold_error **error);
flamefold_status flamefold_profile_read_memory(flamefold_profile **out, const void *bytes,
                                               size_t size, const flamefold_options *options,
                                               flamefold_error **error);
void flamefold_profile_free(flamefold_profile *profile);

/* Starts a profile with one metric. `unit` is "nanoseconds", "bytes" or "count". */
flamefold_status flamefold_builder_new(flamefold_builder **out, const char *metric,
                                       const char *unit, flamefold_error **error);

/* Adds `weight`, 0 or more, to a stack of one or more `frames`, the outermost first. Modules are
 * found in the names, as in folded stacks. */
flamefold_status flamefold_builder_add(flamefold_builder *builder, const char *const *frames,
                                       size_t count, int64_t weight, flamefold_error **error);

/* Hands over the stacks so far. The builder is then empty, and must still be freed. */
flamefold_status flamefold_builder_finish(flamefold_profile **out, flamefold_builder *builder,
                                          flamefold_error **error);
void flamefold_builder_free(flamefold_builder *builder);

/* Applies the views among `options`: "focus", "exclude", "reverse" and so on. */
flamefold_status flamefold_profile_view(flamefold_profile **out, const flamefold_profile *profile,
                                        const flamefold_options *options, flamefold_error **error);

/* Makes a comparison: a profile whose nodes hold both sides' weights, and which draws as a diff. It
 * can be viewed, walked and drawn, but not compared again. Only "normalize" is read. */
flamefold_status flamefold_profile_diff(flamefold_profile **out, const flamefold_profile *before,
                                        const flamefold_profile *after,
                                        const flamefold_options *options, flamefold_error **error);

/* Counting from 0, the warnings and the metrics' names; NULL after the last. */
const char *flamefold_profile_warning(const flamefold_profile *profile, size_t index);
const char *flamefold_profile_metric(const flamefold_profile *profile, size_t index);

/* What a weight of 1 is in seconds, bytes or counts; 0 if there is no such metric. Here and below a
 * NULL `metric` is the default one. */
double flamefold_profile_scale(const flamefold_profile *profile, const char *metric);

/* Returns 0 to go on, and anything else to end the walk. `node` lasts until it returns. */
typedef int (*flamefold_visitor)(const flamefold_node *node, void *data);

/* Visits each node that has weight in `metric`, depth first, and a caller before what it calls. */
flamefold_status flamefold_profile_walk(const flamefold_profile *profile, const char *metric,
                                        flamefold_visitor visit, void *data,
                                        flamefold_error **error);

/* 0 for an outermost frame. */
size_t flamefold_node_depth(const flamefold_node *node);

/* "" where the profile does not say. These last as long as the profile. */
const char *flamefold_node_module(const flamefold_node *node);
const char *flamefold_node_name(const flamefold_node *node);
const char *flamefold_node_source(const flamefold_node *node);

/* In a comparison, the first two are the weights after. Elsewhere the last two are 0. */
int64_t flamefold_node_self(const flamefold_node *node);
int64_t flamefold_node_total(const flamefold_node *node);
int64_t flamefold_node_self_before(const flamefold_node *node);
int64_t flamefold_node_total_before(const flamefold_node *node);

/* Draw what the program would with these options, views included. So do not pass the options that a
 * profile was viewed with: they would apply twice. The format is the path's extension, or `format`:
 * "svg", "png", "pdf" or "html". A file is written whole or not at all. Release bytes with
 * flamefold_bytes_free(); a NUL that `*size` does not count follows them. */
flamefold_status flamefold_draw_file(const flamefold_profile *profile, const char *path,
                                     const flamefold_options *options, flamefold_error **error);
flamefold_status flamefold_draw_memory(char **out, size_t *size, const flamefold_profile *profile,
                                       const char *format, const flamefold_options *options,
                                       flamefold_error **error);
void flamefold_bytes_free(char *bytes);

/* An input of flamefold_run(). With `bytes` NULL, `name` is the path of a file or folder. Otherwise
 * it is only what messages and pictures call those bytes. */
typedef struct flamefold_input {
    const char *name;
    const void *bytes;
    size_t size;
} flamefold_input;

/* Gives the bytes that `flamefold COMMAND INPUT... --format FORMAT` would print: any table or
 * picture, of any command but "batch". A NULL `format` is the command's usual one. Release the
 * bytes as above. A gate that trips is no failure here; its verdict is in the "json" format, as are
 * the warnings. Since 1.1. */
flamefold_status flamefold_run(char **out, size_t *size, const char *command,
                               const flamefold_input *inputs, size_t count, const char *format,
                               const flamefold_options *options, flamefold_error **error);

#ifdef __cplusplus
}
#endif

#endif
