#include "import/format.h"

static bool read_samples(ff_profile *profile, ff_input *input, const ff_import_options *options,
                         GError **error)
{
    (void)profile, (void)input, (void)options;
    return FF_FAIL(error, FF_ERROR_INPUT, "this build cannot read eventlogs");
}

static bool probe(ff_span head)
{
    return ff_span_starts(head, "hdrb");
}

const ff_format ff_format_eventlog = {
    .name = "ghc-eventlog",
    .extensions = {".eventlog"},
    .abilities = FF_HAS_CLOCK | FF_HAS_EVENTS,
    .probe = probe,
    .read = read_samples,
};
