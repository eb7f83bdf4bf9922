#include "blame/finding.h"

#include "base/text.h"
#include "base/words.h"
#include "profile/pattern.h"
#include "profile/source_place.h"
#include "profile/spellings.h"

/* In characters. Two names and their figures fit on a line of the narrowest usual picture. */
#define LONGEST_QUALIFIED_NAME 36
#define LONGEST_NAME 56

static void finding_clear(ff_finding *finding)
{
    g_string_free(finding->text, TRUE);
    g_ptr_array_unref(finding->sources);
    g_free(finding->source);
    g_free(finding->recorded_file);
    g_free(finding->module);
    g_free(finding->name);
    g_free(finding->full);
    g_free(finding->through);
}

void ff_findings_clear(ff_findings *findings)
{
    for (int i = 0; i < findings->count; i++)
        finding_clear(&findings->items[i]);
    g_free(findings->remark);
    g_free(findings->footnote);
    *findings = (ff_findings){0};
}

static void *copy_text(const void *text, void *unused)
{
    (void)unused;
    return g_strdup(text);
}

void ff_findings_copy(ff_findings *to, const ff_findings *from)
{
    *to = *from;
    to->remark = g_strdup(from->remark);
    to->footnote = g_strdup(from->footnote);
    for (ff_finding *finding = to->items; finding < to->items + to->count; finding++) {
        finding->text = g_string_new(finding->text->str);
        finding->sources = g_ptr_array_copy(finding->sources, copy_text, NULL);
        finding->source = g_strdup(finding->source);
        finding->recorded_file = g_strdup(finding->recorded_file);
        finding->module = g_strdup(finding->module);
        finding->name = g_strdup(finding->name);
        finding->full = g_strdup(finding->full);
        finding->through = g_strdup(finding->through);
    }
}

static ff_finding *add(ff_findings *findings, const char *module, const char *name, int64_t cost)
{
    g_assert(findings->count < FF_MOST_FINDINGS);
    ff_finding *finding = &findings->items[findings->count++];
    *finding = (ff_finding){.text = g_string_new(NULL),
                            .module = g_strdup(module),
                            .name = g_strdup(name),
                            .sources = g_ptr_array_new_with_free_func(g_free),
                            .cost = cost,
                            .place = FF_NONE};
    return finding;
}

ff_finding *ff_findings_add_named(ff_findings *findings, const char *name, int64_t cost)
{
    ff_finding *finding = add(findings, "", name, cost);
    finding->full = g_strdup(name);
    return finding;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_sources(ff_finding *finding, const ff_frames *frames)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < frames->count; i++) {
        const char *source = frames->items[i].source;
        if (source[0] && ff_finding_is_about(finding, &frames->items[i]) &&
            g_hash_table_add(seen, (char *)source))
            g_ptr_array_add(finding->sources, g_strdup(source));
    }
    g_ptr_array_sort(finding->sources, compare_texts);
}

/* NULL if the frame names only a binary, or GHC's <no location info>. */
static char *line_to_open(const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    uint32_t line = ff_frame_line(frame);
    if (line == 0)
        return NULL;
    return g_strdup_printf("%.*s:%u", (int)file.length, file.data, line);
}

ff_finding *ff_findings_add(ff_findings *findings, const ff_frames *frames, const ff_frame *frame,
                            int64_t cost)
{
    ff_finding *finding = add(findings, frame->module, frame->name, cost);
    finding->full = ff_full_name_without_line(frame);
    finding->source = line_to_open(frame);
    ff_bytes file = ff_frame_recorded_file(frame);
    finding->recorded_file = g_strndup(file.data, file.length);
    list_sources(finding, frames);
    return finding;
}

void ff_finding_say(ff_finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(finding->text, format, arguments);
    va_end(arguments);
}

void ff_finding_say_name(ff_finding *finding, const char *name)
{
    g_autofree char *line = ff_text_line(name);
    size_t start = finding->text->len;
    if (g_utf8_strlen(line, -1) > 2L * LONGEST_NAME) {
        *g_utf8_offset_to_pointer(line, 2L * LONGEST_NAME) = '\0';
        ff_finding_say(finding, "%s…", line);
    } else {
        g_string_append(finding->text, line);
    }
    if (finding->name_count < FF_MOST_EMPHASES)
        finding->names[finding->name_count++] = (ff_emphasis){start, finding->text->len - start};
}

/* As programmers say it: a method with its class, a script's function alone, and any other with its
 * package if there is room. */
static int spoken_spelling(const ff_spellings *spellings)
{
    const char *qualified = spellings->texts[FF_SPELT_QUALIFIED];
    const char *inner = spellings->texts[FF_SPELT_INNER];
    if (g_utf8_strlen(inner, -1) > LONGEST_NAME)
        return FF_SPELT_BARE;
    bool is_method = g_ascii_isupper(inner[0]) && strchr(inner, '.');
    bool has_file = strchr(qualified, ' ') && !g_str_has_suffix(qualified, inner);
    if (is_method || has_file || g_utf8_strlen(qualified, -1) > LONGEST_QUALIFIED_NAME)
        return FF_SPELT_INNER;
    return FF_SPELT_QUALIFIED;
}

char *ff_spoken_name(const ff_frame *frame)
{
    g_auto(ff_spellings) spellings = ff_spellings_of(frame);
    GString *name = g_string_new(spellings.texts[spoken_spelling(&spellings)]);
    g_string_replace(name, "(anonymous namespace)::", "", 0);
    /* That tells namesakes apart in Python's statistics, as the source line does here. */
    const char *line = strstr(name->str, " (line ");
    if (line)
        g_string_truncate(name, (size_t)(line - name->str));
    return g_string_free(name, FALSE);
}

void ff_finding_say_function(ff_finding *finding, const ff_frame *frame)
{
    g_autofree char *name = ff_spoken_name(frame);
    ff_finding_say_name(finding, name);
}

/* The package of a script that is not own, since its functions' names lack it; or NULL. */
static char *package_of_script(const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    if (frame->own || !(ff_words_have("*.py *.js *.cjs *.mjs *.ts *.rb node:* <frozen*", file)))
        return NULL;
    ff_bytes inside = ff_place_of_source(file).inside;
    ff_bytes_take(&inside, "<frozen ");
    g_autofree char *path = g_strndup(inside.data, inside.length);
    path[strcspn(path, "/\\.:>")] = '\0';
    return strlen(path) > 1 && !strstr(frame->name, path) ? ff_text_line(path) : NULL;
}

void ff_finding_say_call(ff_finding *finding, const ff_frame *frame)
{
    g_autofree char *package = package_of_script(frame);
    if (package)
        ff_finding_say(finding, "%s's ", package);
    ff_finding_say_function(finding, frame);
}

bool ff_finding_is_about(const ff_finding *finding, const ff_frame *frame)
{
    if (strcmp(frame->name, finding->name) != 0)
        return false;
    /* V8 has a frame for its collector, which is a part of the runtime here. */
    return strcmp(frame->module, finding->module) == 0 ||
           (!finding->module[0] && frame->name[0] == '(');
}

static json_t *finding_json(const ff_finding *finding, const ff_metric *metric)
{
    json_t *sources = json_array();
    for (guint i = 0; i < finding->sources->len; i++)
        json_array_append_new(sources, ff_json_text(finding->sources->pdata[i]));
    json_t *through = json_null();
    if (finding->through)
        through = json_pack("{s:s, s:o}", "full_name", finding->through, "cost",
                            ff_json_weight(metric, finding->through_cost));
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:o}", "module", finding->module, "name",
                     finding->name, "full_name", finding->full, "sources", sources, "cost",
                     ff_json_weight(metric, finding->cost), "through", through);
}

json_t *ff_findings_json(const ff_findings *findings, const ff_metric *metric)
{
    json_t *list = json_array();
    for (int i = 0; i < findings->count; i++)
        json_array_append_new(list, finding_json(&findings->items[i], metric));
    return list;
}

char *ff_finding_text(const ff_finding *finding)
{
    return g_strconcat(finding->text->str, finding->source ? ", at " : NULL, finding->source, NULL);
}

const char *ff_finding_badge(int index)
{
    static const char *const badges[FF_MOST_FINDINGS] = {"❶", "❷", "❸"};
    return badges[index];
}

char *ff_findings_text(const ff_findings *findings)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < findings->count; i++) {
        g_autofree char *sentence = ff_finding_text(&findings->items[i]);
        g_string_append_printf(text, "%s%s.", i ? " " : "", sentence);
    }
    if (findings->remark)
        g_string_append_printf(text, "%s%s", text->len ? " " : "", findings->remark);
    return g_string_free(text, text->len == 0);
}
