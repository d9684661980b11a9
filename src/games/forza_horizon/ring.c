/* Moves the rings, and works on sets of their tiles a row at a time. */
#include "games/forza_horizon/ring.h"

#include "base/array.h"

#include <assert.h>
#include <math.h>

#define WHOLE_ROW UINT64_MAX

enum { HALF = RING_TILES / 2 };

double ring_reach(uint32_t number)
{
    /* To a corner, with the camera half a tile off the centre. */
    return ceil((HALF + 0.5) * ring_tile_metres(number) * sqrt(2));
}

double ring_tiles_per_metre(void)
{
    double tiles = 0;
    for (uint32_t number = 0; number < RING_COUNT; number++)
        tiles += RING_TILES / ring_tile_metres(number);
    return tiles;
}

ring ring_empty(uint32_t number)
{
    assert(number < RING_COUNT);
    ring r = {.number = number};
    for (uint32_t row = 0; row < RING_TILES; row++)
        r.stale.rows[row] = WHOLE_ROW;
    return r;
}

/* Assumed: no shift along the view or the travel, which a setting's name hints at. */
grid_point ring_corner_for(uint32_t number, texsim_vec3 camera)
{
    double tile = ring_tile_metres(number);
    return (grid_point){(int64_t)floor(camera.x / tile + 0.5) - HALF,
                        (int64_t)floor(camera.z / tile + 0.5) - HALF};
}

static bool in_window(int64_t index)
{
    return index >= 0 && index < RING_TILES;
}

/* A row's stale tiles once its window has moved east, by less than its width. */
static uint64_t scroll_row(uint64_t stale, int64_t east)
{
    assert(east > -RING_TILES && east < RING_TILES);
    return east >= 0 ? ~(~stale >> east) : ~(~stale << -east);
}

void ring_move(ring *r, grid_point corner)
{
    if (grid_equal(r->corner, corner))
        return;
    int64_t east = corner.x - r->corner.x, north = corner.z - r->corner.z;
    bool overlaps = east > -RING_TILES && east < RING_TILES;
    tile_set before = r->stale;
    for (int64_t row = 0; row < RING_TILES; row++)
        r->stale.rows[row] = overlaps && in_window(row + north)
                                 ? scroll_row(before.rows[row + north], east)
                                 : WHOLE_ROW;
    r->corner = corner;
}

bool ring_is_valid(const ring *r, grid_point tile)
{
    int64_t column = tile.x - r->corner.x, row = tile.z - r->corner.z;
    return in_window(column) && in_window(row) && !tile_set_has(&r->stale, column, row);
}

uint32_t ring_finest_valid(const ring rings[RING_COUNT], texsim_vec3 camera)
{
    for (uint32_t number = 0; number < RING_COUNT; number++) {
        double tile = ring_tile_metres(number);
        grid_point under = {(int64_t)floor(camera.x / tile), (int64_t)floor(camera.z / tile)};
        if (ring_is_valid(&rings[number], under))
            return number;
    }
    return RING_COUNT;
}

static uint64_t columns_before(int64_t end)
{
    if (end <= 0)
        return 0;
    return end >= RING_TILES ? WHOLE_ROW : (UINT64_C(1) << end) - 1;
}

static uint64_t columns_between(int64_t first, int64_t end)
{
    return columns_before(end) & ~columns_before(first);
}

void ring_remove_cell(const ring *r, grid_point cell, tile_set *set)
{
    int64_t side = ring_tiles_per_cell(r->number);
    int64_t west = cell.x * side - r->corner.x, south = cell.z * side - r->corner.z;
    uint64_t columns = columns_between(west, west + side);
    for (int64_t row = MAX(south, 0); row < MIN(south + side, RING_TILES); row++)
        set->rows[row] &= ~columns;
}

static uint32_t count_bits(uint64_t bits)
{
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(bits * UINT64_C(0x0101010101010101) >> 56);
}

uint32_t tile_set_count(const tile_set *set)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row < RING_TILES; row++)
        count += count_bits(set->rows[row]);
    return count;
}

void tile_set_subtract(tile_set *set, const tile_set *other)
{
    for (uint32_t row = 0; row < RING_TILES; row++)
        set->rows[row] &= ~other->rows[row];
}

void tile_set_keep_nearest(tile_set *set, uint32_t count)
{
    tile_set kept = {0};
    for (int64_t radius = 1; radius <= HALF && count > 0; radius++) {
        uint64_t columns = columns_between(HALF - radius, HALF + radius);
        for (int64_t row = HALF - radius; row < HALF + radius; row++) {
            uint64_t rest = set->rows[row] & columns & ~kept.rows[row];
            for (; rest != 0 && count > 0; rest &= rest - 1, count--)
                kept.rows[row] |= rest & (~rest + 1); /* its lowest bit */
        }
    }
    *set = kept;
}
