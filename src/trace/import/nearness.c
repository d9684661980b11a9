/* Catching a path that is in another frame than its scene. The path is taken as a few boxes, which
 * is quick and can only make it seem nearer, so a warning is never false. */
#include "trace/import/nearness.h"

#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "trace/walk.h"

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

void camera_check_nearness(const texsim_trace *trace, const texsim_scene *scene,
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
                 "path is around %s,%s,%s and the scene around %s,%s,%s; the path is probably in "
                 "another frame, so see --offset, --scale and --axes of import trace",
                 trace->path, NEAR_METRES, whole_metres(camera.x).text, whole_metres(camera.y).text,
                 whole_metres(camera.z).text, whole_metres(middle.x).text,
                 whole_metres(middle.y).text, whole_metres(middle.z).text);
}
