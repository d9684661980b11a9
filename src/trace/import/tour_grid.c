/* Instances in Z-order, in which every cell of every size is one run. */
#include "trace/import/tour_grid.h"

#include "base/geometry.h"

#define SMALLEST_SIDE 8.0

typedef struct grid_entry {
    uint64_t code; /* the bits of the smallest cell's column and row, interleaved */
    uint32_t instance;
} grid_entry;

static uint64_t spread_bits(uint64_t x)
{
    x = (x | x << 16) & UINT64_C(0x0000FFFF0000FFFF);
    x = (x | x << 8) & UINT64_C(0x00FF00FF00FF00FF);
    x = (x | x << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    x = (x | x << 2) & UINT64_C(0x3333333333333333);
    return (x | x << 1) & UINT64_C(0x5555555555555555);
}

static uint64_t code_of(const texsim_scene *scene, texsim_vec3 point)
{
    texsim_vec3 cells = vec3_scale(vec3_subtract(point, scene->bounds.min), 1 / SMALLEST_SIDE);
    return spread_bits((uint64_t)fmax(cells.x, 0)) | spread_bits((uint64_t)fmax(cells.z, 0)) << 1;
}

static int compare_entries(const void *a, const void *b)
{
    const grid_entry *first = a;
    const grid_entry *second = b;
    if (first->code != second->code)
        return first->code < second->code ? -1 : 1;
    return first->instance < second->instance ? -1 : 1;
}

bool tour_grid_build(tour_grid *grid, const texsim_scene *scene, texsim_error *error)
{
    *grid = (tour_grid){scene, array_new(scene->instance_count, sizeof(grid_entry), error)};
    if (!grid->entries)
        return false;
    for (uint32_t i = 0; i < scene->instance_count; i++)
        grid->entries[i] = (grid_entry){code_of(scene, box_centre(&scene->instances[i].box)), i};
    array_sort(grid->entries, scene->instance_count, sizeof(grid_entry), compare_entries);
    return true;
}

double tour_grid_side(unsigned level)
{
    return ldexp(SMALLEST_SIDE, (int)level);
}

static size_t entries_below(const tour_grid *grid, uint64_t code)
{
    size_t low = 0;
    for (size_t high = grid->scene->instance_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (grid->entries[middle].code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static grid_cell cell_around(const tour_grid *grid, unsigned level, uint64_t code)
{
    uint64_t codes = UINT64_C(1) << 2 * level;
    uint64_t lowest = code - code % codes;
    size_t first = entries_below(grid, lowest);
    return (grid_cell){first, entries_below(grid, lowest + codes) - first};
}

grid_cell tour_grid_next(const tour_grid *grid, unsigned level, grid_cell cell)
{
    size_t next = cell.first + cell.count;
    return next < grid->scene->instance_count ? cell_around(grid, level, grid->entries[next].code)
                                              : (grid_cell){next, 0};
}

grid_cell tour_grid_find(const tour_grid *grid, unsigned level, texsim_vec3 point)
{
    return cell_around(grid, level, code_of(grid->scene, point));
}

static texsim_vec3 centre_of(const tour_grid *grid, size_t entry)
{
    return box_centre(&grid->scene->instances[grid->entries[entry].instance].box);
}

texsim_vec3 tour_grid_landmark(const tour_grid *grid, grid_cell cell)
{
    texsim_vec3 sum = {0};
    for (size_t i = 0; i < cell.count; i++)
        sum = vec3_add(sum, centre_of(grid, cell.first + i));
    texsim_vec3 mean = vec3_scale(sum, 1 / (double)cell.count);
    texsim_vec3 best = centre_of(grid, cell.first);
    for (size_t i = 1; i < cell.count; i++) {
        texsim_vec3 centre = centre_of(grid, cell.first + i);
        if (texsim_distance(centre, mean) < texsim_distance(best, mean))
            best = centre;
    }
    return best;
}
