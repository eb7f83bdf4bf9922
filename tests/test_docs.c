/* Keeps the manual true. */
#include "support.h"

#include "cli/aliases.h"
#include "command/commands.h"

static const char *manual_pages(void)
{
    return output_of("ls " SOURCE_DIR "/README.md " SOURCE_DIR "/docs/*.md");
}

/* Runs each command in the page's `sh` blocks, in one folder, in order. One may end in "# exit 3".
 * The `output` block after a command must be what it prints. */
static int run_page(const char *path)
{
    const char *block = "";
    const char *printed = "";
    int count = 0;
    for (ff_bytes rest = read_file(path); rest.length;) {
        ff_bytes piece = ff_bytes_split(&rest, '\n');
        const char *line = text_of("%.*s", (int)piece.length, piece.data);
        if (g_str_has_prefix(line, "```")) {
            block = line + strlen("```");
        } else if (strcmp(block, "output") == 0) {
            CHECK_HAS(printed, text_of("%s\n", line));
        } else if (strcmp(block, "sh") == 0) {
            while (rest.length && strstr(line, "<<'END'") && !g_str_has_suffix(line, "\nEND")) {
                piece = ff_bytes_split(&rest, '\n');
                line = text_of("%s\n%.*s", line, (int)piece.length, piece.data);
            }
            outcome result = shell("%s", line);
            if (result.status != (g_str_has_suffix(line, "# exit 3") ? 3 : 0))
                fail(path, 0, "`%s` gave status %d:\n%s", line, result.status, result.err);
            printed = text_of("%s%s", result.out, result.err);
            count++;
        }
    }
    return count;
}

TEST(every_command_in_the_manual_runs_and_prints_what_is_shown)
{
    int count = 0;
    for (ff_bytes rest = ff_bytes_of(manual_pages()); rest.length;) {
        ff_bytes path = ff_bytes_split(&rest, '\n');
        output_of("rm -rf ./* && ln -s $SAMPLES samples");
        count += run_page(text_of("%.*s", (int)path.length, path.data));
    }
    CHECK(count > 30);
}

TEST(every_example_in_the_help_runs)
{
    output_of(
        "for name in prog old new; do cp $SAMPLES/interp.prof $name.prof; done && for folder in "
        "profiles old new old-runs new-runs history v1 v2 v3; do mkdir $folder && cp prog.prof "
        "old.prof new.prof $folder; done && for name in prog before after; do cp $SAMPLES/till.hp "
        "$name.hp; done && echo 'a 1' >stacks.folded && cp $SAMPLES/server.eventlog prog.eventlog"
        " && echo 'sum(range(1000))' | tee old.py >app.py && cp -r $SAMPLES/depot snapshots");
    for (const ff_command *command = ff_commands(); command->name; command++) {
        write_file("examples.sh",
                   output_of("flamefold %s --help | grep '^  flamefold '", command->name));
        output_of("sh -e examples.sh >/dev/null");
    }
}

static void check_documented(const char *manual, const char *flag)
{
    if (!g_regex_match_simple(text_of("--%s(?![a-z-])", flag), manual, 0, 0))
        fail(__FILE__, __LINE__, "the manual lacks --%s", flag);
    pass();
}

/* --help lists the options, but not these. */
TEST(the_manual_names_every_flag_of_other_tools)
{
    const char *manual = output_of("cat " SOURCE_DIR "/docs/*.md");
    for (const ff_alias *alias = ff_aliases; alias->name; alias++)
        check_documented(manual, alias->name);
}

TEST(the_manual_names_every_json_key)
{
    const char *manual = output_of("cat " SOURCE_DIR "/docs/*.md");
    const char *keys = output_of("mkdir old && cp $SAMPLES/interp.prof old && { flamefold batch "
                                 "old --baseline old --max-growth 5 --out-dir out &&"
                                 " cat out/report.json && for command in top 'callers --function "
                                 "eval' info 'diff old/interp.prof'; do "
                                 "flamefold $command old/interp.prof --format json; done && for "
                                 "command in info timeline; do "
                                 "flamefold $command $SAMPLES/server.eventlog --format json; done; "
                                 "} | sed -n 's/^ *\"\\([a-z_]*\\)\": .*/\\1/p' | sort -u");
    CHECK_HAS(keys, "baseline_totals\n");
    for (ff_bytes rest = ff_bytes_of(keys); rest.length;) {
        ff_bytes key = ff_bytes_split(&rest, '\n');
        const char *name = text_of("%.*s", (int)key.length, key.data);
        if (!g_regex_match_simple(text_of("[`\"]%s[`\"[]", name), manual, 0, 0))
            fail(__FILE__, __LINE__, "the manual lacks the key %s", name);
    }
}

TEST(every_link_in_the_manual_leads_to_a_file)
{
    CHECK_TEXT(
        output_of(
            "cd " SOURCE_DIR
            " && for page in README.md docs/*.md; do grep -o '](\\([^)#]*\\)' $page | cut -c3- | "
            "while read -r link; do [ -e \"$(dirname $page)/$link\" ] || echo \"$page: $link\"; "
            "done; done"),
        "");
}
