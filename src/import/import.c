#include "import/import.h"

static const char *why_unknown(ff_bytes head)
{
    if (memchr(head.data, '\0', head.length))
        return "this is binary data, or UTF-16 without a byte-order mark, and no profile format "
               "that flamefold reads; save text as UTF-8";
    if (ff_bytes_starts(ff_bytes_trim_start(head), "{"))
        return "this JSON is no profile format that flamefold reads; `flamefold --help` lists them";
    return "this is no profile format that flamefold reads; `flamefold --help` lists them";
}

static const ff_format *best_format(ff_bytes head)
{
    const ff_format *best = NULL;
    ff_score best_score = FF_SCORE_NO;
    for (const ff_format *const *format = ff_formats; *format && best_score < FF_SCORE_SURE;
         format++) {
        ff_score score = (*format)->probe(head);
        if (score > best_score) {
            best = *format;
            best_score = score;
        }
    }
    return best;
}

static const ff_format *find_format(ff_input *input, GError **error)
{
    ff_bytes head = ff_input_peek(input, FF_PROBE_BYTES);
    head.length = MIN(head.length, FF_PROBE_BYTES);
    const char *message = ff_recognise_non_profile(head);
    const ff_format *format = message ? NULL : best_format(head);
    if (format)
        return format;
    ff_set_error(error, FF_ERROR_NOT_PROFILE, "%s", message ? message : why_unknown(head));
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
    g_auto(ff_sink) sink = {0};
    if (!ff_sink_init(&sink, profile, options, format->abilities & FF_HAS_EVENTS, error))
        return false;
    return format->read(&sink, input, error) && ff_sink_finish(&sink, error);
}

ff_profile *ff_import(ff_input *input, const ff_import_options *options, GError **error)
{
    g_autoptr(ff_profile) profile = ff_profile_new();
    GError *failure = NULL;
    const ff_format *format = find_format(input, &failure);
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

bool ff_import_knows_extension(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    ff_bytes name = ff_bytes_of(lower);
    name.length -= ff_bytes_ends(name, ".gz") ? strlen(".gz") : 0;
    for (const ff_format *const *format = ff_formats; *format; format++)
        for (size_t i = 0; i < G_N_ELEMENTS((*format)->extensions); i++)
            if ((*format)->extensions[i] && ff_bytes_ends(name, (*format)->extensions[i]))
                return true;
    return false;
}

bool ff_import_recognises(ff_input *input)
{
    return find_format(input, NULL) != NULL;
}

const ff_format *ff_import_format_of(ff_input *input)
{
    return find_format(input, NULL);
}
