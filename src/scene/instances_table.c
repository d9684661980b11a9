/* instances.csv. */
#include "base/array.h"
#include "base/error.h"
#include "scene/builder.h"
#include "scene/instance_feed.h"
#include "scene/point_cells.h"
#include "scene/tables.h"
#include "table/csv.h"
#include "table/table.h"

#include <math.h>

enum {
    INSTANCE,
    MODEL,
    DRAW_PARAM,
    RANGE,
    SPAN_SCALE,
    BOX_MIN,
    BOX_MAX = BOX_MIN + 3,
    ORIGIN = BOX_MAX + 3
};

static const table_column columns[] = {
    [INSTANCE] = {.name = "instance", .required = true, .is_name = true},
    [MODEL] = {.name = "model", .required = true},
    [DRAW_PARAM] = {.name = "draw_param"},
    [RANGE] = {.name = "range"},
    [SPAN_SCALE] = {.name = "span_scale"},
    [BOX_MIN] = {.name = "min_x", .required = true},
    {.name = "min_y", .required = true},
    {.name = "min_z", .required = true},
    [BOX_MAX] = {.name = "max_x", .required = true},
    {.name = "max_y", .required = true},
    {.name = "max_z", .required = true},
    [ORIGIN] = {.name = "x"},
    {.name = "y"},
    {.name = "z"},
};

typedef struct instance_rows {
    const texsim_scene *scene;
    instance_feed *feed;
} instance_rows;

static bool read_model(const texsim_scene *scene, const table *t, uint32_t *model,
                       texsim_error *error)
{
    const char *name;
    if (!table_name(t, MODEL, &name, error))
        return false;
    *model = texsim_scene_find_model(scene, name);
    return *model != TEXSIM_NONE ||
           TABLE_FAIL(t, MODEL, error, "is not in models.csv; add it there, or correct the name");
}

static bool read_draw_param(const texsim_scene *scene, table *t, uint32_t *row, texsim_error *error)
{
    *row = scene_find_draw_param_text(scene, table_text(t, DRAW_PARAM));
    if (*row != TEXSIM_NONE || table_is_empty(t, DRAW_PARAM))
        return true;
    int64_t id;
    if (!table_integer(t, DRAW_PARAM, &id, error))
        return false;
    *row = texsim_scene_find_draw_param(scene, id);
    return *row != TEXSIM_NONE ||
           TABLE_FAIL(t, DRAW_PARAM, error,
                      "is not in draw_params.csv; add it there, or leave the cell empty");
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    const instance_rows *rows = context;
    const texsim_scene *scene = rows->scene;
    texsim_instance instance = {.origin = {NAN, NAN, NAN}, .range = INFINITY};
    double span_scale = 1;
    return table_name(t, INSTANCE, &instance.name, error) &&
           read_model(scene, t, &instance.model, error) &&
           read_draw_param(scene, t, &instance.draw_param, error) &&
           point_read(t, BOX_MIN, &instance.box.min, error) &&
           point_read(t, BOX_MAX, &instance.box.max, error) &&
           point_read_optional(t, ORIGIN, &instance.origin, error) &&
           table_optional_number(t, RANGE, &instance.range, error) &&
           table_optional_number(t, SPAN_SCALE, &span_scale, error) &&
           instance_feed_add(rows->feed, &instance, span_scale, table_line(t), error);
}

static bool read_instances(texsim_scene *scene, const table_source *source, texsim_error *error)
{
    const table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = read_row};
    instance_rows rows = {scene, instance_feed_open(scene, source->path, error)};
    if (!rows.feed)
        return false;
    /* A fault in the rows that are still to be stored comes before any that stopped the reading. */
    bool is_read = table_read_source(source, &format, &rows, error);
    return instance_feed_close(rows.feed, error) && is_read;
}

static void write_row(buffer *out, const texsim_scene *scene, const texsim_instance *instance)
{
    csv_text(out, instance->name);
    csv_text(out, scene->models[instance->model].name);
    if (instance->draw_param == TEXSIM_NONE)
        csv_empty(out);
    else
        csv_integer(out, scene->draw_params[instance->draw_param].id);
    point_write(out, instance->box.min);
    point_write(out, instance->box.max);
    point_write(out, instance->origin);
    csv_number(out, instance->range);
    if (scene_has_span_scales(scene))
        csv_number(out, texsim_scene_span_scale(scene, (uint32_t)(instance - scene->instances)));
    csv_end_row(out);
}

static bool write_instances(const texsim_scene *scene, buffer *out, output_file *file,
                            texsim_error *error)
{
    buffer_text(out, "instance,model,draw_param,min_x,min_y,min_z,max_x,max_y,max_z,x,y,z,range");
    csv_header(out, scene_has_span_scales(scene) ? ",span_scale" : "");
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        write_row(out, scene, &scene->instances[i]);
        if (!csv_spill(out, file, error))
            return false;
    }
    return true;
}

const scene_table scene_instances_table = {
    .file = "instances.csv", .read = read_instances, .write = write_instances};
