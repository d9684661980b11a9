/* A point as three cells of a table: the column `x` and the two after it. */
#ifndef SCENE_POINT_CELLS_H
#define SCENE_POINT_CELLS_H

#include "table/csv.h"
#include "table/table.h"
#include "texsim/geometry.h"

static inline bool point_is_empty(const table *t, size_t x)
{
    return table_is_empty(t, x) && table_is_empty(t, x + 1) && table_is_empty(t, x + 2);
}

static inline bool point_read(table *t, size_t x, texsim_vec3 *point, texsim_error *error)
{
    return table_number(t, x, &point->x, error) && table_number(t, x + 1, &point->y, error) &&
           table_number(t, x + 2, &point->z, error);
}

/* Leaves the point alone if all three cells are empty. */
static inline bool point_read_optional(table *t, size_t x, texsim_vec3 *point, texsim_error *error)
{
    return point_is_empty(t, x) || point_read(t, x, point, error);
}

static inline void point_write(buffer *out, texsim_vec3 point)
{
    csv_number(out, point.x);
    csv_number(out, point.y);
    csv_number(out, point.z);
}

#endif
