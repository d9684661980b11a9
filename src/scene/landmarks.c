/* A scene's named points: storing and finding them, and landmarks.csv. */
#include "scene/landmarks.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/text.h"
#include "scene/builder.h"
#include "scene/store.h"
#include "scene/tables.h"
#include "table/csv.h"

#include <stdlib.h>
#include <string.h>

#define LIMIT_LANDMARKS 100000
#define MOST_NAMES_SHOWN 8

static bool check_landmark(const texsim_landmark *landmark, size_t index, texsim_error *error)
{
    if (index >= LIMIT_LANDMARKS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "there are more landmarks than the limit of %d",
                    LIMIT_LANDMARKS);
    return scene_check_name("landmark", landmark->name, error) &&
           geometry_check_point(landmark->position, "a landmark", error);
}

bool texsim_scene_set_landmarks(texsim_scene *scene, const texsim_landmark *landmarks, size_t count,
                                texsim_error *error)
{
    if (!scene || (count > 0 && !landmarks))
        return FAIL(error, TEXSIM_ERROR_USAGE, "the scene or its list of landmarks is NULL");
    arena *memory = &store_of(scene)->memory;
    texsim_landmark *kept = NULL;
    if (count > 0 && !(kept = arena_new(memory, count, sizeof *kept, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        kept[i] = landmarks[i];
        if (!check_landmark(&kept[i], i, error) || !store_keep_text(memory, &kept[i].name, error))
            return false;
    }
    scene->landmarks = kept;
    scene->landmark_count = count;
    return true;
}

const char *scene_landmark_near(const texsim_scene *scene, texsim_vec3 position)
{
    const char *name = NULL;
    double nearest = LANDMARK_NEAR_METRES;
    for (size_t i = 0; i < scene->landmark_count; i++) {
        double distance = texsim_distance(scene->landmarks[i].position, position);
        if (distance < nearest) {
            nearest = distance;
            name = scene->landmarks[i].name;
        }
    }
    return name;
}

/* Typed names. */

name_fit landmark_name_fit(const char *name, const char *typed)
{
    if (text_equal_folded(name, typed))
        return NAME_EQUALS;
    for (; *typed && *name; name++)
        if (text_starts_with_folded(name, typed))
            return NAME_CONTAINS;
    return NAME_DIFFERS;
}

static name_fit best_fit(const texsim_scene *scene, const char *typed)
{
    name_fit best = NAME_DIFFERS;
    for (size_t i = 0; i < scene->landmark_count; i++)
        best = MAX(best, landmark_name_fit(scene->landmarks[i].name, typed));
    return best;
}

static bool refuse_name(const texsim_scene *scene, const char *typed, name_fit fit,
                        texsim_error *error)
{
    text_list names = {0};
    for (size_t i = 0, shown = 0; i < scene->landmark_count && shown <= MOST_NAMES_SHOWN; i++)
        if (landmark_name_fit(scene->landmarks[i].name, typed) == fit)
            text_list_add(&names, shown++ < MOST_NAMES_SHOWN ? scene->landmarks[i].name : "...");
    return FAIL_IN(error, TEXSIM_ERROR_USAGE, scene->directory, 0, "\"%s\" names %s %s", typed,
                   fit == NAME_DIFFERS ? "no place of the scene; its landmarks.csv has"
                                       : "several places; give one of",
                   names.text);
}

static bool add_stop(const texsim_scene *scene, const char *typed, landmark_route *route,
                     texsim_error *error)
{
    name_fit fit = best_fit(scene, typed);
    const texsim_landmark *found = NULL;
    const texsim_landmark *before = route->count > 0 ? route->items[route->count - 1] : NULL;
    for (size_t i = 0; fit != NAME_DIFFERS && i < scene->landmark_count; i++) {
        const texsim_landmark *landmark = &scene->landmarks[i];
        if (landmark_name_fit(landmark->name, typed) != fit)
            continue;
        if (found && !text_equal_folded(found->name, landmark->name))
            return refuse_name(scene, typed, fit, error);
        if (!found || (before && texsim_distance(landmark->position, before->position) <
                                     texsim_distance(found->position, before->position)))
            found = landmark;
    }
    return found ? ARRAY_PUSH(route, found, error) : refuse_name(scene, typed, fit, error);
}

/* Names may have commas of their own, so the longest whole name that starts the list wins. */
static size_t first_name_length(const texsim_scene *scene, const char *list)
{
    size_t length = strcspn(list, ",");
    for (size_t i = 0; i < scene->landmark_count; i++) {
        size_t own = strlen(scene->landmarks[i].name);
        if (own > length && text_starts_with_folded(list, scene->landmarks[i].name) &&
            strchr(",", list[own + strspn(list + own, " ")]))
            length = own;
    }
    while (length > 0 && list[length - 1] == ' ')
        length--;
    return length;
}

bool scene_route_via(const texsim_scene *scene, const char *names, landmark_route *route,
                     texsim_error *error)
{
    if (scene->landmark_count == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, scene->directory, 0,
                       "the scene has no named places; import it again with the game's text "
                       "files, or write a landmarks.csv with the columns name, x, y and z");
    bool ok = true;
    for (names += strspn(names, ", "); ok && *names; names += strspn(names, ", ")) {
        size_t length = first_name_length(scene, names);
        char *typed = text_printf(error, "%.*s", (int)length, names);
        ok = typed && add_stop(scene, typed, route, error);
        free(typed);
        names += length;
    }
    return ok && (route->count > 0 || FAIL(error, TEXSIM_ERROR_USAGE, "--via names no place"));
}

/* landmarks.csv. */

enum { NAME, X, Y, Z };

static const table_column columns[] = {[NAME] = {.name = "name", .required = true, .is_name = true},
                                       [X] = {.name = "x", .required = true},
                                       [Y] = {.name = "y", .required = true},
                                       [Z] = {.name = "z", .required = true}};

typedef struct landmark_rows {
    ARRAY(texsim_landmark) list;
    arena names;
} landmark_rows;

static bool read_row(void *context, table *t, texsim_error *error)
{
    landmark_rows *rows = context;
    texsim_landmark row;
    return table_name(t, NAME, &row.name, error) && table_number(t, X, &row.position.x, error) &&
           table_number(t, Y, &row.position.y, error) &&
           table_number(t, Z, &row.position.z, error) &&
           check_landmark(&row, rows->list.count, error) &&
           store_keep_text(&rows->names, &row.name, error) && ARRAY_PUSH(&rows->list, row, error);
}

static bool read_landmarks(texsim_scene *scene, const table_source *source, texsim_error *error)
{
    const table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = read_row};
    landmark_rows rows = {0};
    bool ok = table_read_source(source, &format, &rows, error) &&
              texsim_scene_set_landmarks(scene, rows.list.items, rows.list.count, error);
    free(rows.list.items);
    arena_free(&rows.names);
    return ok;
}

static bool write_landmarks(const texsim_scene *scene, buffer *out, output_file *file,
                            texsim_error *error)
{
    csv_header(out, "name,x,y,z");
    for (size_t i = 0; i < scene->landmark_count; i++) {
        const texsim_landmark *row = &scene->landmarks[i];
        csv_text(out, row->name);
        csv_number(out, row->position.x);
        csv_number(out, row->position.y);
        csv_number(out, row->position.z);
        csv_end_row(out);
    }
    return csv_spill(out, file, error);
}

static bool has_no_landmarks(const texsim_scene *scene)
{
    return scene->landmark_count == 0;
}

const scene_table scene_landmarks_table = {.file = "landmarks.csv",
                                           .optional = true,
                                           .is_empty = has_no_landmarks,
                                           .read = read_landmarks,
                                           .write = write_landmarks};
