/* Reading and writing scene.json. */
#include "scene/tables.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/text.h"
#include "io/file.h"
#include "io/json.h"
#include "io/path.h"
#include "scene/builder.h"
#include "scene/game.h"
#include "scene/incomplete.h"
#include "scene/missing.h"
#include "scene/store.h"

#include <float.h>
#include <stdlib.h>

#define SCENE_FORMAT 1
#define LIMIT_NOTES 1000

static bool check_format(const json_t *manifest, texsim_error *error)
{
    double format = json_number_value(json_object_get(manifest, "format"));
    if (format > SCENE_FORMAT)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "the scene is in format %.0f, but texsim " TEXSIM_VERSION
                    " reads only format %d; install a newer texsim",
                    format, SCENE_FORMAT);
    return format == SCENE_FORMAT ||
           FAIL(error, TEXSIM_ERROR_INPUT, "the format is missing or wrong; write \"format\": %d",
                SCENE_FORMAT);
}

static const json_t *optional(const json_t *manifest, const char *key)
{
    const json_t *value = json_object_get(manifest, key);
    return json_is_null(value) ? NULL : value;
}

static bool optional_text(const json_t *manifest, const char *key, const char **text,
                          texsim_error *error)
{
    const json_t *value = optional(manifest, key);
    *text = json_string_value(value);
    return !value || *text ||
           FAIL(error, TEXSIM_ERROR_INPUT, "\"%s\" is not text; put it in quotes", key);
}

static bool read_placement(const json_t *manifest, texsim_scene *scene, texsim_error *error)
{
    texsim_placement placement = {.area = TEXSIM_NONE};
    const json_t *area = optional(manifest, "area");
    if (area) {
        json_int_t number = json_integer_value(area);
        if (!json_is_integer(area) || number < 0 || number >= TEXSIM_NONE)
            return FAIL(error, TEXSIM_ERROR_INPUT, "\"area\" is wrong; give a number such as 60");
        placement.area = (uint32_t)number;
    }
    const json_t *to_world = optional(manifest, "to_world");
    texsim_vec3 *shift = &placement.to_world;
    placement.in_world = to_world != NULL;
    if (to_world && json_unpack((json_t *)to_world, "[FFF!]", &shift->x, &shift->y, &shift->z) != 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "\"to_world\" is wrong; give [x, y, z] in metres");
    return optional_text(manifest, "frame", &placement.frame, error) &&
           texsim_scene_set_placement(scene, &placement, error);
}

static bool read_incomplete(const json_t *manifest, texsim_scene *scene, texsim_error *error)
{
    const json_t *counts = optional(manifest, "incomplete");
    store_of(scene)->states_counts = counts != NULL;
    if (counts && !json_is_object(counts))
        return FAIL(error, TEXSIM_ERROR_INPUT, "\"incomplete\" is wrong; give an object of counts");
    for (size_t i = 0; i < INCOMPLETE_COUNTS; i++) {
        const json_t *count = optional(counts, incomplete_counts[i].name);
        double value = json_number_value(count);
        if (count &&
            !(json_is_number(count) && value >= 0 && value < 0x1p53 && value == floor(value)))
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "\"%s\" is wrong; give a whole number of 0 or more",
                        incomplete_counts[i].name);
        incomplete_set(&scene->incomplete, i, (uint64_t)value);
    }
    return true;
}

static bool read_notes(const json_t *manifest, texsim_scene *scene, texsim_error *error)
{
    const json_t *notes = json_object_get(manifest, "import_notes");
    if (json_array_size(notes) > LIMIT_NOTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "there are more than %d notes, which is the limit",
                    LIMIT_NOTES);
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (!texsim_scene_add_note(scene, json_string_value(json_array_get(notes, i)), error))
            return false;
    return true;
}

static texsim_scene *create(const json_t *manifest, const char *directory, const char *root,
                            texsim_error *error)
{
    const char *game;
    const char *written_root;
    if (!check_format(manifest, error) || !optional_text(manifest, "game", &game, error) ||
        !optional_text(manifest, "root", &written_root, error))
        return NULL;
    if (!game || !*game) {
        texsim_fail(error, TEXSIM_ERROR_INPUT,
                    "the game is not named; write \"game\": \"%s\", for example",
                    game_registry[0]->name);
        return NULL;
    }
    if (root || !written_root)
        return texsim_scene_create(game, root ? root : directory, error);

    char *portable = text_copy(written_root, error);
    char *joined = portable ? path_join(directory, path_use_slashes(portable), error) : NULL;
    texsim_scene *scene = joined ? texsim_scene_create(game, joined, error) : NULL;
    free(portable);
    free(joined);
    return scene;
}

texsim_scene *scene_manifest_parse(byte_span text, const char *directory, const char *root,
                                   texsim_error *error)
{
    json_t *manifest = json_parse(text, error);
    texsim_scene *scene = manifest ? create(manifest, directory, root, error) : NULL;
    if (scene &&
        !(read_placement(manifest, scene, error) && read_incomplete(manifest, scene, error) &&
          read_notes(manifest, scene, error) && scene_set_directory(scene, directory, error))) {
        texsim_scene_free(scene);
        scene = NULL;
    }
    json_decref(manifest);
    return scene;
}

static bool has_files(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++)
        if (scene->assets[i].forms[TEXSIM_LOW].file || scene->assets[i].forms[TEXSIM_FULL].file)
            return true;
    return false;
}

/* Relative where it can be, so that the scene and its files can move together. */
static char *root_from(const char *directory, const char *root, texsim_error *error)
{
    if (file_examine(root).kind != FILE_ABSENT)
        return path_relative(directory, root, error);
    char *here = path_resolve(".", error);
    char *absolute = here ? path_join(here, root, error) : NULL;
    free(here);
    return absolute;
}

/* jansson gives every number the same count of digits. All must read back exactly, but the 17 that
 * some need would show 0.1 as 0.10000000000000001. */
static size_t digits_for(texsim_vec3 v)
{
    texsim_vec3 short_form = vec3_rounded(v, MILLIONTHS);
    bool is_short = short_form.x == v.x && short_form.y == v.y && short_form.z == v.z;
    return is_short ? DBL_DIG : DBL_DECIMAL_DIG;
}

/* A scene that lacks nothing has neither key, unless an earlier import's list in its folder would
 * then be taken for its counts. */
static json_t *with_caveats(json_t *manifest, const texsim_scene *scene, bool has_list)
{
    json_t *counts = json_object(), *notes = json_array();
    for (size_t i = 0; i < INCOMPLETE_COUNTS; i++)
        if (incomplete_get(&scene->incomplete, i) > 0)
            counts = json_with(counts, incomplete_counts[i].name,
                               json_count(incomplete_get(&scene->incomplete, i)));
    for (size_t i = 0; i < scene->note_count; i++)
        notes = json_appended(notes, json_user_text(scene->notes[i]));
    bool has_counts = json_object_size(counts) > 0 || has_list;
    manifest = json_with(json_with(manifest, "incomplete", counts), "import_notes", notes);
    if (!has_counts)
        json_object_del(manifest, "incomplete");
    if (scene->note_count == 0)
        json_object_del(manifest, "import_notes");
    return manifest;
}

char *scene_manifest_text(const texsim_scene *scene, const char *directory, texsim_error *error)
{
    const texsim_placement *placement = &scene->placement;
    char *list = path_join(directory, MISSING_FILE_NAME, error);
    if (!list)
        return NULL;
    bool has_list = file_examine(list).kind != FILE_ABSENT;
    free(list);
    char *root = NULL;
    if (has_files(scene) && !(root = root_from(directory, scene->root, error)))
        return NULL;
    if (root && text_valid_length(span_of_text(root)) != span_of_text(root).size) {
        error_set_in(error, TEXSIM_ERROR_INPUT, root, 0,
                     "the path is not UTF-8, so scene.json cannot hold it; rename the folder");
        free(root);
        return NULL;
    }
    json_t *area = placement->area == TEXSIM_NONE ? NULL : json_integer(placement->area);
    json_t *frame = placement->frame ? json_user_text(placement->frame) : NULL;
    texsim_vec3 shift = placement->to_world;
    json_t *to_world = placement->in_world ? json_pack("[fff]", shift.x, shift.y, shift.z) : NULL;
    json_t *manifest = json_pack("{si so ss* so* so* so*}", "format", SCENE_FORMAT, "game",
                                 json_user_text(scene->game), "root", root, "area", area, "frame",
                                 frame, "to_world", to_world);
    free(root);
    manifest = with_caveats(manifest, scene, has_list);
    char *dumped = json_dumps(manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(digits_for(shift)));
    json_decref(manifest);
    if (!dumped) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    char *text = text_printf(error, "%s\n", dumped);
    free(dumped);
    return text;
}
