#include "transform/rename.h"

#include "base/matcher.h"
#include "profile/groups.h"
#include "profile/pattern.h"
#include "transform/copier.h"

/* Edits the spec of one frame. `scratch` may hold its new texts. */
typedef void (*renamer)(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
                        const void *data);

/* Takes over `text`. */
static ff_bytes kept_in(GStringChunk *scratch, char *text)
{
    ff_bytes kept = ff_bytes_of(g_string_chunk_insert(scratch, text));
    g_free(text);
    return kept;
}

static bool rename_frames(ff_copier *copier, renamer rename, const void *data, GError **error)
{
    g_autoptr(GStringChunk) scratch = g_string_chunk_new(256);
    const ff_frames *frames = &copier->from->frames;
    for (uint32_t i = 0; i < frames->count; i++) {
        ff_frame_spec spec = ff_frame_to_spec(&frames->items[i]);
        g_string_chunk_clear(scratch);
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
    if (!ff_copier_init(&copier, profile, NULL, error) ||
        !rename_frames(&copier, rename, data, error) || !ff_copier_copy_all(&copier, error))
        return NULL;
    return ff_copier_finish(&copier, error);
}

static void rename_caf(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
                       const void *data)
{
    (void)scratch, (void)data;
    if (frame->flags & FF_FRAME_CAF)
        *spec = (ff_frame_spec){.module = spec->module,
                                .name = ff_bytes_of("CAF"),
                                .source = ff_bytes_of("<entire-module>"),
                                .flags = FF_FRAME_CAF,
                                .own = frame->own};
}

ff_profile *ff_merge_cafs(const ff_profile *profile, GError **error)
{
    return renamed(profile, rename_caf, NULL, error);
}

static void rename_to_first(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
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

static void rename_to_module(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
                             const void *depth)
{
    if (frame->flags & FF_FRAME_SYNTHETIC) {
        /* A thread is named after its program, and would pass for that module. */
        spec->name =
            kept_in(scratch, g_strdup_printf(frame->name[0] == '(' ? "%s" : "(%s)", frame->name));
        return;
    }
    GString *key = g_string_new(NULL);
    ff_group_key(key, frame, FF_BY_MODULE, *(const int *)depth);
    ff_bytes module = kept_in(scratch, g_string_free(key, FALSE));
    ff_bytes name = module.length ? module : ff_bytes_of(FF_NO_MODULE);
    *spec = (ff_frame_spec){.module = module, .name = name, .full = name, .own = frame->own};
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
    return ff_copier_finish(&copier, error);
}

static void rename_by_regex(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
                            const void *data)
{
    (void)scratch;
    ff_matcher *matcher = (ff_matcher *)data;
    if (frame->flags & FF_FRAME_SYNTHETIC)
        return;
    g_autoptr(GMatchInfo) match = NULL;
    int group = g_regex_get_capture_count(matcher->regex) > 0 ? 1 : 0;
    int start = -1;
    int end = -1;
    if (!ff_matcher_try(matcher, frame->full, &match) ||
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

ff_profile *ff_assign_modules(const ff_profile *profile, const char *pattern, GError **error)
{
    g_auto(ff_matcher) matcher;
    ff_matcher_init(&matcher, pattern);
    g_autoptr(ff_profile) assigned = NULL;
    if (!matcher.failure)
        assigned = renamed(profile, rename_by_regex, &matcher, error);
    if (!matcher.failure)
        return g_steal_pointer(&assigned);
    g_clear_error(error);
    ff_set_error(error, FF_ERROR_USAGE, "--module-regex: %s", matcher.failure->message);
    return NULL;
}

static void drop_line(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
                      const void *data)
{
    (void)data;
    if (!frame->sampled_line)
        return;
    spec->full = kept_in(scratch, ff_full_name_without_line(frame));
    if (frame->recorded_full)
        spec->recorded_full = kept_in(scratch, ff_name_without_line(frame->recorded_full, frame));
    spec->sampled_line = 0;
}

static char *at_line(ff_bytes file, uint32_t line)
{
    return g_strdup_printf("%.*s:%u", (int)file.length, file.data, line);
}

static void locate_at_line(const ff_frame *frame, ff_frame_spec *spec, GStringChunk *scratch,
                           const void *data)
{
    (void)data;
    if (!frame->sampled_line)
        return;
    spec->source = kept_in(scratch, at_line(frame->location.file, frame->sampled_line));
    if (frame->recorded_source)
        spec->recorded_source =
            kept_in(scratch, at_line(ff_frame_recorded_file(frame), frame->sampled_line));
}

static ff_profile *rename_lines(const ff_profile *profile, renamer rename, GError **error)
{
    for (uint32_t i = 0; i < profile->frames.count; i++)
        if (profile->frames.items[i].sampled_line)
            return renamed(profile, rename, NULL, error);
    return ff_profile_ref(profile);
}

ff_profile *ff_merge_lines(const ff_profile *profile, GError **error)
{
    return rename_lines(profile, drop_line, error);
}

ff_profile *ff_locate_lines(const ff_profile *profile, GError **error)
{
    return rename_lines(profile, locate_at_line, error);
}
