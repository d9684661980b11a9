/* Reading the capture table. */
#include "commands/validate/capture.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/names.h"
#include "scene/point_cells.h"
#include "texture/content_key.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CAPTURE,
    CAMERA_X,
    CAMERA_Y,
    CAMERA_Z,
    FOV_Y,
    INSTANCE,
    X,
    Y,
    Z,
    ASSET,
    FORM,
    TEXTURE,
    KEY,
    TIME,
    BATCH
};

static const table_column columns[] = {
    [CAPTURE] = {.name = "capture", .required = true},
    [CAMERA_X] = {.name = "camera_x", .required = true},
    [CAMERA_Y] = {.name = "camera_y", .required = true},
    [CAMERA_Z] = {.name = "camera_z", .required = true},
    [FOV_Y] = {.name = "fov_y", .required = true},
    [INSTANCE] = {.name = "instance"},
    [X] = {.name = "x"},
    [Y] = {.name = "y"},
    [Z] = {.name = "z"},
    [ASSET] = {.name = "asset"},
    [FORM] = {.name = "form"},
    [TEXTURE] = {.name = "texture"},
    [KEY] = {.name = "key"},
    [TIME] = {.name = "time"},
    [BATCH] = {.name = "batch"},
};

#define NEEDS_INSTANCE "give `instance`, or its origin as `x`, `y` and `z`"
#define NEEDS_TEXTURE "give `asset` and `form`, or `texture`, or `key`"

typedef struct reading {
    texsim_capture *capture;
    name_map frames, textures;
    buffer identity; /* of the row's texture: all that the row says of it */
} reading;

static bool check_header(void *context, table *t, texsim_error *error)
{
    (void)context;
    if (!table_has(t, INSTANCE) && !(table_has(t, X) && table_has(t, Y) && table_has(t, Z)))
        return FAIL(error, TEXSIM_ERROR_INPUT, "no column names the instance; " NEEDS_INSTANCE);
    if (!(table_has(t, ASSET) && table_has(t, FORM)) && !table_has(t, TEXTURE) &&
        !table_has(t, KEY))
        return FAIL(error, TEXSIM_ERROR_INPUT, "no column names the texture; " NEEDS_TEXTURE);
    return true;
}

static bool read_camera(table *t, texsim_camera *camera, texsim_error *error)
{
    if (!point_read(t, CAMERA_X, &camera->position, error) ||
        !geometry_check_point(camera->position, "the camera", error) ||
        !table_number(t, FOV_Y, &camera->fov_y, error))
        return false;
    if (camera->fov_y <= 0 || camera->fov_y >= 180)
        return TABLE_FAIL(t, FOV_Y, error, "is not between 0 and 180 degrees");
    return true;
}

static bool read_frame(reading *r, const table *t, uint32_t *frame, texsim_error *error)
{
    const char *name;
    if (!table_name(t, CAPTURE, &name, error))
        return false;
    *frame = name_map_find(&r->frames, name);
    if (*frame != TEXSIM_NONE)
        return true;
    *frame = (uint32_t)r->capture->frames.count;
    name = arena_text(&r->capture->text, name, error);
    return name && name_map_add(&r->frames, name, *frame, NULL, error) &&
           ARRAY_PUSH(&r->capture->frames, name, error);
}

static bool read_instance(texsim_capture *capture, table *t, capture_row *row, texsim_error *error)
{
    const char *name = table_text(t, INSTANCE);
    bool has_origin = !point_is_empty(t, X);
    if (!*name && !has_origin)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the row names no instance; " NEEDS_INSTANCE);
    if (has_origin && (!point_read(t, X, &row->origin, error) ||
                       !geometry_check_point(row->origin, "the origin", error)))
        return false;

    size_t count = capture->rows.count;
    const char *before = count > 0 ? capture->rows.items[count - 1].instance : "";
    row->instance = strcmp(name, before) == 0 ? before : arena_text(&capture->text, name, error);
    return row->instance != NULL;
}

static bool add_texture(reading *r, capture_texture given, texsim_error *error)
{
    texsim_capture *capture = r->capture;
    const char *identity = (const char *)r->identity.data;
    const char **texts[] = {&identity, &given.asset, &given.name, &given.key};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = arena_text(&capture->text, *texts[i], error);
        if (!*texts[i])
            return false;
    }
    return name_map_add(&r->textures, identity, (uint32_t)capture->textures.count, NULL, error) &&
           ARRAY_PUSH(&capture->textures, given, error);
}

static bool read_texture(reading *r, const table *t, uint32_t *texture, texsim_error *error)
{
    capture_texture given = {table_text(t, ASSET), table_text(t, TEXTURE), table_text(t, KEY),
                             FORM_UNKNOWN};
    if (!table_optional_choice(t, FORM, "full|low|hd|sd", &given.form, error))
        return false;
    if (given.form != FORM_UNKNOWN)
        given.form %= 2;
    if (!(*given.asset && given.form != FORM_UNKNOWN) && !*given.name && !*given.key)
        return FAIL(error, TEXSIM_ERROR_INPUT, "the row names no texture; " NEEDS_TEXTURE);
    if (*given.key && !content_key_is_valid(given.key))
        return TABLE_FAIL(t, KEY, error, "is not a content key, such as " CONTENT_KEY_EXAMPLE);

    r->identity.size = 0;
    buffer_printf(&r->identity, "%d %s %zu %s%s", given.form, given.key, strlen(given.asset),
                  given.asset, given.name);
    buffer_u8(&r->identity, 0);
    if (!buffer_check(&r->identity, error))
        return false;
    *texture = name_map_find(&r->textures, (const char *)r->identity.data);
    if (*texture != TEXSIM_NONE)
        return true;
    *texture = (uint32_t)r->capture->textures.count;
    return add_texture(r, given, error);
}

static bool read_batch(table *t, uint32_t *batch, texsim_error *error)
{
    uint64_t count = 1;
    if (!table_optional_count(t, BATCH, UINT32_MAX, &count, error))
        return false;
    if (count == 0)
        return TABLE_FAIL(t, BATCH, error, "is not 1 or more; it counts the draw's instances");
    *batch = (uint32_t)count;
    return true;
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    reading *r = context;
    if (r->capture->rows.count == LIMIT_CAPTURE_ROWS)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "a capture table may have %d rows; split it between two frames",
                    LIMIT_CAPTURE_ROWS);
    capture_row row = {.line = table_line(t), .time = NAN, .origin = {NAN, NAN, NAN}};
    return read_frame(r, t, &row.frame, error) && read_camera(t, &row.camera, error) &&
           read_instance(r->capture, t, &row, error) && read_texture(r, t, &row.texture, error) &&
           table_optional_number(t, TIME, &row.time, error) && read_batch(t, &row.batch, error) &&
           ARRAY_PUSH(&r->capture->rows, row, error);
}

static const table_format format = {
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .other_columns = "event|slot|other_x|other_y|other_z", /* the exporter writes them */
    .header = check_header,
    .row = read_row};

static bool reading_begin(reading *r, const char *path, texsim_error *error)
{
    *r = (reading){0};
    if (!path)
        return FAIL(error, TEXSIM_ERROR_USAGE, "a capture is read from a file; name one");
    r->capture = array_new(1, sizeof *r->capture, error);
    if (!r->capture)
        return false;
    r->capture->path = arena_text(&r->capture->text, path, error);
    return r->capture->path != NULL;
}

static texsim_capture *reading_end(reading *r, bool ok)
{
    name_map_free(&r->frames);
    name_map_free(&r->textures);
    buffer_free(&r->identity);
    if (ok)
        return r->capture;
    texsim_capture_free(r->capture);
    return NULL;
}

texsim_capture *texsim_capture_load(const char *path, const texsim_monitor *monitor,
                                    texsim_error *error)
{
    reading r;
    bool ok = reading_begin(&r, path, error) && table_read(path, &format, &r, monitor, error);
    return reading_end(&r, ok);
}

texsim_capture *capture_parse(byte_span text, const char *name, texsim_error *error)
{
    reading r;
    bool ok = reading_begin(&r, name, error) && table_parse(text, name, &format, &r, error);
    return reading_end(&r, ok);
}

void texsim_capture_free(texsim_capture *capture)
{
    if (!capture)
        return;
    free(capture->frames.items);
    free(capture->textures.items);
    free(capture->rows.items);
    arena_free(&capture->text);
    free(capture);
}
