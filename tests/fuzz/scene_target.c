/* A scene: its manifest and its tables, between form feeds. */
#include "base/array.h"
#include "base/error.h"
#include "scene/tables.h"
#include "support/damage.h"

#include <string.h>

/* Asset files are looked for here, where there are none. */
#define NOWHERE "no-such-folder"

FUZZ_TARGET(scene);

static byte_span take_part(byte_span *rest)
{
    const uint8_t *end = rest->size ? memchr(rest->data, '\f', rest->size) : NULL;
    byte_span part = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = end ? (byte_span){end + 1, rest->size - part.size - 1} : (byte_span){0};
    return part;
}

static bool stays_nowhere(byte_span text, texsim_error *error)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '/' || text.data[i] == '\\')
            return FAIL(error, TEXSIM_ERROR_INPUT, "a path could lead to a real file");
    return true;
}

FUZZ_TARGET(scene)
{
    const scene_table *tables[] = {&scene_assets_table, &scene_models_table,
                                   &scene_draw_params_table, &scene_instances_table,
                                   &scene_textures_table};
    texsim_scene *scene = scene_manifest_parse(take_part(&input), NOWHERE, NOWHERE, error);
    bool ok = scene != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(tables); i++) {
        byte_span text = take_part(&input);
        if (text.size == 0 && tables[i]->is_empty)
            continue;
        ok = (tables[i] != &scene_assets_table || stays_nowhere(text, error)) &&
             tables[i]->read(scene, &(table_source){tables[i]->file, &text, NULL}, error);
    }
    texsim_scene_free(scene);
    return ok;
}
