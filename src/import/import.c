#include "import/import.h"

#include "import/refusals.h"
#include "profile/project.h"

typedef struct {
    const ff_format *format;
    ff_score score;
} guess;

static guess best_guess(ff_bytes head)
{
    guess best = {NULL, FF_SCORE_NO};
    for (const ff_format *const *format = ff_formats; *format; format++) {
        ff_score score = (*format)->probe(head);
        if (score > best.score)
            best = (guess){*format, score};
        if (score == FF_SCORE_SURE)
            break;
    }
    return best;
}

/* As when JSON is pasted with a code fence or a comment above it. */
static bool has_json_below_first_line(ff_bytes head)
{
    ff_bytes first = ff_bytes_take_line(&head);
    if (ff_bytes_find(first, "{") || ff_bytes_starts(first, "["))
        return false;
    head = ff_bytes_trim_start(head);
    if (!ff_bytes_starts(head, "{") && !ff_bytes_starts(head, "["))
        return false;
    return best_guess(head).score >= FF_SCORE_LIKELY;
}

const ff_format *ff_detect_format(ff_input *input, GError **error)
{
    guess best = best_guess(ff_probe_head(input));
    if (best.score == FF_SCORE_SURE)
        return best.format;
    if (ff_refuse_by_name(input, error))
        return NULL;
    if (best.score < FF_SCORE_LIKELY && has_json_below_first_line(ff_probe_head(input))) {
        ff_set_error(error, FF_ERROR_NOT_PROFILE,
                     "a line stands before this profile's JSON" FF_ADVICE
                     "remove all that is outside the braces");
        return NULL;
    }
    if (!best.format)
        ff_refuse_unknown(ff_probe_head(input), error);
    return best.format;
}

const ff_format *ff_format_named(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const ff_format *const *format = ff_formats; *format; format++) {
        if (strcmp((*format)->name, name) == 0)
            return *format;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*format)->name);
    }
    ff_set_error(error, FF_ERROR_USAGE, "no input format is called `%s`" FF_ADVICE "there are %s",
                 name, names->str);
    return NULL;
}

static bool check_abilities(const ff_format *format, const ff_import_options *options,
                            GError **error)
{
    const struct {
        bool asked;
        unsigned ability;
        const char *needs;
    } demands[] = {
        {options->from || options->to, FF_HAS_CLOCK,
         "--from and --to need one with a clock, such as an eventlog"},
        {options->window || options->capability, FF_HAS_EVENTS,
         "--window and --capability need an eventlog"},
        {options->ordered, FF_HAS_CLOCK | FF_HAS_ORDER,
         "--order time needs the samples in their order: record an eventlog with +RTS -p -l, or "
         "use perf or another sampling profiler"},
        {options->at || options->names || options->heap, FF_HAS_CENSUSES,
         "`heap`, --at and --names need a heap over time: a .hp file, an eventlog, massif's output "
         "or a "
         "folder of snapshots"},
        {options->threads, FF_HAS_THREADS, "--threads needs one that records threads"},
        {options->two_counts, FF_HAS_TWO_COUNTS,
         "`diff` needs a second profile, or folded stacks with two counts"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(demands); i++)
        if (demands[i].asked && !(format->abilities & demands[i].ability))
            return FF_FAIL(error, FF_ERROR_INPUT, "this is a %s profile" FF_ADVICE "%s",
                           format->name, demands[i].needs);
    return true;
}

static bool read_format(const ff_format *format, ff_profile *profile, ff_input *input,
                        const ff_import_options *options, GError **error)
{
    profile->run.format = format->name;
    profile->run.input = g_strdup(ff_input_name(input));
    profile->run.path = g_strdup(ff_input_path(input));
    g_auto(ff_sink) sink = {0};
    if (!ff_sink_init(&sink, profile, options, format->abilities & FF_HAS_EVENTS, error))
        return false;
    return format->read(&sink, input, error) && ff_sink_finish(&sink, error) &&
           ff_make_paths_relative(&profile->frames, error);
}

ff_profile *ff_import(ff_input *input, const ff_import_options *options, GError **error)
{
    const ff_format *format = NULL;
    if (options->format) {
        format = ff_format_named(options->format, error);
        if (!format)
            return NULL;
    }
    g_autoptr(ff_profile) profile = ff_profile_new();
    GError *failure = NULL;
    /* Whatever its format is said to be, detection has the better words for an empty file. */
    if (!format || ff_probe_head(input).length == 0)
        format = ff_detect_format(input, &failure);
    if (format && check_abilities(format, options, &failure))
        read_format(format, profile, input, options, &failure);
    if (!ff_input_finish(input, failure, profile->notices, options->strict, error))
        return NULL;
    if (profile->frames.had_invalid_text)
        ff_notices_add(profile->notices, FF_NOTICE_WARNING,
                       "%s: some names are not UTF-8 and show \uFFFD; save the file as UTF-8",
                       ff_input_name(input));
    return g_steal_pointer(&profile);
}

const ff_format *ff_import_format_of(ff_input *input)
{
    return ff_detect_format(input, NULL);
}
