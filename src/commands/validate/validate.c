/* A validation from start to end. */
#include "base/error.h"
#include "base/geometry.h"
#include "commands/validate/validation.h"

#include <stdlib.h>
#include <string.h>

static bool is_game(const texsim_validate_setup *setup, const char *game)
{
    return strcmp(setup->scene->game, game) == 0;
}

static bool check_setup(const texsim_validate_setup *setup, texsim_error *error)
{
    if (!is_game(setup, "elden-ring") && !is_game(setup, "sunset-overdrive"))
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "only elden-ring and sunset-overdrive draw a form that a capture can show; "
                    "this scene is of %s",
                    setup->scene->game);
    if (setup->fit && !is_game(setup, "elden-ring"))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--fit finds a pressure step, which only elden-ring has; leave it out");
    if (setup->fit && setup->trace)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "a trace has its own pressure steps; give --fit or --trace, not both");
    if (setup->fit && setup->options && setup->options->pressure != TEXSIM_PRESSURE_AUTO)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--fit finds the step that --pressure sets; give one of them");
    return (!setup->options || texsim_options_check(setup->options, error)) &&
           (!setup->offset || geometry_check_point(*setup->offset, "the offset", error));
}

static bool prepare(texsim_validation *v, const texsim_validate_setup *setup, texsim_error *error)
{
    const texsim_capture *capture = setup->capture;
    v->scene = setup->scene;
    v->capture = capture;
    v->per_instance = is_game(setup, "elden-ring");
    v->options = setup->options ? *setup->options : texsim_options_default();
    v->options.clock = TEXSIM_CLOCK_MODEL;
    v->options.decode = TEXSIM_DECODE_NONE;
    v->pressure = v->per_instance ? MAX(v->options.pressure, 0) : 0;
    v->fitted = setup->fit;

    v->textures = arena_new(&v->memory, capture->textures.count, sizeof *v->textures, error);
    v->offsets = arena_new(&v->memory, capture->frames.count, sizeof *v->offsets, error);
    v->slots = arena_new(&v->memory, capture->rows.count, sizeof *v->slots, error);
    return v->textures && v->offsets && v->slots;
}

static bool run_stages(texsim_validation *v, const texsim_validate_setup *setup,
                       texsim_error *error)
{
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
    arena_free(&validation->memory);
    free(validation);
}

texsim_tally texsim_validation_tally(const texsim_validation *validation)
{
    return validation->findings.total;
}
