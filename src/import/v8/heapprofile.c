/* V8's .heapprofile: a call tree nested under `head`, whose nodes each have the bytes that were
 * allocated there and not freed, as estimated from a list of `samples`. */
#include "base/memory.h"
#include "import/format.h"
#include "import/json_keys.h"
#include "import/stack_table.h"
#include "import/v8/scan_frame.h"

typedef struct {
    ff_profile *profile;
    ff_scan scan;
    ff_stack_table stacks;
    int64_t *sizes; /* by entry */
    size_t size_capacity;
    int64_t sample_count;
    int64_t lowest_ordinal;
} reader;

static void reader_clear(reader *r)
{
    ff_scan_clear(&r->scan);
    ff_stack_table_clear(&r->stacks);
    g_free(r->sizes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

/* Makes a new entry, below `*entry`, the current one. */
static bool open_node(reader *r, uint32_t *entry, GError **error)
{
    *entry = ff_stack_table_add(&r->stacks, FF_NONE, *entry, error);
    if (*entry == FF_NONE || !FF_RESERVE(r->sizes, r->size_capacity, r->stacks.count, error))
        return false;
    r->sizes[*entry] = 0;
    return true;
}

static bool read_tree(reader *r, GError **error)
{
    ff_scan *scan = &r->scan;
    uint32_t entry = FF_NONE;
    if (ff_scan_object(scan) && !open_node(r, &entry, error))
        return false;
    bool among_children = false;
    while (entry != FF_NONE) {
        ff_bytes key;
        if (among_children) {
            if (!ff_scan_item(scan)) {
                among_children = false;
            } else if (ff_scan_object(scan)) {
                among_children = false;
                if (!open_node(r, &entry, error))
                    return false;
            }
        } else if (!ff_scan_key(scan, &key)) {
            entry = r->stacks.entries[entry].parent;
            among_children = true;
        } else if (ff_bytes_is(key, "children")) {
            among_children = ff_scan_array(scan);
        } else if (ff_bytes_is(key, "selfSize")) {
            r->sizes[entry] = ff_scan_integer(scan, 0);
        } else if (!ff_bytes_is(key, "callFrame")) {
            ff_scan_skip(scan);
        } else if (!ff_v8_scan_frame(scan, &r->profile->frames, &r->stacks.entries[entry].frame,
                                     error)) {
            return false;
        }
    }
    return true;
}

/* The sampler numbers its samples as it takes them. */
static void read_sample(reader *r)
{
    ff_run *run = &r->profile->run;
    int64_t ordinal = 0;
    int64_t marks = 0;
    ff_bytes key;
    for (bool more = ff_scan_object(&r->scan); more && ff_scan_key(&r->scan, &key);) {
        bool is_ordinal = ff_bytes_is(key, "ordinal");
        int64_t number = ff_scan_integer(&r->scan, 0);
        ordinal = is_ordinal ? number : ordinal;
        marks ^= number;
    }
    run->age = MAX(run->age, ordinal);
    if (r->sample_count++ == 0 || ordinal < r->lowest_ordinal) {
        r->lowest_ordinal = ordinal;
        run->process = (uint64_t)marks;
    }
}

static void read_samples(reader *r)
{
    for (bool more = ff_scan_array(&r->scan); more && ff_scan_item(&r->scan);)
        read_sample(r);
}

static bool add_sizes(reader *r, GError **error)
{
    ff_profile *profile = r->profile;
    if (ff_profile_add_metric(profile, ff_metric_make("alloc", "bytes", FF_DIMENSION_BYTES),
                              error) < 0)
        return false;
    for (uint32_t entry = 0; entry < r->stacks.count; entry++) {
        if (r->sizes[entry] == 0)
            continue;
        uint32_t node = ff_stack_table_node(&r->stacks, entry, profile, FF_ROOT, error);
        node = ff_profile_off_root(profile, node, FF_NO_STACK, error);
        if (!ff_profile_add(profile, node, 0, r->sizes[entry], error))
            return false;
    }
    profile->columns[0].metric.sample_weight = ff_share(profile->columns[0].total, r->sample_count);
    return true;
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.profile = sink->profile, .scan = ff_scan_start(input)};
    ff_bytes key;
    for (bool more = ff_scan_object(&r.scan); more && ff_scan_key(&r.scan, &key);) {
        if (ff_bytes_is(key, "samples"))
            read_samples(&r);
        else if (!ff_bytes_is(key, "head"))
            ff_scan_skip(&r.scan);
        else if (!read_tree(&r, error))
            return false;
    }
    if (!add_sizes(&r, error))
        return false;
    if (!ff_scan_finish(&r.scan, r.profile->columns[0].total > 0, r.profile->notices, error))
        return false;
    if (r.stacks.count == 0)
        return FF_FAIL(error, FF_ERROR_NOT_PROFILE,
                       "this JSON has no call tree" FF_ADVICE "record with `node --heap-prof`");
    return true;
}

static ff_score probe(ff_bytes head)
{
    if (ff_json_starts_with_key(head, "head") && ff_bytes_find(head, "\"selfSize\""))
        return FF_SCORE_SURE;
    return FF_SCORE_NO;
}

const ff_format ff_format_heapprofile = {
    .name = "heapprofile",
    .extensions = {".heapprofile"},
    .probe = probe,
    .read = read_profile,
};
