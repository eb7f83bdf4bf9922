#include "command/commands.h"

#include "output/writers.h"

#define READS_TREES (FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PROFILE | FF_OPTIONS_VIEW)
#define DRAWS_TREES (FF_OPTIONS_PICTURE | FF_OPTIONS_FLAME)

const ff_command ff_commands[] = {
    {
        .name = "render",
        .arguments = "INPUT... [-o FILE]...",
        .summary = "draw a flame graph; several inputs are summed",
        .forms = FF_FORM_PICTURE | FF_FORM_HTML | FF_FORM_TRACE,
        .usual = FF_FORM_PICTURE,
        .examples = {"flamefold prog.prof -o prog.svg -o prog.png -o prog.pdf",
                     "flamefold prog.prof --metric alloc --focus eval -o eval.png",
                     "flamefold prog.prof -o explore.html", "flamefold < stacks.folded > out.svg"},
        .groups = FF_OPTIONS_OUTPUT | FF_OPTIONS_EMBED | READS_TREES | DRAWS_TREES,
        .work = ff_job_render,
    },
    {
        .name = "top",
        .arguments = "INPUT...",
        .summary = "list the heaviest functions or modules (20 rows)",
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold top prog.prof",
                     "flamefold top prog.prof --by module --format markdown"},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_TOP,
        .work = ff_job_top,
    },
    {
        .name = "callers",
        .arguments = "INPUT... --function NAME",
        .summary = "show who calls a function and what it calls",
        .forms = FF_FORM_TABLE | FF_FORM_PICTURE,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold callers prog.prof --function variable -o callers.png"},
        .groups =
            FF_OPTIONS_OUTPUT | READS_TREES | DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_CALLERS,
        .work = ff_job_callers,
    },
    {
        .name = "tree",
        .arguments = "INPUT...",
        .summary = "print the call tree, cut down to one screen",
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold tree prog.prof", "flamefold tree prog.prof --format markdown"},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES | FF_OPTIONS_ROWS,
        .yields_to_file = true,
        .work = ff_job_tree,
    },
    {
        .name = "annotate",
        .arguments = "INPUT... [--function NAME]",
        .summary = "print the source of the hottest functions, with their costs",
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold annotate prog.prof",
                     "flamefold annotate prog.prof --function variable --source-dir ."},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_SOURCES,
        .yields_to_file = true,
        .work = ff_job_annotate,
    },
    {
        .name = "diff",
        .arguments = "BEFORE AFTER [-o FILE]...",
        .summary = "list and draw what changed between two profiles, or folders of runs",
        .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold diff old.prof new.prof -o change.png",
                     "flamefold diff old.prof new.prof --metric alloc --max-growth 5%",
                     "flamefold diff old-runs/ new-runs/ --max-growth 2%"},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES | DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_DIFF,
        .work = ff_job_diff,
    },
    {
        .name = "trend",
        .arguments = "RUN... [-o FILE]...",
        .summary = "show cost by function over many commits, and where it stepped",
        .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold trend history/*.prof -o trend.png",
                     "flamefold trend v1/ v2/ v3/ --max-growth 2%"},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES | FF_OPTIONS_PICTURE | FF_OPTIONS_ROWS |
                  FF_OPTIONS_TREND,
        .yields_to_file = true,
        .work = ff_job_trend,
    },
    {
        .name = "batch",
        .arguments = "PATH... --out-dir DIR",
        .summary = "draw many profiles, with an index and a summary",
        .examples = {"flamefold batch profiles --out-dir out --formats svg,png --metric time,alloc",
                     "flamefold batch new --baseline old --max-growth 20% --out-dir out"},
        .groups = READS_TREES | DRAWS_TREES | FF_OPTIONS_ROWS | FF_OPTIONS_DIFF | FF_OPTIONS_BATCH,
    },
    {
        .name = "timeline",
        .arguments = "EVENTLOG [-o FILE]...",
        .summary = "show GC, threads and user spans over time",
        .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML | FF_FORM_TRACE,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold timeline prog.eventlog -o timeline.png",
                     "flamefold timeline prog.eventlog --totals --window WINDOW"},
        .groups = FF_OPTIONS_OUTPUT | FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PICTURE |
                  FF_OPTIONS_TIMELINE,
        .work = ff_job_timeline,
    },
    {
        .name = "heap",
        .arguments = "INPUT [AFTER] [-o FILE]...",
        .summary = "show live memory over time, and name the band that grows",
        .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold heap prog.hp -o leak.png",
                     "flamefold heap before.hp after.hp -o fixed.png"},
        .groups = FF_OPTIONS_OUTPUT | FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PICTURE |
                  FF_OPTIONS_ROWS | FF_OPTIONS_HEAP,
        .yields_to_file = true,
        .work = ff_job_heap,
    },
    {
        .name = "latency",
        .arguments = "EVENTLOG [-o FILE]...",
        .summary = "show how long spans and GC pauses took, and why the slowest was slow",
        .forms = FF_FORM_TABLE | FF_FORM_PICTURE | FF_FORM_HTML,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold latency prog.eventlog -o latency.png",
                     "flamefold latency prog.eventlog --from 100ms --format json"},
        .groups = FF_OPTIONS_OUTPUT | FF_OPTIONS_COMMON | FF_OPTIONS_RANGE | FF_OPTIONS_PICTURE |
                  FF_OPTIONS_ROWS | FF_OPTIONS_LATENCY,
        .yields_to_file = true,
        .work = ff_job_latency,
    },
    {
        .name = "fold",
        .arguments = "INPUT...",
        .summary = "write folded stacks, or a profile for another viewer",
        .forms = FF_FORM_STACKS | FF_FORM_METRICS,
        .usual = FF_FORM_STACKS,
        .examples = {"flamefold fold prog.prof > prog.folded",
                     "flamefold fold prog.prof -o prog.pprof"},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES | FF_OPTIONS_FOLD,
        .work = ff_job_fold,
    },
    {
        .name = "info",
        .arguments = "INPUT",
        .summary = "describe a profile: format, command line, metrics, totals",
        .forms = FF_FORM_TABLE,
        .usual = FF_FORM_TABLE,
        .examples = {"flamefold info prog.prof"},
        .groups = FF_OPTIONS_OUTPUT | READS_TREES,
        .work = ff_job_info,
    },
    {0},
};

const ff_command *ff_command_find(const char *name)
{
    for (const ff_command *command = ff_commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

bool ff_command_takes(const ff_command *command, const ff_option *option)
{
    return (command->groups & (option->group | option->also)) != 0;
}

static const ff_writer *writer_for(const ff_command *command, const char *format, GError **error)
{
    if (!format)
        return ff_writer_usual(command->usual);
    if (command->work == ff_job_timeline && strcmp(format, "text") == 0)
        return &ff_totals_text_writer;
    return ff_writer_named(format, command->forms, error);
}

bool ff_command_write(const ff_command *command, ff_job *job, const char *format, ff_output *output,
                      GError **error)
{
    const ff_writer *writer = writer_for(command, format, error);
    if (!writer)
        return false;
    job->forms = writer->form;
    g_auto(ff_result) result = {0};
    if (!command->work(job, &result, error))
        return false;
    return ff_write(writer, &(ff_writing){.job = job, .result = &result, .output = output}, error);
}
