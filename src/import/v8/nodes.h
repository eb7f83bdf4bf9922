/* The call tree of a .cpuprofile: either a list of `nodes`, or nested under `head`. */
#ifndef FF_IMPORT_V8_NODES_H
#define FF_IMPORT_V8_NODES_H

#include "base/json.h"
#include "base/names.h"
#include "profile/profile.h"

typedef struct {
    const json_t *json;
    uint32_t parent; /* among the entries, or FF_NONE */
    uint32_t node;   /* in the profile; FF_ROOT for V8's "(root)" */
} ff_v8_entry;

/* Zero all but the first three. */
typedef struct {
    ff_profile *profile;
    bool nested;
    bool is_cut; /* so nodes may be missing */

    ff_v8_entry *entries;
    size_t count, capacity;
    ff_names ids;   /* each one's value is its entry */
    ff_names lines; /* a script's line and a name there; the value is their one column, if one */
} ff_v8_nodes;

/* Adds the document's nodes to the profile, with no weight. */
bool ff_v8_nodes_read(ff_v8_nodes *nodes, const json_t *document, GError **error);
void ff_v8_nodes_clear(ff_v8_nodes *nodes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_v8_nodes, ff_v8_nodes_clear)

/* The entry with this id, or FF_NONE. `list` and `place` say where the id stands, for the error. */
uint32_t ff_v8_nodes_find(const ff_v8_nodes *nodes, const json_t *id, const char *list,
                          size_t place, GError **error);

/* The profile's node for a sample of the entry, taken at `line` or, if that is 0, anywhere. */
uint32_t ff_v8_nodes_sampled(ff_v8_nodes *nodes, uint32_t entry, int64_t line, GError **error);

#endif
