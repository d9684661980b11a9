/* Loading the scene and the trace that a command is given. */
#include "inputs.h"

#include "program.h"

#include <texsim/import_elden_ring.h>
#include <texsim/import_trace.h>

texsim_scene *inputs_load_scene(const cli *invocation, const char *directory)
{
    texsim_scene *scene = texsim_scene_load(directory, cli_text(invocation, "root"),
                                            invocation->monitor, invocation->error);
    const char *rows = cli_text(invocation, "draw-params");
    if (scene && overwrite_check_assets(invocation, scene) &&
        (!rows ||
         texsim_scene_overlay_draw_params(scene, rows, invocation->monitor, invocation->error)))
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

texsim_trace *inputs_load_trace(const cli *invocation, const char *path, const texsim_scene *scene)
{
    const texsim_trace_import options = {.scene = scene};
    return texsim_import_trace(path, &options, NULL, invocation->monitor, invocation->error);
}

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
