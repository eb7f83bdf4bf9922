/* The program's commands, from memory to memory. */
#include "api/api.h"
#include "base/json_memory.h"
#include "command/commands.h"

static const ff_command *find_command(const char *name, GError **error)
{
    const ff_command *command = ff_command_find(name);
    if (command && ff_command_has_result(command))
        return command;
    g_autoptr(GString) known = g_string_new(NULL);
    for (command = ff_commands(); command->name; command++)
        if (ff_command_has_result(command))
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", command->name);
    ff_set_error(error, FF_ERROR_USAGE, "the library has no command '%s'" FF_ADVICE "it has %s",
                 name, known->str);
    return NULL;
}

static bool check_inputs(const flamefold_input *inputs, size_t count, GError **error)
{
    if (count == 0)
        return FF_FAIL(error, FF_ERROR_USAGE, "a command needs an input");
    for (size_t i = 0; i < count; i++)
        if (!inputs[i].name)
            return FF_FAIL(error, FF_ERROR_USAGE, "input %zu has no name", i);
    return true;
}

static bool run(const char *name, const flamefold_input *inputs, size_t count, const char *format,
                const ff_settings *settings, ff_output *output, GError **error)
{
    const ff_command *command = find_command(name, error);
    if (!command || !check_inputs(inputs, count, error))
        return false;
    g_auto(GStrv) names = g_new0(char *, count + 1);
    g_autofree ff_bytes *contents = g_new(ff_bytes, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = g_strdup(inputs[i].name);
        contents[i] = (ff_bytes){inputs[i].bytes, inputs[i].size};
    }
    g_autoptr(ff_typesetter) typesetter = NULL;
    ff_job job = {
        .settings = settings, .inputs = names, .loaded = contents, .typesetter = &typesetter};
    ff_json_memory_watch();
    return ff_command_write(command, &job, format, output, error);
}

flamefold_status flamefold_run(char **out, size_t *size, const char *command,
                               const flamefold_input *inputs, size_t count, const char *format,
                               const flamefold_options *options, flamefold_error **error)
{
    GError *failure = NULL;
    g_autoptr(ff_output) output = ff_output_to_memory();
    run(command, inputs, count, format, ff_api_settings(options), output, &failure);
    return ff_api_hand_over_bytes(out, size, output, failure, error);
}
