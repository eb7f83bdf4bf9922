/* The decoder. */
#include "eventlog/events.h"
#include "eventlog_builder.h"

typedef struct {
    const char *events; /* "TIME:TEXT " for each message */
    const char *warning, *error;
    int error_code;
} decoded;

static decoded decode(ff_bytes bytes)
{
    g_autoptr(ff_input) input = ff_input_from_memory("in", bytes);
    g_autoptr(ff_notices) notices = ff_notices_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(ff_eventlog) log = ff_eventlog_open(input, notices, &error);
    ff_event_filter filter = {.types = {[FF_EVENT_MESSAGE] = true}};
    g_autoptr(ff_events) events = log ? ff_events_open(log, &filter, &error) : NULL;
    GString *text = g_string_new(NULL);
    for (const ff_event *event; events && (event = ff_events_next(events));)
        g_string_append_printf(text, "%d:%.*s ", (int)event->time, (int)event->payload.length,
                               event->payload.data);
    const ff_notice *damage = ff_notices_damage(notices);
    return (decoded){keep_text(g_string_free(text, FALSE)),
                     text_of("%s", damage ? damage->text : ""),
                     error ? keep_text(ff_error_text(error)) : "", error ? error->code : -1};
}

static void say(test_log *log, int64_t time, const char *text)
{
    log_text(log, FF_EVENT_MESSAGE, time, text);
}

static test_log *three_blocks(void)
{
    test_log *log = log_new(0);
    log_block(log, 1);
    say(log, 20, "b");
    say(log, 50, "e");
    log_block(log, 0);
    say(log, 10, "a");
    say(log, 30, "c");
    log_block(log, 0);
    say(log, 40, "d");
    say(log, 60, "f");
    return log;
}

TEST(capabilities_are_merged_by_time)
{
    decoded result = decode(log_finish(three_blocks()));
    CHECK_TEXT(result.events, "10:a 20:b 30:c 40:d 50:e 60:f ");
    CHECK_TEXT(result.warning, "");
}

TEST(an_event_logged_late_moves_to_its_place_even_across_blocks)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    say(log, 10, "a");
    say(log, 10, "b");
    say(log, 40, "e");
    log_block(log, 1);
    say(log, 30, "d");
    log_block(log, 0);
    say(log, 20, "c");
    say(log, 50, "f");
    CHECK_TEXT(decode(log_finish(log)).events, "10:a 10:b 20:c 30:d 40:e 50:f ");
}

TEST(random_blocks_larger_than_a_buffer_come_out_whole_and_in_order)
{
    enum { LANES = 5, EVENTS = 6000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GString) expected = g_string_new(NULL);
    static int lane_of[EVENTS];
    static const char *texts[EVENTS];
    for (int time = 0; time < EVENTS; time++) {
        lane_of[time] = g_rand_int_range(random, 0, LANES);
        texts[time] = text_of("%0*d", time % 997 ? g_rand_int_range(random, 1, 300) : 65535, time);
        g_string_append_printf(expected, "%d:%s ", time, texts[time]);
    }
    test_log *log = log_new(0);
    for (int lane = 0; lane < LANES; lane++) {
        log_block(log, (uint16_t)lane);
        for (int time = 0; time < EVENTS; time++) {
            if (g_rand_int_range(random, 0, 2000) == 0)
                log_block(log, (uint16_t)lane);
            if (lane_of[time] == lane)
                say(log, time, texts[time]);
        }
    }
    CHECK(strcmp(decode(log_finish(log)).events, expected->str) == 0);
}

TEST(longer_events_and_unknown_types_are_skipped_by_their_declared_size)
{
    test_log *log = log_new(9);
    log_block(log, 0);
    log_text(log, UNKNOWN_FIXED, 1, "");
    log_run(log, 7, 10, 25);
    log_text(log, UNKNOWN_VARIABLE, 26, "\xFF\xFF and more");
    say(log, 30, "after");
    log_save(log);
    decoded result = decode(read_file("p.eventlog"));
    CHECK_TEXT(result.events, "30:after ");
    CHECK_TEXT(result.warning, "");
    CHECK_HAS(output_of("flamefold timeline p.eventlog --format csv"), ",thread,7,15,");
}

TEST(an_info_table_may_state_its_length_or_one_byte_more)
{
    static const char fields[] = "\0\0\0\0\0\0\0\1name\0"
                                 "15\0\0label\0Main\0";
    for (char surplus = 0; surplus <= 1; surplus++) {
        test_log *log = log_new(0);
        log_block(log, 0);
        for (int time = 1; time <= 3; time += 2) {
            say(log, time, "a");
            size_t length_at = log->bytes->len + FF_EVENT_HEAD + 1;
            log_event(log, FF_EVENT_INFO_TABLE, time + 1, (ff_bytes){fields, sizeof fields});
            log->bytes->str[length_at] = (char)(sizeof fields + (size_t)surplus);
        }
        decoded result = decode(log_finish(log));
        CHECK_TEXT(result.events, "1:a 3:a ");
        CHECK_TEXT(result.warning, "");
    }
}

TEST(events_outside_any_block_are_read)
{
    test_log *log = log_new(0);
    say(log, 1, "a");
    say(log, 3, "c");
    log_block(log, 0);
    say(log, 2, "b");
    CHECK_TEXT(decode(log_finish(log)).events, "1:a 2:b 3:c ");
}

TEST(a_log_with_no_end_mark_gives_its_events_and_the_offset)
{
    ff_bytes bytes = log_killed(three_blocks());
    decoded result = decode(bytes);
    CHECK_TEXT(result.events, "10:a 20:b 30:c 40:d 50:e 60:f ");
    CHECK_HAS(result.warning, text_of("in: the log stops at byte %zu with no end", bytes.length));
}

TEST(the_end_mark_may_lie_inside_the_last_block)
{
    test_log *log = three_blocks();
    g_string_append(log->bytes, FF_END_MARK);
    decoded result = decode(log_killed(log));
    CHECK_TEXT(result.events, "10:a 20:b 30:c 40:d 50:e 60:f ");
    CHECK_TEXT(result.warning, "");

    log = three_blocks();
    say(log, 70, "only looks like it: " FF_END_MARK);
    CHECK_HAS(decode(log_killed(log)).warning, "no end mark");
}

TEST(a_log_cut_in_the_middle_of_an_event_gives_the_events_before)
{
    ff_bytes bytes = log_killed(three_blocks());
    bytes.length -= 3;
    decoded result = decode(bytes);
    CHECK_TEXT(result.events, "10:a 20:b 30:c 40:d 50:e ");
    CHECK_HAS(result.warning, text_of("at byte %zu", bytes.length));
}

TEST(every_prefix_gives_a_warning_or_an_error)
{
    ff_bytes bytes = log_finish(three_blocks());
    for (size_t length = 0; length < bytes.length; length++) {
        decoded result = decode((ff_bytes){bytes.data, length});
        CHECK(result.error[0] || (result.warning[0] && result.events[0]));
    }
}

TEST(an_undeclared_type_loses_only_the_rest_of_its_block)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    say(log, 1, "a");
    size_t offset = log->bytes->len;
    log_text(log, 999, 2, "");
    say(log, 3, "lost");
    log_block(log, 0);
    say(log, 4, "b");
    decoded result = decode(log_finish(log));
    CHECK_TEXT(result.events, "1:a 4:b ");
    CHECK_HAS(result.warning, text_of("the event at byte %zu is broken", offset));
}

TEST(a_time_past_the_end_of_the_log_does_not_hold_up_its_capability)
{
    test_log *log = log_new(0);
    log_block(log, 0);
    say(log, 1000000, "garbled");
    say(log, 2, "a");
    log_block(log, 0);
    say(log, 3, "b");
    decoded result = decode(log_finish(log));
    CHECK_TEXT(result.events, "2:a 3:b ");
    CHECK_HAS(result.warning, "is broken");
}

TEST(bytes_after_the_end_mark_are_not_dropped_in_silence)
{
    test_log *log = three_blocks();
    log_finish(log);
    g_string_append(log->bytes, "hdrb");
    CHECK_HAS(decode(log_killed(log)).warning, "goes on after the end mark");
}

TEST(a_header_alone_says_that_the_program_was_killed)
{
    CHECK_HAS(decode(log_killed(log_new(0))).error,
              "holds no events, as when the program is killed");
    CHECK_HAS(decode(ff_bytes_of("hdrbhetbxxxxxxxxxxxx")).error,
              "header is broken or cut at byte 8");
}

TEST(too_many_capabilities_are_refused)
{
    test_log *log = log_new(0);
    for (uint16_t capability = 0; capability <= FF_MAX_LANES; capability++) {
        log_block(log, capability);
        say(log, 1, "");
    }
    CHECK_NUMBER(decode(log_finish(log)).error_code, FF_ERROR_LIMIT);
}
