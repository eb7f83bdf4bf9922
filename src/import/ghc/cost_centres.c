#include "import/ghc/cost_centres.h"

#include "eventlog/event.h"
#include "import/ghc/ghc.h"

#define ID_BYTES ((size_t)4)

void ff_cost_centres_clear(ff_cost_centres *centres)
{
    ff_names_clear(&centres->frames);
}

static ff_name *entry_of(ff_cost_centres *centres, const char *id, GError **error)
{
    if (centres->frames.count >= FF_MAX_FRAMES) {
        ff_set_error(error, FF_ERROR_LIMIT, "the log has %u cost centres or more, past the limit",
                     FF_MAX_FRAMES);
        return NULL;
    }
    uint32_t entry = ff_names_add(&centres->frames, (ff_bytes){id, ID_BYTES}, error);
    return entry == FF_NONE ? NULL : &centres->frames.items[entry];
}

bool ff_cost_centres_define(ff_cost_centres *centres, ff_bytes payload, GError **error)
{
    ff_bytes rest = ff_bytes_after(payload, ID_BYTES);
    ff_bytes label = ff_bytes_split(&rest, '\0');
    ff_bytes module = ff_bytes_split(&rest, '\0');
    ff_bytes source = ff_bytes_split(&rest, '\0');
    bool is_caf = rest.length > 0 && rest.data[0] != 0;
    ff_name *entry = entry_of(centres, payload.data, error);
    if (!entry)
        return false;
    ff_frame_spec spec = ff_ghc_spec(module, label, source, is_caf);
    spec.flags &= ~centres->flags_dropped;
    entry->value = ff_frames_add(&centres->profile->frames, &spec, error);
    return entry->value != FF_NONE;
}

static uint32_t frame_of(ff_cost_centres *centres, const char *id, GError **error)
{
    ff_name *entry = entry_of(centres, id, error);
    if (!entry)
        return FF_NONE;
    if (entry->value == FF_NONE) {
        g_autofree char *name = g_strdup_printf("(cost centre %u)", ff_big_32(id));
        entry->value = ff_frames_add_synthetic(&centres->profile->frames, name, error);
        centres->undefined++;
    }
    return entry->value;
}

bool ff_cost_centres_find_ids(ff_bytes bytes, ff_bytes *ids)
{
    *ids = (ff_bytes){bytes.data + 1, ID_BYTES * (uint8_t)bytes.data[0]};
    return ids->length < bytes.length;
}

uint32_t ff_cost_centres_node(ff_cost_centres *centres, uint32_t main_node, ff_bytes ids,
                              GError **error)
{
    ff_profile *profile = centres->profile;
    size_t depth = ids.length / ID_BYTES;
    uint32_t node = main_node;
    if (depth == FF_GHC_DEEPEST_STACK) {
        uint32_t gap = ff_frames_add_synthetic(&profile->frames, "(callers dropped by GHC)", error);
        node = ff_profile_child(profile, node, gap, error);
    }
    for (size_t i = depth; i-- > 0 && node != FF_NONE;) {
        uint32_t frame = frame_of(centres, ids.data + ID_BYTES * i, error);
        node = ff_profile_child(profile, node, frame, error);
    }
    return node;
}

void ff_cost_centres_note_damage(const ff_cost_centres *centres, const ff_input *input)
{
    if (centres->undefined)
        ff_input_damaged(input, centres->profile->notices, 0,
                         "the log does not define all of its cost centres" FF_ADVICE
                         "showing %s by number",
                         ff_show_count(centres->undefined).text);
}
