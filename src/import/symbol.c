#include "import/symbol.h"

/* "Data.Map.insert": the module is every leading part that starts with a capital. */
static void split_haskell(ff_frame_spec *spec)
{
    ff_span rest = spec->name;
    for (;;) {
        ff_span after = rest;
        ff_span part = ff_span_split(&after, '.');
        bool capital = part.length &&
                       g_unichar_isupper(g_utf8_get_char_validated(part.data, (gssize)part.length));
        for (size_t i = 0; capital && i < part.length; i++)
            capital = g_ascii_isalnum(part.data[i]) || part.data[i] == '_' ||
                      part.data[i] == '\'' || (part.data[i] & 0x80);
        if (!capital || after.length == 0)
            break;
        rest = after;
    }
    if (rest.data != spec->name.data)
        spec->module = ff_span_between(spec->name.data, rest.data - 1);
    spec->name = rest;
}

uint32_t ff_symbol_frame(ff_frames *frames, ff_span text, GError **error)
{
    ff_frame_spec spec = {.name = text, .full = text};
    bool kernel = ff_span_ends(text, "_[k]");
    if (kernel || ff_span_ends(text, "_[j]") || ff_span_ends(text, "_[i]") ||
        ff_span_ends(text, "_[w]"))
        spec.name.length -= strlen("_[k]");
    if (kernel)
        spec.module = ff_span_of("kernel");
    else
        split_haskell(&spec);
    if (spec.module.length && (ff_span_is(spec.name, "CAF") || ff_span_starts(spec.name, "CAF:")))
        spec.flags |= FF_FRAME_CAF;
    return ff_frames_add(frames, &spec, error);
}
