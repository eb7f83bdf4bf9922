/* GHC's text report, from +RTS -p, -P or -pa: a header, a flat table, then the tree. */
#include "import/ghc/text.h"

#include "base/text.h"
#include "import/ghc/flat.h"
#include "import/ghc/ghc.h"
#include "import/ghc/header.h"
#include "import/ghc/tree.h"
#include "import/skipped.h"

#include <inttypes.h>

#define MAX_SPLIT_LABEL_BYTES 4096

typedef struct {
    ff_profile *profile;
    ff_input *input;
    bool quoted; /* every line starts with "> ", as in a reply */
    GString *plain_line;
    ff_ghc_header header;
    ff_ghc_heading flat_heading, tree_heading;
    GString *flat_table; /* needed only if no tree follows */
    bool tree_is_lost;   /* its heading is broken, as when lines are wrapped */
    ff_ghc_tree tree;

    /* The lines since the last good row. They are damage only if more rows follow or the totals
     * fall short; otherwise they are text after the report. */
    struct {
        uint64_t first_line, count;
        size_t indent;
        bool looks_like_row;
        GString *label; /* the lines, while they could be a label with newlines in it */
    } gap;
    ff_skipped broken;
    uint64_t last_row_line;
    uint64_t unindented_rows; /* that are not below MAIN, as all others must be */
} reader;

static void reader_clear(reader *r)
{
    ff_ghc_header_clear(&r->header);
    ff_ghc_tree_clear(&r->tree);
    g_string_free(r->plain_line, TRUE);
    g_string_free(r->flat_table, TRUE);
    g_string_free(r->gap.label, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static bool next_line(reader *r, ff_bytes *line)
{
    if (!ff_input_line(r->input, line))
        return false;
    *line = ff_text_plain_spaces(*line, r->tree_heading.module_start, r->plain_line);
    if (r->quoted && ff_bytes_take(line, ">"))
        ff_bytes_take(line, " ");
    return true;
}

/* Reads up to and including the tree's heading, or to the end. */
static void read_preamble(reader *r)
{
    ff_ghc_heading heading;
    for (ff_bytes line; next_line(r, &line);) {
        if (!r->header.has_time && !r->quoted && ff_bytes_take(&line, "> "))
            r->quoted = true;
        if (!r->header.command && ff_ghc_parse_heading(line, &heading)) {
            *(heading.is_tree ? &r->tree_heading : &r->flat_heading) = heading;
            r->tree.root_indent = line.length - ff_bytes_trim_start(line).length;
            if (heading.is_tree)
                return;
        } else if (!r->flat_heading.module_start) {
            ff_ghc_header_read(&r->header, line, &r->profile->run);
        } else if (ff_bytes_find(line, "COST CENTRE")) {
            r->tree_is_lost = true;
            return;
        } else if (r->flat_table->len < FF_MAX_LINE_BYTES && ff_bytes_trim(line).length) {
            g_string_append_len(r->flat_table, line.data, (gssize)line.length);
            g_string_append_c(r->flat_table, '\n');
            r->last_row_line = ff_input_line_number(r->input);
        }
    }
}

static void widen_gap(reader *r, ff_bytes line)
{
    ff_bytes text = ff_bytes_trim(line);
    if (ff_bytes_find(text, " ") || r->gap.label->len + line.length > MAX_SPLIT_LABEL_BYTES)
        g_string_truncate(r->gap.label, 0);
    else
        g_string_append_c(g_string_append_len(r->gap.label, line.data, (gssize)line.length), '\n');
    if (text.length == 0 || ff_bytes_starts(text, "```"))
        return;
    size_t indent = (size_t)(text.data - line.data);
    if (r->gap.count++ == 0) {
        r->gap.first_line = ff_input_line_number(r->input);
        r->gap.indent = indent;
        r->gap.looks_like_row =
            r->gap.first_line == r->last_row_line + 1 && indent > r->tree.root_indent;
    }
}

static void count_gap_as_broken(reader *r)
{
    ff_skipped_add(&r->broken, r->gap.first_line, r->gap.count);
}

/* A newline in a label splits its row. Put together again, it lines up with the heading. */
static bool parse_rejoined(reader *r, ff_bytes line, ff_ghc_row *row)
{
    size_t length = r->gap.label->len;
    if (length == 0 || line.length > FF_MAX_NAME_BYTES)
        return false;
    g_string_append_len(r->gap.label, line.data, (gssize)line.length);
    ff_bytes joined = {r->gap.label->str, r->gap.label->len};
    if (ff_ghc_parse_row(&r->tree_heading, joined, row) && row->aligned &&
        row->label.data < joined.data + length && ff_ghc_tree_accepts(&r->tree, row))
        return true;
    g_string_truncate(r->gap.label, length);
    return false;
}

static bool read_row(reader *r, ff_bytes line, GError **error)
{
    ff_ghc_row row;
    if (!parse_rejoined(r, line, &row)) {
        bool is_row = ff_ghc_parse_row(&r->tree_heading, line, &row);
        if (!is_row || !ff_ghc_tree_accepts(&r->tree, &row)) {
            if (is_row)
                r->unindented_rows++;
            widen_gap(r, line);
            return true;
        }
        if (r->gap.count) {
            count_gap_as_broken(r);
            if (!ff_ghc_tree_bridge_gap(&r->tree, r->gap.indent, &row, error))
                return false;
        }
    }
    bool added = ff_ghc_tree_add(&r->tree, &row, error);
    r->gap.count = 0;
    if (r->gap.label->len)
        g_string_truncate(r->gap.label, 0);
    r->last_row_line = ff_input_line_number(r->input);
    return added;
}

static bool read_rows(reader *r, GError **error)
{
    r->tree.profile = r->profile;
    r->tree.exact = r->tree_heading.has_exact;
    r->last_row_line = ff_input_line_number(r->input);
    for (ff_bytes line; next_line(r, &line);) {
        if (!read_row(r, line, error))
            return false;
        if (r->gap.count && ff_bytes_find(line, FF_GHC_REPORT_TITLE)) {
            ff_input_damaged(r->input, r->profile->notices, ff_input_line_number(r->input),
                             "a second report starts here, and needs a file of its own" FF_ADVICE
                             "showing the first");
            break;
        }
    }
    return true;
}

static bool finish_tree(reader *r, GError **error)
{
    bool complete;
    if (!ff_ghc_tree_finish(&r->tree, &complete, error) || !ff_ghc_check_excess(r->profile, error))
        return false;
    if (r->broken.count)
        ff_input_damaged(r->input, r->profile->notices, r->broken.first_line,
                         "%" PRIu64 " unreadable line%s" FF_ADVICE "showing the other rows",
                         r->broken.count,
                         r->broken.count == 1 ? " in the tree" : "s in the tree, the first here");
    else if (r->tree.contradicts_itself || r->unindented_rows > 1)
        ff_input_damaged(r->input, r->profile->notices, 0,
                         "the indentation contradicts the inherited columns, as when spaces are "
                         "squeezed" FF_ADVICE "callers are wrong, so get the file as GHC wrote it");
    else if (!complete || (r->gap.count && r->gap.looks_like_row))
        ff_input_damaged(r->input, r->profile->notices,
                         r->gap.count && r->gap.looks_like_row ? r->gap.first_line
                                                               : r->last_row_line,
                         "the report is cut short here, or rows are missing" FF_ADVICE
                         "showing the readable part");
    return true;
}

static bool finish_flat(reader *r, GError **error)
{
    if (r->flat_table->len == 0)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "the report ends before its first row" FF_ADVICE "record the profile again");
    ff_bytes table = {r->flat_table->str, r->flat_table->len};
    bool bytes_are_words = !r->header.has_processors;
    if (r->tree_is_lost)
        ff_input_damaged(r->input, r->profile->notices, ff_input_line_number(r->input),
                         "the tree's heading is broken, as when lines are wrapped" FF_ADVICE
                         "showing the flat table");
    else if (r->tree_heading.is_tree ||
             ff_ghc_flat_is_cut(&r->flat_heading, table, &r->profile->run, bytes_are_words))
        ff_input_damaged(r->input, r->profile->notices, r->last_row_line,
                         "the report is cut short here" FF_ADVICE "showing its flat table");
    ff_notices_add(r->profile->notices, FF_NOTICE_WARNING,
                   "%s: only the flat table is there, so there are no stacks; the whole report has "
                   "them",
                   ff_input_name(r->input));
    if (!ff_ghc_flat_read(r->profile, &r->flat_heading, table, bytes_are_words, error))
        return false;
    return ff_ghc_check_excess(r->profile, error);
}

bool ff_ghc_read_text(ff_profile *profile, ff_input *input, ff_names *numbers, GError **error)
{
    g_auto(reader) r = {.profile = profile,
                        .input = input,
                        .tree.numbers = numbers,
                        .plain_line = g_string_new(NULL),
                        .flat_table = g_string_new(NULL),
                        .gap.label = g_string_new(NULL)};
    read_preamble(&r);
    if (!r.header.has_time || !r.header.has_alloc)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "the GHC report lacks its `total time` or `total alloc` line" FF_ADVICE
                       "give the whole file, from its first line");
    if (r.tree_heading.is_tree && !read_rows(&r, error))
        return false;
    return r.tree.depth ? finish_tree(&r, error) : finish_flat(&r, error);
}

static bool read_report(ff_sink *sink, ff_input *input, GError **error)
{
    return ff_ghc_read_text(sink->profile, input, NULL, error);
}

ff_score ff_ghc_text_score(ff_bytes head)
{
    ff_bytes rest = ff_bytes_trim_start(head);
    ff_bytes first_line = ff_bytes_trim(ff_bytes_take_line(&rest));
    if (ff_bytes_find(first_line, FF_GHC_REPORT_TITLE) && ff_bytes_ends(first_line, "(Final)"))
        return FF_SCORE_SURE;
    bool has_title = ff_bytes_find(head, FF_GHC_REPORT_TITLE) != NULL;
    bool has_heading = ff_bytes_find(head, "CENTRE") && ff_bytes_find(head, "%alloc");
    return has_title || has_heading ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_ghc_text = {
    .name = "ghc-text",
    .extensions = {".prof"},
    .probe = ff_ghc_text_score,
    .read = read_report,
};
