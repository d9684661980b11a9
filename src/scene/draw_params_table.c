/* draw_params.csv. */
#include "base/array.h"
#include "scene/tables.h"
#include "table/csv.h"
#include "table/table.h"

#include <math.h>

enum { ID, BORDER, PLAY, SCALE, DRAW_DISTANCE };

static const table_column columns[] = {
    [ID] = {.name = "id", .required = true},     [BORDER] = {.name = "border", .required = true},
    [PLAY] = {.name = "play", .required = true}, [SCALE] = {.name = "scale"},
    [DRAW_DISTANCE] = {.name = "draw_distance"},
};

static bool read_row(void *context, table *t, texsim_error *error)
{
    texsim_scene *scene = context;
    texsim_draw_param row = {.scale = 1, .draw_distance = INFINITY};
    if (!table_integer(t, ID, &row.id, error))
        return false;
    if (texsim_scene_find_draw_param(scene, row.id) != TEXSIM_NONE)
        return TABLE_FAIL(t, ID, error, "is defined twice; remove one of the rows");
    return table_number(t, BORDER, &row.border, error) && table_number(t, PLAY, &row.play, error) &&
           table_optional_number(t, SCALE, &row.scale, error) &&
           table_optional_number(t, DRAW_DISTANCE, &row.draw_distance, error) &&
           texsim_scene_set_draw_param(scene, &row, error);
}

static bool read_draw_params(texsim_scene *scene, const table_source *source, texsim_error *error)
{
    const table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = read_row};
    return table_read_source(source, &format, scene, error);
}

static bool write_draw_params(const texsim_scene *scene, buffer *out, output_file *file,
                              texsim_error *error)
{
    csv_header(out, "id,border,play,scale,draw_distance");
    for (uint32_t i = 0; i < scene->draw_param_count; i++) {
        const texsim_draw_param *row = &scene->draw_params[i];
        csv_integer(out, row->id);
        csv_number(out, row->border);
        csv_number(out, row->play);
        csv_number(out, row->scale);
        csv_number(out, row->draw_distance);
        csv_end_row(out);
        if (!csv_spill(out, file, error))
            return false;
    }
    return true;
}

const scene_table scene_draw_params_table = {.file = "draw_params.csv",
                                             .optional = true,
                                             .read = read_draw_params,
                                             .write = write_draw_params};
