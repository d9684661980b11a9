/* Arithmetic on points and boxes. */
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include "base/array.h"
#include "texsim/geometry.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* For `steps` below. Digits finer than a micrometre or a microsecond are rounding error. */
#define MILLIONTHS 1e6

/* Rounds to a multiple of 1 / `steps`. */
static inline double rounded_to(double value, double steps)
{
    return round(value * steps) / steps + 0.0; /* the sum turns -0 into 0 */
}

static inline texsim_vec3 vec3_rounded(texsim_vec3 v, double steps)
{
    return (texsim_vec3){rounded_to(v.x, steps), rounded_to(v.y, steps), rounded_to(v.z, steps)};
}

static inline texsim_vec3 vec3_add(texsim_vec3 a, texsim_vec3 b)
{
    return (texsim_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline texsim_vec3 vec3_subtract(texsim_vec3 a, texsim_vec3 b)
{
    return (texsim_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline texsim_vec3 vec3_scale(texsim_vec3 v, double factor)
{
    return (texsim_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double vec3_dot(texsim_vec3 a, texsim_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline texsim_vec3 vec3_cross(texsim_vec3 a, texsim_vec3 b)
{
    return (texsim_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(texsim_vec3 v)
{
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

/* The point `share` of the way from a to b. */
static inline texsim_vec3 vec3_between(texsim_vec3 a, texsim_vec3 b, double share)
{
    return vec3_add(a, vec3_scale(vec3_subtract(b, a), share));
}

static inline texsim_camera camera_between(texsim_camera a, texsim_camera b, double share)
{
    return (texsim_camera){vec3_between(a.position, b.position, share),
                           a.fov_y + (b.fov_y - a.fov_y) * share};
}

static inline texsim_vec3 box_centre(const texsim_box *box)
{
    return vec3_between(box->min, box->max, 0.5);
}

static inline texsim_box box_union(texsim_box a, texsim_box b)
{
    return (texsim_box){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                        {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline double clamp_between(double value, double low, double high)
{
    double raised = MAX(value, low);
    return MIN(raised, high);
}

static inline double box_distance_squared(const texsim_box *box, texsim_vec3 point)
{
    texsim_vec3 nearest = {clamp_between(point.x, box->min.x, box->max.x),
                           clamp_between(point.y, box->min.y, box->max.y),
                           clamp_between(point.z, box->min.z, box->max.z)};
    texsim_vec3 gap = vec3_subtract(point, nearest);
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
}

/* texsim_box_distance, for inner loops. */
static inline double box_distance(const texsim_box *box, texsim_vec3 point)
{
    return sqrt(box_distance_squared(box, point));
}

/* Takes a point p to `shift` + `weights` p: any turn, scale or shear, then a move. */
typedef struct affine_map {
    double weights[3][3];
    double shift[3];
} affine_map;

/* The smallest upright box round the image of the box with this centre and these half sides. */
texsim_box affine_box(const affine_map *map, const double centre[3], const double half[3]);

/* Fails unless the point is finite and within LIMIT_METRES. `what` names it: "the camera". */
bool geometry_check_point(texsim_vec3 point, const char *what, texsim_error *error);

#endif
