/* Camera paths in delimited text: TUM, .chan, Unreal's CSV profile, and a user's own columns. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "trace/events.h"
#include "trace/import/readers.h"
#include "trace/import/text_layout.h"

#define DEFAULT_FPS 24.0
#define SECONDS_PER_MILLISECOND 1e-3

typedef struct text_dialect {
    const char *columns;
    /* Where the format fixes a row's cells: how many, and a description for the message. */
    size_t fewest_cells, most_cells;
    const char *row_description;
    bool is_profile; /* the time column is each frame's length in ms, and metadata ends the file */
} text_dialect;

typedef struct text_reading {
    const texsim_trace_import *options;
    const text_dialect *dialect;
    text_layout layout;
    texsim_trace *trace;
    texsim_camera camera;
    double first_time, elapsed; /* in the file's unit */
} text_reading;

static bool has_role(const text_reading *reading, text_role role)
{
    return reading->layout.roles[role] != NO_COLUMN;
}

static double fps_of(const texsim_trace_import *options)
{
    return options->fps > 0 ? options->fps : DEFAULT_FPS;
}

/* Without a time or a frame number, each row is a frame. */
static bool read_time(text_reading *reading, table *t, double *seconds, texsim_error *error)
{
    text_role role = has_role(reading, ROLE_TIME) ? ROLE_TIME : ROLE_FRAME;
    double time = (double)reading->trace->row_count;
    if (has_role(reading, role) && !table_number(t, reading->layout.roles[role], &time, error))
        return false;
    if (reading->dialect->is_profile)
        time = reading->elapsed += time;
    if (reading->trace->row_count == 0)
        reading->first_time = time;
    time -= reading->first_time;

    if (role == ROLE_FRAME)
        *seconds = time / fps_of(reading->options);
    else if (reading->dialect->is_profile)
        *seconds = time * SECONDS_PER_MILLISECOND;
    else
        *seconds = time * (reading->options->time_unit > 0 ? reading->options->time_unit : 1);
    return true;
}

static bool read_fov(text_reading *reading, table *t, texsim_error *error)
{
    size_t column = reading->layout.roles[ROLE_FOV_Y];
    double aperture = reading->options->aperture;
    double value;
    if (column == NO_COLUMN || reading->options->fov_y > 0 || table_is_empty(t, column))
        return true;
    if (!table_number(t, column, &value, error))
        return false;
    reading->camera.fov_y =
        aperture > 0 ? 2 * atan2(aperture / 2, value) / RADIANS_PER_DEGREE : value;
    return true;
}

static bool read_position(text_reading *reading, table *t, texsim_error *error)
{
    const size_t *roles = reading->layout.roles;
    texsim_vec3 *position = &reading->camera.position;
    return table_number(t, roles[ROLE_X], &position->x, error) &&
           table_number(t, roles[ROLE_Y], &position->y, error) &&
           table_number(t, roles[ROLE_Z], &position->z, error);
}

/* Above the first row of a file that is read by place, a line mostly of words is a title. */
static bool is_title(const text_reading *reading, const table *t)
{
    if (reading->layout.by_name || reading->trace->row_count)
        return false;
    size_t numbers = 0;
    for (size_t role = ROLE_X; role <= ROLE_Z; role++)
        numbers += number_starts(table_text(t, reading->layout.roles[role]));
    return numbers < 2 && !number_starts(table_cell_at(t, 0));
}

/* "[platform],Windows,[config],..." */
static bool is_metadata(const table *t)
{
    return table_cell_at(t, 0)[0] == '[' &&
           (table_cell_count(t) <= 2 || table_cell_at(t, 2)[0] == '[');
}

static bool check_cells(const text_dialect *dialect, const table *t, texsim_error *error)
{
    size_t count = table_cell_count(t);
    if (!dialect->row_description ||
        (count >= dialect->fewest_cells && count <= dialect->most_cells))
        return true;
    return FAIL(error, TEXSIM_ERROR_INPUT,
                "%zu columns are not a camera in this format, whose rows are \"%s\"; mend the row, "
                "or describe the file with --columns",
                count, dialect->row_description);
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    text_reading *reading = context;
    double time;
    if (is_title(reading, t) || (reading->dialect->is_profile && is_metadata(t)))
        return true;
    return check_cells(reading->dialect, t, error) && read_time(reading, t, &time, error) &&
           read_position(reading, t, error) && read_fov(reading, t, error) &&
           texsim_trace_add_row(reading->trace, time, reading->camera, error) &&
           (!has_role(reading, ROLE_EVENT) ||
            trace_add_events(reading->trace, table_text(t, reading->layout.roles[ROLE_EVENT]),
                             error));
}

static bool read_text(const camera_file *file, const text_dialect *dialect, texsim_trace *trace,
                      texsim_error *error)
{
    text_reading reading = {.options = file->options,
                            .dialect = dialect,
                            .trace = trace,
                            .camera.fov_y = TEXSIM_REFERENCE_FOV};
    bool ok = text_layout_parse(&reading.layout, dialect->columns, error);
    const table_format format = {.columns = reading.layout.columns,
                                 .column_count = reading.layout.column_count,
                                 .headerless = !reading.layout.by_name,
                                 .spaces = !dialect->is_profile,
                                 .ragged = dialect->is_profile,
                                 .row = read_row};
    ok = ok && table_parse(file->bytes, file->path, &format, &reading, error);
    if (ok && trace->row_count && !has_role(&reading, ROLE_TIME) && file->options->fps == 0)
        monitor_warn(file->monitor,
                     "%s: the file counts frames and does not state their rate, so %.0f a second "
                     "is assumed; import trace --fps sets another",
                     file->path, DEFAULT_FPS);
    arena_free(&reading.layout.names);
    return ok;
}

bool camera_read_tum(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    const text_dialect tum = {"time,tx,ty,tz", TUM_CELLS, TUM_CELLS, "time tx ty tz qx qy qz qw",
                              false};
    return read_text(file, &tum, trace, error);
}

bool camera_read_chan(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    const text_dialect chan = {"frame,tx,ty,tz,rx,ry,rz,fov_y", 7, 8,
                               "frame tx ty tz rx ry rz [fov_y]", false};
    return read_text(file, &chan, trace, error);
}

bool camera_read_unreal(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    const text_dialect unreal = {.columns =
                                     "time=" UNREAL_TIME ",x=" UNREAL_X ",y=View/PosY,z=View/PosZ",
                                 .is_profile = true};
    return read_text(file, &unreal, trace, error);
}

bool camera_read_columns(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    const text_dialect own = {.columns = file->options->columns};
    if (!own.columns)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the format needs --columns, such as --columns time,x,y,z");
    return read_text(file, &own, trace, error);
}
