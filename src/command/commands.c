#include "command/commands.h"

#include "command/sources.h"
#include "kind/kinds.h"
#include "output/writers.h"

static bool render(const ff_job *job, ff_result *result, GError **error)
{
    result->study = ff_study_inputs(job, error);
    return result->study != NULL;
}

static const ff_command default_command = {
    .name = "render",
    .usage = {"INPUT... [-o FILE]...",
              "draw a flame graph; several inputs are summed",
              {"flamefold prog.prof -o prog.svg -o prog.png -o prog.pdf",
               "flamefold prog.prof --metric alloc --focus eval -o eval.png",
               "flamefold prog.prof -o explore.html", "flamefold < stacks.folded > out.svg"}},
    .forms = FF_FORM_PICTURE | FF_FORM_HTML | FF_FORM_REPORT | FF_FORM_TRACE,
    .usual = FF_FORM_PICTURE,
    .groups =
        FF_OPTIONS_OUTPUT | FF_OPTIONS_EMBED | FF_READS_TREES | FF_DRAWS_TREES | FF_OPTIONS_ROWS,
    .work = render,
};

static const ff_command other_commands[] = {
    {
        .name = "record",
        .usage = {"[-o FILE]... -- COMMAND...",
                  "run a program under its language's profiler, and draw or compare it",
                  {"flamefold record -o flame.png -- python3 app.py",
                   "flamefold record --runs 5 --against 'python3 old.py' -- python3 app.py"}},
        .forms = FF_FORM_PICTURE | FF_FORM_HTML | FF_FORM_REPORT | FF_FORM_TRACE | FF_FORM_TABLE,
        .groups = FF_OPTIONS_RECORD | FF_OPTIONS_OUTPUT | FF_OPTIONS_EMBED | FF_READS_TREES |
                  FF_DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_DIFF,
    },
    {
        .name = "top",
        .usage = {"INPUT...",
                  "list the heaviest functions or modules (20 rows)",
                  {"flamefold top prog.prof",
                   "flamefold top prog.prof --by module --format markdown"}},
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_TOP,
        .work = ff_job_top,
    },
    {
        .name = "tree",
        .usage = {"INPUT...",
                  "print the call tree, cut down to one screen",
                  {"flamefold tree prog.prof", "flamefold tree prog.prof --format markdown"}},
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_OPTIONS_ROWS,
        .work = ff_job_tree,
    },
    {
        .name = "annotate",
        .usage = {"INPUT... [--function NAME]",
                  "print the source of the functions with most blame, with its costs",
                  {"flamefold annotate prog.prof",
                   "flamefold annotate prog.prof --function variable --source-dir ."}},
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_SOURCES,
        .work = ff_job_annotate,
    },
    {
        .name = "batch",
        .usage = {"PATH... --out-dir DIR",
                  "draw many profiles, with an index and a summary",
                  {"flamefold batch profiles --out-dir out --formats svg,png --metric time,alloc",
                   "flamefold batch new --baseline old --max-growth 20% --out-dir out"}},
        .groups =
            FF_READS_TREES | FF_DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_DIFF | FF_OPTIONS_BATCH,
    },
    {
        .name = "fold",
        .usage = {"INPUT...",
                  "write folded stacks, or a profile for another viewer",
                  {"flamefold fold prog.prof > prog.folded",
                   "flamefold fold prog.prof -o prog.pprof"}},
        .forms = FF_FORM_STACKS | FF_FORM_METRICS,
        .usual = FF_FORM_STACKS,
        .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES | FF_OPTIONS_FOLD,
        .work = ff_job_fold,
    },
    {
        .name = "info",
        .usage = {"INPUT",
                  "describe a profile: format, command line, metrics, totals",
                  {"flamefold info prog.prof"}},
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .groups = FF_OPTIONS_OUTPUT | FF_READS_TREES,
        .work = ff_job_info,
    },
};

static ff_command command_of(const ff_kind *kind)
{
    return (ff_command){.name = kind->name,
                        .usage = kind->usage,
                        .forms = kind->forms | FF_FORM_REPORT,
                        .usual = FF_FORM_TABLE,
                        .groups = kind->groups,
                        .kind = kind};
}

const ff_command *ff_commands(void)
{
    static ff_command *table;
    if (g_once_init_enter(&table)) {
        GArray *rows = g_array_new(TRUE, TRUE, sizeof(ff_command));
        g_array_append_val(rows, default_command);
        for (const ff_kind *const *kind = ff_kinds; *kind; kind++) {
            ff_command command = command_of(*kind);
            if (command.usage.summary)
                g_array_append_val(rows, command);
        }
        g_array_append_vals(rows, other_commands, G_N_ELEMENTS(other_commands));
        g_once_init_leave(&table, (ff_command *)(void *)g_array_free(rows, FALSE));
    }
    return table;
}

const ff_command *ff_command_find(const char *name)
{
    for (const ff_command *command = ff_commands(); command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

bool ff_command_takes(const ff_command *command, const ff_option *option)
{
    return (command->groups & (option->group | option->also)) != 0;
}

bool ff_command_start(const ff_command *command, const ff_job *job, ff_result *result,
                      GError **error)
{
    if (command->kind)
        result->study = command->kind->study(job, NULL, error);
    if (command->kind ? !result->study : !command->work(job, result, error))
        return false;
    if (!ff_job_wants(job, FF_FORM_REPORT) || !job->settings->source_dir)
        return true;
    return ff_excerpt_cause(result->study, &result->cause, error);
}

/* One output has the tables of all parts, or else one part. */
static bool present_whole(const ff_job *job, ff_result *result, GError **error)
{
    size_t count = ff_result_part_count(result);
    if (count == 1)
        return ff_present(result, error);
    if (job->forms != FF_FORM_TABLE)
        return FF_FAIL(error, FF_ERROR_USAGE,
                       "there are %zu windows" FF_ADVICE "choose one with --from and --to", count);
    g_autoptr(ff_report) whole = NULL;
    for (size_t place = 0; place < count; place++) {
        if (!ff_present(result, error))
            return false;
        ff_result_gather_table(result, &whole);
    }
    ff_report_free(result->report);
    result->report = g_steal_pointer(&whole);
    return true;
}

bool ff_command_write(const ff_command *command, const ff_job *asked, const char *format,
                      ff_output *output, GError **error)
{
    const ff_writer *writer =
        format ? ff_writer_named(format, command->forms, error) : ff_writer_usual(command->usual);
    if (!writer)
        return false;
    ff_job job = *asked;
    job.command = command->name;
    job.forms = writer->form;
    g_auto(ff_result) result = {0};
    if (!ff_command_start(command, &job, &result, error) || !present_whole(&job, &result, error))
        return false;
    return ff_write(writer, &(ff_writing){.job = &job, .result = &result, .output = output}, error);
}
