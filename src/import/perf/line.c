#include "import/perf/line.h"

#include <glib.h>

/* perf pads these fields on the left. With the space before, they are at least this wide, which
 * tells them from a thread's id or a number in its name. */
#define PERIOD_COLUMNS 11
#define ADDRESS_COLUMNS 17

/* This one has no space before it. */
#define PHYSICAL_ADDRESS_COLUMNS 16

#define NANOSECOND_DIGITS 9

static bool consists_of(ff_bytes word, const char *characters)
{
    for (size_t i = 0; i < word.length; i++)
        if (!word.data[i] || !strchr(characters, word.data[i]))
            return false;
    return word.length > 0;
}

/* One more than each hexadecimal digit's value; 0 for other bytes. */
static const uint8_t digit_ranks[256] = {
    ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
    12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};

static inline bool take_hexadecimal(ff_bytes *rest, uint64_t *value)
{
    size_t length = 0;
    uint64_t sum = 0;
    for (unsigned rank; length < rest->length && (rank = digit_ranks[(uint8_t)rest->data[length]]);
         length++)
        sum = sum * 16 + rank - 1;
    *value = sum;
    *rest = ff_bytes_after(*rest, length);
    return length > 0 && length <= 2 * sizeof sum;
}

static bool parse_address(ff_bytes word, uint64_t *address)
{
    return take_hexadecimal(&word, address) && word.length == 0;
}

/* "51.250000:" */
static bool parse_time(ff_bytes word, int64_t *time)
{
    int64_t seconds;
    int64_t fraction;
    if (!ff_bytes_take_number(&word, &seconds) || seconds > UINT32_MAX ||
        !(ff_bytes_take(&word, ".") || ff_bytes_take(&word, ",")))
        return false;
    size_t digits = word.length - 1;
    if (!ff_bytes_take_number(&word, &fraction) || !ff_bytes_is(word, ":") ||
        digits > NANOSECOND_DIGITS)
        return false;
    for (; digits < NANOSECOND_DIGITS; digits++)
        fraction *= 10;
    *time = seconds * G_GINT64_CONSTANT(1000000000) + fraction;
    return true;
}

/* "14", "12/14", or "-1" for a thread that has ended. */
static bool is_ids(ff_bytes word)
{
    return consists_of(word, "0123456789/-") && ff_is_digit(word.data[word.length - 1]);
}

static bool is_processor(ff_bytes word)
{
    return ff_bytes_starts(word, "[") && ff_bytes_ends(word, "]") &&
           consists_of(word, "[0123456789-]");
}

static bool is_event(ff_bytes word)
{
    return word.length > 1 && ff_bytes_ends(word, ":") &&
           (g_ascii_isalpha(word.data[0]) || ff_bytes_find(word, "_"));
}

/* -F+tod: "2026-03-01 10:11:12.123456" */
static ff_bytes without_time_of_day(ff_bytes front)
{
    ff_bytes rest = front;
    ff_bytes time = ff_bytes_take_last_word(&rest);
    ff_bytes date = ff_bytes_take_last_word(&rest);
    bool found = consists_of(time, "0123456789:.") && ff_bytes_find(time, ":") &&
                 consists_of(date, "0123456789-") && date.length == strlen("2026-03-01");
    return found ? rest : front;
}

/* `front` is all that stands before the time. */
static void parse_thread(ff_bytes front, ff_perf_heading *heading)
{
    front = without_time_of_day(front);
    ff_bytes rest = front;
    ff_bytes word = ff_bytes_take_last_word(&rest);
    if (consists_of(word, "KUHGgMESp")) /* -F+misc */
        word = ff_bytes_take_last_word(&rest);
    if (is_processor(word)) {
        front = rest;
        word = ff_bytes_take_last_word(&rest);
    }
    if (is_ids(word)) {
        front = rest;
        heading->ids = word;
    }
    heading->thread = ff_bytes_trim(front);
}

/* With no time between them, a period stands right after the thread's fields. */
static void parse_untimed(ff_bytes front, ff_perf_heading *heading)
{
    front = ff_bytes_trim_end(front);
    ff_bytes rest = front;
    ff_bytes number = ff_bytes_take_last_word(&rest);
    rest = ff_bytes_trim_end(rest);
    ff_bytes before = rest;
    ff_bytes previous = ff_bytes_take_last_word(&before);
    bool is_period = front.length - rest.length >= PERIOD_COLUMNS || is_processor(previous) ||
                     (is_ids(previous) && ff_bytes_find(previous, "/"));
    int64_t period;
    if (is_period && rest.length && ff_bytes_to_number(number, &period)) {
        heading->period = period;
        front = rest;
    }
    parse_thread(front, heading);
}

/* From the last word that is padded as an address is; or nothing. Earlier ones are -F+addr,
 * -F+data_src, -F+weight and the like. */
static ff_bytes from_padded_address(ff_bytes text)
{
    ff_bytes found = ff_bytes_after(text, text.length);
    uint64_t address;
    for (ff_bytes rest = text; rest.length;) {
        size_t before = rest.length;
        ff_bytes word = ff_bytes_take_word(&rest);
        if (before - rest.length >= ADDRESS_COLUMNS && parse_address(word, &address))
            found = ff_bytes_between(word.data, ff_bytes_end(text));
    }
    return found;
}

/* "0x4005/0x4001/P/-/-/0", or the same with symbols */
static bool is_branch(ff_bytes word)
{
    return ff_bytes_find(word, "/-/-/") || ff_bytes_find(word, "/X/-/") ||
           ff_bytes_find(word, "/X/A/") || ff_bytes_find(word, "/-/A/");
}

static bool starts_trailer(ff_bytes word)
{
    return ff_bytes_starts(word, "ABI:") || ff_bytes_is(word, "ilen:") ||
           ff_bytes_is(word, "insn:") || ff_bytes_is(word, "IPC:") || is_branch(word);
}

static bool is_page_size(ff_bytes word)
{
    int64_t size;
    if (ff_bytes_take_number(&word, &size))
        return word.length == 1 && consists_of(word, "BKMGT");
    return ff_bytes_is(word, "N/A");
}

ff_bytes ff_perf_without_trailer(ff_bytes line)
{
    for (ff_bytes rest = line; rest.length;) {
        ff_bytes word = ff_bytes_take_word(&rest);
        if (starts_trailer(word))
            return ff_bytes_trim_end(ff_bytes_between(line.data, word.data));
    }
    ff_bytes rest = line;
    ff_bytes word;
    do {
        line = ff_bytes_trim_end(rest);
        word = ff_bytes_take_last_word(&rest);
    } while (is_page_size(word));
    uint64_t address;
    rest = ff_bytes_trim_end(rest);
    bool is_physical = line.length - rest.length == PHYSICAL_ADDRESS_COLUMNS &&
                       rest.data[rest.length] == ' ' && parse_address(word, &address);
    return is_physical ? rest : line;
}

/* After the event come a tracepoint's arguments, a frame, both or neither. */
static ff_bytes find_frame(ff_bytes rest, ff_bytes event)
{
    ff_perf_frame frame;
    rest = ff_perf_without_trailer(rest);
    ff_bytes padded = from_padded_address(rest);
    ff_bytes text = ff_bytes_trim(padded.length ? padded : rest);
    bool tracepoint = ff_bytes_find(ff_perf_without_modifiers(event), ":");
    bool found = ff_perf_parse_frame(text, &frame) &&
                 (!tracepoint || (frame.complete && (padded.length || frame.symbol.length)));
    return (ff_bytes){text.data, found ? text.length : 0};
}

static void parse_after_time(ff_bytes rest, ff_perf_heading *heading)
{
    ff_bytes after = rest;
    ff_bytes word = ff_bytes_take_word(&after);
    bool padded_as_address = rest.length - after.length >= ADDRESS_COLUMNS;
    ff_bytes after_next = after;
    ff_bytes next = ff_bytes_take_word(&after_next);
    int64_t period;
    if (ff_bytes_to_number(word, &period) && (!padded_as_address || is_event(next))) {
        heading->period = period;
        rest = after;
        after = after_next;
        word = next;
    }
    if (is_event(word) || ff_bytes_starts(word, "PERF_RECORD_")) {
        heading->event = ff_bytes_without_suffix(word, ":");
        rest = after;
    }
    heading->frame = find_frame(rest, heading->event);
}

static bool has_time(ff_bytes line, ff_bytes *front, ff_bytes *rest, int64_t *time)
{
    for (*rest = line; rest->length;) {
        ff_bytes word = ff_bytes_take_word(rest);
        *front = ff_bytes_between(line.data, word.data);
        if (parse_time(word, time))
            return true;
    }
    return false;
}

bool ff_perf_parse_heading(ff_bytes line, ff_perf_heading *heading)
{
    *heading = (ff_perf_heading){.time = -1, .period = -1};
    /* A thread called `dd` or `cc1` makes a heading start as a frame does, but never with a tab. */
    if (ff_bytes_starts(line, "\t") && ff_perf_parse_frame(line, &(ff_perf_frame){0}))
        return false;
    ff_bytes front;
    ff_bytes rest;
    if (has_time(line, &front, &rest, &heading->time)) {
        parse_thread(front, heading);
        parse_after_time(rest, heading);
        return true;
    }
    rest = ff_bytes_trim(ff_perf_without_trailer(line));
    ff_bytes previous = {0};
    for (size_t count = 0; rest.length; count++) {
        ff_bytes word = ff_bytes_take_word(&rest);
        bool after_fields = count >= 2 && (is_ids(previous) || is_processor(previous));
        if (is_event(word) && (after_fields || (count == 1 && rest.length == 0))) {
            parse_untimed(ff_bytes_between(line.data, word.data), heading);
            heading->event = (ff_bytes){word.data, word.length - 1};
            heading->frame = find_frame(rest, heading->event);
            return true;
        }
        previous = word;
    }
    return false;
}

ff_perf_heading ff_perf_bare_heading(ff_bytes line)
{
    ff_perf_heading heading = {.time = -1, .period = -1};
    line = ff_bytes_trim(ff_perf_without_trailer(line));
    heading.frame = from_padded_address(line);
    parse_untimed(ff_bytes_between(line.data, heading.frame.data), &heading);
    return heading;
}

/* Removes a last "(...)" that stands apart, as parameters do not, and returns what is in it. */
static ff_bytes take_binary(ff_bytes *text)
{
    ff_bytes binary = {0};
    if (!ff_bytes_ends(*text, ")"))
        return binary;
    size_t open = text->length;
    size_t depth = 0;
    do {
        open--;
        if (text->data[open] == ')')
            depth++;
        else if (text->data[open] == '(')
            depth--;
    } while (depth && open);
    if (depth || (open && !ff_is_blank(text->data[open - 1])))
        return binary;
    binary = ff_bytes_between(text->data + open + 1, ff_bytes_end(*text) - 1);
    *text = ff_bytes_trim_end((ff_bytes){text->data, open});
    return binary;
}

static ff_bytes without_offset(ff_bytes symbol)
{
    ff_bytes rest = symbol;
    while (rest.length && g_ascii_isxdigit(rest.data[rest.length - 1]))
        rest.length--;
    return ff_bytes_ends(rest, "+0x") ? (ff_bytes){rest.data, rest.length - strlen("+0x")} : symbol;
}

bool ff_perf_parse_frame(ff_bytes line, ff_perf_frame *frame)
{
    if (!parse_address(ff_bytes_take_word(&line), &frame->address))
        return false;
    line = ff_bytes_trim(line);
    ff_bytes binary = without_offset(take_binary(&line));
    binary = ff_bytes_without_suffix(binary, " (deleted)");
    frame->complete = binary.length > 0;
    frame->inlined = ff_bytes_is(binary, "inlined");
    if (frame->inlined || ff_bytes_is(binary, "[unknown]"))
        binary.length = 0;
    frame->binary = binary;
    frame->symbol = without_offset(line);
    return true;
}

bool ff_perf_take_gist(ff_bytes *line, uint64_t *address, char *buffer)
{
    ff_bytes text = ff_bytes_trim_start(*line);
    if (!take_hexadecimal(&text, address) || (text.length && !ff_is_blank(text.data[0])))
        return false;
    char *end = buffer;
    for (const char *plus; (plus = memchr(text.data, '+', text.length));) {
        ff_bytes rest = ff_bytes_between(plus + 1, ff_bytes_end(text));
        bool has_digits = ff_bytes_take(&rest, "0x");
        end = mempcpy(end, text.data, (size_t)(rest.data - text.data));
        text = rest;
        uint64_t offset;
        if (has_digits && take_hexadecimal(&rest, &offset) &&
            (ff_bytes_starts(rest, " (") || rest.length == 0 || ff_bytes_is(rest, ")")))
            text = rest;
    }
    *line = end == buffer ? text : ff_bytes_between(buffer, mempcpy(end, text.data, text.length));
    return true;
}

bool ff_perf_is_instruction(ff_bytes line)
{
    uint64_t address;
    return parse_address(ff_bytes_take_word(&line), &address) && ff_bytes_starts(line, "\t") &&
           starts_trailer(ff_bytes_take_word(&line));
}

bool ff_perf_parse_annotation(ff_bytes line, ff_perf_annotation *annotation)
{
    line = ff_bytes_trim(line);
    *annotation = (ff_perf_annotation){.inlined = ff_bytes_ends(line, " (inlined)")};
    line = ff_bytes_without_suffix(line, " (inlined)");
    const char *discriminator = ff_bytes_find(line, " (discriminator ");
    if (discriminator)
        line = ff_bytes_between(line.data, discriminator);
    if (ff_bytes_starts(line, "|") || (ff_bytes_ends(line, "]") && ff_bytes_find(line, "[")))
        return true;
    ff_bytes file = line;
    while (file.length && consists_of(ff_bytes_after(file, file.length - 1), "0123456789?"))
        file.length--;
    if (!ff_bytes_ends(file, ":"))
        return false;
    ff_bytes number = ff_bytes_after(line, file.length);
    if (ff_bytes_to_number(number, &annotation->line) && annotation->line > 0)
        annotation->file = ff_bytes_without_suffix(file, ":");
    return true;
}

ff_bytes ff_perf_without_modifiers(ff_bytes event)
{
    const char *colon = event.length ? memrchr(event.data, ':', event.length) : NULL;
    if (colon && consists_of(ff_bytes_between(colon + 1, ff_bytes_end(event)), "ukhIGHpPSDWeb"))
        return ff_bytes_between(event.data, colon);
    return event;
}

bool ff_perf_is_remark(ff_bytes line)
{
    return ff_bytes_starts(line, "#") || ff_bytes_starts(line, "```") ||
           ff_bytes_starts(line, "PERF_RECORD_");
}

ff_perf_evidence ff_perf_survey(ff_bytes head)
{
    ff_perf_evidence seen = {0};
    bool after_heading = false;
    while (head.length && !seen.marked_heading) {
        ff_bytes line = ff_bytes_trim_end(ff_bytes_take_line(&head));
        ff_perf_heading heading;
        ff_perf_frame frame;
        if (line.length == 0 || ff_perf_is_remark(line))
            continue;
        if (ff_perf_parse_heading(line, &heading)) {
            seen.marked_heading = (heading.time >= 0 && heading.event.length) ||
                                  (heading.frame.length && ff_bytes_ends(line, ")"));
            after_heading = true;
            continue;
        }
        bool is_frame = ff_perf_parse_frame(line, &frame) &&
                        (frame.complete || (line.data[0] == '\t' && line.length > 16));
        seen.marked_heading = after_heading && is_frame;
        after_heading = false;
        is_frame |= ff_bytes_ends(ff_perf_bare_heading(line).frame, ")");
        if (is_frame)
            seen.frames++;
        else
            seen.others++;
    }
    return seen;
}
