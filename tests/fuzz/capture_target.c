/* A capture table, read and then validated against a small scene. */
#include "commands/validate/capture.h"
#include "support/damage.h"

#include <math.h>

FUZZ_TARGET(capture);

static texsim_scene *make_scene(texsim_error *error)
{
    const texsim_form form = {.exists = true, .bytes = 1, .stored = 1};
    const texsim_asset asset = {.name = "wall", .forms = {form, form}};
    const texsim_slot slot = {.texture = "brick"};
    const texsim_model model = {"AEG001_000", &slot, 1};
    const texsim_draw_param row = {1, 20, 1, 1, INFINITY};
    const texsim_instance instances[] = {
        {"near", .box = {{0, 0, 0}, {1, 1, 1}}, .origin = {0.5, 0, 0}, .range = INFINITY},
        {"far", .box = {{40, 0, 0}, {41, 1, 1}}, .origin = {40.25, 0, 0}, .range = INFINITY}};

    texsim_scene *scene = texsim_scene_create("elden-ring", ".", error);
    if (scene && texsim_scene_add_asset(scene, &asset, error) &&
        texsim_scene_add_model(scene, &model, error) &&
        texsim_scene_set_draw_param(scene, &row, error) &&
        texsim_scene_add_instance(scene, &instances[0], error) &&
        texsim_scene_add_instance(scene, &instances[1], error))
        return scene;
    texsim_scene_free(scene);
    return NULL;
}

FUZZ_TARGET(capture)
{
    texsim_capture *capture = capture_parse(input, "capture.csv", error);
    texsim_scene *scene = capture ? make_scene(error) : NULL;
    texsim_validate_setup setup = {.scene = scene, .capture = capture, .fit = true};
    texsim_validation *validation = scene ? texsim_validate(&setup, error) : NULL;
    char *text = validation ? texsim_validation_text(validation, error) : NULL;
    char *json = text ? texsim_validation_json(validation, error) : NULL;
    bool ok = json != NULL;
    texsim_text_free(json);
    texsim_text_free(text);
    texsim_validation_free(validation);
    texsim_scene_free(scene);
    texsim_capture_free(capture);
    return ok;
}
