/* Scenes and captures as text, and what validation makes of them. */
#include "support/validating.h"

#include "base/number.h"
#include "commands/validate/validation.h"
#include "io/json.h"
#include "support/files.h"
#include "support/test.h"
#include "support/warnings.h"

#include <stdlib.h>
#include <string.h>

const char *write_scene_tables(const char *name, scene_tables tables)
{
    scratch_write_text(test_text("%s/scene.json", name),
                       test_text("{\"format\": 1, \"game\": \"%s\"}", tables.game));
    scratch_write_text(test_text("%s/assets.csv", name), tables.assets);
    scratch_write_text(test_text("%s/models.csv", name), tables.models);
    scratch_write_text(test_text("%s/instances.csv", name), tables.instances);
    if (tables.draw_params)
        scratch_write_text(test_text("%s/draw_params.csv", name), tables.draw_params);
    return scratch_path(name);
}

const char *instance_at(const char *name, const char *model, const char *draw_param, double x)
{
    return test_text("%s,%s,%s,%.3f,0,0,%.3f,0,0,%.3f,0,0\n", name, model, draw_param, x, x, x);
}

static const char *keep(char *text)
{
    assert_present(text);
    const char *kept = test_text("%s", text);
    free(text);
    return kept;
}

static const char *list_verdicts(const texsim_validation *v)
{
    texsim_error error;
    buffer list = {0};
    for (size_t i = 0; i < v->capture->rows.count; i++) {
        const judged_slot *slot = &v->slots[i];
        buffer_printf(&list, "%s%s", i > 0 ? " " : "",
                      slot->obstacle ? obstacle_describe(slot->obstacle)->name
                                     : texsim_verdict_name(slot->verdict));
    }
    return keep(buffer_take_text(&list, &error));
}

bool try_validate_table(const char *scene, const char *capture, texsim_validate_setup setup,
                        validated *result, texsim_error *error)
{
    warning_log warnings;
    texsim_scene *loaded_scene = texsim_scene_load(scene, NULL, NULL, error);
    assert_ok(loaded_scene, error);
    texsim_capture *parsed = capture_parse(span_of_text(capture), "capture.csv", error);
    setup.scene = loaded_scene;
    setup.capture = parsed;
    setup.monitor = warning_log_start(&warnings);
    texsim_validation *v = parsed ? texsim_validate(&setup, error) : NULL;
    bool ok = v != NULL;
    if (ok)
        *result =
            (validated){list_verdicts(v), keep(texsim_validation_text(v, error)),
                        keep(texsim_validation_json(v, error)), test_text("%s", warnings.text)};
    texsim_validation_free(v);
    texsim_capture_free(parsed);
    texsim_scene_free(loaded_scene);
    return ok;
}

validated validate_table(const char *scene, const char *capture, texsim_validate_setup setup)
{
    texsim_error error;
    validated result;
    assert_ok(try_validate_table(scene, capture, setup, &result, &error), &error);
    return result;
}

const char *json_at_path(const char *json, const char *path)
{
    texsim_error error;
    json_t *root = json_parse(span_of_text(json), &error);
    assert_ok(root, &error);
    json_t *value = root;
    while (*path) {
        size_t length = strcspn(path, ".");
        const char *step = test_text("%.*s", (int)length, path);
        int64_t index;
        value = number_parse_integer(step, &index) ? json_array_get(value, (size_t)index)
                                                   : json_object_get(value, step);
        path += length + (path[length] == '.');
    }
    const char *text = value ? keep(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY)) : "absent";
    json_decref(root);
    return text;
}
