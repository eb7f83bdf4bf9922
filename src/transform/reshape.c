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
    return ff_copier_finish(&copier, error);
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

static bool collapsed_stack_init(collapsed_stack *stack, uint32_t nodes, uint32_t functions,
                                 GError **error)
{
    size_t depths = (size_t)MIN(nodes, FF_MAX_DEPTH) + 2;
    stack->path = FF_NEW(uint32_t, depths, error);
    if (!stack->path)
        return false;
    stack->function = FF_NEW(uint32_t, depths, error);
    if (!stack->function)
        return false;
    stack->undo = FF_NEW(struct undo, depths, error);
    if (!stack->undo)
        return false;
    stack->depth_of = FF_NEW(uint32_t, functions, error);
    return stack->depth_of != NULL;
}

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
    if (!ff_copier_init(&copier, profile, NULL, error) ||
        !ff_groups_init(&functions, profile, FF_BY_FUNCTION, 0, error) ||
        !collapsed_stack_init(&stack, profile->node_count, functions.keys.count, error))
        return NULL;
    for (ff_walk walk = {0}; ff_walk_next(profile, &walk);)
        if (!collapse_step(&copier, &stack, walk, ff_group_of_node(&functions, profile, walk.node),
                           error))
            return NULL;
    return ff_copier_finish(&copier, error);
}

/* `own` is by node: where the innermost own frame of its stack went. */
static bool fold_node(ff_copier *copier, uint32_t *own, uint32_t node, GError **error)
{
    const ff_profile *profile = copier->from;
    uint32_t parent = profile->nodes[node].parent;
    bool is_own = ff_frame_is_own(&profile->frames, ff_profile_frame(profile, node));
    uint32_t call = ff_copier_parent(copier, node);
    own[node] = own[parent];
    if (!is_own && call != own[parent])
        return ff_copier_dissolve(copier, node, call, error);
    uint32_t target = ff_copier_child(copier, own[parent], node, error);
    if (is_own)
        own[node] = target;
    return ff_copier_place(copier, node, target, error);
}

ff_profile *ff_fold_libraries(const ff_profile *profile, GError **error)
{
    g_auto(ff_copier) copier = {0};
    g_autofree uint32_t *own = FF_NEW(uint32_t, profile->node_count, error);
    if (!own || !ff_copier_init(&copier, profile, NULL, error))
        return NULL;
    for (uint32_t node = 1; node < profile->node_count; node++)
        if (!fold_node(&copier, own, node, error))
            return NULL;
    return ff_copier_finish(&copier, error);
}
