/* Showing mistakes in a trace that is valid: warnings, and a description in one line. */
#include "trace/trace.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "texsim/import_trace.h"

#include <math.h>

/* Degrees. Every angle in radians is below it, and no real lens is. */
#define NARROWEST_FOV 3.15

/* Metres between rows of equal time: a logger that repeats a timestamp has not jumped. */
#define LONGEST_JITTER 0.1

typedef struct findings {
    uint64_t jumps;
    double longest_jump, jump_from, jump_to;
    double widest_fov;
    bool ends_loading;
} findings;

static void note_jump(findings *found, const trace_walk *walk)
{
    const texsim_trace_row *to = &walk->trace->rows[walk->passed];
    double metres = texsim_distance(walk->camera.position, to->camera.position);
    double seconds = to->time - walk->time;
    if (metres <= (seconds > TEXSIM_TIME_EPSILON ? TRACE_FASTEST_SPEED * seconds : LONGEST_JITTER))
        return;
    found->jumps++;
    if (metres > found->longest_jump) {
        found->longest_jump = metres;
        found->jump_from = walk->time;
        found->jump_to = to->time;
    }
}

static findings examine(const texsim_trace *trace)
{
    findings found = {0};
    trace_walk walk = {.trace = trace};
    while (trace_walk_next(&walk)) {
        found.widest_fov = MAX(found.widest_fov, walk.camera.fov_y);
        if (trace_walk_glides(&walk))
            note_jump(&found, &walk);
    }
    found.ends_loading = walk.loading;
    return found;
}

void trace_review(const texsim_trace *trace, const texsim_monitor *monitor)
{
    const char *name = trace->path ? trace->path : "the trace";
    findings found = examine(trace);
    if (found.jumps)
        monitor_warn(
            monitor,
            "%s: the camera exceeds %.0f m/s without a cut at %s row%s (the longest jump is %s m, "
            "from time %s to %s); add the event cut where it jumps, or every peak is too high",
            name, TRACE_FASTEST_SPEED, number_format_count(found.jumps).text,
            found.jumps == 1 ? "" : "s", number_format_rounded(found.longest_jump, 2).text,
            number_format_rounded(found.jump_from, 3).text,
            number_format_rounded(found.jump_to, 3).text);
    if (trace->row_count && found.widest_fov < NARROWEST_FOV)
        monitor_warn(monitor,
                     "%s: fov_y is never above %s, which looks like radians; give it in degrees",
                     name, number_format_rounded(found.widest_fov, 3).text);
    if (found.ends_loading)
        monitor_warn(monitor,
                     "%s: the last load_begin has no load_end, so the camera stands still from "
                     "there on; add one if the load ended",
                     name);
}

/* A path in other coordinates than its scene. The path is taken as a few boxes, which is quick
 * and can only make it seem nearer, so a warning is never false. */

#define NEAR_METRES 500.0
#define PIECES 32

typedef struct path_boxes {
    texsim_box whole;
    texsim_box pieces[PIECES];
    size_t count;
} path_boxes;

static void box_path(const texsim_trace *trace, path_boxes *path)
{
    size_t rows_per_piece = (trace->row_count + PIECES - 1) / PIECES;
    trace_walk walk = {.trace = trace};
    for (size_t row = 0; trace_walk_next(&walk); row++) {
        texsim_vec3 from = walk.camera.position;
        texsim_vec3 to = trace_walk_glides(&walk) ? trace->rows[row + 1].camera.position : from;
        texsim_box step = box_union((texsim_box){from, from}, (texsim_box){to, to});
        texsim_box *piece = &path->pieces[row / rows_per_piece];
        *piece = row % rows_per_piece ? box_union(*piece, step) : step;
        path->whole = row ? box_union(path->whole, step) : step;
        path->count = row / rows_per_piece + 1;
    }
}

/* From the origin to the box of all differences between their points. */
static double distance_between(const texsim_box *a, const texsim_box *b)
{
    texsim_box differences = {vec3_subtract(a->min, b->max), vec3_subtract(a->max, b->min)};
    return texsim_box_distance(&differences, (texsim_vec3){0});
}

static bool comes_near(const path_boxes *path, const texsim_box *box)
{
    if (distance_between(&path->whole, box) > NEAR_METRES)
        return false;
    for (size_t i = 0; i < path->count; i++)
        if (distance_between(&path->pieces[i], box) <= NEAR_METRES)
            return true;
    return false;
}

static number_text whole_metres(double metres)
{
    return number_format_rounded(metres, 0);
}

void trace_check_nearness(const texsim_trace *trace, const texsim_scene *scene,
                          const texsim_monitor *monitor)
{
    if (!trace->row_count || !scene->instance_count)
        return;
    path_boxes path = {0};
    box_path(trace, &path);
    for (uint32_t i = 0; i < scene->instance_count; i++)
        if (comes_near(&path, &scene->instances[i].box))
            return;
    texsim_vec3 camera = box_centre(&path.whole);
    texsim_vec3 middle = box_centre(&scene->bounds);
    monitor_warn(monitor,
                 "%s: the camera never comes near the scene (within %.0f m of an instance): the "
                 "path is around %s,%s,%s and the scene around %s,%s,%s; the path probably has "
                 "other coordinates, so see --offset, --scale and --axes of import trace",
                 trace->path, NEAR_METRES, whole_metres(camera.x).text, whole_metres(camera.y).text,
                 whole_metres(camera.z).text, whole_metres(middle.x).text,
                 whole_metres(middle.y).text, whole_metres(middle.z).text);
}

/* A trace in one line, so that a wrong unit or frame rate shows at a glance. */

static void append_events(buffer *text, const texsim_trace *trace, texsim_event_kind kind,
                          const char *noun)
{
    size_t count = 0;
    for (size_t i = 0; i < trace->event_count; i++)
        count += trace->events[i].kind == kind;
    if (count) {
        buffer_text(text, ", ");
        buffer_count(text, count, noun);
    }
}

char *texsim_trace_describe(const texsim_trace *trace, texsim_error *error)
{
    if (!trace) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the trace to describe is NULL");
        return NULL;
    }
    double metres = 0;
    double narrowest = INFINITY;
    double widest = 0;
    trace_walk walk = {.trace = trace};
    while (trace_walk_next(&walk)) {
        narrowest = MIN(narrowest, walk.camera.fov_y);
        widest = MAX(widest, walk.camera.fov_y);
        if (trace_walk_glides(&walk))
            metres +=
                texsim_distance(walk.camera.position, trace->rows[walk.passed].camera.position);
    }
    buffer text = {0};
    buffer_count(&text, trace->row_count, "row");
    if (trace->row_count) {
        buffer_printf(&text, " over %s s and %s m",
                      number_format_rounded(walk.time - trace->rows[0].time, 1).text,
                      number_format_rounded(metres, 1).text);
        append_events(&text, trace, TEXSIM_EVENT_CUT, "cut");
        append_events(&text, trace, TEXSIM_EVENT_LOAD_BEGIN, "map load");
        buffer_printf(&text, ", field of view %s", number_format_rounded(narrowest, 1).text);
        if (widest > narrowest)
            buffer_printf(&text, " to %s", number_format_rounded(widest, 1).text);
        buffer_text(&text, " degrees");
    }
    return buffer_take_text(&text, error);
}
