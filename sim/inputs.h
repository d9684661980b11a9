/* Loading what several commands take. */
#ifndef SIM_INPUTS_H
#define SIM_INPUTS_H

#include "cli.h"

#include <texsim/trace.h>

/* For the flags of each command that calls inputs_load_scene. */
/* clang-format off */
#define INPUTS_SCENE_FLAGS \
    {.name = "root", .value = "DIR", .help = "where the asset files are, in place of scene.json's root"}, \
    {.name = "draw-params", .value = "FILE", .help = "PartsDrawParam rows that replace the scene's"}
/* clang-format on */

texsim_scene *inputs_load_scene(const cli *invocation, const char *directory);

/* Takes a trace table or any camera file that needs no option. */
texsim_trace *inputs_load_trace(const cli *invocation, const char *path, const texsim_scene *scene);

typedef cli_status inputs_user(const cli *invocation, const texsim_scene *scene,
                               const texsim_trace *trace);

/* Lends `use` the scene and the trace that the first two operands name. */
cli_status inputs_run(const cli *invocation, inputs_user *use);
/* The same, with the scene packaged for --policy, ready to replay. */
cli_status inputs_run_packaged(const cli *invocation, inputs_user *use);

#endif
