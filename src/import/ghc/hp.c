/* GHC's heap profile, PROG.hp: a header, then censuses of one "NAME<tab>BYTES" a line. */
#include "base/text.h"
#include "import/format.h"
#include "import/ghc/band_names.h"
#include "import/heap/collector.h"
#include "import/skipped.h"

#include <inttypes.h>

#define LONGEST_TIME 40

typedef struct {
    ff_collector collector;
    ff_input *input;
    GString *plain_line;
    bool in_census, has_rows;
    int64_t time;        /* of the open census */
    uint64_t begin_line; /* likewise */
    /* GHC writes an empty census first, and another if the program ends. */
    bool starts_empty, ends_empty;
    uint64_t rows;
    ff_skipped broken;
} reader;

static void reader_clear(reader *r)
{
    ff_collector_clear(&r->collector);
    g_string_free(r->plain_line, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reader, reader_clear)

static ff_profile *profile_of(const reader *r)
{
    return r->collector.sink->profile;
}

/* GHC doubles a quote inside the string. */
static char *unquoted(ff_bytes text)
{
    text = ff_bytes_trim(text);
    ff_bytes_take(&text, "\"");
    if (ff_bytes_ends(text, "\""))
        text.length--;
    g_autofree char *clean = ff_text_clean(text);
    GString *plain = g_string_new(clean);
    g_string_replace(plain, "\"\"", "\"", 0);
    return g_string_free(plain, FALSE);
}

/* A flag with more letters, such as -hcmain, only restricts the profile. */
static void read_flag(ff_heap *heap, const char *flag)
{
    static const char letters[] = "cmdyrbTie";
    if (!g_str_has_prefix(flag, "-h") || strlen(flag) != 3)
        return;
    const char *letter = strchr(letters, flag[2] == 'T' ? 'T' : g_ascii_tolower(flag[2]));
    if (letter)
        heap->breakdown = FF_BANDS_COST_CENTRES + (ff_breakdown)(letter - letters);
}

/* "PROGRAM ARGUMENTS +RTS FLAGS" */
static void read_job(reader *r, ff_bytes quoted)
{
    ff_run *run = &profile_of(r)->run;
    g_autofree char *job = unquoted(quoted);
    ff_bytes rest = ff_bytes_of(job);
    run->program = ff_text_clean(ff_bytes_take_word(&rest));
    ff_run_split_arguments(run, rest, FF_ARGUMENTS_PRINTED);
    for (GStrv flag = run->runtime_arguments; *flag; flag++)
        read_flag(r->collector.heap, *flag);
}

/* Before GHC 9.0 the program's locale could make the point a comma. */
static bool parse_time(ff_bytes text, int64_t *time)
{
    text = ff_bytes_trim(text);
    if (text.length > LONGEST_TIME)
        return false;
    /* The runtime's own sums can come out below zero. */
    bool negative = ff_bytes_take(&text, "-");
    g_autofree char *number = g_strdelimit(g_strndup(text.data, text.length), ",", '.');
    if (!ff_parse_duration(number, time))
        return false;
    if (negative)
        *time = 0;
    return true;
}

static void begin_census(reader *r, int64_t time)
{
    if (r->in_census) {
        ff_skipped_add(&r->broken, r->begin_line, 1);
        ff_collector_discard(&r->collector);
    }
    r->in_census = true;
    r->has_rows = false;
    r->time = time;
    r->begin_line = ff_input_line_number(r->input);
}

static bool end_census(reader *r, GError **error)
{
    r->in_census = false;
    r->ends_empty = !r->has_rows;
    if (r->rows == 0)
        r->starts_empty = true;
    return ff_collector_close(&r->collector, r->time, error);
}

static bool read_row(reader *r, ff_bytes line, GError **error)
{
    int64_t bytes = 0;
    bool has_bytes = ff_bytes_to_number(ff_bytes_take_last_word(&line), &bytes);
    ff_bytes name = ff_bytes_trim(line);
    if (!has_bytes || name.length == 0) {
        ff_skipped_add(&r->broken, ff_input_line_number(r->input), 1);
        return true;
    }
    r->rows++;
    r->has_rows = true;
    uint32_t band =
        ff_collector_band(&r->collector, ff_ghc_band_key(r->collector.heap, name), error);
    return ff_collector_add(&r->collector, band, bytes, error);
}

/* Text before the first census that is none of these was pasted above the file, or is the rest of
 * an argument with a newline in it. */
static void read_header(reader *r, ff_bytes line)
{
    ff_run *run = &profile_of(r)->run;
    if (!run->program && ff_bytes_take(&line, "JOB "))
        read_job(r, line);
    else if (!run->date && ff_bytes_take(&line, "DATE "))
        run->date = unquoted(line);
}

static bool read_line(reader *r, ff_bytes line, GError **error)
{
    ff_bytes rest = line;
    int64_t time;
    if (r->in_census && ff_bytes_starts(line, "END_SAMPLE"))
        return end_census(r, error);
    if (ff_bytes_take(&rest, "BEGIN_SAMPLE") && parse_time(rest, &time))
        begin_census(r, time);
    else if (r->in_census)
        return read_row(r, line, error);
    else if (ff_bytes_take(&rest, "MARK") && parse_time(rest, &time))
        ff_heap_mark(r->collector.heap, time, ff_bytes_of("mark"));
    else if (r->begin_line == 0)
        read_header(r, line);
    else if (!ff_bytes_starts(line, "```"))
        ff_skipped_add(&r->broken, ff_input_line_number(r->input), 1);
    return true;
}

static bool read_lines(reader *r, GError **error)
{
    for (ff_bytes line; ff_input_line(r->input, &line);) {
        line = ff_bytes_trim_start(ff_text_plain_spaces(line, 0, r->plain_line));
        if (r->begin_line && ff_bytes_starts(line, "JOB \"")) {
            ff_input_damaged(r->input, profile_of(r)->notices, ff_input_line_number(r->input),
                             "a second profile starts here, and needs a file of its own" FF_ADVICE
                             "showing the first");
            ff_input_set_line_number(r->input, 0);
            break;
        }
        if (line.length && !read_line(r, line, error))
            return false;
    }
    return true;
}

static bool check_censuses(reader *r, GError **error)
{
    ff_notices *notices = profile_of(r)->notices;
    if (r->broken.count > r->rows)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "most lines are not a name and a number of bytes, from line %" PRIu64
                       " on" FF_ADVICE "give the .hp file as GHC wrote it",
                       r->broken.first_line);
    if (r->collector.met == 0)
        return FF_FAIL(error, FF_ERROR_NOTHING,
                       "the heap profile has no finished census" FF_ADVICE
                       "run the program for longer, or take censuses more often with +RTS -i0.01");
    if (r->broken.count)
        ff_input_damaged(r->input, notices, r->broken.first_line,
                         "%" PRIu64 " unreadable line%s" FF_ADVICE "showing the other rows",
                         r->broken.count, r->broken.count == 1 ? "" : "s, the first here");
    if (r->in_census)
        ff_input_damaged(r->input, notices, r->begin_line,
                         "the file ends inside this census" FF_ADVICE "showing the finished ones");
    else if (r->starts_empty && !r->ends_empty)
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "%s: the program was killed or is still running, so the heap may have grown "
                       "further",
                       ff_input_name(r->input));
    return true;
}

static void note_poor_names(const reader *r, size_t cut)
{
    ff_notices *notices = profile_of(r)->notices;
    if (cut)
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "%s: GHC cut some names short" FF_ADVICE
                       "record with +RTS -L200, give the eventlog of +RTS -l, or add --names with "
                       "the report of +RTS -P",
                       ff_input_name(r->input));
    if (r->collector.heap->breakdown == FF_BANDS_INFO_TABLES)
        ff_notices_add(notices, FF_NOTICE_WARNING,
                       "%s: a .hp file has only the addresses of info tables" FF_ADVICE
                       "record with +RTS -hi -l, and give the eventlog",
                       ff_input_name(r->input));
}

static bool name_bands(reader *r, GError **error)
{
    const ff_collector *collector = &r->collector;
    ff_heap *heap = collector->heap;
    /* Only a profiling build states its flags. */
    for (uint32_t band = 0; band < heap->band_count && !heap->breakdown; band++)
        heap->breakdown = ff_ghc_guess_breakdown(ff_collector_key(collector, band));
    bool has_stacks = heap->breakdown == FF_BANDS_COST_CENTRES;
    GStrv reports = collector->sink->options->names;
    if (reports && !has_stacks)
        return FF_FAIL(error, FF_ERROR_INPUT,
                       "its bands are not stacks of cost centres" FF_ADVICE
                       "leave out --names, or record with +RTS -hc");
    if (reports && !ff_ghc_complete_bands(heap, &collector->keys, reports, error))
        return false;
    size_t cut = 0;
    for (uint32_t band = 0; band < heap->band_count; band++) {
        ff_bytes name = ff_collector_key(collector, band);
        if (heap->bands[band].node != FF_ROOT)
            continue;
        if (!ff_ghc_name_band(heap, band, name, error))
            return false;
        if (has_stacks && ff_bytes_ends(name, FF_GHC_CUT))
            cut++;
    }
    note_poor_names(r, cut);
    return true;
}

static bool read_profile(ff_sink *sink, ff_input *input, GError **error)
{
    g_auto(reader) r = {.input = input, .plain_line = g_string_new(NULL)};
    if (!ff_collector_init(&r.collector, sink, FF_CLOCK_MUTATOR, error))
        return false;
    if (!ff_collector_parse_at(&r.collector))
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "--at %s is not a time, and only eventlogs have markers" FF_ADVICE
                       "write `peak`, or a time like 1.5s",
                       sink->options->at);
    if (!read_lines(&r, error) || !check_censuses(&r, error) || !name_bands(&r, error))
        return false;
    return ff_collector_finish(&r.collector, error);
}

static ff_score probe(ff_bytes head)
{
    if (ff_bytes_starts(ff_bytes_trim_start(head), "JOB \""))
        return FF_SCORE_SURE;
    bool has_words = ff_bytes_find(head, "BEGIN_SAMPLE") &&
                     (ff_bytes_find(head, "VALUE_UNIT") || ff_bytes_find(head, "END_SAMPLE"));
    return has_words ? FF_SCORE_LIKELY : FF_SCORE_NO;
}

const ff_format ff_format_hp = {
    .name = FF_HP,
    .extensions = {".hp"},
    .abilities = FF_HAS_CLOCK | FF_HAS_CENSUSES,
    .probe = probe,
    .read = read_profile,
};
