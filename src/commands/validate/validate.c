/* A validation from start to end. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/text.h"
#include "commands/validate/validation.h"
#include "scene/game.h"
#include "scene/repackage.h"

#include <stdlib.h>

const capture_rules *capture_rules_of(const texsim_scene *scene)
{
    static const capture_rules generic = {0};
    const capture_rules *rules = scene_game(scene)->capture;
    return rules ? rules : &generic;
}

static bool refuse_fit(texsim_error *error)
{
    text_list games = {0};
    for (const game_descriptor *const *game = game_registry; *game; game++)
        if ((*game)->capture && (*game)->capture->policy.has_pressure)
            text_list_add(&games, (*game)->name);
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "--fit finds a pressure step, which only %s has; leave it out", games.text);
}

static bool check_setup(const texsim_validate_setup *setup, texsim_error *error)
{
    if (!setup || !setup->scene || !setup->capture)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a validation needs a scene and a capture");
    const char *refusal = capture_rules_of(setup->scene)->refusal;
    if (refusal && !setup->policy)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "this scene is of %s, which cannot be validated: %s", setup->scene->game,
                    refusal);
    texsim_options options = setup->options ? *setup->options : texsim_options_default();
    if (!texsim_options_check(&options, error))
        return false;
    if (!setup->policy && scene_needs_repackaging(setup->scene, &options))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "a capture shows the forms of the game's own rule; leave out --policy");
    if (setup->fit && setup->trace)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "a trace has its own pressure steps; give --fit or --trace, not both");
    if (setup->fit && options.pressure != TEXSIM_PRESSURE_AUTO)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--fit finds the step that --pressure sets; give one of them");
    return !setup->offset || geometry_check_point(*setup->offset, "the offset", error);
}

static bool prepare(texsim_validation *v, const texsim_validate_setup *setup, texsim_error *error)
{
    const texsim_capture *capture = setup->capture;
    v->scene = setup->scene;
    v->capture = capture;
    v->rules = capture_rules_of(setup->scene);
    if (!setup->policy)
        v->policy_rules = v->rules->policy;
    v->options = setup->options ? *setup->options : texsim_options_default();
    v->options.clock = TEXSIM_CLOCK_MODEL;
    v->options.decode = TEXSIM_DECODE_NONE;
    v->fitted = setup->fit;

    v->textures = arena_new(&v->memory, capture->textures.count, sizeof *v->textures, error);
    v->offsets = arena_new(&v->memory, capture->frames.count, sizeof *v->offsets, error);
    v->slots = arena_new(&v->memory, capture->rows.count, sizeof *v->slots, error);
    return v->textures && v->offsets && v->slots;
}

static bool run_stages(texsim_validation *v, const texsim_validate_setup *setup,
                       texsim_error *error)
{
    if (!validation_ask_policy(v, setup, error))
        return false;
    if (v->policy_rules.has_pressure)
        v->pressure = MAX(v->options.pressure, 0);
    else if (v->fitted)
        return refuse_fit(error);
    if (!validation_name_textures(v, setup, error) || !validation_find_instances(v, setup, error) ||
        !validation_predict(v, setup, error))
        return false;
    if (v->fitted) {
        if (!validation_fit(v, error))
            return false;
        v->pressure = v->fit.best;
    }
    return validation_tally(v, error);
}

texsim_validation *texsim_validate(const texsim_validate_setup *setup, texsim_error *error)
{
    texsim_validation *v = check_setup(setup, error) ? array_new(1, sizeof *v, error) : NULL;
    if (v && prepare(v, setup, error) && run_stages(v, setup, error))
        return v;
    texsim_validation_free(v);
    return NULL;
}

void texsim_validation_free(texsim_validation *validation)
{
    if (!validation)
        return;
    texsim_sim_free(validation->sim);
    arena_free(&validation->memory);
    free(validation);
}

texsim_tally texsim_validation_tally(const texsim_validation *validation)
{
    return validation ? validation->findings.total : (texsim_tally){0};
}

texsim_tally texsim_validation_tally_without(const texsim_validation *validation, bool pins,
                                             bool fov_factor)
{
    unsigned variant = (pins ? WITHOUT_PINS : 0U) | (fov_factor ? WITHOUT_FOV : 0U);
    return validation ? validation->findings.variants[variant] : (texsim_tally){0};
}
