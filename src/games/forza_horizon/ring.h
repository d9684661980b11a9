/* The clipmap's rings: where each lies, and which of its tiles are stale.
 *
 * A ring is a window of 64 x 64 tiles onto an endless grid, whose tile (0, 0) has its south-west
 * corner at the world's origin. */
#ifndef GAMES_FORZA_HORIZON_RING_H
#define GAMES_FORZA_HORIZON_RING_H

#include "games/forza_horizon/format/splat.h"
#include "texsim/geometry.h"

enum { RING_COUNT = 7, RING_TILES = 64, RING_TILE_TEXELS = 32 };
enum { RING_TEXELS = RING_TILES * RING_TILE_TEXELS };

/* Assumed, from the names and widths of layer files: ring 0 has 256 texels a metre, and each ring
 * half as many as the one before. */
enum { RING_0_TEXELS_PER_METRE = 256 };

/* Assumed: how far beyond a ring's reach its files are asked for. */
#define RING_LOOKAHEAD_METRES 80.0

/* Tiles of a window: a word for each row from the south, with bit 0 in the west. */
typedef struct tile_set {
    uint64_t rows[RING_TILES];
} tile_set;

/* A place in a grid of tiles, texels or cells. */
typedef struct grid_point {
    int64_t x, z;
} grid_point;

typedef struct ring {
    uint32_t number;   /* 0 is the finest */
    grid_point corner; /* its south-west tile */
    tile_set stale;
} ring;

static inline int64_t grid_floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* The square of `side` places that holds a place, and the place within that square. */
static inline grid_point grid_square_of(grid_point p, int64_t side)
{
    return (grid_point){grid_floor_divide(p.x, side), grid_floor_divide(p.z, side)};
}

static inline grid_point grid_within(grid_point p, int64_t side)
{
    grid_point square = grid_square_of(p, side);
    return (grid_point){p.x - square.x * side, p.z - square.z * side};
}

static inline bool grid_equal(grid_point a, grid_point b)
{
    return a.x == b.x && a.z == b.z;
}

static inline double ring_tile_metres(uint32_t number)
{
    return (double)(RING_TILE_TEXELS << number) / RING_0_TEXELS_PER_METRE;
}

static inline int64_t ring_tiles_per_cell(uint32_t number)
{
    return SPLAT_CELL_METRES * RING_0_TEXELS_PER_METRE / RING_TILE_TEXELS >> number;
}

static inline bool tile_set_has(const tile_set *set, int64_t column, int64_t row)
{
    return set->rows[row] >> column & 1;
}

/* The distance from the camera, in whole metres, beyond which the ring never has a tile. */
double ring_reach(uint32_t number);
/* Over all the rings, for a camera that moves along X or Z. */
double ring_tiles_per_metre(void);

/* At the origin, with every tile stale. */
ring ring_empty(uint32_t number);
/* The corner that centres a ring on the camera, to the nearest tile. */
grid_point ring_corner_for(uint32_t number, texsim_vec3 camera);
/* Only the tiles that enter the ring turn stale. */
void ring_move(ring *r, grid_point corner);
/* Whether the ring holds the tile and has written it. */
bool ring_is_valid(const ring *r, grid_point tile);
/* RING_COUNT if no ring has a valid tile under the camera. */
uint32_t ring_finest_valid(const ring rings[RING_COUNT], texsim_vec3 camera);

/* Takes the tiles of a cell out of a set of the ring's. */
void ring_remove_cell(const ring *r, grid_point cell, tile_set *set);

uint32_t tile_set_count(const tile_set *set);
void tile_set_subtract(tile_set *set, const tile_set *other);
/* Keeps at most `count` tiles: those nearest to the centre, square by square. */
void tile_set_keep_nearest(tile_set *set, uint32_t count);

#endif
