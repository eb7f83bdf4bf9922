#include "cli/arguments.h"

#include "base/text.h"
#include "cli/aliases.h"
#include "cli/console.h"
#include "option/values.h"

/* GOption passes a flag as it was typed: "--name" or "-n". */
static bool is_spelt(const char *typed, const char *name, char letter)
{
    return typed[1] == '-' ? strcmp(typed + 2, name) == 0 : typed[1] == letter;
}

static bool set_option(ff_arguments *arguments, const char *typed, const ff_option *option,
                       const char *value, GError **error)
{
    if (ff_command_takes(arguments->command, option))
        return ff_settings_set(&arguments->settings, option, value, error);
    const ff_command *owner = ff_commands();
    while (owner->name && !ff_command_takes(owner, option))
        owner++;
    if (!owner->name)
        return FF_FAIL(error, FF_ERROR_USAGE, "%s is only for the library", typed);
    return FF_FAIL(error, FF_ERROR_USAGE, "`%s` does not take %s" FF_ADVICE "`flamefold %s` does",
                   arguments->command->name, typed, owner->name);
}

static bool set_alias(ff_arguments *arguments, const char *typed, const ff_alias *alias,
                      const char *value, GError **error)
{
    if (alias->instead)
        return FF_FAIL(error, FF_ERROR_USAGE, "%s has no counterpart in flamefold" FF_ADVICE "%s",
                       typed, alias->instead);
    if (alias->warning) {
        g_autofree char *text = g_strdup_printf("%s has no effect; %s", typed, alias->warning);
        ff_console_say(FF_SAY_WARNING, text);
    }
    if (!alias->option)
        return true;
    bool percent = alias->percent_option && g_str_has_suffix(value, "%");
    return set_option(arguments, typed,
                      ff_option_find(percent ? alias->percent_option : alias->option),
                      alias->value ? alias->value : value, error);
}

static gboolean on_flag(const char *typed, const char *value, void *data, GError **error)
{
    ff_arguments *arguments = data;
    for (const ff_option *option = ff_option_table; option->name; option++)
        if (is_spelt(typed, option->name, option->letter))
            return set_option(arguments, typed, option, value, error);
    for (const ff_alias *alias = ff_aliases; alias->name; alias++)
        if (is_spelt(typed, alias->name, alias->letter))
            return set_alias(arguments, typed, alias, value, error);
    if (is_spelt(typed, "help", 'h'))
        arguments->help = true;
    else
        arguments->version = true;
    return TRUE;
}

/* Values are taken as file names, which GOption alone leaves as the bytes they are. */
static void add_entry(GArray *entries, const char *name, char letter, bool takes_value)
{
    GOptionEntry entry = {.long_name = name,
                          .short_name = letter,
                          .flags = takes_value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
                          .arg = G_OPTION_ARG_CALLBACK,
                          .arg_data = G_GNUC_EXTENSION(void *) on_flag};
    g_array_append_val(entries, entry);
}

static GArray *all_entries(void)
{
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (const ff_option *option = ff_option_table; option->name; option++)
        add_entry(entries, option->name, option->letter, option->value != NULL);
    for (const ff_alias *alias = ff_aliases; alias->name; alias++)
        add_entry(entries, alias->name, alias->letter, alias->takes_value);
    add_entry(entries, "help", 'h', false);
    add_entry(entries, "version", 'V', false);
    return entries;
}

static const GOptionEntry *find_entry(const GArray *entries, const char *typed)
{
    for (guint i = 0; typed[0] == '-' && typed[1] && i < entries->len; i++) {
        const GOptionEntry *entry = &g_array_index(entries, GOptionEntry, i);
        if (is_spelt(typed, entry->long_name, entry->short_name))
            return entry;
    }
    return NULL;
}

static bool refuse_unknown(const char *typed, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const ff_option *option = ff_option_table; option->name; option++)
        g_ptr_array_add(names, g_strconcat("--", option->name, NULL));
    g_autofree char *nearest =
        ff_text_nearest(typed, (const char *const *)names->pdata, names->len);
    if (nearest && strlen(typed) > 3)
        return FF_FAIL(error, FF_ERROR_USAGE, "there is no option %s" FF_ADVICE "did you mean %s?",
                       typed, nearest);
    return FF_FAIL(error, FF_ERROR_USAGE,
                   "there is no option %s" FF_ADVICE "see `flamefold --help`", typed);
}

/* Adds a flag, and apart from it any value that is joined to it, as in "-b100". */
static bool add_flag(const GArray *entries, const char *word, GStrvBuilder *out, bool *wants_value,
                     GError **error)
{
    bool is_long = word[1] == '-';
    g_autofree char *flag = g_strndup(word, is_long ? strcspn(word, "=") : 2);
    const char *attached = word + strlen(flag);
    const GOptionEntry *entry = find_entry(entries, flag);
    if (!entry)
        return refuse_unknown(is_long ? flag : word, error);
    bool takes_value = !(entry->flags & G_OPTION_FLAG_NO_ARG);
    if (*attached && !takes_value && !is_long)
        return refuse_unknown(word, error);
    if (*attached && !takes_value)
        return FF_FAIL(error, FF_ERROR_USAGE, "%s takes no value", flag);
    g_strv_builder_add(out, flag);
    if (*attached)
        g_strv_builder_add(out, is_long ? attached + strlen("=") : attached);
    *wants_value = takes_value && !*attached;
    return true;
}

/* Takes the next word, which ghc-prof-flamegraph's users may wrap in --flamegraph-option. */
static const char *take_word(char ***words)
{
    if ((*words)[1] && strcmp(**words, "--flamegraph-option") == 0)
        ++*words;
    ff_bytes word = ff_bytes_of(**words);
    ++*words;
    ff_bytes_take(&word, "--flamegraph-option=");
    return word.data;
}

/* Rewrites what other tools' users type and GOption does not take. */
static bool normalise(const GArray *entries, char **words, GStrvBuilder *out, GError **error)
{
    while (*words) {
        const char *word = take_word(&words);
        if (strcmp(word, "--") == 0) {
            g_strv_builder_add(out, word);
            for (; *words; words++)
                g_strv_builder_add(out, *words);
            return true;
        }
        bool wants_value = false;
        if (word[0] != '-' || !word[1])
            g_strv_builder_add(out, word);
        else if (!add_flag(entries, word, out, &wants_value, error))
            return false;
        if (wants_value && *words)
            g_strv_builder_add(out, take_word(&words));
    }
    return true;
}

bool ff_arguments_parse(ff_arguments *arguments, char **words, GError **error)
{
    const ff_command *named = *words ? ff_command_find(*words) : NULL;
    if (named)
        words++;
    *arguments = (ff_arguments){.command = named ? named : ff_commands(), .command_named = named};
    ff_settings_init(&arguments->settings);

    g_autoptr(GArray) entries = all_entries();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "flamefold");
    if (!normalise(entries, words, builder, error))
        return false;
    g_auto(GStrv) line = g_strv_builder_end(builder);

    GOptionEntry inputs = {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY,
                           .arg_data = &arguments->inputs};
    g_array_append_val(entries, inputs);
    GOptionGroup *group = g_option_group_new("", "", "", arguments, NULL);
    g_option_group_add_entries(group, (const GOptionEntry *)(void *)entries->data);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, group);
    return g_option_context_parse_strv(context, &line, error);
}

void ff_arguments_clear(ff_arguments *arguments)
{
    ff_settings_clear(&arguments->settings);
    g_strfreev(arguments->inputs);
}
