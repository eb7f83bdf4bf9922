#include "job/diff_side.h"

#include "base/text.h"
#include "compare/combine.h"
#include "job/load.h"
#include "profile/groups.h"

/* Fills `flat` with a stack of one frame for each function of `shown` that has self cost. */
static bool flatten(ff_profile *flat, const ff_profile *shown, GError **error)
{
    g_auto(ff_groups) groups = {0};
    if (!ff_groups_init(&groups, shown, FF_BY_FUNCTION, 0, error))
        return false;
    for (int column = 0; column < shown->column_count; column++) {
        g_autofree ff_cost *costs = ff_group_costs(&groups, shown, column, error);
        if (!costs)
            return false;
        for (uint32_t group = 0; group < groups.keys.count; group++) {
            if (costs[group].total == 0)
                continue;
            ff_frame_spec spec = ff_frame_to_spec(ff_group_frame(&groups, shown, group));
            uint32_t frame = ff_frames_add(&flat->frames, &spec, error);
            uint32_t node = ff_profile_child(flat, FF_ROOT, frame, error);
            if (!ff_profile_add(flat, node, column, costs[group].self, error))
                return false;
        }
    }
    return true;
}

/* A run that the views find nothing in cost nothing there; the other runs may have more. */
static ff_profile *functions_of(const ff_job *job, const ff_profile *run, GError **error)
{
    ff_view view = ff_settings_view(job->settings);
    view.lenient = true;
    view.min_percent = 0;
    g_autoptr(GError) problem = NULL;
    g_autoptr(ff_profile) shown = ff_view_apply(run, run->default_column, &view, &problem);
    if (!shown && problem->code != FF_ERROR_NOTHING) {
        ff_fail_with(error, problem);
        return NULL;
    }
    g_autoptr(ff_profile) flat = ff_profile_new_like(run, error);
    if (!flat || (shown && !flatten(flat, shown, error)))
        return NULL;
    return g_steal_pointer(&flat);
}

static bool add_run(ff_side *side, const ff_job *job, const char *path, GError **error)
{
    g_autoptr(ff_profile) run = ff_load_path(job, path, false, error);
    if (!run)
        return false;
    ff_profile *functions = functions_of(job, run, error);
    if (!functions)
        return false;
    g_ptr_array_add(side->runs, functions);
    if (side->profile)
        return ff_profile_absorb(side->profile, run, error);
    side->profile = g_steal_pointer(&run);
    return true;
}

bool ff_side_load_runs(ff_side *side, const ff_job *job, const char *name, char *const *paths,
                       GError **error)
{
    *side = (ff_side){.runs = g_ptr_array_new_with_free_func((GDestroyNotify)ff_profile_unref)};
    for (char *const *path = paths; *path; path++)
        if (!add_run(side, job, *path, error))
            return false;
    g_free(side->profile->run.input);
    side->profile->run.input = ff_text_line(name);
    if (side->runs->len > 1)
        ff_notices_add(side->profile->notices, FF_NOTICE_CAPTION, "Costs are means over the runs.");
    return ff_profile_divide(side->profile, (int)side->runs->len, error);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The files whose names say that they are profiles; if there are none, all but the hidden. */
static GStrv list_runs(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: cannot list the folder" FF_ADVICE "check its permissions", path);
        return NULL;
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry = g_dir_read_name(folder); entry; entry = g_dir_read_name(folder)) {
        g_autofree char *file = g_build_filename(path, entry, NULL);
        bool dangles = !g_file_test(file, G_FILE_TEST_EXISTS);
        if (entry[0] == '.' || !(dangles || g_file_test(file, G_FILE_TEST_IS_REGULAR)))
            continue;
        GPtrArray *list = ff_import_knows_extension(file) ? known : others;
        g_ptr_array_add(list, g_steal_pointer(&file));
    }
    GPtrArray *runs = known->len ? known : others;
    if (runs->len == 0) {
        ff_set_error(error, FF_ERROR_INPUT,
                     "%s: the folder holds no file" FF_ADVICE
                     "put one profile for each run directly in it; `batch` searches subfolders",
                     path);
        return NULL;
    }
    g_ptr_array_sort(runs, compare_paths);
    g_ptr_array_add(runs, NULL);
    return (GStrv)g_ptr_array_steal(runs, NULL);
}

bool ff_side_load(ff_side *side, const ff_job *job, const char *path, GError **error)
{
    *side = (ff_side){0};
    if (strcmp(path, "-") == 0 || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        side->profile = ff_load_path(job, path, false, error);
        return side->profile != NULL;
    }
    g_auto(GStrv) paths = list_runs(path, error);
    return paths && ff_side_load_runs(side, job, path, paths, error);
}

void ff_side_clear(ff_side *side)
{
    g_clear_pointer(&side->profile, ff_profile_unref);
    g_clear_pointer(&side->runs, g_ptr_array_unref);
}
