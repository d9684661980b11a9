/* Lays out the countryside, and writes it as splat maps. */
#include "games/forza_horizon/demo/landscape.h"

#include "base/array.h"
#include "commands/demo/paint.h"
#include "texture/pixels_encode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NOISE_METRES 4096 /* after which the noise repeats */
#define TILE_METRES ((double)SPLAT_CELL_METRES / SPLAT_TILES)
#define NEUTRAL_MODULATE 187.0F

double land_road_z(double x)
{
    return 45 * sin(x / 110) + 12 * sin(x / 47);
}

/* Turned, so that the noise's grid cannot be taken for the tiles'. */
static float noise_at(uint64_t seed, double x, double z, uint32_t metres)
{
    double u = (0.8 * x + 0.6 * z) / NOISE_METRES + 0.5,
           v = (0.8 * z - 0.6 * x) / NOISE_METRES + 0.5;
    return noise_smooth(seed, (float)u, (float)v, NOISE_METRES / metres, NOISE_METRES / metres);
}

/* 1 well inside an edge and 0 well outside, over `softness` metres. */
static float inside(double depth, double softness)
{
    return (float)MIN(MAX(depth / softness + 0.5, 0), 1);
}

/* Hedged plots on a slanting grid, each with a crop of its own. */
static void cover_with_fields(double x, double z, double room, float *cover)
{
    static const land_cover crops[] = {LAND_MEADOW, LAND_WHEAT, LAND_SOIL, LAND_WHEAT, LAND_MEADOW};
    double u = (0.96 * x + 0.28 * z + 4096) / 96, v = (0.96 * z - 0.28 * x + 4096) / 64;
    uint32_t column = (uint32_t)u, row = (uint32_t)v;
    double to_hedge = MIN(96 * (0.5 - fabs(u - column - 0.5)), 64 * (0.5 - fabs(v - row - 0.5)));
    size_t crop = (size_t)(noise_cell(1, column, row) * 7);
    if (crop < COUNT_OF(crops))
        cover[crops[crop]] = inside(MIN(to_hedge - 2.5, room), 2);
}

/* A lay-by where every kind of ground is trodden together: tiles with more than eight layers. */
static void cover_with_litter(double x, double z, float *cover)
{
    double dx = x + 12, dz = z - 12;
    float amount = inside(11 - sqrt(dx * dx + dz * dz), 6);
    for (land_cover c = LAND_MEADOW; amount > 0 && c <= LAND_GRAVEL; c++)
        cover[c] = MAX(cover[c], amount * inside(noise_at(20 + c, x, z, 4) - 0.7, 0.4));
}

/* `from_road` is in metres, and the weights are written `stride` apart. */
static void weigh(double x, double z, double from_road, float *weights, size_t stride)
{
    float cover[LAND_COVERS] = {[LAND_GRASS] = 1};
    double ragged = noise_at(2, x, z, 8) - 0.5;
    double wood = (noise_at(3, x, z, 128) - 0.68) * 150 + 7 * ragged;
    double dx = (x - 70) / 1.5, dz = z + 45, pond = 22 - sqrt(dx * dx + dz * dz) + 3 * ragged;
    cover_with_fields(x, z, MIN(from_road - 12, MIN(-wood - 4, -pond - 10)), cover);
    cover[LAND_WOOD] = inside(MIN(wood, MIN(from_road - 10, -pond - 8)), 5);
    cover[LAND_ROCK] = cover[LAND_WOOD] * inside(wood - 30 + 14 * ragged, 6);
    cover[LAND_SAND] = inside(pond + 4, 3);
    cover[LAND_WATER] = inside(pond, 2);
    cover[LAND_GRAVEL] = inside(6 - from_road + ragged, 2);
    cover[LAND_ASPHALT] = inside(4 - from_road + 0.5 * ragged, 1.2);
    cover_with_litter(x, z, cover);

    float bare = 1;
    for (size_t c = LAND_COVERS; c-- > 0;) {
        weights[c * stride] = bare * cover[c];
        bare *= 1 - cover[c];
    }
}

/* Weights are not filtered across a tile's edge, so the outer ones are those of the edge itself,
 * which the neighbour shares. */
static double texel_metres(uint32_t texel, uint32_t side)
{
    return TILE_METRES * texel / (side - 1);
}

static void weigh_tile(double west, double south, uint32_t side, float *weights)
{
    for (uint32_t column = 0; column < side; column++) {
        double x = west + texel_metres(column, side), road = land_road_z(x);
        double across = 1 / hypot(1, land_road_z(x + 0.5) - land_road_z(x - 0.5));
        for (uint32_t row = 0; row < side; row++) {
            double z = south + texel_metres(row, side);
            weigh(x, z, fabs(z - road) * across, &weights[row * side + column],
                  (size_t)side * side);
        }
    }
}

static bool is_all_zero(const float *weights, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (weights[i] > 0)
            return false;
    return true;
}

static void write_tile(double west, double south, float *weights, buffer *out)
{
    double from_road = fabs(south + TILE_METRES / 2 - land_road_z(west + TILE_METRES / 2));
    uint32_t side = from_road < 1.25 * TILE_METRES ? SPLAT_FINE_SIDE : SPLAT_SIDE;
    size_t area = (size_t)side * side, count = 0;
    weigh_tile(west, south, side, weights);
    uint8_t layers[LAND_COVERS];
    for (size_t c = 0; c < LAND_COVERS; c++) {
        if (is_all_zero(weights + c * area, area))
            continue;
        memmove(weights + count * area, weights + c * area, area * sizeof *weights);
        layers[count++] = (uint8_t)c;
    }
    splat_write_tile((byte_span){layers, count}, side, weights, out);
}

/* Patches of light and shade, some drier than others. The outer texels lie on the cell's edges. */
static void paint_modulate(double west, double south, image *map)
{
    double step = (double)SPLAT_CELL_METRES / (SPLAT_MODULATE_SIDE - 1);
    for (uint32_t row = 0; row < map->height; row++) {
        for (uint32_t column = 0; column < map->width; column++) {
            double x = west + step * column, z = south + SPLAT_CELL_METRES - step * row;
            float broad = noise_at(4, x, z, 32) - 0.5F, fine = noise_at(5, x, z, 4) - 0.5F;
            float light = NEUTRAL_MODULATE + 30 * broad + 18 * fine;
            *image_at(map, column, row) = (rgba){(uint8_t)(light + 14 * broad), (uint8_t)light,
                                                 (uint8_t)(light - 6 * broad), 255};
        }
    }
}

bool land_write_splat(int32_t cell_x, int32_t cell_z, const splat_layer *layers, buffer *out,
                      texsim_error *error)
{
    double west = (double)cell_x * SPLAT_CELL_METRES, south = (double)cell_z * SPLAT_CELL_METRES;
    image map = {0};
    buffer modulate = {0};
    float *weights =
        array_new(LAND_COVERS * SPLAT_FINE_SIDE * SPLAT_FINE_SIDE, sizeof *weights, error);
    bool ok = weights && image_create(&map, SPLAT_MODULATE_SIDE, SPLAT_MODULATE_SIDE, error);
    if (ok) {
        splat_write_header(layers, LAND_COVERS, out);
        for (uint32_t z = 0; z < SPLAT_TILES; z++)
            for (uint32_t x = 0; x < SPLAT_TILES; x++)
                write_tile(west + x * TILE_METRES, south + z * TILE_METRES, weights, out);
        paint_modulate(west, south, &map);
        ok = pixel_encode(PIXEL_BC1, &map, &modulate, error);
        splat_write_end(buffer_span(&modulate), out);
    }
    buffer_free(&modulate);
    image_free(&map);
    free(weights);
    return ok && buffer_check(out, error);
}
