#include "support.h"

#include "profile/source_url.h"

static const char *url_of(const char *pattern, const char *file, uint32_t line)
{
    return keep_text(ff_source_url(pattern, ff_bytes_of(file), line));
}

TEST(a_location_becomes_a_link)
{
    const char *pattern = "https://example.org/blob/v1/{file}#L{line}";
    CHECK_TEXT(url_of(pattern, "src/A.hs", 12), "https://example.org/blob/v1/src/A.hs#L12");
    CHECK_TEXT(url_of(pattern, ".\\src\\ö b.hs", 1),
               "https://example.org/blob/v1/src/%C3%B6%20b.hs#L1");
    CHECK_TEXT(url_of("my (docs)/{file}?a=%20&b", "A.hs", 1), "my%20%28docs%29/A.hs?a=%20&b");
    CHECK_TEXT(url_of(pattern, "/usr/lib/libc.so.6", 0), NULL);
    CHECK_TEXT(url_of(pattern, "<frozen importlib>", 7), NULL);
    CHECK_TEXT(url_of(NULL, "A.hs", 7), NULL);
}

TEST(a_file_name_cannot_lead_a_link_elsewhere)
{
    CHECK_TEXT(url_of("{file}", "javascript:f()", 1), "javascript%3Af%28%29");
    CHECK_TEXT(url_of("{file}", "//example.org/a?b#c", 1), "example.org/a%3Fb%23c");
    CHECK_TEXT(url_of("src/{file}", "a/../../b", 1), NULL);
    CHECK_TEXT(url_of("src/{file}", "%2e%2e/{line}", 1), "src/%252e%252e/%7Bline%7D");
}
