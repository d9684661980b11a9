/* Laying edited draw parameters over a scene that is already imported. */
#include "texsim/import_elden_ring.h"

#include "base/error.h"
#include "base/monitor.h"
#include "games/elden_ring/import/params.h"

#include <inttypes.h>

static bool overlay_rows(texsim_scene *scene, const game_params *params, const char *path,
                         const texsim_monitor *monitor, texsim_error *error)
{
    if (params->reads[PARAM_DRAW] == 0)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "this is not PartsDrawParam; other tables take a new import with --params");
    size_t overlaid = 0;
    for (uint32_t i = 0; i < scene->draw_param_count; i++) {
        texsim_draw_param row = scene->draw_params[i];
        const param_row *source = param_find(&params->tables[PARAM_DRAW], row.id);
        if (!source)
            continue;
        game_params_fill_row(params, source, &row);
        if (!texsim_scene_set_draw_param(scene, &row, error)) {
            error_add_context(error, "row %" PRId64, row.id);
            return false;
        }
        overlaid++;
    }
    if (overlaid == 0)
        monitor_warn(monitor, "%s has none of the scene's draw rows, so it changes nothing", path);
    game_params_warn_of_levels(params, monitor);
    return true;
}

bool texsim_scene_overlay_draw_params(texsim_scene *scene, const char *path,
                                      const texsim_monitor *monitor, texsim_error *error)
{
    game_params params = {0};
    bool ok = game_params_read(&params, path, error) &&
              overlay_rows(scene, &params, path, monitor, error);
    game_params_free(&params);
    return ok || FAIL_FROM(error, path);
}
