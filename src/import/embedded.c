/* A picture that was drawn with --embed. */
#include "embed/carrier.h"
#include "embed/envelope.h"
#include "embed/payload.h"
#include "import/format.h"

static bool read_picture(ff_sink *sink, ff_input *input, GError **error)
{
    ff_bytes file;
    if (!ff_input_rest(input, &file, error))
        return false;
    g_autoptr(GBytes) payload = ff_carrier_read(file, error);
    if (!payload)
        return false;
    return ff_payload_unpack(sink->profile, ff_bytes_in(payload), error);
}

/* The payload comes last, so only reading tells whether there is one. */
static ff_score probe(ff_bytes head)
{
    return ff_carrier_of(head) == FF_CARRIER_NONE ? FF_SCORE_NO : FF_SCORE_SURE;
}

/* It has no extensions, since a batch must not take the pictures in a folder for inputs. */
const ff_format ff_format_embedded = {
    .name = FF_EMBEDDED_FORMAT,
    .probe = probe,
    .read = read_picture,
};
