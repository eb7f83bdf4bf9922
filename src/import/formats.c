#include "import/format.h"

extern const ff_format ff_format_eventlog;
extern const ff_format ff_format_ghc_json;
extern const ff_format ff_format_ghc_text;
extern const ff_format ff_format_folded;

/* The looser a format's signature, the later it stands. */
const ff_format *const ff_formats[] = {
    &ff_format_eventlog, &ff_format_ghc_json, &ff_format_ghc_text, &ff_format_folded, NULL,
};

static const struct {
    const char *start;
    const char *message;
} non_profiles[] = {
    {"JOB \"",
     "this is a GHC heap profile (.hp), which has no call stacks; draw it with hp2pretty, "
     "or run the program with +RTS -P for a time and allocation profile"},
    {"<?xml", "this is an SVG or XML file; give the profile that it was drawn from"},
    {"<svg", "this is an SVG picture; give the profile that it was drawn from"},
    {"<!DOCTYPE", "this is a web page; download the raw profile instead"},
    {"<!doctype", "this is a web page; download the raw profile instead"},
    {"<html", "this is a web page; download the raw profile instead"},
    {"\x89PNG", "this is a PNG picture; give the profile that it was drawn from"},
    {"%PDF", "this is a PDF document; give the profile that it was drawn from"},
    {"\177ELF", "this is a program; run it under a profiler and give the profile that it writes"},
    {"PK\x03\x04", "this is a zip archive; unpack it first"},
    {"\3757zXZ", "this is compressed with xz; pipe it through `xz -dc`"},
    {"\x28\xB5\x2F\xFD", "this is compressed with zstd; pipe it through `zstd -dc`"},
    {"BZh9", "this is compressed with bzip2; pipe it through `bzip2 -dc`"},
    {"version https://git-lfs", "this is a Git LFS pointer; fetch the file with `git lfs pull`"},
};

const char *ff_recognise_non_profile(ff_span head)
{
    head = ff_span_trim_start(head);
    if (head.length == 0)
        return "the file is empty; GHC leaves it so when the program is killed, so let the program "
               "finish or stop it with one Ctrl-C";
    for (size_t i = 0; i < G_N_ELEMENTS(non_profiles); i++)
        if (ff_span_starts(head, non_profiles[i].start))
            return non_profiles[i].message;
    return NULL;
}
