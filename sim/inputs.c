/* Loading the scene and the trace that a command is given. */
#include "inputs.h"

#include "program.h"

#include <texsim/import_elden_ring.h>
#include <texsim/import_trace.h>
#include <texsim/repackage.h>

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

static cli_status run(const cli *invocation, bool repackages, inputs_user *use)
{
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    texsim_scene *packaged =
        scene && repackages ? texsim_scene_repackage(scene, &invocation->options, invocation->error)
                            : NULL;
    const texsim_scene *used = repackages ? packaged : scene;
    texsim_trace *trace =
        used ? inputs_load_trace(invocation, invocation->operands[1], used) : NULL;
    cli_status status = trace ? use(invocation, used, trace) : CLI_FAILED;
    texsim_trace_free(trace);
    texsim_scene_free(packaged);
    texsim_scene_free(scene);
    return status;
}

cli_status inputs_run(const cli *invocation, inputs_user *use)
{
    return run(invocation, false, use);
}

cli_status inputs_run_packaged(const cli *invocation, inputs_user *use)
{
    return run(invocation, true, use);
}
