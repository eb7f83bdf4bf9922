#include "html/explorer.h"

#include "base/memory.h"
#include "html/markup.h"
#include "html/packer.h"
#include "profile/short_name.h"

static void packer_clear(ff_packer *packer)
{
    g_ptr_array_unref(packer->notices);
    ff_series_clear(&packer->series);
    ff_groups_clear(&packer->functions);
    ff_names_clear(&packer->swatches);
    g_free(packer->nodes);
    g_free(packer->frames);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_packer, packer_clear)

static bool *find_weighty_nodes(const ff_profile *profile, GError **error)
{
    bool *weighty = FF_NEW(bool, profile->node_count, error);
    for (uint32_t node = profile->node_count - 1; weighty && node > FF_ROOT; node--) {
        for (int column = 0; column < profile->column_count; column++)
            weighty[node] |= profile->columns[column].self[node] > 0;
        weighty[profile->nodes[node].parent] |= weighty[node];
    }
    return weighty;
}

/* Chooses the nodes and frames, and packs each node's frame and depth. */
static bool pack_tree(ff_packer *packer, json_t *out, GError **error)
{
    const ff_profile *profile = packer->profile;
    g_autofree bool *weighty = find_weighty_nodes(profile, error);
    g_autofree uint32_t *place_plus_one =
        weighty ? FF_NEW(uint32_t, profile->frames.count, error) : NULL;
    if (!place_plus_one || !(packer->nodes = FF_NEW(uint32_t, profile->node_count, error)) ||
        !(packer->frames = FF_NEW(uint32_t, profile->frames.count, error)))
        return false;
    packer->nodes[packer->node_count++] = FF_ROOT;
    for (ff_walk walk = {0}; ff_walk_next(profile, &walk);)
        if (!walk.leaving && weighty[walk.node])
            packer->nodes[packer->node_count++] = walk.node;

    json_object_set_new(out, "nodeFrames", ff_series_begin(&packer->series, packer->node_count));
    ff_series_put(&packer->series, 0);
    for (uint32_t i = 1; i < packer->node_count; i++) {
        uint32_t frame = profile->nodes[packer->nodes[i]].frame;
        if (!place_plus_one[frame]) {
            packer->frames[packer->frame_count++] = frame;
            place_plus_one[frame] = packer->frame_count;
        }
        ff_series_put(&packer->series, place_plus_one[frame] - 1);
    }
    /* How many frames of the previous stack to leave: small numbers, which pack well. */
    json_object_set_new(out, "nodeReturns", ff_series_begin(&packer->series, packer->node_count));
    ff_series_put(&packer->series, 0);
    for (uint32_t i = 1; i < packer->node_count; i++)
        ff_series_put(&packer->series, profile->nodes[packer->nodes[i - 1]].depth + 1 -
                                           profile->nodes[packer->nodes[i]].depth);
    return true;
}

/* [[full name, name, source, function, long label, short label], ...]; a label that is the same as
 * its name is "". */
static json_t *pack_frames(const ff_packer *packer)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < packer->frame_count; i++) {
        const ff_frame *frame = &packer->profile->frames.items[packer->frames[i]];
        g_autofree char *readable = ff_readable_name(ff_bytes_of(frame->full));
        g_autofree char *brief = ff_short_name(frame->name);
        json_array_append_new(
            list, json_pack("[s, s, s, I, s, s]", frame->full, frame->name, frame->source,
                            (json_int_t)packer->functions.of_frame[packer->frames[i]],
                            strcmp(readable, frame->full) != 0 ? readable : "",
                            strcmp(brief, frame->name) != 0 ? brief : ""));
    }
    return list;
}

static bool pack_metrics(ff_packer *packer, json_t *out, GError **error)
{
    const ff_profile *profile = packer->profile;
    json_t *metrics = json_array();
    json_object_set_new(out, "metrics", metrics);
    for (int column = 0; column < ff_profile_metric_count(profile); column++)
        if ((profile->columns[column].total ||
             profile->columns[column + profile->pair_offset].total) &&
            json_array_append_new(metrics, ff_pack_metric(packer, column, error)) != 0)
            return false;
    return true;
}

static json_t *pack_settings(const ff_explorer *explorer)
{
    const ff_style *style = explorer->style;
    return json_pack(
        "{s:s, s:b, s:b, s:b, s:b, s:b, s:o, s:o, s:o, s:s}", "metric",
        explorer->profile->columns[explorer->column].metric.name, "icicle", style->icicle, "byName",
        style->order == FF_ORDER_NAME, "reversed", explorer->profile->reversed, "normalize",
        explorer->normalize, "canFocus", explorer->can_focus, "command",
        ff_json_texts(explorer->command), "zoom", ff_json_text(explorer->zoom), "search",
        ff_json_text(style->highlight ? style->highlight[0] : ""), "withheld", FF_WITHHELD_PATTERN);
}

/* With no "<" in it, nothing in the data can end its element or start a comment. */
static int write_json_part(const char *bytes, size_t count, void *output)
{
    for (ff_bytes rest = {bytes, count}; rest.length;) {
        ff_bytes plain = ff_bytes_split(&rest, '<');
        ff_output_write(output, plain.data, plain.length);
        if (ff_bytes_end(plain) != rest.data)
            ff_output_text(output, "\\u003c");
    }
    return 0;
}

static bool write_page(ff_packer *packer, const json_t *data, ff_output *output, GError **error)
{
    const ff_style *style = packer->explorer->style;
    g_autofree char *program = ff_run_title(&packer->profile->run);
    const char *title = style->title && style->title[0] ? style->title
                        : program                       ? program
                                                        : "profile";
    ff_html_begin(output, title, "script-src 'unsafe-inline'; img-src data:", ff_html_explorer_css);
    ff_output_printf(output, "%s<script type=\"application/json\" id=\"data\">",
                     ff_html_explorer_html);
    json_dump_callback(data, write_json_part, output, JSON_COMPACT);
    ff_output_text(output, "</script>\n<script type=\"text/plain\" id=\"series\">");
    if (!ff_series_write(&packer->series, output, error))
        return false;
    ff_output_printf(output, "</script>\n<script type=\"module\">\n%s</script>\n</body>\n</html>\n",
                     ff_html_explorer_js);
    return ff_output_flush(output, error);
}

char *ff_explorer_html(const ff_explorer *explorer, GError **error)
{
    g_auto(ff_packer) packer = {.explorer = explorer,
                                .profile = explorer->profile,
                                .notices = ff_notices_discreet(explorer->profile->notices)};
    ff_series_init(&packer.series);
    g_autoptr(json_t) data = json_pack("{s:o}", "settings", pack_settings(explorer));
    if (!ff_groups_init(&packer.functions, packer.profile, FF_BY_FUNCTION, 0, error) ||
        !pack_tree(&packer, data, error) || !pack_metrics(&packer, data, error))
        return NULL;
    json_object_set_new(data, "frames", pack_frames(&packer));
    json_object_set_new(data, "swatches", ff_pack_swatches(&packer));
    g_autoptr(ff_output) output = ff_output_to_memory();
    return write_page(&packer, data, output, error) ? g_strdup(ff_output_bytes(output).data) : NULL;
}
