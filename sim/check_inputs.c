/* Reading the arguments that `check` and `fit` share. */
#include "check_inputs.h"

#include <stdio.h>
#include <stdlib.h>

#define SMALLEST_CARD 1024 /* bytes; less is a number of gigabytes without its unit */

/* Sizes are spelled as a replay's budget is. */
static bool read_size(const cli *invocation, const char *flag, uint64_t least, uint64_t *bytes)
{
    const char *text = cli_text(invocation, flag);
    texsim_options parsed = texsim_options_default();
    if (!text)
        return true;
    if (!texsim_options_set(&parsed, "budget", text, invocation->error) || parsed.budget < least ||
        parsed.budget == TEXSIM_NO_BUDGET)
        return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                           "--%s takes a size%s, such as 3GiB or 1500MB, not \"%s\"", flag,
                           least ? " above 0" : "", text);
    *bytes = parsed.budget;
    return true;
}

static bool read_budget(const cli *invocation, texsim_check_setup *setup)
{
    if (cli_has(invocation, "card") && !cli_has(invocation, "reserve"))
        return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                           "--card needs --reserve: the video memory for everything but the map "
                           "textures, such as characters, shadows and Windows. It depends on your "
                           "settings, so texsim cannot know it. Try --card 6GiB --reserve 3GiB");
    if (cli_has(invocation, "reserve") && !cli_has(invocation, "card"))
        return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                           "--reserve needs --card, as in --card 6GiB --reserve 3GiB");
    if (!read_size(invocation, "budget", 1, &setup->budget) ||
        !read_size(invocation, "card", 1, &setup->card) ||
        !read_size(invocation, "reserve", 0, &setup->reserve))
        return false;
    return setup->card == 0 || setup->card >= SMALLEST_CARD ||
           texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                       "--card needs a unit, as in --card 6GiB; a plain number means bytes");
}

bool check_inputs_read(const cli *invocation, check_inputs *inputs)
{
    size_t map_count = cli_count(invocation, "map");
    inputs->maps = cli_allocate(invocation, map_count + 1, sizeof *inputs->maps);
    if (!inputs->maps || !mod_list_gather(invocation, &inputs->mods))
        return false;
    for (size_t i = 0; i < map_count; i++)
        inputs->maps[i] = cli_text_at(invocation, "map", i);
    inputs->setup = (texsim_check_setup){.install = invocation->operands[0],
                                         .mods = inputs->mods.folders,
                                         .mod_count = inputs->mods.count,
                                         .maps = inputs->maps,
                                         .map_count = map_count,
                                         .stand_in = cli_has(invocation, "stand-in"),
                                         .threads = invocation->options.threads,
                                         .monitor = invocation->monitor};
    return read_budget(invocation, &inputs->setup);
}

void check_inputs_free(check_inputs *inputs)
{
    mod_list_free(&inputs->mods);
    free(inputs->maps);
}

cli_status check_judge_left_out(const cli *invocation, const texsim_incomplete *incomplete)
{
    if (cli_has(invocation, "allow-incomplete") || !texsim_incomplete_fails_limits(incomplete))
        return CLI_DONE;
    fputs("texsim: failed: some files that the maps need could not be counted, so the budget may "
          "not be met; fix those files, or give --allow-incomplete\n",
          stderr);
    return CLI_MISSED;
}
