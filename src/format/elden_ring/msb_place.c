/* Carrying a model's box to where a part stands. */
#include "format/elden_ring/msb.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define STEPS_PER_METRE 1e4

typedef struct matrix {
    double at[3][3];
} matrix;

/* About X, then Z, then Y. */
static matrix rotation_of(const float degrees[3])
{
    double x = degrees[0] * RADIANS_PER_DEGREE, sx = sin(x), cx = cos(x);
    double y = degrees[1] * RADIANS_PER_DEGREE, sy = sin(y), cy = cos(y);
    double z = degrees[2] * RADIANS_PER_DEGREE, sz = sin(z), cz = cos(z);
    return (matrix){{{cy * cz, sy * sx - cy * sz * cx, cy * sz * sx + sy * cx},
                     {sz, cz * cx, -cz * sx},
                     {-sy * cz, sy * sz * cx + cy * sx, cy * cx - sy * sz * sx}}};
}

static double rounded(double metres)
{
    return round(metres * STEPS_PER_METRE) / STEPS_PER_METRE + 0.0; /* the sum turns -0 into 0 */
}

static texsim_vec3 moved(const double point[3], texsim_vec3 offset)
{
    return (texsim_vec3){rounded(point[0] + offset.x), rounded(point[1] + offset.y),
                         rounded(point[2] + offset.z)};
}

texsim_vec3 msb_part_origin(const msb_part *part, texsim_vec3 offset)
{
    return moved((const double[]){part->position[0], part->position[1], part->position[2]}, offset);
}

texsim_box msb_part_box(const msb_part *part, const texsim_box *model_box, texsim_vec3 offset)
{
    const double low[3] = {model_box->min.x, model_box->min.y, model_box->min.z};
    const double high[3] = {model_box->max.x, model_box->max.y, model_box->max.z};
    matrix rotation = rotation_of(part->rotation);
    double min[3], max[3];
    for (size_t i = 0; i < 3; i++) {
        double centre = part->position[i], half = 0;
        for (size_t j = 0; j < 3; j++) {
            double weight = rotation.at[i][j] * part->scale[j];
            centre += weight * (low[j] + high[j]) / 2;
            half += fabs(weight) * (high[j] - low[j]) / 2;
        }
        min[i] = centre - half;
        max[i] = centre + half;
    }
    return (texsim_box){moved(min, offset), moved(max, offset)};
}
