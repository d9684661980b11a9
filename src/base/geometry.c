/* Distances, boxes and the field-of-view factor. */
#include "base/geometry.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"

double texsim_distance(texsim_vec3 a, texsim_vec3 b)
{
    return vec3_length(vec3_subtract(a, b));
}

double texsim_box_distance(const texsim_box *box, texsim_vec3 point)
{
    return box_distance(box, point);
}

static double tangent(double radians)
{
#ifdef __MINGW32__
    /* Windows's tan differs from glibc's for one input in 20, and this for one in 500. It is also
     * linked into the program, so it does not change with the version of Windows. */
    return (double)tanl(radians);
#else
    return tan(radians);
#endif
}

double texsim_fov_factor(double fov_y)
{
    /* The compiler may work out the divisor with another tangent than the C library's. */
    if (fov_y == TEXSIM_REFERENCE_FOV)
        return 1;
    return tangent(fov_y / 2 * RADIANS_PER_DEGREE) /
           tan(TEXSIM_REFERENCE_FOV / 2 * RADIANS_PER_DEGREE);
}

bool geometry_check_point(texsim_vec3 point, const char *what, texsim_error *error)
{
    if (fabs(point.x) <= LIMIT_METRES && fabs(point.y) <= LIMIT_METRES &&
        fabs(point.z) <= LIMIT_METRES)
        return true;
    if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z))
        return FAIL(error, TEXSIM_ERROR_INPUT, "%s is not finite; give it in metres", what);
    return FAIL(error, TEXSIM_ERROR_LIMIT,
                "%s (%s, %s, %s) is past the limit of %s m from the origin; check its unit", what,
                number_format(point.x).text, number_format(point.y).text,
                number_format(point.z).text, number_format_count((uint64_t)LIMIT_METRES).text);
}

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
