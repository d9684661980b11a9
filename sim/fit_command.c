/* texsim fit: writes a mod that brings Elden Ring's mods under a budget. */
#include "check_inputs.h"
#include "commands.h"

#include <texsim/fit.h>

#include <stdio.h>
#include <stdlib.h>

static cli_status judge(const cli *invocation, const texsim_fit *fit)
{
    if (fit->places_over_budget) {
        fputs("texsim: failed: the budget cannot be met\n", stderr);
        return CLI_MISSED;
    }
    return fit->budget ? check_judge_left_out(invocation, &fit->incomplete) : CLI_DONE;
}

/* It has the range and the message that it has for a replay. */
static bool read_screen_height(const cli *invocation, uint32_t *lines)
{
    const char *text = cli_text(invocation, "screen-height");
    texsim_options parsed = texsim_options_default();
    if (text && !texsim_options_set(&parsed, "screen-height", text, invocation->error))
        return false;
    *lines = parsed.screen_height;
    return true;
}

static cli_status run(cli *invocation)
{
    check_inputs inputs = {0};
    char *command_line = cli_command_line(invocation);
    texsim_fit_setup setup = {.check = &inputs.setup,
                              .directory = cli_text(invocation, "out"),
                              .below_unmodded = cli_has(invocation, "below-unmodded"),
                              .dry_run = cli_has(invocation, "dry-run"),
                              .command = command_line};
    texsim_fit *fit = NULL;
    if (command_line && read_screen_height(invocation, &setup.screen_height) &&
        check_inputs_read(invocation, &inputs))
        fit = texsim_fit_create(&setup, invocation->error);
    char *text = NULL;
    if (fit)
        text = (cli_has(invocation, "json") ? texsim_fit_json : texsim_fit_text)(fit,
                                                                                 invocation->error);
    cli_status status = cli_print_result(invocation, text);
    if (fit && status == CLI_DONE)
        status = judge(invocation, fit);
    texsim_fit_free(fit);
    check_inputs_free(&inputs);
    free(command_line);
    return status;
}

static const cli_flag flags[] = {
    CHECK_INPUT_FLAGS,
    {.name = "out", .value = "NEW_MOD", .help = "a new folder, outside the game and the mods"},
    {.name = "dry-run", .help = "only list the changes: in --out, or without it on the screen"},
    {.name = "below-unmodded", .help = "let a texture become smaller than the game's own"},
    {.name = "screen-height",
     .value = "LINES",
     .help = "your screen's height, used to judge what is lost (default 1080)"},
    {.name = "json", .help = "print fit.json in place of the summary for people"},
    {0},
};

const cli_command fit_command = {
    .name = "fit",
    .summary = "write a mod that shrinks Elden Ring mods to a budget, and makes their _l files",
    .operands = "INSTALL",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim fit \"ELDEN RING/Game\" --profile my.me3 --budget 3GiB --out my-mod-lite",
    .run = run,
};
