/* Reading the arguments that `check` and `fit` share. */
#include "check_inputs.h"

#include <stdlib.h>

static const char **read_list(const cli *invocation, const char *flag, size_t *count)
{
    *count = cli_count(invocation, flag);
    const char **values = cli_allocate(invocation, *count + 1, sizeof *values);
    for (size_t i = 0; values && i < *count; i++)
        values[i] = cli_text_at(invocation, flag, i);
    return values;
}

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
    return read_size(invocation, "budget", 1, &setup->budget) &&
           read_size(invocation, "card", 1, &setup->card) &&
           read_size(invocation, "reserve", 0, &setup->reserve);
}

bool check_inputs_read(const cli *invocation, texsim_check_setup *setup)
{
    setup->install = invocation->operands[0];
    setup->profile = cli_text(invocation, "profile");
    setup->stand_in = cli_has(invocation, "stand-in");
    setup->threads = invocation->options.threads;
    setup->monitor = invocation->monitor;
    setup->mods = read_list(invocation, "mod", &setup->mod_count);
    setup->maps = read_list(invocation, "map", &setup->map_count);
    return setup->mods && setup->maps && read_budget(invocation, setup);
}

void check_inputs_free(texsim_check_setup *setup)
{
    free((void *)setup->mods);
    free((void *)setup->maps);
}
