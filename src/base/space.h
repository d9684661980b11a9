/* The geometry that the formats need too. The rest is in scene/geometry.h. */
#ifndef BASE_SPACE_H
#define BASE_SPACE_H

#include "texsim/geometry.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* As `steps`: what lies beyond a micrometre or a microsecond is the noise of arithmetic. */
#define MILLIONTHS 1e6

/* To the nearest of `steps` in a unit. */
static inline double rounded_to(double value, double steps)
{
    return round(value * steps) / steps + 0.0; /* the sum turns -0 into 0 */
}

static inline texsim_vec3 vec3_rounded(texsim_vec3 v, double steps)
{
    return (texsim_vec3){rounded_to(v.x, steps), rounded_to(v.y, steps), rounded_to(v.z, steps)};
}

/* Takes a point p to `shift` + `weights` p: any turn, scale or shear, then a move. */
typedef struct affine_map {
    double weights[3][3];
    double shift[3];
} affine_map;

/* The smallest upright box round the image of the box with this centre and these half sides. */
texsim_box affine_box(const affine_map *map, const double centre[3], const double half[3]);

#endif
