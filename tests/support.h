/* What every test file uses. Each test runs in an empty folder of its own, and whatever these
 * functions return is released when it ends.
 *
 * `build/tests/run-tests [WORD]...` runs the tests whose file or name holds one of the words. */
#ifndef FF_TESTS_SUPPORT_H
#define FF_TESTS_SUPPORT_H

#include "base/json.h"
#include "import/import.h"
#include "layout/style.h"

#include <stdlib.h>

void register_test(const char *file, const char *name, void (*test)(void));

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

void pass(void);
_Noreturn void fail(const char *file, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void check_number(const char *file, int line, const char *what, int64_t got, int64_t want);
void check_text(const char *file, int line, const char *got, const char *want);
void check_part(const char *file, int line, const char *text, const char *part, bool wanted);

/* A failed check ends its test. */
#define CHECK(condition) ((condition) ? pass() : fail(__FILE__, __LINE__, "%s", #condition))
#define CHECK_NUMBER(got, want)                                                                    \
    check_number(__FILE__, __LINE__, #got, (int64_t)(got), (int64_t)(want))
#define CHECK_TEXT(got, want) check_text(__FILE__, __LINE__, got, want)
#define CHECK_HAS(text, part) check_part(__FILE__, __LINE__, text, part, true)
#define CHECK_LACKS(text, part) check_part(__FILE__, __LINE__, text, part, false)

/* Returns `thing`, and releases it when the test ends. */
void *keep(void *thing, GDestroyNotify release);
char *keep_text(char *text);

/* Also checks that the profile, unless it is NULL, is valid. */
ff_profile *keep_profile(ff_profile *profile);

char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
char *replaced(const char *text, const char *old_part, const char *new_part);

/* A file of the source tree, such as "samples/interp.prof". */
const char *source_path(const char *relative);
ff_bytes read_file(const char *path);
void write_file(const char *path, const char *text);
void write_bytes(const char *path, ff_bytes bytes);

typedef struct {
    int status;
    const char *out, *err;
} outcome;

/* Runs a line of sh, with flamefold on the PATH, and $SAMPLES and $DATA naming samples/ and
 * tests/data/. */
outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same, for a line that must succeed: its standard output, as text or parsed. */
const char *output_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
json_t *json_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The value at a path such as "rows/0/self", which must exist. */
json_t *json_at(json_t *value, const char *path);
int64_t number_at(json_t *value, const char *path);
const char *text_at(json_t *value, const char *path);

/* Reads bytes as the input "in". With `error` NULL it must succeed. `options` may be NULL. */
ff_profile *import_bytes(ff_bytes bytes, const ff_import_options *options, const char **error);
ff_profile *import_text(const char *text);

/* The message with which reading fails. */
const char *import_error(const char *text);

const char *folded(const ff_profile *profile, const char *metric);

/* The warnings, a line each. */
const char *warnings_of(const ff_profile *profile);

/* Every character is 0.5 of the font's size wide. */
extern ff_measurer fixed_pitch;

/* The scene's labels, a line each, with a newline before the first too. */
const char *labels_of(const ff_scene *scene);

#endif
