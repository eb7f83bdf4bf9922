#include "import/skipped.h"

#include "base/text.h"

#include <inttypes.h>

#define EXCERPT_CHARACTERS 32

void ff_skipped_add(ff_skipped *skipped, uint64_t line, uint64_t count)
{
    if (skipped->count == 0)
        skipped->first_line = line;
    skipped->count += count;
}

void ff_skip_line(ff_skipped *skipped, const ff_input *input, const char *before, ff_bytes part,
                  const char *after)
{
    ff_skipped_add(skipped, ff_input_line_number(input), 1);
    if (skipped->first_flaw)
        return;
    g_autofree char *excerpt = ff_text_excerpt(part, EXCERPT_CHARACTERS);
    skipped->first_flaw = g_strdup_printf("%s`%s`%s", before, excerpt, after);
}

bool ff_skipped_finish(const ff_skipped *skipped, uint64_t understood, ff_sink *sink,
                       ff_input *input, GError **error)
{
    if (skipped->count == 0)
        return true;
    if (skipped->count > understood && !sink->options->format) {
        const char *format = sink->profile->run.format;
        ff_input_set_line_number(input, skipped->first_line);
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "%s, and %" PRIu64 " of %" PRIu64 " lines are unreadable, so this is "
                       "hardly a %s profile" FF_ADVICE "if it is, give --input-format %s",
                       skipped->first_flaw, skipped->count, skipped->count + understood, format,
                       format);
    }
    ff_input_damaged(input, sink->profile->notices, skipped->first_line,
                     "%s" FF_ADVICE "skipped %" PRIu64 " such line%s", skipped->first_flaw,
                     skipped->count, skipped->count == 1 ? "" : "s");
    return true;
}

void ff_skipped_clear(ff_skipped *skipped)
{
    g_clear_pointer(&skipped->first_flaw, g_free);
}
