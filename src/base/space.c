/* Carrying a box to where an instance stands. */
#include "base/space.h"

texsim_box affine_box(const affine_map *map, const double centre[3], const double half[3])
{
    double min[3], max[3];
    for (int i = 0; i < 3; i++) {
        double middle = map->shift[i], reach = 0;
        for (int j = 0; j < 3; j++) {
            middle += map->weights[i][j] * centre[j];
            reach += fabs(map->weights[i][j]) * half[j];
        }
        min[i] = middle - reach;
        max[i] = middle + reach;
    }
    return (texsim_box){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}
