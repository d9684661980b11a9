/* Loading the trace that a command is given. */
#include "inputs.h"

#include <texsim/import_trace.h>

texsim_trace *inputs_load_trace(const cli *invocation, const char *path, const texsim_scene *scene)
{
    const texsim_trace_import options = {.scene = scene};
    return texsim_import_trace(path, &options, NULL, invocation->monitor, invocation->error);
}
