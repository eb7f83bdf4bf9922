#include "transform/reshape.h"

#include "base/memory.h"
#include "profile/groups.h"
#include "transform/copier.h"

static bool has_weight(const ff_copier *copier, uint32_t node)
{
    for (int column = 0; column < copier->to->column_count; column++)
        if (copier->columns[column] >= 0 && copier->from->columns[column].self[node])
            return true;
    return false;
}

ff_profile *ff_reverse(const ff_profile *profile, int only_column, GError **error)
{
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    for (int column = 0; only_column >= 0 && column < profile->column_count; column++)
        if (column != only_column)
            copier.columns[column] = -1;
    copier.to->reversed = !profile->reversed;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        if (!has_weight(&copier, node))
            continue;
        uint32_t target = FF_ROOT;
        for (uint32_t caller = node; caller != FF_ROOT; caller = profile->nodes[caller].parent)
            target = ff_copier_child(&copier, target, caller, error);
        if (!ff_copier_place(&copier, node, target, error))
            return NULL;
    }
    return g_steal_pointer(&copier.to);
}

/* The collapsed stack is path[1..depth]. Entering a node may overwrite one entry of `path` and one
 * of `depth_of`, which leaving it restores. */
typedef struct {
    uint32_t *path;     /* by depth: a node of the new profile */
    uint32_t *depth_of; /* by function: where it was last put */
    uint32_t *function; /* by depth */
    struct undo {
        uint32_t path, function, depth_of;
    } * undo; /* by depth in the old profile */
} collapsed_stack;

static void collapsed_stack_clear(collapsed_stack *stack)
{
    g_free(stack->path);
    g_free(stack->depth_of);
    g_free(stack->function);
    g_free(stack->undo);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(collapsed_stack, collapsed_stack_clear)

static bool collapse_step(ff_copier *copier, collapsed_stack *stack, ff_walk walk,
                          uint32_t function, GError **error)
{
    uint32_t parent = ff_copier_parent(copier, walk.node);
    uint32_t next = copier->to->nodes[parent].depth + 1;
    struct undo *undo = &stack->undo[copier->from->nodes[walk.node].depth];
    if (walk.leaving) {
        stack->path[next] = undo->path;
        stack->function[next] = undo->function;
        stack->depth_of[function] = undo->depth_of;
        return true;
    }
    uint32_t depth = stack->depth_of[function];
    *undo = (struct undo){stack->path[next], stack->function[next], depth};
    if (depth == 0 || depth >= next || stack->function[depth] != function) {
        depth = stack->depth_of[function] = next;
        stack->function[depth] = function;
        stack->path[depth] = ff_copier_child(copier, parent, walk.node, error);
    }
    return ff_copier_place(copier, walk.node, stack->path[depth], error);
}

ff_profile *ff_collapse_recursion(const ff_profile *profile, GError **error)
{
    g_auto(ff_copier) copier = {0};
    g_auto(ff_groups) functions = {0};
    g_auto(collapsed_stack) stack = {0};
    size_t depths = (size_t)MIN(profile->node_count, FF_MAX_DEPTH) + 2;
    if (!ff_copier_init(&copier, profile, NULL, error) ||
        !ff_groups_init(&functions, profile, FF_BY_FUNCTION, 0, error) ||
        !(stack.path = FF_NEW(uint32_t, depths, error)) ||
        !(stack.function = FF_NEW(uint32_t, depths, error)) ||
        !(stack.undo = FF_NEW(struct undo, depths, error)) ||
        !(stack.depth_of = FF_NEW(uint32_t, functions.keys.count, error)))
        return NULL;
    for (ff_walk walk = {0}; ff_walk_next(profile, &walk);)
        if (!collapse_step(&copier, &stack, walk, ff_group_of_node(&functions, profile, walk.node),
                           error))
            return NULL;
    return g_steal_pointer(&copier.to);
}

/* Edits the spec of one frame. `scratch` may hold its new texts. */
typedef void (*renamer)(const ff_frame *frame, ff_frame_spec *spec, GString *scratch,
                        const void *data);

static bool rename_frames(ff_copier *copier, renamer rename, const void *data, GError **error)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    const ff_frames *frames = &copier->from->frames;
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_frame_spec spec = ff_frame_to_spec(&frames->items[i]);
        rename(&frames->items[i], &spec, scratch, data);
        copier->frames[i] = ff_frames_add(&copier->to->frames, &spec, error);
        if (copier->frames[i] == FF_NONE)
            return false;
    }
    return true;
}

static ff_profile *renamed(const ff_profile *profile, renamer rename, const void *data,
                           GError **error)
{
    g_auto(ff_copier) copier = {0};
    bool done = ff_copier_init(&copier, profile, NULL, error) &&
                rename_frames(&copier, rename, data, error) && ff_copier_copy_all(&copier, error);
    return done ? g_steal_pointer(&copier.to) : NULL;
}

static void rename_caf(const ff_frame *frame, ff_frame_spec *spec, GString *scratch,
                       const void *data)
{
    (void)scratch, (void)data;
    if (frame->flags & FF_FRAME_CAF)
        *spec = (ff_frame_spec){.module = spec->module,
                                .name = ff_bytes_of("CAF"),
                                .source = ff_bytes_of("<entire-module>"),
                                .flags = FF_FRAME_CAF};
}

ff_profile *ff_merge_cafs(const ff_profile *profile, GError **error)
{
    return renamed(profile, rename_caf, NULL, error);
}

static void rename_to_first(const ff_frame *frame, ff_frame_spec *spec, GString *scratch,
                            const void *first)
{
    (void)scratch;
    if (ff_same_function(frame, first))
        *spec = ff_frame_to_spec(first);
}

ff_profile *ff_merge_function(const ff_profile *profile, const bool *chosen, GError **error)
{
    const ff_frame *first = profile->frames.items;
    while (!*chosen++)
        first++;
    return renamed(profile, rename_to_first, first, error);
}

static void rename_to_module(const ff_frame *frame, ff_frame_spec *spec, GString *scratch,
                             const void *depth)
{
    if (frame->flags & FF_FRAME_SYNTHETIC) {
        /* A thread is named after its program, and would pass for that module. */
        g_string_printf(scratch, frame->name[0] == '(' ? "%s" : "(%s)", frame->name);
        spec->name = (ff_bytes){scratch->str, scratch->len};
        return;
    }
    ff_group_key(scratch, frame, FF_BY_MODULE, *(const int *)depth);
    ff_bytes module = {scratch->str, scratch->len};
    ff_bytes name = module.length ? module : ff_bytes_of(FF_NO_MODULE);
    *spec = (ff_frame_spec){.module = module, .name = name, .full = name};
}

ff_profile *ff_by_module(const ff_profile *profile, int depth, GError **error)
{
    g_auto(ff_copier) copier = {0};
    if (!ff_copier_init(&copier, profile, NULL, error) ||
        !rename_frames(&copier, rename_to_module, &depth, error))
        return NULL;
    copier.to->frames_are_modules = true;
    for (uint32_t node = 1; node < profile->node_count; node++) {
        uint32_t target = ff_copier_parent(&copier, node);
        if (copier.to->nodes[target].frame != copier.frames[profile->nodes[node].frame])
            target = ff_copier_child(&copier, target, node, error);
        if (!ff_copier_place(&copier, node, target, error))
            return NULL;
    }
    return g_steal_pointer(&copier.to);
}

static void rename_by_regex(const ff_frame *frame, ff_frame_spec *spec, GString *scratch,
                            const void *regex)
{
    (void)scratch;
    if (frame->flags & FF_FRAME_SYNTHETIC)
        return;
    g_autoptr(GMatchInfo) match = NULL;
    int group = g_regex_get_capture_count(regex) > 0;
    int start = -1;
    int end = -1;
    if (!g_regex_match(regex, frame->full, 0, &match) ||
        !g_match_info_fetch_pos(match, group, &start, &end) || start < 0 || end < start)
        return;
    spec->module = ff_bytes_between(frame->full + start, frame->full + end);
    spec->full = ff_bytes_of(frame->full);
    /* The name must still tell apart what the old module did. */
    if (ff_bytes_starts(spec->full, frame->module) && frame->module[0]) {
        ff_bytes rest = ff_bytes_after(spec->full, (size_t)end);
        rest = ff_bytes_after(rest, strspn(rest.data, ".:/"));
        spec->name = start == 0 && rest.length >= spec->name.length ? rest : spec->full;
    }
}

ff_profile *ff_assign_modules(const ff_profile *profile, const GRegex *regex, GError **error)
{
    return renamed(profile, rename_by_regex, regex, error);
}
