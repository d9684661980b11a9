/* texsim replay */
#include "commands.h"
#include "gate.h"
#include "inputs.h"

#include <texsim/report.h>
#include <texsim/rings.h>
#include <texsim/sim.h>

#include <stdlib.h>

typedef struct replay {
    const texsim_scene *scene;
    const texsim_trace *trace;
    char *command_line;
    texsim_report *report; /* with --out */
    texsim_rings *rings;   /* with --rings-png */
    texsim_summary *summary;
} replay;

static bool prepare_rings(const cli *invocation, replay *r)
{
    double time;
    if (!cli_has(invocation, "rings-png"))
        return true;
    if (cli_number(invocation, "rings-png", &time))
        r->rings = texsim_rings_create(r->trace, time, true, invocation->error);
    return r->rings != NULL;
}

static bool prepare_report(const cli *invocation, replay *r)
{
    if (!cli_has(invocation, "out"))
        return true;
    texsim_report_setup setup = {
        .directory = cli_text(invocation, "out"),
        .scene = r->scene,
        .trace = r->trace,
        .command = r->command_line,
        .perfetto = cli_has(invocation, "perfetto"),
        .rings = r->rings,
        .scene_path = invocation->operands[0],
        .trace_path = invocation->operands[1],
        .root_path = cli_text(invocation, "root"),
        .device_path = invocation->device,
    };
    r->report = texsim_report_create(&setup, invocation->error);
    return r->report != NULL;
}

static bool simulate(const cli *invocation, replay *r)
{
    texsim_error *error = invocation->error;
    texsim_observer observer = r->report ? texsim_report_observer(r->report) : (texsim_observer){0};
    texsim_setup setup = {
        .scene = r->scene,
        .options = &invocation->options,
        .policy = r->rings ? texsim_rings_policy(r->rings) : NULL,
        .observers = &observer,
        .observer_count = 1,
        .monitor = invocation->monitor,
    };
    r->summary = texsim_replay(&setup, r->trace, error);
    return r->summary && (!r->report || texsim_report_finish(r->report, r->summary, error));
}

static cli_status conclude(const cli *invocation, const replay *r)
{
    char *text = cli_has(invocation, "json")
                     ? texsim_summary_json(r->summary, r->scene, r->command_line, invocation->error)
                     : texsim_summary_text(r->summary, r->scene, invocation->error);
    if (cli_print_result(invocation, text) != CLI_DONE)
        return CLI_FAILED;
    if (r->report && !cli_has(invocation, "json") &&
        !cli_printf(invocation, "\nOpen %s/report.html\n", cli_text(invocation, "out")))
        return CLI_FAILED;
    return gate_judge(invocation, (texsim_figures){r->summary->figures, r->summary->figure_count},
                      NULL);
}

static cli_status replay_inputs(const cli *invocation, const texsim_scene *scene,
                                const texsim_trace *trace)
{
    replay r = {.scene = scene, .trace = trace, .command_line = cli_command_line(invocation)};
    bool ok = r.command_line && prepare_rings(invocation, &r) && prepare_report(invocation, &r) &&
              simulate(invocation, &r);
    cli_status status = ok ? conclude(invocation, &r) : CLI_FAILED;
    texsim_summary_free(r.summary);
    texsim_rings_free(r.rings);
    texsim_report_free(r.report);
    free(r.command_line);
    return status;
}

static bool check_has_out(const cli *invocation, const char *flag)
{
    return !cli_has(invocation, flag) || cli_has(invocation, "out") ||
           texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--%s writes files; add --out DIR",
                       flag);
}

static cli_status run(cli *invocation)
{
    bool ok = check_has_out(invocation, "perfetto") && check_has_out(invocation, "rings-png") &&
              gate_check_conditions(invocation, false);
    return ok ? inputs_run_packaged(invocation, replay_inputs) : CLI_FAILED;
}

static const cli_flag flags[] = {
    {.name = "out", .value = "DIR", .help = "write the tables, pictures and report.html here"},
    {.name = "json", .help = "print summary.json in place of the summary for people"},
    {.name = "perfetto", .help = "add a Chrome trace-event file to --out"},
    {.name = "rings-png",
     .value = "SECONDS",
     .help = "add Forza Horizon's rings and ground at that time to --out"},
    {.name = "fail-if",
     .value = "CONDITION",
     .repeats = true,
     .help = "exit with 1 if it is true: \"peak_resident_bytes>2GiB\""},
    GATE_ALLOW_INCOMPLETE_FLAG,
    INPUTS_SCENE_FLAGS,
    {0},
};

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
