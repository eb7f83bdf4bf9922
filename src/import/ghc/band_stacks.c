/* --names: the number before a stack in a .hp file is its `no.` in the same run's text report. */
#include "import/ghc/band_names.h"

#include "base/memory.h"
#include "import/ghc/ghc.h"
#include "import/ghc/text.h"

typedef struct {
    ff_profile *profile;
    ff_names numbers;
} report;

static void report_clear(report *r)
{
    ff_profile_unref(r->profile);
    ff_names_clear(&r->numbers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(report, report_clear)

static bool read_report(report *r, const char *path, GError **error)
{
    g_autoptr(ff_input) input = ff_input_open(path, NULL, error);
    if (!input)
        return false;
    r->profile = ff_profile_new();
    GError *failure = NULL;
    if (ff_ghc_text_score(ff_input_peek(input, FF_PROBE_BYTES)) == FF_SCORE_NO)
        ff_set_error(&failure, FF_ERROR_INPUT,
                     "only GHC's text report numbers its stacks" FF_ADVICE
                     "give --names the .prof file of a run with +RTS -hc -P");
    else
        ff_ghc_read_text(r->profile, input, &r->numbers, &failure);
    return ff_input_finish(input, failure, r->profile->notices, false, error);
}

/* The report's node for a band, or FF_NONE. Takes the number off `name`. */
static uint32_t node_of(const report *r, ff_bytes *name)
{
    int64_t number;
    if (!ff_ghc_take_band_number(name, &number))
        return FF_NONE;
    uint32_t entry = ff_names_find(&r->numbers, (ff_bytes){(const char *)&number, sizeof number});
    return entry < r->numbers.count ? r->numbers.items[entry].value : FF_NONE;
}

/* Whether GHC would have written the node's stack as `name`. */
static bool is_spelt(const ff_profile *profile, uint32_t node, ff_bytes name)
{
    g_autoptr(GString) stack = g_string_new(NULL);
    for (; profile->nodes[node].depth > 1 && stack->len <= name.length;
         node = profile->nodes[node].parent) {
        const ff_frame *frame = ff_profile_frame(profile, node);
        bool is_caf = strcmp(frame->name, "CAF") == 0;
        g_string_append(stack, is_caf ? frame->full : frame->name);
        if (!is_caf && profile->nodes[node].depth > 2)
            g_string_append_c(stack, '/');
    }
    ff_bytes whole = {stack->str, stack->len};
    if (ff_bytes_ends(name, FF_GHC_CUT)) {
        name.length -= strlen(FF_GHC_CUT);
        whole.length = MIN(whole.length, name.length);
    }
    return ff_bytes_equal(whole, name);
}

/* Not all need agree: rows that read alike are one node, and odd labels are cleaned. */
static bool is_of_same_run(const report *r, const ff_names *names)
{
    size_t agree = 0;
    size_t disagree = 0;
    for (uint32_t band = 0; band < names->count; band++) {
        ff_bytes name = {names->items[band].text, names->items[band].length};
        uint32_t node = node_of(r, &name);
        if (node != FF_NONE && is_spelt(r->profile, node, name))
            agree++;
        else if (node != FF_NONE)
            disagree++;
    }
    return agree > 20 * disagree;
}

/* `copies` has the heap's node for each of the report's, or FF_ROOT. */
static uint32_t copy_stack(ff_heap *heap, const report *r, uint32_t node, uint32_t *copies,
                           GError **error)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof node);
    for (uint32_t at = node; at != FF_ROOT && !copies[at]; at = r->profile->nodes[at].parent)
        g_array_append_val(path, at);
    for (guint i = path->len; i-- > 0;) {
        uint32_t at = g_array_index(path, uint32_t, i);
        ff_frame_spec spec = ff_frame_to_spec(ff_profile_frame(r->profile, at));
        spec.flags &= ~(unsigned)FF_FRAME_RUNTIME;
        uint32_t frame = ff_frames_add(&heap->profile->frames, &spec, error);
        copies[at] =
            ff_profile_child(heap->profile, copies[r->profile->nodes[at].parent], frame, error);
        if (copies[at] == FF_NONE)
            return FF_NONE;
    }
    return copies[node];
}

static bool copy_stacks(ff_heap *heap, const ff_names *names, const report *r, GError **error)
{
    g_autofree uint32_t *copies = FF_NEW(uint32_t, r->profile->node_count, error);
    if (!copies)
        return false;
    for (uint32_t band = 0; band < names->count; band++) {
        ff_bytes name = {names->items[band].text, names->items[band].length};
        uint32_t node = node_of(r, &name);
        if (node == FF_NONE || !is_spelt(r->profile, node, name))
            continue;
        heap->bands[band].node = copy_stack(heap, r, node, copies, error);
        if (heap->bands[band].node == FF_NONE)
            return false;
    }
    return true;
}

static bool is_namesake(const char *report_path, const char *input)
{
    const char *extension = g_strrstr(report_path, ".prof");
    if (!extension)
        return false;
    g_autofree char *hp = g_strdup_printf("%.*s.hp", (int)(extension - report_path), report_path);
    return g_str_has_prefix(input, hp);
}

bool ff_ghc_complete_bands(ff_heap *heap, const ff_names *names, GStrv paths, GError **error)
{
    /* Two builds can number their stacks alike, so X.prof is tried first for X.hp. */
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (char **path = paths; *path; path++)
        g_ptr_array_insert(order, is_namesake(*path, heap->profile->run.path) ? 0 : -1, *path);
    for (guint i = 0; i < order->len; i++) {
        g_auto(report) r = {0};
        if (!read_report(&r, order->pdata[i], error))
            return false;
        if (is_of_same_run(&r, names))
            return copy_stacks(heap, names, &r, error);
    }
    return FF_FAIL(error, FF_ERROR_INPUT,
                   "the report given with --names numbers its stacks otherwise" FF_ADVICE
                   "give each .hp file the .prof of its own run, which +RTS -hc -P writes");
}
