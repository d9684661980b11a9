/* The scene and the trace of a command that takes both. */
#include "inputs.h"

cli_status inputs_run(const cli *invocation, inputs_user *use)
{
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    texsim_trace *trace =
        scene ? inputs_load_trace(invocation, invocation->operands[1], scene) : NULL;
    cli_status status = trace ? use(invocation, scene, trace) : CLI_FAILED;
    texsim_trace_free(trace);
    texsim_scene_free(scene);
    return status;
}
