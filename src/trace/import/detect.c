/* Telling the camera formats apart. Where a guess could misread a file, there is none. */
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "table/table.h"
#include "trace/import/readers.h"
#include "trace/import/text_layout.h"

#include <math.h>
#include <string.h>

#define UNIT_TOLERANCE 0.01 /* of a quaternion's squared length, as written to a few digits */
#define MOST_TEXT_ROWS 100

static bool has_text(byte_span bytes, const char *text)
{
    for (size_t at = 0; at < bytes.size; at++)
        if (span_starts_with((byte_span){bytes.data + at, bytes.size - at}, text, strlen(text)))
            return true;
    return false;
}

static bool is_json_object(byte_span bytes)
{
    size_t at = text_mark_size(bytes);
    while (at < bytes.size && bytes.data[at] <= ' ')
        at++;
    return at < bytes.size && bytes.data[at] == '{';
}

static texsim_camera_format by_name_or_magic(const camera_file *file)
{
    if (span_starts_with(file->bytes, "glTF", 4) || text_ends_with_folded(file->path, ".glb") ||
        text_ends_with_folded(file->path, ".gltf"))
        return TEXSIM_CAMERA_GLTF;
    if (is_json_object(file->bytes))
        return has_text(file->bytes, "\"asset\"") ? TEXSIM_CAMERA_GLTF : TEXSIM_CAMERA_ROUTE;
    if (text_ends_with_folded(file->path, ".tum"))
        return TEXSIM_CAMERA_TUM;
    if (text_ends_with_folded(file->path, ".chan"))
        return TEXSIM_CAMERA_CHAN;
    return TEXSIM_CAMERA_DETECT;
}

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

bool camera_detect(const camera_file *file, texsim_camera_format *format, texsim_error *error)
{
    *format = by_name_or_magic(file);
    if (*format != TEXSIM_CAMERA_DETECT)
        return true;

    const table_format any = {
        .headerless = true, .spaces = true, .ragged = true, .row = survey_row};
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
