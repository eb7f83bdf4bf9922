#include "import/refusals.h"

#include "import/format.h"
#include "import/json_keys.h"

#define FOLD_WITH(command) "convert it with `" command " > out.folded`"
#define TO_PROTOBUF "convert it with `go tool pprof -proto FILE > out.pb.gz`"
#define FROM_GPERFTOOLS FOLD_WITH("google-pprof --collapsed PROGRAM FILE")
#define FROM_HEAPTRACK                                                                             \
    "convert it with `heaptrack_print -f FILE --flamegraph-cost-type peak -F out.folded`"
#define FROM_MEMRAY                                                                                \
    FOLD_WITH("python -c 'import memray, sys; [print(\";\".join(f[0] for f in "                    \
              "r.stack_trace()[::-1]), r.size) for r in "                                          \
              "memray.FileReader(sys.argv[1]).get_high_watermark_allocation_records()]' FILE")
#define FROM_STACKPROF                                                                             \
    FOLD_WITH("stackprof --stackcollapse FILE") ", if it was recorded with raw: true"
#define THROUGH_SPEEDSCOPE "open it with `speedscope FILE`, and give what its Export button saves"
#define FROM_GECKO "load it in the Firefox Profiler, and give what its Download button saves"
#define GIVE_PROFILE "give the profile that it was drawn from"
#define GIVE_RECORDING "give the .jfr file itself"

/* It may hold NULs. */
#define START(literal) .start = {literal, sizeof(literal) - 1}

/* A file is of the first kind whose every mark it has. */
typedef struct {
    const char *what, *advice;
    ff_bytes start;
    const char *holds, *lacks; /* anywhere in the head */
    const char *key;           /* of the outermost JSON object */
    const char *in_name;
} kind;

static const kind kinds[] = {
    /* Other profilers' files. */
    {"a JVM thread dump, as jstack prints", FOLD_WITH("stackcollapse-jstack.pl FILE"),
     .holds = "Full thread dump "},
    {"the report of macOS's `sample`", FOLD_WITH("inferno-collapse-sample FILE"),
     .holds = "Analysis of sampling "},
    {"a VTune report", FOLD_WITH("inferno-collapse-vtune FILE"),
     .holds = "Function Stack,CPU Time"},
    {"a VTune report", FOLD_WITH("inferno-collapse-vtune FILE"), START("war:Column filter is ON")},
    {"a Visual Studio call tree", FOLD_WITH("inferno-collapse-vsprof FILE"),
     START("Level,Function Name,")},
    {"an xctrace export", FOLD_WITH("inferno-collapse-xctrace FILE"), START("<"),
     .holds = "<trace-query-result"},
    {"a call tree copied from Instruments", THROUGH_SPEEDSCOPE, .holds = "\tSymbol Name"},
    {"a stackprof dump", FROM_STACKPROF, START("\x04\x08{"), .holds = "missed_samples"},
    {"a stackprof dump", FROM_STACKPROF, .key = "missed_samples"},
    {"a memray capture", FROM_MEMRAY, START("memray\0")},
    {"a memray capture", FROM_MEMRAY, START("\x04\x22\x4D\x18"), .holds = "memray"},
    {"a heaptrack recording", FROM_HEAPTRACK, START("v "), .holds = "\nX "},
    {"a heaptrack recording", FROM_HEAPTRACK, START("\x28\xB5\x2F\xFD"), .in_name = "heaptrack"},
    {"a gperftools CPU profile", FROM_GPERFTOOLS, START("\0\0\0\0\0\0\0\0\3\0\0\0")},
    {"a gperftools CPU profile", FROM_GPERFTOOLS, START("\0\0\0\0\3\0\0\0\0\0\0\0")},
    {"a Go profile as text", TO_PROTOBUF, START("heap profile: "), .holds = "@ heap/"},
    {"a gperftools heap profile", FROM_GPERFTOOLS, START("heap profile: ")},
    {"a jemalloc heap profile", FOLD_WITH("jeprof --collapsed PROGRAM FILE"), START("heap_v2/")},
    {"a Go profile as text", TO_PROTOBUF, START("goroutine profile: ")},
    {"a Go profile as text", TO_PROTOBUF, START("threadcreate profile: ")},
    {"a Go profile as text", TO_PROTOBUF, START("--- mutex:")},
    {"a Go profile as text", TO_PROTOBUF, START("--- contention:")},
    {"the log of `node --prof`", "record with `node --cpu-prof` instead", START("v8-version,")},
    {"the log of `node --prof`, preprocessed", "record with `node --cpu-prof` instead",
     .key = "code", .holds = "\"SHARED_LIB\""},
    {"a V8 heap snapshot, which holds objects and not stacks", "record with `node --heap-prof`",
     .key = "snapshot", .holds = "\"node_fields\""},
    {"a Safari timeline recording", THROUGH_SPEEDSCOPE, .key = "recording",
     .holds = "\"instrumentTypes\""},
    {"a recording from the old performance panel of Firefox", THROUGH_SPEEDSCOPE,
     .key = "allocations", .holds = "\"ticks\""},
    {"a Firefox profile that was not yet processed", FROM_GECKO, .key = "meta",
     .holds = "\"stackwalk\""},
    {"a Firefox profile that was not yet processed", FROM_GECKO, .key = "libs",
     .holds = "\"breakpadId\""},
    {"what one of BCC's tools prints", "run it again with -f, for folded stacks",
     .holds = " stack... Hit Ctrl-C to end."},
    {"a pmcstat call graph", THROUGH_SPEEDSCOPE, START("@ "), .holds = " samples]"},
    {"a Papyrus profiling log", THROUGH_SPEEDSCOPE, .holds = " log opened (PC)"},
    {"a .NET trace", "convert it with `dotnet-trace convert --format speedscope FILE`",
     START("Nettrace")},
    {"a Java heap dump, which holds objects and not stacks",
     "record with `java -XX:StartFlightRecording=settings=profile,filename=out.jfr`",
     START("JAVA PROFILE ")},
    {"gprof's data, which has no stacks", "record with `perf record -g` instead", START("gmon\1")},

    /* Reports on a recording, in place of the recording. */
    {"GHC's list of retainer sets, from +RTS -hr", "give the .hp file of the same run",
     START("Retainer "), .lacks = "Time and Allocation Profiling Report"},
    {"what `jfr print` prints", GIVE_RECORDING, .holds = " {\n  startTime = "},
    {"what `jfr print` prints", GIVE_RECORDING, .holds = " {\r\n  startTime = "},
    {"what `jfr print` prints", GIVE_RECORDING, .key = "recording", .holds = "\"startTime\""},
    {"what `perf report` prints", "give perf.data, or what `perf script` prints", START("#"),
     .holds = "# Total Lost Samples"},
    {"what callgrind_annotate prints", "give the callgrind.out file", START("-----"),
     .holds = "Profile data file '"},
    {"the table that cProfile prints", "record with `python -m cProfile -o out.pstats`",
     .holds = "ncalls  tottime  percall"},
    {"gprof's report, which has no stacks", "record with `perf record -g` instead",
     START("Flat profile:")},

    /* No profiles at all. */
    {"an SVG picture", GIVE_PROFILE, START("<?xml"), .holds = "<svg"},
    {"an SVG picture", GIVE_PROFILE, START("<svg")},
    {"XML, and no profile format that flamefold reads", "`flamefold --help` lists them",
     START("<?xml")},
    {"a web page", "download the raw profile instead", START("<!DOCTYPE")},
    {"a web page", "download the raw profile instead", START("<!doctype")},
    {"a web page", "download the raw profile instead", START("<html")},
    {"a PNG picture", GIVE_PROFILE, START("\x89PNG")},
    {"a PDF document", GIVE_PROFILE, START("%PDF")},
    {"a program", "run it under a profiler and give the profile that it writes", START("\177ELF")},
    {"a zip archive", "unpack it first", START("PK\x03\x04")},
    {"compressed with xz", "pipe it through `xz -dc`", START("\3757zXZ")},
    {"compressed with zstd", "pipe it through `zstd -dc`", START("\x28\xB5\x2F\xFD")},
    {"compressed with lz4", "pipe it through `lz4 -dc`", START("\x04\x22\x4D\x18")},
    {"compressed with bzip2", "pipe it through `bzip2 -dc`", START("BZh"), .holds = "1AY&SY"},
    {"a Git LFS pointer", "fetch the file with `git lfs pull`", START("version https://git-lfs")},
};

static bool is_of_kind(const kind *k, ff_bytes head, const char *name)
{
    ff_bytes start = {head.data, MIN(head.length, k->start.length)};
    if (!ff_bytes_equal(start, k->start))
        return false;
    if (k->key && !ff_json_starts_with_key(head, k->key))
        return false;
    if (k->in_name && !strstr(name, k->in_name))
        return false;
    if (k->lacks && ff_bytes_find(head, k->lacks))
        return false;
    if (!k->holds)
        return true;
    /* Words alone prove nothing in JSON or in a binary file, whose strings may say anything. */
    bool by_words_alone = k->start.length == 0 && !k->key;
    if (by_words_alone && (head.data[0] == '{' || memchr(head.data, '\0', head.length)))
        return false;
    return ff_bytes_find(head, k->holds) != NULL;
}

/* A frame may be called anything, "<html>" included. */
static bool starts_with_folded_stack(ff_bytes head)
{
    ff_bytes line = ff_bytes_take_line(&head);
    int64_t count;
    if (!ff_bytes_to_number(ff_bytes_take_last_word(&line), &count))
        return false;
    return ff_bytes_starts(line, "<") || ff_bytes_find(line, ";");
}

static void refuse_empty(const char *name, GError **error)
{
    const char *advice = "record it again, and let the profiler finish";
    if (g_str_has_suffix(name, ".prof") || g_str_has_suffix(name, ".eventlog"))
        advice = "record it again. If it is GHC's, the program was killed: let it finish, or stop "
                 "it with one Ctrl-C";
    if (strcmp(name, "standard input") == 0)
        advice = "see whether the command that should write it failed";
    ff_set_error(error, FF_ERROR_NOT_PROFILE, "the file is empty" FF_ADVICE "%s", advice);
}

bool ff_refuse_by_name(ff_input *input, GError **error)
{
    ff_bytes head = ff_bytes_trim_start(ff_probe_head(input));
    if (head.length == 0) {
        refuse_empty(ff_input_name(input), error);
        return true;
    }
    if (starts_with_folded_stack(head))
        return false;
    for (const kind *k = kinds; k < kinds + G_N_ELEMENTS(kinds); k++) {
        if (is_of_kind(k, head, ff_input_name(input))) {
            ff_set_error(error, FF_ERROR_NOT_PROFILE, "this is %s" FF_ADVICE "%s", k->what,
                         k->advice);
            return true;
        }
    }
    return false;
}

void ff_refuse_unknown(ff_bytes head, GError **error)
{
    bool is_binary = memchr(head.data, '\0', head.length) != NULL;
    const char *subject = "this";
    if (is_binary)
        subject = "this binary data";
    else if (ff_bytes_starts(ff_bytes_trim_start(head), "{"))
        subject = "this JSON";
    ff_set_error(error, FF_ERROR_NOT_PROFILE,
                 "%s is no profile format that flamefold reads" FF_ADVICE
                 "`flamefold --help` lists them, and --input-format names one%s",
                 subject,
                 is_binary ? "; text must be UTF-8, or UTF-16 with a byte-order mark" : "");
}
