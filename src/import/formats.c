#include "import/format.h"
#include "import/json_keys.h"

extern const ff_format ff_format_eventlog;
extern const ff_format ff_format_ghc_json;
extern const ff_format ff_format_ghc_text;
extern const ff_format ff_format_cpuprofile;
extern const ff_format ff_format_speedscope;
extern const ff_format ff_format_pprof;
extern const ff_format ff_format_perf;
extern const ff_format ff_format_folded;

/* The looser a format's signature, the later it stands. */
const ff_format *const ff_formats[] = {
    &ff_format_eventlog,   &ff_format_pprof,    &ff_format_cpuprofile,
    &ff_format_speedscope, &ff_format_ghc_json, &ff_format_ghc_text,
    &ff_format_perf,       &ff_format_folded,   NULL,
};

#define TO_PROTOBUF                                                                                \
    "this is an older format of pprof's; convert it with `pprof -proto PROGRAM FILE > out.pb.gz`"

static const struct {
    const char *start;
    const char *message;
} non_profiles[] = {
    {"JOB \"",
     "this is a GHC heap profile (.hp), which has no call stacks; draw it with hp2pretty, "
     "or run the program with +RTS -P for a time and allocation profile"},
    {"PERFILE2", "this is perf's own recording; run `perf script -i FILE | flamefold -o perf.svg`"},
    {"heap profile: ", TO_PROTOBUF},
    {"goroutine profile: ", TO_PROTOBUF},
    {"v8-version,", "this is the log of `node --prof`; record with `node --cpu-prof` instead"},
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

static bool starts_with_bytes(ff_bytes head, const char *bytes, size_t count)
{
    return head.length >= count && memcmp(head.data, bytes, count) == 0;
}

/* As when JSON is pasted with a code fence or a comment above it. */
static bool has_json_below_first_line(ff_bytes head)
{
    ff_bytes first = ff_bytes_split(&head, '\n');
    return !ff_bytes_find(first, "{") && !ff_bytes_starts(first, "[") &&
           (ff_format_cpuprofile.probe(head) || ff_format_speedscope.probe(head));
}

const char *ff_recognise_non_profile(ff_bytes head)
{
    head = ff_bytes_trim_start(head);
    if (head.length == 0)
        return "the file is empty; record it again. GHC leaves it so when the program is killed: "
               "let the program finish, or stop it with one Ctrl-C";
    if (starts_with_bytes(head, "\0\0\0\0\0\0\0\0\3\0\0\0", 12)) /* gperftools */
        return TO_PROTOBUF;
    if (starts_with_bytes(head, "FLR\0", 4))
        return "this is a Java flight recording; convert it with `jfrconv -o collapsed`";
    if (ff_json_starts_with_key(head, "traceEvents"))
        return "this is a Chrome trace; open it in speedscope and export it, or save a .cpuprofile";
    if (has_json_below_first_line(head))
        return "a line stands before this profile's JSON; remove all that is outside the braces";
    /* A frame of folded stacks may be called anything, "<html>" included. */
    ff_bytes rest = head;
    ff_bytes line = ff_bytes_split(&rest, '\n');
    int64_t count;
    if (ff_bytes_to_number(ff_bytes_take_last_word(&line), &count))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(non_profiles); i++)
        if (ff_bytes_starts(head, non_profiles[i].start))
            return non_profiles[i].message;
    return NULL;
}
