#include "import/ghc/band_names.h"

#include "import/ghc/ghc.h"

#include <inttypes.h>

bool ff_ghc_take_band_number(ff_bytes *name, int64_t *number)
{
    ff_bytes rest = *name;
    if (!ff_bytes_take(&rest, "(") || !ff_bytes_take_number(&rest, number) ||
        !ff_bytes_take(&rest, ")"))
        return false;
    *name = rest;
    return true;
}

/* Removes "Data.Map." from the front, and returns it without its last dot. */
static ff_bytes take_module(ff_bytes *name)
{
    size_t length = 0;
    for (size_t at = 0; at < name->length && g_ascii_isupper(name->data[at]); at++) {
        while (at < name->length &&
               (g_ascii_isalnum(name->data[at]) || name->data[at] == '_' || name->data[at] == '\''))
            at++;
        if (at + 1 >= name->length || name->data[at] != '.')
            break;
        length = at + 1;
    }
    ff_bytes module = {name->data, length ? length - 1 : 0};
    *name = ff_bytes_after(*name, length);
    return module;
}

/* "containers-0.6.4.1:Data.Map.Internal.Bin" */
static bool split_constructor(ff_bytes name, ff_frame_spec *spec)
{
    ff_bytes package = ff_bytes_split(&name, ':');
    ff_bytes module = take_module(&name);
    if (package.length == 0 || module.length == 0)
        return false;
    *spec = (ff_frame_spec){.module = module, .name = name};
    return true;
}

ff_breakdown ff_ghc_guess_breakdown(ff_bytes name)
{
    int64_t number;
    ff_frame_spec spec;
    if (ff_ghc_take_band_number(&name, &number))
        return FF_BANDS_COST_CENTRES;
    if (ff_bytes_starts(name, "0x"))
        return FF_BANDS_INFO_TABLES;
    return split_constructor(name, &spec) ? FF_BANDS_CLOSURE_TYPES : FF_BANDS_UNKNOWN;
}

/* Nothing tells the slash in a label from the one after it, so only the usual operators are known.
 */
static ff_bytes take_label(ff_bytes *stack)
{
    static const char *const operators[] = {"</>", "/=", "/\\", "//", "/"};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        ff_bytes rest = *stack;
        if (ff_bytes_take(&rest, operators[i]) && (rest.length == 0 || ff_bytes_take(&rest, "/"))) {
            *stack = rest;
            return ff_bytes_of(operators[i]);
        }
    }
    return ff_bytes_split(stack, '/');
}

/* The cut may have gone through a character. It is no function's name, and so has no colour. */
static uint32_t frame_of_stump(ff_profile *profile, ff_bytes label, bool is_leaf, GError **error)
{
    const char *end;
    g_utf8_validate_len(label.data, label.length - strlen(FF_GHC_CUT), &end);
    g_autofree char *name = g_strdup_printf("%.*s" FF_GHC_CUT, (int)(end - label.data), label.data);
    ff_frame_spec spec = {.name = ff_bytes_of(name), .flags = is_leaf ? 0 : FF_FRAME_SYNTHETIC};
    return ff_frames_add(&profile->frames, &spec, error);
}

static uint32_t frame_of_label(ff_profile *profile, ff_bytes label, bool is_leaf, GError **error)
{
    if (ff_bytes_ends(label, FF_GHC_CUT))
        return frame_of_stump(profile, label, is_leaf, error);
    ff_frame_spec spec = {.name = label};
    ff_bytes rest = label;
    ff_bytes module = take_module(&rest);
    if (ff_bytes_is(rest, "CAF"))
        spec = (ff_frame_spec){.module = module, .name = rest};
    if (ff_ghc_is_caf(spec.name))
        spec.flags = FF_FRAME_CAF;
    spec.key = ff_ghc_key(spec.name);
    return ff_frames_add(&profile->frames, &spec, error);
}

/* "bump/aggregate/Main.CAF" */
static uint32_t node_of_stack(ff_profile *profile, ff_bytes stack, GError **error)
{
    uint32_t node = ff_ghc_main_node(profile, error);
    if (ff_bytes_is(stack, "MAIN"))
        return node;
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(ff_bytes));
    while (stack.length) {
        ff_bytes label = take_label(&stack);
        g_array_append_val(labels, label);
    }
    for (guint i = labels->len; i-- > 0 && node != FF_NONE;) {
        uint32_t frame = frame_of_label(profile, g_array_index(labels, ff_bytes, i), i == 0, error);
        node = ff_profile_child(profile, node, frame, error);
    }
    return node;
}

/* "<Stats.sat_s3xb>" is a closure that the compiler made, and ends in a unique. */
static ff_frame_spec spec_of_closure(ff_bytes name)
{
    if (!ff_bytes_starts(name, "<") || !ff_bytes_ends(name, ">"))
        return (ff_frame_spec){.name = name};
    ff_bytes inner = {name.data + 1, name.length - 2};
    ff_bytes module = take_module(&inner);
    if (module.length == 0)
        return (ff_frame_spec){.name = name};
    return (ff_frame_spec){module, inner, .full = name, .key = ff_ghc_without_unique(inner)};
}

static uint32_t frame_of_name(const ff_heap *heap, ff_bytes name, GError **error)
{
    g_autofree char *era = NULL;
    ff_frame_spec spec = {.name = name};
    if (heap->breakdown == FF_BANDS_MODULES) {
        spec.module = spec.full = name;
    } else if (heap->breakdown == FF_BANDS_CLOSURES) {
        spec = spec_of_closure(name);
    } else if (heap->breakdown == FF_BANDS_ERAS) {
        era = g_strdup_printf("era %.*s", (int)name.length, name.data);
        spec.name = ff_bytes_of(era);
    } else {
        split_constructor(name, &spec);
    }
    return ff_frames_add(&heap->profile->frames, &spec, error);
}

bool ff_ghc_name_band(ff_heap *heap, uint32_t band, ff_bytes name, GError **error)
{
    ff_band *named = &heap->bands[band];
    if (!ff_check_name_length(name, error))
        return false;
    int64_t number;
    if (ff_ghc_take_band_number(&name, &number))
        g_snprintf(named->tag, sizeof named->tag, "%" PRId64, number);
    if (heap->breakdown == FF_BANDS_COST_CENTRES)
        named->node = node_of_stack(heap->profile, name, error);
    else
        named->node =
            ff_profile_child(heap->profile, FF_ROOT, frame_of_name(heap, name, error), error);
    return named->node != FF_NONE;
}
