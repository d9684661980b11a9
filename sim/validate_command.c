/* texsim validate: compares the predicted forms with a frame capture. */
#include "commands.h"
#include "inputs.h"

#include <texsim/validate.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PATH_SIZE 4096

static const cli_flag flags[] = {
    {.name = "out", .value = "DIR", .help = "write slots.csv, distances.png and validation.json"},
    {.name = "json", .help = "print JSON in place of the report"},
    {.name = "trace",
     .value = "FILE",
     .help = "replay this path up to each row's time, to decide slots in the hysteresis band"},
    {.name = "fit", .help = "find the memory-pressure step that explains the capture best"},
    {.name = "min-agreement", .value = "SHARE", .help = "exit with 1 below this, such as 0.9"},
    {.name = "offset", .value = "X,Y,Z", .help = "the capture's coordinates minus the scene's"},
    {.name = "cache", .value = "DIR", .help = "where content keys are kept between runs"},
    {.name = "no-cache", .help = "index the scene's files again, and keep no cache"},
    INPUTS_SCENE_FLAGS,
    {0},
};

/* NULL if there is to be none. */
static const char *cache_directory(const cli *invocation, char path[PATH_SIZE])
{
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"XDG_CACHE_HOME", "texsim"}, {"LOCALAPPDATA", "texsim"}, {"HOME", ".cache/texsim"}};

    if (cli_has(invocation, "no-cache"))
        return NULL;
    if (cli_has(invocation, "cache"))
        return cli_text(invocation, "cache");
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        const char *base = getenv(places[i].variable);
        if (base && *base && snprintf(path, PATH_SIZE, "%s/%s", base, places[i].below) < PATH_SIZE)
            return path;
    }
    return NULL;
}

/* Leaves NAN if the flag was not given. */
static bool read_least_agreement(const cli *invocation, double *least)
{
    if (!cli_number(invocation, "min-agreement", least))
        return false;
    if (*least < 0 || *least > 1)
        return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                           "--min-agreement is a share from 0 to 1, such as 0.9 for 90 %%");
    return true;
}

static cli_status judge(const cli *invocation, const texsim_validation *validation, double least)
{
    texsim_tally tally = texsim_validation_tally(validation);
    texsim_tally unpinned = texsim_validation_tally_without(validation, true, false);
    double agreement = texsim_tally_agreement(&tally);
    const texsim_monitor *monitor = invocation->monitor;
    if (isnan(agreement))
        monitor->warn(monitor->context, "no slot could be compared");
    else if (agreement < least)
        monitor->warn(monitor->context, "the agreement is below --min-agreement");
    else if (texsim_tally_agreement(&unpinned) < least)
        monitor->warn(monitor->context, "--min-agreement is reached only with the scene's pins");
    return isnan(least) || agreement >= least ? CLI_DONE : CLI_MISSED;
}

static cli_status validate(const cli *invocation, const texsim_validate_setup *setup, double least)
{
    texsim_error *error = invocation->error;
    const char *out = cli_text(invocation, "out");
    texsim_validation *validation = texsim_validate(setup, error);
    cli_status status = CLI_FAILED;
    if (validation && (!out || texsim_validation_save(validation, out, error)))
        status = cli_print_result(invocation, cli_has(invocation, "json")
                                                  ? texsim_validation_json(validation, error)
                                                  : texsim_validation_text(validation, error));
    if (status == CLI_DONE)
        status = judge(invocation, validation, least);
    texsim_validation_free(validation);
    return status;
}

static cli_status run(cli *invocation)
{
    double least = NAN;
    texsim_vec3 offset;
    if (!read_least_agreement(invocation, &least) || !cli_point(invocation, "offset", &offset))
        return CLI_FAILED;

    const char *trace_path = cli_text(invocation, "trace");
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    texsim_capture *capture =
        scene ? texsim_capture_load(invocation->operands[1], invocation->monitor, invocation->error)
              : NULL;
    texsim_trace *trace =
        capture && trace_path ? inputs_load_trace(invocation, trace_path, scene) : NULL;

    char cache[PATH_SIZE];
    texsim_validate_setup setup = {
        .scene = scene,
        .capture = capture,
        .options = &invocation->options,
        .trace = trace,
        .fit = cli_has(invocation, "fit"),
        .offset = cli_has(invocation, "offset") ? &offset : NULL,
        .cache_directory = cache_directory(invocation, cache),
        .monitor = invocation->monitor,
    };
    bool loaded = capture && (trace || !trace_path);
    cli_status status = loaded ? validate(invocation, &setup, least) : CLI_FAILED;
    texsim_trace_free(trace);
    texsim_capture_free(capture);
    texsim_scene_free(scene);
    return status;
}

const cli_command validate_command = {
    .name = "validate",
    .summary = "compare the predicted forms with a frame capture",
    .operands = "SCENE CAPTURE",
    .min_operands = 2,
    .max_operands = 2,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim validate stormveil capture.csv --fit --out checked",
    .run = run,
};
