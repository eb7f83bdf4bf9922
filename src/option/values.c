#include "option/values.h"

#include "base/json.h"
#include "layout/size.h"

static void *field_of(ff_settings *settings, const ff_option *option)
{
    return (char *)settings + option->offset;
}

void ff_settings_clear(ff_settings *settings)
{
    g_clear_pointer(&settings->given, g_strfreev);
    g_clear_pointer(&settings->own_limits, g_array_unref);
    for (const ff_option *option = ff_option_table; option->name; option++) {
        void *field = field_of(settings, option);
        if (option->kind == FF_VALUE_TEXT)
            g_clear_pointer((char **)field, g_free);
        else if (option->kind == FF_VALUE_TEXTS)
            g_clear_pointer((GStrv *)field, g_strfreev);
        else if (option->kind == FF_VALUE_PALETTE)
            g_clear_pointer((GHashTable **)field, g_hash_table_unref);
    }
}

static bool set_flag(bool *field, const ff_option *option, const char *value, GError **error)
{
    if (value && strcmp(value, "true") != 0 && strcmp(value, "false") != 0)
        return FF_FAIL(error, FF_ERROR_USAGE, "--%s is true or false, not '%s'", option->name,
                       value);
    *field = !value || strcmp(value, "true") == 0;
    return true;
}

static void append_text(GStrv *texts, const char *value)
{
    size_t count = *texts ? g_strv_length(*texts) : 0;
    *texts = g_renew(char *, *texts, count + 2);
    (*texts)[count] = g_strdup(value);
    (*texts)[count + 1] = NULL;
}

static bool set_number(void *field, const ff_option *option, const char *value, GError **error)
{
    char *end;
    double number = g_ascii_strtod(value, &end);
    bool whole = option->kind == FF_VALUE_INTEGER;
    bool is_percent = option->kind == FF_VALUE_PERCENT || option->kind == FF_VALUE_LIMIT;
    bool parsed = end != value && (!*end || (is_percent && !strcmp(end, "%")));
    if (!parsed || !(number >= option->least && number <= option->most) ||
        (whole && number != (int)number))
        return FF_FAIL(error, FF_ERROR_USAGE, "--%s takes a %snumber from %s to %s, not '%s'",
                       option->name, whole ? "whole " : "",
                       ff_show_fixed(option->least, option->least > 0 && option->least < 1).text,
                       ff_show_fixed(option->most, 0).text, value);
    if (whole)
        *(int *)field = (int)number;
    else
        *(double *)field = number;
    return true;
}

static bool set_choice(int *field, const ff_option *option, const char *value, GError **error)
{
    ff_bytes choices = ff_bytes_of(option->value);
    for (int place = 0; choices.length; place++) {
        if (ff_bytes_is(ff_bytes_split(&choices, '|'), value)) {
            *field = place;
            return true;
        }
    }
    return FF_FAIL(error, FF_ERROR_USAGE, "--%s takes %s, not '%s'", option->name, option->value,
                   value);
}

static bool parse_palette(ff_input *input, GHashTable *palette, GError **error)
{
    g_autoptr(json_t) document = ff_json_read(input, error);
    if (!document)
        return false;
    if (!json_is_object(document))
        return FF_FAIL(error, FF_ERROR_INPUT, "a palette looks like {\"Main\": \"#ff9900\"}");
    const char *name;
    const json_t *text;
    json_object_foreach(document, name, text)
    {
        ff_colour colour;
        if (!json_is_string(text) || !ff_colour_parse(json_string_value(text), &colour))
            return FF_FAIL(error, FF_ERROR_INPUT, "the colour of %s is not like \"#ff9900\"", name);
        g_hash_table_insert(palette, g_strdup(name), g_memdup2(&colour, sizeof colour));
    }
    return true;
}

static bool set_palette(GHashTable **field, const char *path, GError **error)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    if (!input)
        return false;
    if (!*field)
        *field = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(ff_notices) notices = ff_notices_new();
    GError *failure = NULL;
    parse_palette(input, *field, &failure);
    return ff_input_finish(input, failure, notices, true, error);
}

static bool set_field(void *field, const ff_option *option, const char *value, GError **error)
{
    if (option->kind == FF_VALUE_FLAG)
        return set_flag(field, option, value, error);
    if (!value)
        return FF_FAIL(error, FF_ERROR_USAGE, "--%s needs a value", option->name);
    switch (option->kind) {
    case FF_VALUE_TEXT:
        g_free(*(char **)field);
        *(char **)field = g_strdup(value);
        return true;
    case FF_VALUE_TEXTS:
        append_text(field, value);
        return true;
    case FF_VALUE_CHOICE:
        return set_choice(field, option, value, error);
    case FF_VALUE_SIZE:
        return ff_size_parse(value, field, error);
    case FF_VALUE_PALETTE:
        return set_palette(field, value, error);
    default:
        return set_number(field, option, value, error);
    }
}

static void own_limit_clear(void *limit)
{
    g_free(((ff_own_limit *)limit)->glob);
}

static bool add_own_limit(ff_settings *settings, const ff_option *option, const char *value,
                          GError **error)
{
    const char *equals = strrchr(value, '=');
    ff_own_limit limit;
    if (!set_number(&limit.percent, option, equals + 1, error))
        return false;
    limit.glob = g_strndup(value, (size_t)(equals - value));
    if (!settings->own_limits) {
        settings->own_limits = g_array_new(FALSE, FALSE, sizeof limit);
        g_array_set_clear_func(settings->own_limits, own_limit_clear);
    }
    g_array_append_val(settings->own_limits, limit);
    return true;
}

bool ff_settings_set(ff_settings *settings, const ff_option *option, const char *value,
                     GError **error)
{
    bool has_glob = option->kind == FF_VALUE_LIMIT && value && strchr(value, '=');
    if (has_glob ? !add_own_limit(settings, option, value, error)
                 : !set_field(field_of(settings, option), option, value, error))
        return false;
    append_text(&settings->given, option->name);
    append_text(&settings->given, value ? value : "");
    return true;
}
