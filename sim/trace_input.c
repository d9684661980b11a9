/* Loading the trace that a command is given. */
#include "inputs.h"

texsim_trace *inputs_load_trace(const cli *invocation, const char *path, const texsim_scene *scene)
{
    (void)scene;
    return texsim_trace_load(path, invocation->monitor, invocation->error);
}
