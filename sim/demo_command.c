/* texsim demo */
#include "commands.h"
#include "system.h"

#include <texsim/demo.h>

#include <stdlib.h>
#include <string.h>

#define DEFAULT_DIRECTORY "demo"

/* The path is quoted whole, since PowerShell ends a word at its closing quotation mark. */
static bool print_path(const cli *invocation, const char *directory, const char *name)
{
    size_t size = strlen(directory) + strlen(name) + 1;
    char *path = cli_allocate(invocation, size, 1);
    if (!path)
        return false;
    snprintf(path, size, "%s%s", directory, name);
    char *quoted = cli_quoted(invocation, path);
    bool ok = quoted && cli_printf(invocation, " %s", quoted);
    free(quoted);
    free(path);
    return ok;
}

/* A word that starts with a slash is a path in the demo's folder. */
static bool print_command(const cli *invocation, const char *directory, const char *const *words)
{
    /* sim/run sets this, so that the advice can be pasted. */
    const char *program = getenv("TEXSIM_COMMAND");
    bool ok = cli_printf(invocation, "  %s", program ? program : system_program_name());
    for (; ok && *words; words++)
        ok = **words == '/' ? print_path(invocation, directory, *words)
                            : cli_printf(invocation, " %s", *words);
    return ok && cli_printf(invocation, "\n");
}

static bool suggest_for_mod(const cli *invocation, const char *directory)
{
    static const char *const commands[][8] = {
        {"check", "/elden-ring/install", "--mod", "/elden-ring/hd-pack", "--budget 18MiB --out",
         "/checked"},
        {"fit", "/elden-ring/install", "--mod", "/elden-ring/hd-pack", "--budget 18MiB --out",
         "/hd-pack-lite"},
        {"check", "/elden-ring/install", "--mod", "/elden-ring/hd-pack", "--mod", "/hd-pack-lite",
         "--budget 18MiB"},
    };
    bool ok = cli_printf(invocation, "\nThe demo has an Elden Ring mod with faults. See its check "
                                     "fail, make it fit, and check again:\n");
    for (size_t i = 0; ok && i < sizeof commands / sizeof commands[0]; i++)
        ok = print_command(invocation, directory, commands[i]);
    return ok;
}

static bool suggest(const cli *invocation, const char *directory)
{
    static const char *const commands[][6] = {
        {"replay", "/elden-ring/scene", "/elden-ring/trace.csv",
         "--residency on-demand --device hdd"},
        {"explain", "/elden-ring/scene", "/elden-ring/trace.csv",
         "--instance m10_00_00_00/AEG210_001_1000"},
        {"sweep", "/sunset-overdrive/scene", "/sunset-overdrive/trace.csv",
         "--vary budget=4MiB..64MiB:x2 --out", "/sweep"},
    };
    bool ok = suggest_for_mod(invocation, directory) &&
              cli_printf(invocation,
                         "\nOpen:\n"
                         "  %s/elden-ring/run/report.html, and the same for the other worlds\n"
                         "  %s/elden-ring/validation/distances.png\n"
                         "  %s/forza-horizon/run/ground.png\n"
                         "  %s/per-mip/compare/sweep.png\n\nTry next:\n",
                         directory, directory, directory, directory);
    for (size_t i = 0; ok && i < sizeof commands / sizeof commands[0]; i++)
        ok = print_command(invocation, directory, commands[i]);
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
