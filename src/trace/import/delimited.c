/* Camera paths in delimited text: TUM, .chan, Unreal's CSV profile, and a user's own columns. */
#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"
#include "table/table.h"
#include "trace/import/readers.h"
#include "trace/trace.h"

#include <inttypes.h>
#include <string.h>

/* Which column holds what, as --columns describes it. */

#define LIMIT_CAMERA_COLUMNS 256

#define TUM_CELLS 8
#define TUM_QUATERNION 4 /* the place of its first cell */
#define UNREAL_TIME "FrameTime"
#define UNREAL_X "View/PosX"

typedef enum text_role {
    ROLE_TIME,
    ROLE_FRAME,
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_FOV_Y,
    ROLE_EVENT,
    ROLE_COUNT
} text_role;

#define NO_COLUMN SIZE_MAX

/* Starts zeroed; the owner frees `names`. */
typedef struct text_layout {
    table_column columns[LIMIT_CAMERA_COLUMNS];
    size_t column_count;
    size_t roles[ROLE_COUNT]; /* an index into `columns`, or NO_COLUMN */
    bool by_name;             /* if not, `columns` is in the file's order */
    arena names;
} text_layout;

/* Reads a description in any of the forms that --columns takes. */

#define FORMS \
    "list the file's columns in order, as time,x,y,z,-,fov_y with - for one to skip, or pair " \
    "them " \
    "up, as time=Seconds,x=PosX,... or time=1,x=2,..."

/* ROLE_COUNT is a column to skip. The rotations are here so that a path can be named as it is. */
static const struct {
    const char *name;
    text_role role;
} words[] = {
    {"time", ROLE_TIME}, {"frame", ROLE_FRAME}, {"x", ROLE_X},         {"y", ROLE_Y},
    {"z", ROLE_Z},       {"fov_y", ROLE_FOV_Y}, {"event", ROLE_EVENT}, {"t", ROLE_TIME},
    {"tx", ROLE_X},      {"ty", ROLE_Y},        {"tz", ROLE_Z},        {"fov", ROLE_FOV_Y},
    {"-", ROLE_COUNT},   {"_", ROLE_COUNT},     {"", ROLE_COUNT},      {"rx", ROLE_COUNT},
    {"ry", ROLE_COUNT},  {"rz", ROLE_COUNT},    {"qx", ROLE_COUNT},    {"qy", ROLE_COUNT},
    {"qz", ROLE_COUNT},  {"qw", ROLE_COUNT},
};

static bool find_role(const char *word, text_role *role, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *role = words[i].role;
        if (text_equal_folded(word, words[i].name))
            return true;
    }
    return FAIL(error, TEXSIM_ERROR_USAGE,
                "--columns: \"%s\" is not one of time, frame, x, y, z, fov_y and event; " FORMS,
                word);
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t size = strlen(text); size && text[size - 1] == ' '; size--)
        text[size - 1] = 0;
    return text;
}

static bool assign(text_layout *layout, text_role role, uint64_t index, const char *name,
                   texsim_error *error)
{
    if (index >= LIMIT_CAMERA_COLUMNS)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--columns: columns are numbered from 1 to %d",
                    LIMIT_CAMERA_COLUMNS);
    if (role == ROLE_COUNT)
        return true;
    if (layout->roles[role] != NO_COLUMN || layout->columns[index].name)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--columns: %s or its column is given twice",
                    words[role].name);
    layout->roles[role] = (size_t)index;
    layout->columns[index] =
        (table_column){.name = name, .required = layout->by_name || role <= ROLE_Z};
    layout->column_count = MAX(layout->column_count, (size_t)index + 1);
    return true;
}

/* One item, the `place`th: "x", "x=3" or "x=PosX". */
static bool read_item(text_layout *layout, char *item, size_t place, texsim_error *error)
{
    char *sign = strchr(item, '=');
    if (sign)
        *sign = 0;
    const char *word = trim(item);
    const char *source = sign ? trim(sign + 1) : NULL;
    int64_t number = (int64_t)place + 1;
    bool by_name = source && !number_parse_integer(source, &number);
    text_role role;
    if (!find_role(word, &role, error))
        return false;
    if (place > 0 && by_name != layout->by_name)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--columns mixes names and places; " FORMS);
    layout->by_name = by_name;
    return by_name ? assign(layout, role, layout->column_count, source, error)
                   : assign(layout, role, (uint64_t)number - 1, word, error);
}

static bool text_layout_parse(text_layout *layout, const char *description, texsim_error *error)
{
    for (size_t role = 0; role < ROLE_COUNT; role++)
        layout->roles[role] = NO_COLUMN;
    char *item = arena_text(&layout->names, description, error);
    if (!item)
        return false;
    for (size_t place = 0; item; place++) {
        char *comma = strchr(item, ',');
        if (comma)
            *comma = 0;
        if (!read_item(layout, item, place, error))
            return false;
        item = comma ? comma + 1 : NULL;
    }
    for (size_t role = ROLE_X; role <= ROLE_Z; role++)
        if (layout->roles[role] == NO_COLUMN)
            return FAIL(error, TEXSIM_ERROR_USAGE, "--columns does not say where %s is; " FORMS,
                        words[role].name);
    return true;
}

/* Reading the rows. */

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
    size_t rows_met, lost_rows;
    uint64_t first_lost_line;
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
    double time = (double)reading->rows_met;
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
                "%zu columns are not a camera in this format, whose rows are \"%s\"; correct the "
                "row, or describe the file with --columns",
                count, dialect->row_description);
}

/* As C libraries print it: "NaN", "-nan(ind)", "1.#QNAN", "-1.#IND". */
static bool is_nan(const char *cell)
{
    cell += *cell == '-' || *cell == '+';
    return text_equal_folded(cell, "nan") || text_starts_with_folded(cell, "nan(") ||
           text_starts_with_folded(cell, "1.#QNAN") || text_starts_with_folded(cell, "1.#IND");
}

/* Trackers write NaN for as long as they have lost the camera. */
static bool is_lost(const text_reading *reading, const table *t)
{
    for (size_t role = ROLE_X; role <= ROLE_Z; role++)
        if (is_nan(table_text(t, reading->layout.roles[role])))
            return true;
    return false;
}

/* A profile's rows end early until the engine first reports the view. */
static bool precedes_view(const text_reading *reading, const table *t)
{
    return reading->dialect->is_profile && reading->trace->row_count == 0 &&
           table_is_empty(t, reading->layout.roles[ROLE_X]);
}

static bool add_row(text_reading *reading, table *t, texsim_error *error)
{
    double time;
    return check_cells(reading->dialect, t, error) && read_time(reading, t, &time, error) &&
           read_position(reading, t, error) && read_fov(reading, t, error) &&
           texsim_trace_add_row(reading->trace, time, reading->camera, error);
}

/* A lost row's time still passes, and its events join the row before it. */
static bool skip_lost_row(text_reading *reading, table *t, texsim_error *error)
{
    if (reading->lost_rows++ == 0)
        reading->first_lost_line = table_line(t);
    double time;
    return !reading->dialect->is_profile || read_time(reading, t, &time, error);
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    text_reading *reading = context;
    bool lost = is_lost(reading, t);
    if (!lost && (is_title(reading, t) || (reading->dialect->is_profile && is_metadata(t)) ||
                  precedes_view(reading, t)))
        return true;
    if (!(lost ? skip_lost_row : add_row)(reading, t, error))
        return false;
    reading->rows_met++;
    return !has_role(reading, ROLE_EVENT) || reading->trace->row_count == 0 ||
           trace_add_events(reading->trace, table_text(t, reading->layout.roles[ROLE_EVENT]),
                            error);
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
                                 .never_empty = dialect->row_description != NULL,
                                 .ragged = dialect->is_profile,
                                 .row = read_row};
    ok = ok && table_parse(file->bytes, file->path, &format, &reading, error);
    if (ok && trace->row_count && !has_role(&reading, ROLE_TIME) && file->options->fps == 0)
        monitor_warn(file->monitor,
                     "%s: the file counts frames and does not state their rate, so %.0f a second "
                     "is assumed; import trace --fps sets another",
                     file->path, DEFAULT_FPS);
    if (ok && reading.lost_rows)
        monitor_warn(file->monitor,
                     "%s:%" PRIu64 ": the position is NaN, as where tracking was lost; the path "
                     "leaves out %s such row%s and goes straight across",
                     file->path, reading.first_lost_line,
                     number_format_count(reading.lost_rows).text,
                     reading.lost_rows == 1 ? "" : "s");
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

/* Where the first or the last line that has `word` in it lies. Empty if there is none. */
static byte_span find_line(byte_span text, const char *word, bool last)
{
    size_t size = strlen(word);
    for (size_t i = 0; i + size <= text.size; i++) {
        size_t start = last ? text.size - size - i : i, end = start;
        if (memcmp(text.data + start, word, size) != 0)
            continue;
        while (start > 0 && text.data[start - 1] != '\n' && text.data[start - 1] != '\r')
            start--;
        while (end < text.size && text.data[end] != '\n' && text.data[end] != '\r')
            end++;
        return (byte_span){text.data + start, end - start};
    }
    return (byte_span){0};
}

/* Unreal adds columns as it runs, and repeats the header at the end with all of them. If only that
 * one has the view, `text` gets the file with it in the place of the first. */
static bool use_closing_header(byte_span *text, buffer *storage, texsim_error *error)
{
    byte_span opening = find_line(*text, UNREAL_TIME, false);
    if (!opening.size || find_line(opening, UNREAL_X, false).size)
        return true;
    byte_span closing = find_line(*text, UNREAL_X, true);
    if (!closing.size)
        return true;
    size_t before = (size_t)(opening.data - text->data);
    buffer_append(storage, text->data, before);
    buffer_append(storage, closing.data, closing.size);
    buffer_append(storage, opening.data + opening.size, text->size - before - opening.size);
    *text = buffer_span(storage);
    return buffer_check(storage, error);
}

bool camera_read_unreal(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    const text_dialect unreal = {.columns =
                                     "time=" UNREAL_TIME ",x=" UNREAL_X ",y=View/PosY,z=View/PosZ",
                                 .is_profile = true};
    camera_file complete = *file;
    buffer storage = {0};
    bool ok = use_closing_header(&complete.bytes, &storage, error) &&
              read_text(&complete, &unreal, trace, error);
    buffer_free(&storage);
    return ok;
}

bool camera_read_columns(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    const text_dialect own = {.columns = file->options->columns};
    if (!own.columns)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the format needs --columns, such as --columns time,x,y,z");
    return read_text(file, &own, trace, error);
}

/* Telling the formats apart. Where a guess could misread a file, there is none. */

#define UNIT_TOLERANCE 0.01 /* of a quaternion's squared length, as written to a few digits */
#define MOST_TEXT_ROWS 100

/* What the text shows, down to its first row of numbers. */
typedef struct text_survey {
    size_t text_rows;
    bool names_x, names_view;
    bool ends_in_quaternion;
} text_survey;

static bool read_loosely(const char *cell, double *value)
{
    return number_parse(cell, value) || number_parse_sized(cell, strlen(cell), ',', value);
}

/* Stops the reading, by failing, once there is no more to learn. */
static bool survey_row(void *context, table *t, texsim_error *error)
{
    text_survey *survey = context;
    size_t count = table_cell_count(t);
    size_t numbers = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const char *cell = table_cell_at(t, i);
        double value = 0;
        numbers += read_loosely(cell, &value);
        squares += i >= TUM_QUATERNION ? value * value : 0;
        survey->names_x |= text_equal_folded(cell, "x");
        survey->names_view |=
            text_equal_folded(cell, UNREAL_X) || text_equal_folded(cell, UNREAL_TIME);
    }
    if (numbers == count && count > 1) {
        survey->ends_in_quaternion = count == TUM_CELLS && fabs(squares - 1) < UNIT_TOLERANCE;
    } else if (++survey->text_rows < MOST_TEXT_ROWS) {
        return true;
    }
    return FAIL(error, TEXSIM_ERROR_CANCELLED, "seen enough");
}

bool camera_detect_text(const camera_file *file, texsim_camera_format *format, texsim_error *error)
{
    const table_format any = {
        .headerless = true, .spaces = true, .never_empty = true, .ragged = true, .row = survey_row};
    text_survey survey = {0};
    texsim_error stop;
    if (!table_parse(file->bytes, file->path, &any, &survey, &stop) &&
        stop.code == TEXSIM_ERROR_MEMORY)
        return FAIL_MEMORY(error);

    if (survey.names_view && !survey.names_x)
        *format = TEXSIM_CAMERA_UNREAL;
    else if (survey.ends_in_quaternion && !survey.names_x)
        *format = TEXSIM_CAMERA_TUM;
    else
        *format = TEXSIM_CAMERA_TRACE;
    return true;
}
