/* Joining --profile and --mod into one list. */
#include "mods.h"

#include "program.h"

#include <stdlib.h>

/* Nobody typed these folders, so no command may write its files into one. An unnamed command stands
 * for one that may write any name. */
static bool spare_folders(const cli *invocation, const texsim_mod_profile *profile)
{
    static const cli_flag out_flag = {.name = "out", .value = "DIR"};
    static const cli_command any_writer = {.name = "", .operands = "DIR"};
    cli_argument out = {&out_flag, cli_text(invocation, "out")};
    for (size_t i = 0; out.value && i < profile->folder_count; i++) {
        const char *folder = profile->folders[i];
        cli writing = {.command = &any_writer,
                       .operands = &folder,
                       .operand_count = 1,
                       .arguments = &out,
                       .argument_count = 1,
                       .error = invocation->error};
        if (!overwrite_check_arguments(&writing))
            return false;
    }
    return true;
}

bool mod_list_gather(const cli *invocation, mod_list *mods)
{
    const char *path = cli_text(invocation, "profile");
    if (path) {
        mods->profile = texsim_mod_profile_load(path, invocation->monitor, invocation->error);
        if (!mods->profile || !spare_folders(invocation, mods->profile))
            return false;
    }
    size_t listed = path ? mods->profile->folder_count : 0;
    size_t count = listed + cli_count(invocation, "mod");
    mods->folders = cli_allocate(invocation, count + 1, sizeof *mods->folders);
    for (size_t i = 0; mods->folders && i < count; i++)
        mods->folders[mods->count++] =
            i < listed ? mods->profile->folders[i] : cli_text_at(invocation, "mod", i - listed);
    return mods->folders != NULL;
}

void mod_list_free(mod_list *mods)
{
    free(mods->folders);
    texsim_mod_profile_free(mods->profile);
    *mods = (mod_list){0};
}
