/* Importing a camera file: find its format, read it, adjust it, and review the result. */
#include "trace/import/readers.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/file.h"
#include "io/gltf.h"
#include "scene/game.h"
#include "trace/trace.h"

#include <math.h>
#include <string.h>

#define DETECT_BYTES (64 * KIB)

static bool read_trace_table(const camera_file *file, texsim_trace *trace, texsim_error *error)
{
    table_source source = {file->path, file->is_streamed ? NULL : &file->bytes, file->monitor};
    return trace_table_read(&source, trace, error);
}

static const camera_format formats[] = {
    [TEXSIM_CAMERA_DETECT] = {"a camera file", NULL, NULL, 0},
    [TEXSIM_CAMERA_TRACE] = {"a trace table", read_trace_table, "x,y,z", 1},
    [TEXSIM_CAMERA_GLTF] = {"a glTF camera", camera_read_gltf, "x,y,-z", 1},
    [TEXSIM_CAMERA_TUM] = {"a TUM trajectory", camera_read_tum, "x,z,y", 1},
    [TEXSIM_CAMERA_CHAN] = {"a .chan camera", camera_read_chan, "x,y,-z", 1},
    [TEXSIM_CAMERA_UNREAL] = {"an Unreal CSV profile", camera_read_unreal, "y,z,x", 0.01},
    [TEXSIM_CAMERA_COLUMNS] = {"delimited text", camera_read_columns, "x,y,z", 1},
};

/* One that cannot be read, for a value that names no format. */
static const camera_format *format_of(texsim_camera_format format)
{
    for (size_t i = 0; format == TEXSIM_CAMERA_ROUTE && game_registry[i]; i++)
        if (game_registry[i]->route)
            return game_registry[i]->route;
    bool is_known = (size_t)format < COUNT_OF(formats) && formats[format].read;
    return &formats[is_known ? format : TEXSIM_CAMERA_DETECT];
}

const char *texsim_camera_format_name(texsim_camera_format format)
{
    return format_of(format)->name;
}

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

static bool choose_format(const camera_file *file, texsim_camera_format *format,
                          texsim_error *error)
{
    *format = file->options->format;
    if (*format == TEXSIM_CAMERA_DETECT)
        *format = file->options->columns ? TEXSIM_CAMERA_COLUMNS : by_name_or_magic(file);
    if (*format == TEXSIM_CAMERA_DETECT)
        return camera_detect_text(file, format, error);
    return format_of(*format)->read ||
           FAIL(error, TEXSIM_ERROR_USAGE, "camera format %d is unknown", (int)*format);
}

static bool check_options(const texsim_trace_import *options, texsim_camera_format format,
                          texsim_error *error)
{
    bool is_columns = format == TEXSIM_CAMERA_COLUMNS;
    bool counts_frames = is_columns || format == TEXSIM_CAMERA_CHAN;
    const struct {
        const char *flag;
        double value; /* 0 if it is not set */
        bool applies;
    } checks[] = {
        {"columns", options->columns != NULL, is_columns},
        {"fps", options->fps, counts_frames},
        {"aperture", options->aperture, counts_frames},
        {"time-unit", options->time_unit, is_columns || format == TEXSIM_CAMERA_TUM},
        {"camera", options->camera != NULL, format == TEXSIM_CAMERA_GLTF},
        {"scale", options->scale, true},
        {"fov", options->fov_y, true},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (!isfinite(checks[i].value) || checks[i].value < 0)
            return FAIL(error, TEXSIM_ERROR_USAGE, "--%s must be above 0", checks[i].flag);
        if (checks[i].value > 0 && !checks[i].applies)
            return FAIL(error, TEXSIM_ERROR_USAGE, "--%s does not apply to %s; leave it out",
                        checks[i].flag, format_of(format)->name);
    }
    return true;
}

static bool asks_for_change(const texsim_trace_import *options)
{
    return options->axes || options->scale > 0 || options->heading != 0 || options->offset.x != 0 ||
           options->offset.y != 0 || options->offset.z != 0 || options->follow_camera ||
           options->fov_y > 0;
}

static bool read_raw(const camera_file *file, texsim_camera_format format, texsim_trace *trace,
                     texsim_error *error)
{
    return format_of(format)->read(file, trace, error) &&
           (trace->row_count || FAIL(error, TEXSIM_ERROR_INPUT,
                                     "read as %s, the file has no position in it; check --format",
                                     format_of(format)->name));
}

static bool read_adjusted(const camera_file *file, texsim_camera_format format, texsim_trace *trace,
                          texsim_error *error)
{
    texsim_trace_import options = *file->options;
    if (format == TEXSIM_CAMERA_TRACE && !asks_for_change(&options))
        return read_raw(file, format, trace, error);
    options.axes = options.axes ? options.axes : format_of(format)->axes;
    options.scale = (options.scale > 0 ? options.scale : 1) * format_of(format)->metres;
    texsim_trace *raw = texsim_trace_create(error);
    bool ok =
        raw && read_raw(file, format, raw, error) && camera_adjust(raw, &options, trace, error);
    texsim_trace_free(raw);
    return ok;
}

static texsim_trace *import_as(const camera_file *file, texsim_camera_format format,
                               texsim_error *error)
{
    if (!check_options(file->options, format, error))
        return NULL;
    texsim_trace *trace = texsim_trace_create(error);
    if (!trace || !trace_set_path(trace, file->path, error) ||
        (format != TEXSIM_CAMERA_TRACE && !trace_add_source(trace, file->path, error)) ||
        !read_adjusted(file, format, trace, error)) {
        if (error->code != TEXSIM_ERROR_USAGE && error->code != TEXSIM_ERROR_CANCELLED)
            error_name_file(error, file->path);
        texsim_trace_free(trace);
        return NULL;
    }
    trace_review(trace, file->monitor);
    if (file->options->scene)
        trace_check_nearness(trace, file->options->scene, file->monitor);
    return trace;
}

texsim_trace *camera_import(const camera_file *file, texsim_camera_format *found,
                            texsim_error *error)
{
    camera_file text = *file;
    buffer decoded = {0};
    bool ok = (text_as_utf8(&text.bytes, &decoded, error) || FAIL_FROM(error, file->path)) &&
              choose_format(&text, found, error);
    texsim_trace *trace = ok ? import_as(&text, *found, error) : NULL;
    buffer_free(&decoded);
    return trace;
}

/* Of a trace table on disk only the start is read here, and the rest is streamed. A pipe can be
 * read only once and UTF-16 must be converted first, so those are read whole. */
static texsim_trace *import_from_disk(camera_file *file, buffer *content,
                                      texsim_camera_format *found, texsim_error *error)
{
    *found = TEXSIM_CAMERA_DETECT;
    if (file_examine(file->path).kind == FILE_REGULAR) {
        if (!file_read_range(file->path, 0, DETECT_BYTES, content, error))
            return NULL;
        file->bytes = buffer_span(content);
        if (!text_is_utf16(file->bytes) && !choose_format(file, found, error))
            return NULL;
        file->is_streamed = *found == TEXSIM_CAMERA_TRACE;
        if (file->is_streamed)
            return import_as(file, *found, error);
    }
    if (!file_read(file->path, *found == TEXSIM_CAMERA_GLTF ? LIMIT_GLTF_BYTES : LIMIT_TEXT_BYTES,
                   content, error))
        return NULL;
    file->bytes = buffer_span(content);
    return camera_import(file, found, error);
}

texsim_trace *texsim_import_trace(const char *path, const texsim_trace_import *options,
                                  texsim_camera_format *found, const texsim_monitor *monitor,
                                  texsim_error *error)
{
    if (!path) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the camera file's path is NULL");
        return NULL;
    }
    const texsim_trace_import defaults = {0};
    camera_file file = {.path = path, .options = options ? options : &defaults, .monitor = monitor};
    buffer content = {0};
    texsim_camera_format format;
    texsim_trace *trace = import_from_disk(&file, &content, found ? found : &format, error);
    buffer_free(&content);
    return trace;
}
