#include "import/ghc/header.h"

#include "base/text.h"

#define MAX_COMMAND_BYTES 1000000

/* GHC prints "PROGRAM +RTS ... -RTS ARGUMENTS", with no quoting. */
static void split_command(ff_bytes line, ff_run *run)
{
    ff_bytes rest = ff_bytes_trim(line);
    const char *flags = ff_bytes_find(rest, " +RTS");
    ff_bytes program = flags ? ff_bytes_between(rest.data, flags) : ff_bytes_take_word(&rest);
    if (flags)
        rest = ff_bytes_after(rest, program.length);
    run->program = ff_text_clean(ff_bytes_trim(program));
    ff_run_split_arguments(run, rest, FF_ARGUMENTS_PRINTED);
}

/* Takes `words`, however the line spaces them. */
static bool take_words(ff_bytes *rest, const char *words)
{
    ff_bytes wanted = ff_bytes_of(words);
    for (ff_bytes word; (word = ff_bytes_take_word(&wanted)).length;) {
        *rest = ff_bytes_trim_start(*rest);
        if (rest->length < word.length || memcmp(rest->data, word.data, word.length) != 0)
            return false;
        *rest = ff_bytes_after(*rest, word.length);
    }
    *rest = ff_bytes_trim_start(*rest);
    return true;
}

/* "total time = 2.12 secs (2119 ticks @ 1000 us, 1 processor)", or "(4 ticks @ 20 ms)". */
static bool read_time(ff_ghc_header *header, ff_bytes rest, ff_run *run)
{
    if (!take_words(&rest, "total time ="))
        return false;
    g_autofree char *seconds = ff_text_clean(ff_bytes_take_word(&rest));
    int64_t ticks;
    if (!take_words(&rest, "secs (") || !ff_bytes_take_number(&rest, &ticks))
        return false;
    int64_t interval;
    if (!take_words(&rest, "ticks @") || !ff_bytes_take_number(&rest, &interval))
        return false;
    if (interval > INT32_MAX)
        return false;
    bool in_milliseconds = take_words(&rest, "ms");
    if (!in_milliseconds && !take_words(&rest, "us"))
        return false;
    run->printed_seconds = g_ascii_strtod(g_strdelimit(seconds, ",", '.'), NULL);
    run->total_ticks = ticks;
    run->tick_interval_ns = interval * (in_milliseconds ? 1000000 : 1000);
    header->has_processors =
        take_words(&rest, ",") && ff_bytes_take_number(&rest, &run->capabilities);
    return true;
}

/* "total alloc = 2,084,624,736 bytes" */
static bool read_alloc(ff_bytes rest, ff_run *run)
{
    char digits[24];
    size_t count = 0;
    if (!take_words(&rest, "total alloc ="))
        return false;
    ff_bytes number = ff_bytes_take_word(&rest);
    for (size_t i = 0; i < number.length && count < sizeof digits; i++)
        if (number.data[i] != ',')
            digits[count++] = number.data[i];
    return take_words(&rest, "bytes") &&
           ff_bytes_to_number((ff_bytes){digits, count}, &run->total_alloc);
}

void ff_ghc_header_read(ff_ghc_header *header, ff_bytes line, ff_run *run)
{
    const char *title = run->date ? NULL : ff_bytes_find(line, FF_GHC_REPORT_TITLE);
    if (title && !header->has_time) {
        run->date = ff_text_clean(ff_bytes_trim(ff_bytes_between(line.data, title)));
        header->command = g_string_new(NULL);
    } else if (!header->has_time && read_time(header, line, run)) {
        header->has_time = true;
        if (header->command)
            split_command((ff_bytes){header->command->str, header->command->len}, run);
        ff_ghc_header_clear(header);
    } else if (header->command && header->command->len < MAX_COMMAND_BYTES) {
        g_string_append_len(header->command, line.data,
                            (gssize)MIN(line.length, MAX_COMMAND_BYTES));
        g_string_append_c(header->command, '\n');
    } else if (!header->has_alloc) {
        header->has_alloc = read_alloc(line, run);
    }
}

void ff_ghc_header_clear(ff_ghc_header *header)
{
    if (header->command)
        g_string_free(header->command, TRUE);
    header->command = NULL;
}
