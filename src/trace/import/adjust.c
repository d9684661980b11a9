/* From a path as its file gives it to one in the scene's axes, unit and place. */
#include "trace/import/readers.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/text.h"
#include "trace/trace.h"

#include <assert.h>
#include <string.h>

/* A third-person camera: this far behind a point this far above the player's feet. */
#define FOLLOW_DISTANCE 4.0
#define FOLLOW_HEIGHT 1.42
#define LEAST_STEP 0.1 /* metres that show which way the player is going */

typedef struct placing {
    size_t sources[3]; /* of x, y and z */
    double factors[3];
    double sine, cosine; /* of the heading */
    texsim_vec3 offset;
} placing;

texsim_camera camera_rounded(texsim_camera camera)
{
    return (texsim_camera){vec3_rounded(camera.position, MILLIONTHS),
                           rounded_to(camera.fov_y, MILLIONTHS)};
}

static bool parse_axes(const char *text, double scale, placing *place)
{
    unsigned used = 0;
    for (size_t i = 0; i < 3; i++) {
        text += strspn(text, ", +");
        place->factors[i] = *text == '-' ? -scale : scale;
        text += *text == '-';
        char axis = text_fold(*text++);
        if (axis < 'x' || axis > 'z')
            return false;
        place->sources[i] = (size_t)(axis - 'x');
        used |= 1U << place->sources[i];
    }
    return used == 7 && !*text;
}

static texsim_vec3 placed(const placing *place, texsim_vec3 point)
{
    const double given[3] = {point.x, point.y, point.z};
    double x = given[place->sources[0]] * place->factors[0];
    double y = given[place->sources[1]] * place->factors[1];
    double z = given[place->sources[2]] * place->factors[2];
    texsim_vec3 turned = {x * place->cosine + z * place->sine, y,
                          z * place->cosine - x * place->sine};
    return vec3_add(turned, place->offset);
}

static texsim_vec3 level_step(texsim_vec3 from, texsim_vec3 to)
{
    return (texsim_vec3){to.x - from.x, 0, to.z - from.z};
}

/* The way that the player first goes from here; north if they stay until the next cut. */
static texsim_vec3 first_direction(const placing *place, trace_walk walk)
{
    texsim_vec3 start = placed(place, walk.camera.position);
    while (trace_walk_glides(&walk) && trace_walk_next(&walk)) {
        texsim_vec3 step = level_step(start, placed(place, walk.camera.position));
        if (vec3_length(step) >= LEAST_STEP)
            return step;
    }
    return (texsim_vec3){0, 0, 1};
}

/* The camera trails on a rod, so it swings round smoothly however much the player jitters. */
static texsim_vec3 follow(const placing *place, const trace_walk *walk, texsim_vec3 player,
                          const texsim_vec3 *last_camera)
{
    texsim_vec3 facing = last_camera ? level_step(*last_camera, player) : (texsim_vec3){0};
    if (vec3_length(facing) < LEAST_STEP)
        facing = first_direction(place, *walk);
    player.y += FOLLOW_HEIGHT;
    return vec3_subtract(player, vec3_scale(facing, FOLLOW_DISTANCE / vec3_length(facing)));
}

static bool copy_events(const texsim_trace *from, const texsim_trace_row *row, texsim_trace *to,
                        texsim_error *error)
{
    for (uint32_t i = 0; i < row->event_count; i++) {
        const texsim_event *event = &from->events[row->first_event + i];
        if (!texsim_trace_add_event(to, event->kind, event->step, error))
            return false;
    }
    return true;
}

bool camera_adjust(const texsim_trace *from, const texsim_trace_import *options, texsim_trace *to,
                   texsim_error *error)
{
    assert(to->row_count == 0 && options->axes && options->scale > 0);
    placing place = {.sine = sin(options->heading * RADIANS_PER_DEGREE),
                     .cosine = cos(options->heading * RADIANS_PER_DEGREE),
                     .offset = options->offset};
    if (!parse_axes(options->axes, options->scale, &place))
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "--axes \"%s\" is not x, y and z in some order; write it like x,z,y or x,y,-z",
                    options->axes);
    for (size_t i = 0; trace_source(from, i); i++)
        if (!trace_add_source(to, trace_source(from, i), error))
            return false;
    trace_walk walk = {.trace = from};
    texsim_camera camera = {0};
    for (size_t i = 0; i < from->row_count; i++) {
        bool glided = trace_walk_glides(&walk);
        trace_walk_next(&walk);
        texsim_vec3 position = placed(&place, walk.camera.position);
        if (options->follow_camera)
            position = follow(&place, &walk, position, glided ? &camera.position : NULL);
        camera = (texsim_camera){position, options->fov_y > 0 ? options->fov_y : walk.camera.fov_y};
        if (!texsim_trace_add_row(to, rounded_to(walk.time, MILLIONTHS), camera_rounded(camera),
                                  error) ||
            !copy_events(from, &from->rows[i], to, error))
            return false;
    }
    return true;
}
