/* Building a trace in memory. */
#include "trace/trace.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

#define WIDEST_FOV 180.0

typedef struct trace_store {
    texsim_trace trace; /* first, so that the two pointers convert */
    char *path;
    ARRAY(char *) sources;
    ARRAY(texsim_trace_row) rows;
    ARRAY(texsim_event) events;
} trace_store;

static trace_store *store_of(texsim_trace *trace)
{
    return (trace_store *)trace;
}

texsim_trace *texsim_trace_create(texsim_error *error)
{
    return array_new(1, sizeof(trace_store), error);
}

void texsim_trace_free(texsim_trace *trace)
{
    if (!trace)
        return;
    trace_store *store = store_of(trace);
    free(store->path);
    for (size_t i = 0; i < store->sources.count; i++)
        free(store->sources.items[i]);
    free(store->sources.items);
    free(store->rows.items);
    free(store->events.items);
    free(store);
}

bool trace_set_path(texsim_trace *trace, const char *path, texsim_error *error)
{
    trace_store *store = store_of(trace);
    free(store->path);
    trace->path = store->path = text_copy(path, error);
    return store->path != NULL;
}

bool trace_add_source(texsim_trace *trace, const char *path, texsim_error *error)
{
    char *copy = text_copy(path, error);
    if (copy && ARRAY_PUSH(&store_of(trace)->sources, copy, error))
        return true;
    free(copy);
    return false;
}

const char *trace_source(const texsim_trace *trace, size_t index)
{
    const trace_store *store = (const trace_store *)trace;
    return index < store->sources.count ? store->sources.items[index] : NULL;
}

static bool check_time(double time, double previous, texsim_error *error)
{
    if (!isfinite(time))
        return FAIL(error, TEXSIM_ERROR_INPUT, "time is not finite; give it in seconds");
    if (fabs(time) > LIMIT_TRACE_SECONDS)
        return FAIL(
            error, TEXSIM_ERROR_LIMIT, "time %s is past the limit of %s seconds; check its unit",
            number_format(time).text, number_format_count((uint64_t)LIMIT_TRACE_SECONDS).text);
    if (time < previous - TEXSIM_TIME_EPSILON)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "time goes back from %s to %s; sort the rows, or split the file at this line",
                    number_format(previous).text, number_format(time).text);
    return true;
}

static bool check_camera(texsim_camera camera, texsim_error *error)
{
    if (!(camera.fov_y > 0 && camera.fov_y < WIDEST_FOV))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "fov_y %s is not between 0 and 180; give the vertical angle in degrees",
                    number_format(camera.fov_y).text);
    return geometry_check_point(camera.position, "the camera", error);
}

static bool check_room(size_t count, const char *items, texsim_error *error)
{
    return count < LIMIT_ROWS ||
           FAIL(error, TEXSIM_ERROR_LIMIT, "more than %s %s, which is the limit; split the trace",
                number_format_count(LIMIT_ROWS).text, items);
}

bool texsim_trace_add_row(texsim_trace *trace, double time, texsim_camera camera,
                          texsim_error *error)
{
    trace_store *store = store_of(trace);
    double previous = trace->row_count ? trace->rows[trace->row_count - 1].time : -INFINITY;
    texsim_trace_row row = {MAX(time, previous), camera, (uint32_t)trace->event_count, 0};
    if (!check_time(time, previous, error) || !check_camera(camera, error) ||
        !check_room(trace->row_count, "rows", error) || !ARRAY_PUSH(&store->rows, row, error))
        return false;
    trace->rows = store->rows.items;
    trace->row_count = store->rows.count;
    return true;
}

bool texsim_trace_add_event(texsim_trace *trace, texsim_event_kind kind, int step,
                            texsim_error *error)
{
    trace_store *store = store_of(trace);
    if (!trace->row_count)
        return FAIL(error, TEXSIM_ERROR_USAGE, "an event needs a row to join; add the row first");
    if ((unsigned)kind > TEXSIM_EVENT_PRESSURE)
        return FAIL(error, TEXSIM_ERROR_USAGE, "event kind %u is unknown", (unsigned)kind);
    if (kind != TEXSIM_EVENT_PRESSURE)
        step = 0;
    if (step < 0 || step > TEXSIM_MAX_PRESSURE)
        return FAIL(error, TEXSIM_ERROR_INPUT, "pressure=%d is out of range; give 0 to %d", step,
                    TEXSIM_MAX_PRESSURE);
    texsim_trace_row *row = &store->rows.items[trace->row_count - 1];
    texsim_event event = {kind, step, row->time};
    if (!check_room(trace->event_count, "events", error) ||
        !ARRAY_PUSH(&store->events, event, error))
        return false;
    row->event_count++;
    trace->events = store->events.items;
    trace->event_count = store->events.count;
    return true;
}
