/* Loading the scene that a command is given. */
#include "inputs.h"

#include <texsim/import_elden_ring.h>

texsim_scene *inputs_load_scene(const cli *invocation, const char *directory)
{
    texsim_scene *scene = texsim_scene_load(directory, cli_text(invocation, "root"),
                                            invocation->monitor, invocation->error);
    const char *rows = cli_text(invocation, "draw-params");
    if (scene && rows &&
        !texsim_scene_overlay_draw_params(scene, rows, invocation->monitor, invocation->error)) {
        texsim_scene_free(scene);
        return NULL;
    }
    return scene;
}
