/* texsim demo */
#include "commands.h"

#include <texsim/demo.h>

#include <stdlib.h>

#define DEFAULT_DIRECTORY "demo"

static bool suggest(const cli *invocation, const char *directory)
{
    /* sim/run sets this, so that the advice can be pasted. */
    const char *program = getenv("TEXSIM_COMMAND");
    program = program ? program : "texsim";
    char *d = cli_quoted(invocation, directory);
    bool ok = d &&
              cli_printf(invocation,
                         "\nOpen:\n"
                         "  %s/elden-ring/run/report.html, and the same for the other worlds\n"
                         "  %s/elden-ring/validation/distances.png\n"
                         "  %s/forza-horizon/run/ground.png\n"
                         "  %s/per-mip/compare/sweep.png\n\nTry next:\n",
                         directory, directory, directory, directory) &&
              cli_printf(invocation,
                         "  %s replay %s/elden-ring/scene %s/elden-ring/trace.csv --residency "
                         "on-demand --device hdd\n",
                         program, d, d) &&
              cli_printf(invocation,
                         "  %s explain %s/elden-ring/scene %s/elden-ring/trace.csv --instance "
                         "m10_00_00_00/AEG210_001_1000\n",
                         program, d, d) &&
              cli_printf(invocation,
                         "  %s sweep %s/sunset-overdrive/scene %s/sunset-overdrive/trace.csv "
                         "--vary budget=4MiB..64MiB:x2 --out %s/sweep\n",
                         program, d, d, d);
    free(d);
    return ok;
}

static cli_status run(cli *invocation)
{
    const char *directory =
        cli_has(invocation, "out") ? cli_text(invocation, "out") : DEFAULT_DIRECTORY;
    char *command_line = cli_command_line(invocation);
    if (!command_line)
        return CLI_FAILED;
    char *text = texsim_demo(directory, &invocation->options, command_line, invocation->monitor,
                             invocation->error);
    free(command_line);
    return cli_print_result(invocation, text) == CLI_DONE && suggest(invocation, directory)
               ? CLI_DONE
               : CLI_FAILED;
}

static const cli_flag flags[] = {
    {.name = "out", .value = "DIR", .help = "where the worlds go (default: " DEFAULT_DIRECTORY ")"},
    {0},
};

const cli_command demo_command = {
    .name = "demo",
    .summary = "generate a small world for each game and replay it; needs no game",
    .flags = flags,
    .example = "texsim demo --out demo",
    .run = run,
};
