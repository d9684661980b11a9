/* Carrying a model's box to where a part stands. */
#include "games/elden_ring/format/msb.h"

#include "base/geometry.h"

#define STEPS_PER_METRE 1e4

/* Scales, then turns about X, Z and Y in that order, then moves. */
static affine_map placement_of(const msb_part *part)
{
    double x = part->rotation[0] * RADIANS_PER_DEGREE, sx = sin(x), cx = cos(x);
    double y = part->rotation[1] * RADIANS_PER_DEGREE, sy = sin(y), cy = cos(y);
    double z = part->rotation[2] * RADIANS_PER_DEGREE, sz = sin(z), cz = cos(z);
    affine_map map = {{{cy * cz, sy * sx - cy * sz * cx, cy * sz * sx + sy * cx},
                       {sz, cz * cx, -cz * sx},
                       {-sy * cz, sy * sz * cx + cy * sx, cy * cx - sy * sz * sx}},
                      {part->position[0], part->position[1], part->position[2]}};
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++)
            map.weights[i][j] *= part->scale[j];
    return map;
}

static texsim_vec3 moved(texsim_vec3 point, texsim_vec3 offset)
{
    texsim_vec3 sum = {point.x + offset.x, point.y + offset.y, point.z + offset.z};
    return vec3_rounded(sum, STEPS_PER_METRE);
}

texsim_vec3 msb_part_origin(const msb_part *part, texsim_vec3 offset)
{
    return moved((texsim_vec3){part->position[0], part->position[1], part->position[2]}, offset);
}

texsim_box msb_part_box(const msb_part *part, const texsim_box *model_box, texsim_vec3 offset)
{
    texsim_vec3 low = model_box->min, high = model_box->max;
    const double centre[3] = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    const double half[3] = {(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2};
    affine_map map = placement_of(part);
    texsim_box box = affine_box(&map, centre, half);
    return (texsim_box){moved(box.min, offset), moved(box.max, offset)};
}
