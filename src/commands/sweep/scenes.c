/* The scenes of a sweep's runs. Some settings change the scene and not the replay: another policy's
 * packaging, and draw parameters laid over it. Each distinct scene is made once. */
#include "base/error.h"
#include "commands/sweep/sweep.h"
#include "scene/game.h"
#include "scene/repackage.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SCENES = 256 };

/* All that a run's scene is made from. */
typedef struct scene_recipe {
    const game_descriptor *game; /* whose packaging it gets; NULL to leave it as it is */
    texsim_option_value setting; /* of the option that the packaging reads */
    const char *draw_params;     /* a file, or NO_DRAW_PARAMS */
} scene_recipe;

typedef struct made_scene {
    scene_recipe recipe;
    texsim_scene *scene;
} made_scene;

static scene_recipe recipe_of(const texsim_sweep_setup *setup, const sweep_plan *plan, size_t run,
                              const texsim_options *options)
{
    scene_recipe recipe = {.draw_params = NO_DRAW_PARAMS};
    size_t axis = plan_find_axis(plan, DRAW_PARAMS_AXIS);
    if (axis < plan->axes.count)
        recipe.draw_params = plan_value(plan, run, axis);
    if (setup->policy || !scene_needs_repackaging(setup->scene, options))
        return recipe;
    recipe.game = options->policy[0] ? game_find(options->policy) : scene_game(setup->scene);
    if (recipe.game->packaging && recipe.game->packaging->option)
        recipe.setting =
            texsim_options_get(options, texsim_option_find(recipe.game->packaging->option));
    return recipe;
}

static bool has_overlay(const scene_recipe *recipe)
{
    return strcmp(recipe->draw_params, NO_DRAW_PARAMS) != 0;
}

/* NULL if it has not been made yet. */
static const texsim_scene *find_scene(const sweep_scenes *all, const scene_recipe *recipe)
{
    if (!recipe->game && !has_overlay(recipe))
        return all->source;
    for (const made_scene *m = all->made.items; m && m < all->made.items + all->made.count; m++)
        if (m->recipe.game == recipe->game &&
            strcmp(m->recipe.setting.text, recipe->setting.text) == 0 &&
            strcmp(m->recipe.draw_params, recipe->draw_params) == 0)
            return m->scene;
    return NULL;
}

/* Takes over `scene`, which may be NULL after a failure. */
static bool keep_scene(sweep_scenes *all, scene_recipe recipe, texsim_scene *scene,
                       texsim_error *error)
{
    bool ok = scene &&
              (all->made.count < MOST_SCENES ||
               FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the sweep needs more than the limit of %d different scenes; vary less of what "
                    "changes the scene",
                    MOST_SCENES)) &&
              ARRAY_PUSH(&all->made, ((made_scene){recipe, scene}), error);
    if (!ok)
        texsim_scene_free(scene);
    return ok;
}

static texsim_scene *overlaid_copy(const texsim_scene *source, const char *path,
                                   const texsim_monitor *monitor, texsim_error *error)
{
    const game_descriptor *game = scene_game(source);
    if (!game->overlay_draw_params) {
        (void)texsim_fail(error, TEXSIM_ERROR_USAGE,
                          "a scene of %s takes no draw parameters from a file; leave out --vary %s",
                          source->game, DRAW_PARAMS_AXIS);
        return NULL;
    }
    texsim_scene *scene = scene_copy(source, error);
    if (scene && game->overlay_draw_params(scene, path, monitor, error))
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

/* The overlay comes first, as it does in a single replay. */
static bool make_scene(sweep_scenes *all, scene_recipe recipe, const texsim_options *options,
                       const texsim_monitor *monitor, texsim_error *error)
{
    scene_recipe overlay = {.draw_params = recipe.draw_params};
    if (!find_scene(all, &overlay) &&
        !keep_scene(all, overlay, overlaid_copy(all->source, recipe.draw_params, monitor, error),
                    error))
        return false;
    return find_scene(all, &recipe) ||
           keep_scene(all, recipe,
                      texsim_scene_repackage(find_scene(all, &overlay), options, error), error);
}

bool scenes_make(sweep_scenes *all, const texsim_sweep_setup *setup, const sweep_plan *plan,
                 texsim_error *error)
{
    assert(setup->scene);
    all->source = setup->scene;
    all->by_run = array_new(plan->run_count, sizeof *all->by_run, error);
    if (!all->by_run)
        return false;
    for (size_t run = 0; run < plan->run_count; run++) {
        texsim_options options;
        if (!plan_options(plan, run, &options, error) || !texsim_options_check(&options, error))
            return false;
        if (setup->policy && options.policy[0])
            return FAIL(error, TEXSIM_ERROR_USAGE,
                        "the sweep has a policy of its own, so leave the option `policy` unset");
        scene_recipe recipe = recipe_of(setup, plan, run, &options);
        if (!make_scene(all, recipe, &options, setup->monitor, error))
            return false;
        all->by_run[run] = find_scene(all, &recipe);
    }
    return true;
}

void scenes_free(sweep_scenes *all)
{
    /* A scene may borrow from one that was made before it. */
    for (size_t i = all->made.count; i-- > 0;)
        texsim_scene_free(all->made.items[i].scene);
    free(all->made.items);
    free(all->by_run);
}
