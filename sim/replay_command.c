/* texsim replay */
#include "inputs.h"

#include <texsim/report.h>
#include <texsim/sim.h>

#include <stdlib.h>

typedef struct replay {
    char *command_line;
    texsim_scene *scene;
    texsim_trace *trace;
    texsim_report *report;
    texsim_summary *summary;
} replay;

static bool load(const cli *invocation, replay *r)
{
    r->command_line = cli_command_line(invocation);
    r->scene = r->command_line ? inputs_load_scene(invocation, invocation->operands[0]) : NULL;
    r->trace = r->scene ? inputs_load_trace(invocation, invocation->operands[1], r->scene) : NULL;
    return r->trace != NULL;
}

static bool simulate(const cli *invocation, replay *r)
{
    texsim_observer observer = {0};
    if (cli_has(invocation, "out")) {
        texsim_report_setup report = {
            cli_text(invocation, "out"), r->scene,        r->trace,
            &invocation->options,        r->command_line, cli_has(invocation, "perfetto")};
        r->report = texsim_report_create(&report, invocation->error);
        if (!r->report)
            return false;
        observer = texsim_report_observer(r->report);
    }
    texsim_setup setup = {.scene = r->scene,
                          .options = &invocation->options,
                          .observers = &observer,
                          .observer_count = 1,
                          .monitor = invocation->monitor};
    r->summary = texsim_replay(&setup, r->trace, invocation->error);
    return r->summary &&
           (!r->report || texsim_report_finish(r->report, r->summary, invocation->error));
}

static cli_status run(cli *invocation)
{
    replay r = {0};
    cli_status status = CLI_FAILED;
    if (load(invocation, &r) && simulate(invocation, &r))
        status = cli_print_result(
            invocation,
            cli_has(invocation, "json")
                ? texsim_summary_json(r.summary, r.scene, r.command_line, invocation->error)
                : texsim_summary_text(r.summary, r.scene, invocation->error));
    texsim_summary_free(r.summary);
    texsim_report_free(r.report);
    texsim_trace_free(r.trace);
    texsim_scene_free(r.scene);
    free(r.command_line);
    return status;
}

static const cli_flag flags[] = {
    {.name = "out", .value = "DIR", .help = "write the tables, pictures and report.html here"},
    {.name = "json", .help = "print summary.json in place of the summary for people"},
    {.name = "perfetto", .help = "add a Chrome trace-event file to --out"},
    INPUTS_SCENE_FLAGS,
    {0},
};

extern const cli_command replay_command;
const cli_command replay_command = {
    .name = "replay",
    .summary = "replay a camera path, and report memory, bandwidth and blur",
    .operands = "SCENE TRACE",
    .min_operands = 2,
    .max_operands = 2,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim replay castle walk.csv --residency on-demand --budget 512MiB --out run",
    .run = run,
};
