#include "support.h"

#include "export/folded.h"
#include "profile/validity.h"

#include <sys/wait.h>

#define FORMATTED(format, text)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    (text) = keep_text(g_strdup_vprintf(format, arguments));                                       \
    va_end(arguments)

char *keep_text(char *text)
{
    return keep(text, g_free);
}

static void release_profile(void *profile)
{
    ff_profile_unref(profile);
}

ff_profile *keep_profile(ff_profile *profile)
{
    keep(profile, release_profile);
    if (profile && ff_profile_flaw(profile))
        fail(__FILE__, __LINE__, "the profile is not valid: %s", ff_profile_flaw(profile));
    return profile;
}

char *text_of(const char *format, ...)
{
    char *text;
    FORMATTED(format, text);
    return text;
}

char *replaced(const char *text, const char *old_part, const char *new_part)
{
    CHECK_HAS(text, old_part);
    GString *copy = g_string_new(text);
    g_string_replace(copy, old_part, new_part, 0);
    return keep_text(g_string_free(copy, FALSE));
}

const char *source_path(const char *relative)
{
    return text_of(SOURCE_DIR "/%s", relative);
}

ff_bytes read_file(const char *path)
{
    char *bytes;
    gsize length;
    if (!g_file_get_contents(path, &bytes, &length, NULL))
        fail(__FILE__, __LINE__, "cannot read %s", path);
    return (ff_bytes){keep_text(bytes), length};
}

void write_bytes(const char *path, ff_bytes bytes)
{
    CHECK(g_file_set_contents_full(path, bytes.data, (gssize)bytes.length,
                                   G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, ff_bytes_of(text));
}

outcome shell(const char *format, ...)
{
    char *line;
    FORMATTED(format, line);
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    CHECK(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", line, NULL}, NULL, 0, NULL, NULL, &out,
                       &err, &status, NULL));
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     keep_text(out), keep_text(err)};
}

const char *output_of(const char *format, ...)
{
    char *line;
    FORMATTED(format, line);
    outcome result = shell("%s", line);
    if (result.status != 0)
        fail(__FILE__, __LINE__, "`%s` gave status %d:\n%s", line, result.status, result.err);
    return result.out;
}

static void release_json(void *value)
{
    json_decref(value);
}

json_t *json_of(const char *format, ...)
{
    char *line;
    FORMATTED(format, line);
    json_t *value = keep(json_loads(output_of("%s", line), 0, NULL), release_json);
    if (!value)
        fail(__FILE__, __LINE__, "`%s` wrote no JSON", line);
    return value;
}

json_t *json_at(json_t *value, const char *path)
{
    for (ff_bytes rest = ff_bytes_of(path); rest.length;) {
        ff_bytes key = ff_bytes_split(&rest, '/');
        int64_t place;
        value = json_is_array(value) && ff_bytes_to_number(key, &place)
                    ? json_array_get(value, (size_t)place)
                    : json_object_get(value, text_of("%.*s", (int)key.length, key.data));
    }
    if (!value)
        fail(__FILE__, __LINE__, "the JSON has no %s", path);
    return value;
}

int64_t number_at(json_t *value, const char *path)
{
    CHECK(json_is_integer(json_at(value, path)));
    return json_integer_value(json_at(value, path));
}

const char *text_at(json_t *value, const char *path)
{
    return json_string_value(json_at(value, path));
}

ff_profile *import_bytes(ff_bytes bytes, const ff_import_options *options, const char **error)
{
    GError *failure = NULL;
    ff_input *input = ff_input_from_memory("in", bytes);
    ff_profile *profile = ff_import(input, options ? options : &(ff_import_options){0}, &failure);
    const char *message = failure ? keep_text(ff_error_text(failure)) : NULL;
    ff_input_free(input);
    g_clear_error(&failure);
    if (error)
        *error = message;
    else if (!profile)
        fail(__FILE__, __LINE__, "%s", message);
    return keep_profile(profile);
}

ff_profile *import_text(const char *text)
{
    return import_bytes(ff_bytes_of(text), NULL, NULL);
}

const char *import_error(const char *text)
{
    const char *error;
    CHECK(import_bytes(ff_bytes_of(text), NULL, &error) == NULL);
    return error;
}

const char *folded(const ff_profile *profile, const char *metric)
{
    CHECK(profile != NULL);
    int column = ff_profile_find_metric(profile, metric);
    CHECK(column >= 0);
    g_autoptr(ff_output) output = ff_output_to_memory();
    ff_profile summed = *profile;
    summed.sequence = NULL;
    CHECK(ff_write_folded(&summed, column, output, NULL));
    return text_of("%s", ff_output_bytes(output).data);
}

const char *warnings_of(const ff_profile *profile)
{
    const char *text = "";
    for (guint i = 0; i < profile->notices->len; i++) {
        const ff_notice *notice = profile->notices->pdata[i];
        if (notice->kind != FF_NOTICE_CAPTION)
            text = text_of("%s%s\n", text, notice->text);
    }
    return text;
}

static double measure_fixed(ff_measurer *measurer, const char *text, ff_font font)
{
    (void)measurer;
    return (double)g_utf8_strlen(text, -1) * font.size / 2;
}

ff_measurer fixed_pitch = {measure_fixed};

const char *labels_of(const ff_scene *scene)
{
    CHECK(scene != NULL);
    GString *text = g_string_new("\n");
    for (guint i = 0; i < scene->labels->len; i++)
        g_string_append_printf(text, "%s\n", g_array_index(scene->labels, ff_label, i).text);
    return keep_text(g_string_free(text, FALSE));
}
