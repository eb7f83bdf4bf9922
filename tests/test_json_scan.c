#include "base/json_scan.h"
#include "support.h"

static ff_scan *scan_of(const char *json)
{
    ff_input *input =
        keep(ff_input_from_memory("in", ff_bytes_of(json)), (GDestroyNotify)ff_input_free);
    ff_scan *scan = keep(g_new(ff_scan, 1), g_free);
    *scan = ff_scan_start(input);
    return scan;
}

static const char *text_in(const char *json)
{
    g_auto(ff_scan) scan = *scan_of(json);
    ff_bytes text = ff_scan_text(&scan);
    return text_of("%.*s", (int)text.length, text.data);
}

static int64_t thousandths_in(const char *number)
{
    g_auto(ff_scan) scan = *scan_of(text_of("%s,                    ", number));
    int64_t value = -1;
    ff_scan_number(&scan, 3, &value);
    return value;
}

TEST(the_scanner_unescapes_strings)
{
    CHECK_TEXT(text_in("\"a\\\"b\\\\\\n\\u00e9\\ud83d\\ude00\""), "a\"b\\\né😀");
    CHECK_TEXT(text_in("\"\\ud83dx\\ude00\""), "\uFFFDx\uFFFD");
    CHECK_TEXT(text_in("\"C:\\users\""), "C:\\users");
    CHECK_TEXT(text_in("{\"a\":\"b\"}"), "");
}

TEST(the_key_after_a_verbatim_text_may_lie_across_two_reads)
{
    const size_t one_read = (size_t)128 * 1024;
    for (size_t length = one_read - 8; length <= one_read; length++) {
        char *text = keep_text(g_strnfill(length, 'a'));
        g_auto(ff_scan) scan = *scan_of(keep_text(g_strconcat(text, "\"next\": 1", NULL)));
        ff_bytes found;
        CHECK(ff_scan_verbatim(&scan, "\"next\":", &found) && ff_bytes_is(found, text));
    }
}

TEST(the_scanner_keeps_every_digit_of_a_number)
{
    CHECK_NUMBER(thousandths_in("12"), 12000);
    CHECK_NUMBER(thousandths_in("1798276759757735.1236"), INT64_C(1798276759757735124));
    CHECK_NUMBER(thousandths_in("\"-2.5\""), -2500);
    CHECK_NUMBER(thousandths_in("1.5e-2"), 15);
    CHECK_NUMBER(thousandths_in("1e300"), -1);
    CHECK_NUMBER(thousandths_in("9000000000000000"), -1);
    CHECK_NUMBER(thousandths_in("null"), -1);
}

/* The items are of odd length, so the buffer's end falls at every place in one. */
TEST(tokens_may_straddle_the_scanners_buffer)
{
    const int count = 150000;
    g_autoptr(GString) json = g_string_new("[");
    for (int i = 0; i < count; i++)
        g_string_append(json, "{\"k\":\"a\\\"\", \"x\":[{\"]\":1}],\"n\":12}, ");
    g_string_append(json, "]");
    g_auto(ff_scan) scan = *scan_of(json->str);
    int64_t sum = 0;
    CHECK(ff_scan_array(&scan));
    while (ff_scan_item(&scan) && ff_scan_object(&scan)) {
        for (ff_bytes key; ff_scan_key(&scan, &key);) {
            if (ff_bytes_is(key, "k"))
                sum += ff_bytes_is(ff_scan_text(&scan), "a\"") ? 100 : 0;
            else
                sum += ff_scan_integer(&scan, 0);
        }
    }
    CHECK_NUMBER(scan.state, FF_SCAN_GOOD);
    CHECK_NUMBER(sum, 112 * count);
}

TEST(the_scanner_tells_a_cut_from_a_break)
{
    const char *whole = "{\"a\":[1,\"b\\n\",{}],\"c\":null}";
    for (int length = 0; whole[length]; length++) {
        g_auto(ff_scan) scan = *scan_of(text_of("%.*s", length, whole));
        ff_scan_skip(&scan);
        CHECK_NUMBER(scan.state, FF_SCAN_CUT);
    }
    g_auto(ff_scan) scan = *scan_of("[1, <b>]");
    g_autoptr(GError) error = NULL;
    ff_scan_skip(&scan);
    CHECK(!ff_scan_finish(&scan, false, NULL, &error));
    CHECK_TEXT(error->message, "the JSON is broken at byte 4");
}
