#include "profile/profile.h"

#include "base/memory.h"
#include "base/words.h"

/* Nearly every node has only a few children, which are found fastest in its list. Only the children
 * of a node with more than this many go into the hash index. */
#define LISTED_CHILDREN 3

#define SUM_TOO_LARGE "the weights add up to more than 64 bits hold" FF_ADVICE "scale them down"

ff_profile *ff_profile_new(void)
{
    ff_profile *profile = g_atomic_rc_box_new0(ff_profile);
    profile->notices = ff_notices_new();
    profile->node_capacity = 256;
    profile->nodes = g_new(ff_node, profile->node_capacity);
    profile->nodes[FF_ROOT] = (ff_node){.frame = FF_NONE};
    profile->node_count = 1;
    return profile;
}

static bool add_column(ff_profile *profile, const ff_metric *metric, GError **error)
{
    int64_t *self = FF_NEW(int64_t, profile->node_capacity, error);
    if (self)
        profile->columns[profile->column_count++] = (ff_column){.metric = *metric, .self = self};
    return self != NULL;
}

ff_profile *ff_profile_new_like(const ff_profile *model, GError **error)
{
    g_autoptr(ff_profile) profile = ff_profile_new();
    ff_run_copy(&profile->run, &model->run);
    ff_run_copy(&profile->baseline, &model->baseline);
    ff_notices_copy(profile->notices, model->notices);
    profile->default_column = model->default_column;
    profile->pair_offset = model->pair_offset;
    profile->reversed = model->reversed;
    profile->frames_are_modules = model->frames_are_modules;
    for (int i = 0; i < model->column_count; i++)
        if (!add_column(profile, &model->columns[i].metric, error))
            return NULL;
    return g_steal_pointer(&profile);
}

ff_profile *ff_profile_ref(const ff_profile *profile)
{
    return g_atomic_rc_box_acquire((ff_profile *)profile);
}

static void column_clear(ff_column *column)
{
    g_free(column->self);
    g_clear_pointer(&column->corrections, g_array_unref);
}

static void profile_clear(void *data)
{
    ff_profile *profile = data;
    for (int i = 0; i < profile->column_count; i++)
        column_clear(&profile->columns[i]);
    ff_run_clear(&profile->run);
    ff_run_clear(&profile->baseline);
    ff_frames_clear(&profile->frames);
    ff_index_clear(&profile->children);
    g_ptr_array_unref(profile->notices);
    ff_sequence_free(profile->sequence);
    ff_profile_unref(profile->unshaped);
    g_free(profile->nodes);
}

void ff_profile_unref(ff_profile *profile)
{
    if (profile)
        g_atomic_rc_box_release_full(profile, profile_clear);
}

int ff_profile_add_metric(ff_profile *profile, ff_metric metric, GError **error)
{
    if (profile->column_count >= FF_MAX_METRICS) {
        ff_set_error(error, FF_ERROR_LIMIT, "more than %d metrics, which is the limit",
                     FF_MAX_METRICS);
        return -1;
    }
    return add_column(profile, &metric, error) ? profile->column_count - 1 : -1;
}

void ff_profile_remove_metric(ff_profile *profile, int column)
{
    column_clear(&profile->columns[column]);
    ff_sequence_remove_column(profile->sequence, column);
    profile->column_count--;
    for (int i = column; i < profile->column_count; i++)
        profile->columns[i] = profile->columns[i + 1];
    if (profile->default_column >= column)
        profile->default_column =
            profile->default_column > column ? profile->default_column - 1 : 0;
}

bool ff_profile_add_baseline_columns(ff_profile *profile, GError **error)
{
    profile->pair_offset = profile->column_count;
    for (int i = 0; i < profile->pair_offset; i++)
        if (!add_column(profile, &profile->columns[i].metric, error))
            return false;
    return true;
}

typedef struct {
    const ff_node *nodes;
    uint32_t parent, frame;
} child_key;

static inline bool child_matches(const void *data, uint32_t id)
{
    const child_key *key = data;
    return key->nodes[id].parent == key->parent && key->nodes[id].frame == key->frame;
}

static inline uint64_t child_hash(uint32_t parent, uint32_t frame)
{
    uint32_t pair[] = {parent, frame};
    return ff_hash((ff_bytes){(const char *)pair, sizeof pair}, 0);
}

static bool make_room_for_node(ff_profile *profile, uint32_t parent, GError **error)
{
    if (profile->nodes[parent].depth == FF_MAX_DEPTH)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "a stack is deeper than %u frames, which is the limit", FF_MAX_DEPTH);
    if (profile->node_count > FF_MAX_NODES)
        return FF_FAIL(error, FF_ERROR_LIMIT,
                       "the call tree has more than %u nodes, which is the limit", FF_MAX_NODES);
    if (profile->node_count < profile->node_capacity)
        return true;
    size_t capacity = profile->node_capacity * 2;
    for (int i = 0; i < profile->column_count; i++)
        if (!ff_resize(&profile->columns[i].self, capacity, sizeof(int64_t), error))
            return false;
    if (!ff_resize(&profile->nodes, capacity, sizeof(ff_node), error))
        return false;
    profile->node_capacity = capacity;
    return true;
}

static uint32_t add_child(ff_profile *profile, uint32_t parent, uint32_t frame, GError **error)
{
    if (!make_room_for_node(profile, parent, error))
        return FF_NONE;
    uint32_t child = profile->node_count++;
    profile->nodes[child] =
        (ff_node){.parent = parent,
                  .frame = frame,
                  .next_sibling = profile->nodes[parent].first_child,
                  .depth = (profile->nodes[parent].depth + 1U) & (UINT32_MAX >> 2)};
    profile->nodes[parent].first_child = child;
    for (int i = 0; i < profile->column_count; i++)
        profile->columns[i].self[child] = 0;
    return child;
}

static bool index_child(ff_profile *profile, uint32_t child, GError **error)
{
    const ff_node *node = &profile->nodes[child];
    return ff_index_add(&profile->children, child_hash(node->parent, node->frame), child, error);
}

static bool index_children(ff_profile *profile, uint32_t parent, GError **error)
{
    for (uint32_t child = profile->nodes[parent].first_child; child;
         child = profile->nodes[child].next_sibling)
        if (!index_child(profile, child, error))
            return false;
    profile->nodes[parent].indexed = true;
    return true;
}

uint32_t ff_profile_child(ff_profile *profile, uint32_t parent, uint32_t frame, GError **error)
{
    if (parent == FF_NONE || frame == FF_NONE)
        return FF_NONE;
    const ff_node *nodes = profile->nodes;
    if (!nodes[parent].indexed) {
        int count = 0;
        for (uint32_t child = nodes[parent].first_child; child;
             child = nodes[child].next_sibling, count++)
            if (nodes[child].frame == frame)
                return child;
        if (count < LISTED_CHILDREN)
            return add_child(profile, parent, frame, error);
        if (!index_children(profile, parent, error))
            return FF_NONE;
    }
    uint32_t child = ff_index_find(&profile->children, child_hash(parent, frame), child_matches,
                                   &(child_key){nodes, parent, frame});
    if (child != FF_NONE)
        return child;
    child = add_child(profile, parent, frame, error);
    return child != FF_NONE && index_child(profile, child, error) ? child : FF_NONE;
}

uint32_t ff_profile_off_root(ff_profile *profile, uint32_t node, const char *stand_in,
                             GError **error)
{
    if (node != FF_ROOT)
        return node;
    uint32_t frame = ff_frames_add_synthetic(&profile->frames, stand_in, error);
    return ff_profile_child(profile, FF_ROOT, frame, error);
}

static inline void prefetch_child(const ff_profile *profile, uint32_t parent, uint32_t frame)
{
    if (profile->nodes[parent].indexed)
        ff_index_prefetch(&profile->children, child_hash(parent, frame));
    else
        __builtin_prefetch(&profile->nodes[profile->nodes[parent].first_child]);
}

bool ff_profile_follow(ff_profile *profile, ff_path *paths, size_t count, const uint32_t *frames,
                       GError **error)
{
    ff_path *unfinished[FF_MAX_PATHS];
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        unfinished[left] = &paths[i];
        left += paths[i].next < paths[i].end;
    }
    while (left) {
        for (size_t i = 0; i < left; i++)
            prefetch_child(profile, unfinished[i]->node, frames[unfinished[i]->next]);
        size_t kept = 0;
        for (size_t i = 0; i < left; i++) {
            ff_path *path = unfinished[kept] = unfinished[i];
            path->node = ff_profile_child(profile, path->node, frames[path->next++], error);
            if (path->node == FF_NONE)
                return false;
            kept += path->next < path->end;
        }
        left = kept;
    }
    return true;
}

bool ff_profile_add(ff_profile *profile, uint32_t node, int column, int64_t weight, GError **error)
{
    ff_column *weights = &profile->columns[column];
    if (node == FF_NONE)
        return false;
    if (weight < 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "a weight is negative" FF_ADVICE "weights must be 0 or more");
    if (weight > INT64_MAX - weights->total)
        return FF_FAIL(error, FF_ERROR_LIMIT, SUM_TOO_LARGE);
    weights->total += weight;
    weights->self[node] += weight;
    return true;
}

void ff_profile_correct(ff_profile *profile, int column, ff_correction correction)
{
    GArray **corrections = &profile->columns[column].corrections;
    if (!*corrections)
        *corrections = g_array_new(FALSE, FALSE, sizeof correction);
    g_array_append_val(*corrections, correction);
}

void ff_column_scale_corrections(ff_column *column, double factor)
{
    for (guint i = 0; column->corrections && i < column->corrections->len; i++)
        g_array_index(column->corrections, ff_correction, i).amount *= factor;
}

bool ff_profile_scale(ff_profile *profile, int column, int64_t factor, GError **error)
{
    ff_column *weights = &profile->columns[column];
    if (weights->total > INT64_MAX / factor)
        return FF_FAIL(error, FF_ERROR_LIMIT, SUM_TOO_LARGE);
    weights->total *= factor;
    ff_column_scale_corrections(weights, (double)factor);
    ff_sequence_rescale(profile->sequence, column, factor, 1);
    weights->metric.sample_weight *= (double)factor;
    for (uint32_t node = 0; node < profile->node_count; node++)
        weights->self[node] *= factor;
    return true;
}

/* V8's profile drops what has been freed, though its metric is named for allocation. */
static bool is_of_live_bytes(const ff_profile *profile, const ff_metric *metric)
{
    return metric->dimension == FF_DIMENSION_BYTES &&
           (g_strcmp0(profile->run.format, "heapprofile") == 0 ||
            ff_words_have("inuse* in_use* live* heap* retained* space", ff_bytes_of(metric->name)));
}

int ff_profile_find_metric(const ff_profile *profile, const char *name)
{
    int count = ff_profile_metric_count(profile);
    for (int i = 0; i < count; i++)
        if (strcmp(profile->columns[i].metric.name, name) == 0)
            return i;
    for (int i = 0; i < count; i++) {
        const ff_metric *metric = &profile->columns[i].metric;
        if (strcmp(name, "time") == 0 && metric->dimension == FF_DIMENSION_TIME)
            return i;
        if (strcmp(name, "alloc") == 0 && metric->dimension == FF_DIMENSION_BYTES &&
            g_str_has_prefix(metric->name, "alloc"))
            return i;
        if (strcmp(name, "live") == 0 && is_of_live_bytes(profile, metric))
            return i;
    }
    return -1;
}

int64_t *ff_profile_totals(const ff_profile *profile, const int64_t *self, GError **error)
{
    int64_t *totals = FF_NEW(int64_t, profile->node_count, error);
    if (!totals)
        return NULL;
    for (uint32_t node = profile->node_count - 1; node > FF_ROOT; node--) {
        totals[node] += self[node];
        totals[profile->nodes[node].parent] += totals[node];
    }
    totals[FF_ROOT] += self[FF_ROOT];
    return totals;
}

bool *ff_profile_weighty_nodes(const ff_profile *profile, GError **error)
{
    bool *weighty = FF_NEW(bool, profile->node_count, error);
    if (!weighty)
        return NULL;
    for (uint32_t node = profile->node_count - 1; node > FF_ROOT; node--) {
        for (int column = 0; column < profile->column_count; column++)
            if (profile->columns[column].self[node] > 0)
                weighty[node] = true;
        if (weighty[node])
            weighty[profile->nodes[node].parent] = true;
    }
    return weighty;
}
