/* Loading the scene that a command is given. */
#include "inputs.h"

texsim_scene *inputs_load_scene(const cli *invocation, const char *directory)
{
    return texsim_scene_load(directory, cli_text(invocation, "root"), invocation->monitor,
                             invocation->error);
}
