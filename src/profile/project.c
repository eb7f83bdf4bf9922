#include "profile/project.h"

#include "base/redact.h"
#include "profile/source_place.h"

/* More roots than this are no project's, and each path is tried against all of them. */
#define MOST_ROOTS 16

/* The folder that the own files of one tree share, with its last slash. Files in /home/me/shop and
 * in /tmp are two trees, since what they share is above the project. */
typedef struct {
    char *folder;
    size_t tree_length;
} root;

typedef struct {
    root roots[MOST_ROOTS];
    size_t count;
} project;

static void project_clear(project *p)
{
    for (size_t i = 0; i < p->count; i++)
        g_free(p->roots[i].folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(project, project_clear)

/* Of the folders among the first `length` bytes, with the last slash. */
static size_t folders_length(const char *path, size_t length)
{
    while (length && !ff_is_slash(path[length - 1]))
        length--;
    return length;
}

/* A project may have a folder called home, so only one at the top counts. */
static size_t above_any_project(ff_bytes path)
{
    size_t anchor = ff_path_anchor_length(path);
    bool is_home = ff_bytes_starts(ff_bytes_after(path, anchor), "home/") ||
                   ff_bytes_find(path, "/Users/") || ff_bytes_find(path, "\\Users\\");
    return is_home ? MAX(anchor, ff_path_home_length(path)) : anchor;
}

static size_t tree_length(ff_bytes path)
{
    size_t start = above_any_project(path);
    for (size_t at = start; at < path.length; at++)
        if (ff_is_slash(path.data[at]))
            return at + 1;
    return start;
}

static void narrow(root *r, ff_bytes path)
{
    size_t same = 0;
    while (same < path.length && r->folder[same] == path.data[same])
        same++;
    r->folder[folders_length(r->folder, same)] = '\0';
}

/* An ff_path_shortener that only takes note. */
static ff_bytes meet_own_file(ff_bytes path, void *data)
{
    project *p = data;
    size_t tree = tree_length(path);
    if (tree == ff_path_anchor_length(path) || ff_place_of_source(path).kind != FF_PLACE_PROJECT)
        return path;
    for (root *r = p->roots; r < p->roots + p->count; r++) {
        if (r->tree_length == tree && memcmp(r->folder, path.data, tree) == 0) {
            narrow(r, path);
            return path;
        }
    }
    if (p->count < MOST_ROOTS)
        p->roots[p->count++] =
            (root){g_strndup(path.data, folders_length(path.data, path.length)), tree};
    return path;
}

/* Where a program is installed says nothing about where its sources are. */
static bool is_binary(const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    ff_bytes name = ff_path_base(file);
    if (ff_frame_line(frame))
        return false;
    return !ff_bytes_find(name, ".") || ff_bytes_find(name, ".so") ||
           ff_bytes_is(name, frame->module);
}

/* A repository has its `src` folder, even if nothing outside that ran. */
static void rise_above_src(root *r)
{
    size_t length = strlen(r->folder);
    size_t parent = folders_length(r->folder, length - 1);
    if (parent >= r->tree_length &&
        ff_bytes_is((ff_bytes){r->folder + parent, length - 1 - parent}, "src"))
        r->folder[parent] = '\0';
}

static void find_roots(project *p, const ff_frames *frames)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        const ff_frame *frame = &frames->items[i];
        if (!ff_frame_is_own(frames, frame))
            continue;
        if (!frame->source[0])
            g_free(ff_redact_with(ff_bytes_of(frame->name), meet_own_file, p));
        else if (ff_path_anchor_length(frame->location.file) && !is_binary(frame))
            meet_own_file(frame->location.file, p);
    }
    for (size_t i = 0; i < p->count; i++)
        rise_above_src(&p->roots[i]);
}

/* An ff_path_shortener. */
static ff_bytes relative_path(ff_bytes path, void *data)
{
    const project *p = data;
    ff_source_place place = ff_place_of_source(path);
    if (place.inside.length < path.length)
        return place.inside;
    size_t shortest = SIZE_MAX;
    for (const root *r = p->roots; r < p->roots + p->count; r++)
        if (ff_bytes_starts(path, r->folder))
            shortest = MIN(shortest, strlen(r->folder));
    if (shortest == SIZE_MAX)
        return ff_path_with_one_folder(path);
    return ff_bytes_after(path, MAX(shortest, above_any_project(path)));
}

/* A web address loses its query, which may hold a token, and a home folder that a development
 * server put into it. */
static ff_bytes public_address(ff_bytes address)
{
    address = ff_bytes_split(&address, '?');
    bool has_home = ff_bytes_find(address, "/@fs/") || ff_bytes_find(address, ":///");
    return has_home ? ff_bytes_after(address, ff_path_home_length(address)) : address;
}

/* A part of the frame's file. */
static ff_bytes public_file(project *p, const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    if (ff_path_anchor_length(file) == 0)
        return ff_bytes_find(file, "://") ? public_address(file) : file;
    if (is_binary(frame))
        return ff_path_base(file);
    return relative_path(file, p);
}

/* A script's module is its file with one folder, which may be called after a user. */
static ff_bytes public_module(const ff_frame *frame)
{
    ff_bytes module = ff_bytes_of(frame->module);
    ff_bytes file = frame->location.file;
    if (!ff_path_anchor_length(file) || !ff_bytes_ends(file, frame->module))
        return module;
    size_t below_home = file.length - above_any_project(file);
    return module.length > below_home ? ff_bytes_after(module, module.length - below_home) : module;
}

/* The frame's own file may have any character in its path, so that is replaced as it stands. NULL
 * if the text stays as it is. */
static char *public_text(project *p, const char *text, ff_bytes file, ff_bytes shown)
{
    const char *at =
        shown.length < file.length ? memmem(text, strlen(text), file.data, file.length) : NULL;
    if (!at)
        return ff_redact_with(ff_bytes_of(text), relative_path, p);
    g_autofree char *replaced = g_strdup_printf("%.*s%.*s%s", (int)(at - text), text,
                                                (int)shown.length, shown.data, at + file.length);
    char *redacted = ff_redact_with(ff_bytes_of(replaced), relative_path, p);
    return redacted ? redacted : g_steal_pointer(&replaced);
}

static void replace(ff_bytes *text, const char *replacement)
{
    if (replacement)
        *text = ff_bytes_of(replacement);
}

static bool reword(project *p, ff_frames *frames, uint32_t id, GError **error)
{
    const ff_frame *frame = &frames->items[id];
    ff_frame_spec spec = ff_frame_to_spec(frame);
    ff_bytes file = frame->location.file;
    ff_bytes shown = public_file(p, frame);
    g_autofree char *source = public_text(p, frame->source, file, shown);
    g_autofree char *name = public_text(p, frame->name, file, shown);
    g_autofree char *full = spec.full.length ? public_text(p, frame->full, file, shown) : NULL;
    spec.module = public_module(frame);
    g_autofree char *module = ff_redact(spec.module);
    bool has_other_names =
        name || full ||
        (!spec.full.length && (module || spec.module.length < frame->module_length));
    if (!source && !module && !has_other_names)
        return true;

    /* Two profiles of one program need not have the same root, so a key does without. */
    g_autofree char *key = ff_redact(ff_bytes_of(frame->key));
    if (source)
        spec.recorded_source = ff_bytes_of(ff_frame_recorded_source(frame));
    if (has_other_names)
        spec.recorded_full = ff_bytes_of(ff_frame_recorded_full(frame));
    replace(&spec.source, source);
    replace(&spec.module, module);
    replace(&spec.name, name);
    replace(&spec.full, full);
    replace(&spec.key, key);
    return ff_frames_reword(frames, id, &spec, error);
}

bool ff_make_paths_relative(ff_frames *frames, GError **error)
{
    g_auto(project) p = {0};
    find_roots(&p, frames);
    for (uint32_t i = 0; i < frames->count; i++)
        if (!reword(&p, frames, i, error))
            return false;
    return true;
}
