/* Reading and writing the trace table. */
#include "trace/trace.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "io/file.h"
#include "scene/point_cells.h"
#include "table/csv.h"

#include <assert.h>
#include <string.h>

/* Events as the `event` column spells them. */

#define GAPS " \t\r\n"

const char *texsim_event_name(texsim_event_kind kind)
{
    static const char *const names[] = {"cut",       "load_begin", "load_end",
                                        "menu_open", "menu_close", "pressure"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "unknown";
}

static const char *skip_gaps(const char *text)
{
    return text + strspn(text, GAPS);
}

/* Moves to the next word. False at the cell's end, or at a remark that follows the events. */
static bool find_word(const char **at)
{
    *at = skip_gaps(*at);
    return **at && **at != '#';
}

static bool ends_word(const char *at)
{
    return !*at || strchr(GAPS, *at);
}

/* Moves past "=N". */
static bool take_step(const char **at, int *step)
{
    const char *sign = skip_gaps(*at);
    if (*sign != '=')
        return false;
    const char *digit = skip_gaps(sign + 1);
    if (*digit < '0' || *digit > '0' + TEXSIM_MAX_PRESSURE)
        return false;
    *step = *digit - '0';
    *at = digit + 1;
    return true;
}

/* Moves past the event, or stays if there is none. */
static bool take_event(const char **at, texsim_event *event)
{
    for (int kind = TEXSIM_EVENT_CUT; kind <= TEXSIM_EVENT_PRESSURE; kind++) {
        *event = (texsim_event){.kind = (texsim_event_kind)kind};
        const char *name = texsim_event_name(event->kind);
        if (!text_starts_with_folded(*at, name))
            continue;
        const char *end = *at + strlen(name);
        if ((kind == TEXSIM_EVENT_PRESSURE && !take_step(&end, &event->step)) || !ends_word(end))
            return false;
        *at = end;
        return true;
    }
    return false;
}

bool trace_add_events(texsim_trace *trace, const char *cell, texsim_error *error)
{
    texsim_event event;
    while (find_word(&cell)) {
        if (!take_event(&cell, &event))
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "event \"%.*s\" is not known; give cut, load_begin, load_end, menu_open, "
                        "menu_close or pressure=0 to %d, with spaces between them",
                        (int)MIN(strcspn(cell, GAPS), 100), cell, TEXSIM_MAX_PRESSURE);
        if (!texsim_trace_add_event(trace, event.kind, event.step, error))
            return false;
    }
    return true;
}

static bool trace_lists_event(const char *cell, texsim_event_kind kind)
{
    texsim_event event;
    while (find_word(&cell) && take_event(&cell, &event))
        if (event.kind == kind)
            return true;
    return false;
}

static void trace_write_events(buffer *out, const texsim_trace *trace, const texsim_trace_row *row)
{
    for (uint32_t i = 0; i < row->event_count; i++) {
        const texsim_event *event = &trace->events[row->first_event + i];
        buffer_printf(out, "%s%s", i ? " " : "", texsim_event_name(event->kind));
        if (event->kind == TEXSIM_EVENT_PRESSURE)
            buffer_printf(out, "=%d", event->step);
    }
    csv_empty(out);
}

/* Rows. */

enum { TIME, POSITION, FOV_Y = POSITION + 3, EVENT };

static const table_column columns[] = {
    [TIME] = {.name = "time", .required = true},
    [POSITION] = {.name = "x", .required = true},
    {.name = "y", .required = true},
    {.name = "z", .required = true},
    [FOV_Y] = {.name = "fov_y"},
    [EVENT] = {.name = "event"},
};

typedef struct trace_reading {
    texsim_trace *trace;
    texsim_camera camera; /* the last that a row gave */
    bool loading;
} trace_reading;

static void follow_loads(trace_reading *reading, size_t first_event)
{
    for (size_t i = first_event; i < reading->trace->event_count; i++) {
        texsim_event_kind kind = reading->trace->events[i].kind;
        if (kind == TEXSIM_EVENT_LOAD_BEGIN || kind == TEXSIM_EVENT_LOAD_END)
            reading->loading = kind == TEXSIM_EVENT_LOAD_BEGIN;
    }
}

static bool read_camera(trace_reading *reading, table *t, texsim_error *error)
{
    const char *events = table_text(t, EVENT);
    /* Rows inside a load give only events: a logger may write anything in their other cells. */
    if (reading->loading && !trace_lists_event(events, TEXSIM_EVENT_LOAD_END))
        return true;
    bool has_no_position = reading->trace->row_count && point_is_empty(t, POSITION) &&
                           trace_lists_event(events, TEXSIM_EVENT_LOAD_BEGIN);
    return (has_no_position || point_read(t, POSITION, &reading->camera.position, error)) &&
           table_optional_number(t, FOV_Y, &reading->camera.fov_y, error);
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    trace_reading *reading = context;
    size_t first_event = reading->trace->event_count;
    double time;
    if (!table_number(t, TIME, &time, error) || !read_camera(reading, t, error) ||
        !texsim_trace_add_row(reading->trace, time, reading->camera, error) ||
        !trace_add_events(reading->trace, table_text(t, EVENT), error))
        return false;
    follow_loads(reading, first_event);
    return true;
}

bool trace_table_read(const table_source *source, texsim_trace *trace, texsim_error *error)
{
    assert(trace->row_count == 0);
    const table_format format = {
        .columns = columns,
        .column_count = COUNT_OF(columns),
        .header_advice = ", or convert the file with import trace --columns or --format",
        .row = read_row};
    trace_reading reading = {.trace = trace, .camera.fov_y = TEXSIM_REFERENCE_FOV};
    return table_read_source(source, &format, &reading, error) &&
           (trace->row_count ||
            FAIL_IN(error, TEXSIM_ERROR_INPUT, source->path, 0,
                    "the trace has a header but no rows; it needs at least one"));
}

texsim_trace *texsim_trace_load(const char *path, const texsim_monitor *monitor,
                                texsim_error *error)
{
    texsim_trace *trace = texsim_trace_create(error);
    if (!trace || !trace_set_path(trace, path, error) ||
        !trace_table_read(&(table_source){path, NULL, monitor}, trace, error)) {
        texsim_trace_free(trace);
        return NULL;
    }
    trace_review(trace, monitor);
    return trace;
}

bool texsim_trace_save(const texsim_trace *trace, const char *path, texsim_error *error)
{
    for (size_t i = 0; trace_source(trace, i); i++)
        if (!file_spare(trace_source(trace, i), path, error))
            return false;
    buffer out = {0};
    csv_header(&out, "time,x,y,z,fov_y,event");
    for (size_t i = 0; i < trace->row_count; i++) {
        const texsim_trace_row *row = &trace->rows[i];
        csv_number(&out, row->time);
        point_write(&out, row->camera.position);
        csv_number(&out, row->camera.fov_y);
        trace_write_events(&out, trace, row);
        csv_end_row(&out);
    }
    bool ok = buffer_check(&out, error) && output_put(path, buffer_span(&out), error);
    buffer_free(&out);
    return ok;
}
