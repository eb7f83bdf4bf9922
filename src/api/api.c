/* Errors and options. */
#include "api/api.h"

#include "base/memory.h"
#include "base/text.h"

struct flamefold_error {
    char *message;
};

struct flamefold_options {
    ff_settings settings;
};

const char *flamefold_version(void)
{
    return PACKAGE_VERSION;
}

static flamefold_status status_of(const GError *failure)
{
    switch ((ff_error_code)failure->code) {
    case FF_ERROR_OUTPUT:
    case FF_ERROR_CLOSED_PIPE:
        return FLAMEFOLD_ERROR_OUTPUT;
    case FF_ERROR_USAGE:
        return FLAMEFOLD_ERROR_USAGE;
    case FF_ERROR_NOTHING:
        return FLAMEFOLD_ERROR_EMPTY;
    case FF_ERROR_LIMIT:
        return FLAMEFOLD_ERROR_LIMIT;
    default:
        return FLAMEFOLD_ERROR_INPUT;
    }
}

flamefold_status ff_api_finish(GError *failure, flamefold_error **error)
{
    if (error)
        *error = NULL;
    if (!failure)
        return FLAMEFOLD_OK;
    flamefold_status status = status_of(failure);
    if (error) {
        g_autofree char *text = ff_error_text(failure);
        *error = g_new(flamefold_error, 1);
        (*error)->message = ff_text_line(text);
    }
    g_error_free(failure);
    return status;
}

flamefold_status ff_api_hand_over_bytes(char **out, size_t *size, ff_output *output,
                                        GError *failure, flamefold_error **error)
{
    *out = NULL;
    *size = 0;
    if (failure)
        return ff_api_finish(failure, error);
    ff_bytes bytes = ff_output_bytes(output);
    *out = FF_NEW(char, bytes.length + 1, &failure);
    if (*out) {
        memcpy(*out, bytes.data, bytes.length);
        *size = bytes.length;
    }
    return ff_api_finish(failure, error);
}

const char *flamefold_error_message(const flamefold_error *error)
{
    return error ? error->message : "";
}

void flamefold_error_free(flamefold_error *error)
{
    if (error)
        g_free(error->message);
    g_free(error);
}

flamefold_options *flamefold_options_new(void)
{
    flamefold_options *options = g_new(flamefold_options, 1);
    ff_settings_init(&options->settings);
    return options;
}

/* The options about files and the console are the program's alone. */
static const ff_option *find_option(const char *name)
{
    const ff_option *option = ff_option_find(name);
    if (!option || (option->group & (FF_OPTIONS_OUTPUT | FF_OPTIONS_BATCH | FF_OPTIONS_RECORD)))
        return NULL;
    return option->offset == FF_SETTING(quiet) ? NULL : option;
}

flamefold_status flamefold_options_set(flamefold_options *options, const char *name,
                                       const char *value, flamefold_error **error)
{
    const ff_option *option = find_option(name);
    GError *failure = NULL;
    if (option)
        ff_settings_set(&options->settings, option, value, &failure);
    else
        ff_set_error(&failure, FF_ERROR_USAGE, "the library has no option '%s'", name);
    return ff_api_finish(failure, error);
}

void flamefold_options_free(flamefold_options *options)
{
    if (options)
        ff_settings_clear(&options->settings);
    g_free(options);
}

const ff_settings *ff_api_settings(const flamefold_options *options)
{
    static const ff_settings defaults = FF_DEFAULT_SETTINGS;
    return options ? &options->settings : &defaults;
}

ff_view ff_api_view(const ff_settings *settings)
{
    ff_view view = ff_settings_view(settings);
    view.runtime = true;
    return view;
}
