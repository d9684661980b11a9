/* The materials. Their numbers have no meaning beyond how they look. */

#include "base/array.h"
#include "commands/demo/paint.h"

#include <math.h>

typedef paint_colour colour;

static float ramp(float value, float from, float to)
{
    float share = (value - from) / (to - from);
    return share < 0 ? 0 : MIN(share, 1);
}

static colour mix(colour a, colour b, float share)
{
    return (colour){a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share,
                    a.b + (b.b - a.b) * share};
}

/* Darker below a value of one half, and lighter above it. */
static colour vary(colour c, float value, float strength)
{
    float factor = 1 + (value - 0.5f) * strength;
    return (colour){c.r * factor, c.g * factor, c.b * factor};
}

/* One piece of a pattern laid in rows, and the point's place on it. */
typedef struct piece {
    float value;
    float x, y; /* 0 to 1 */
    float edge; /* the distance to the nearest one, in rows */
} piece;

/* Every second row is shifted by `stagger` pieces. */
static piece laid_in_rows(uint64_t seed, float u, float v, uint32_t columns, uint32_t rows,
                          float stagger)
{
    uint32_t row = (uint32_t)(v * (float)rows);
    float x = u * (float)columns + (float)(row % 2) * stagger, y = v * (float)rows - (float)row;
    uint32_t column = (uint32_t)x;
    x -= (float)column;
    float across = MIN(x, 1 - x) * (float)rows / (float)columns, down = MIN(y, 1 - y);
    return (piece){noise_cell(seed, column % columns, row), x, y, MIN(across, down)};
}

static paint_point set_in_mortar(colour face, colour mortar, float edge, float grain)
{
    float raised = ramp(edge + (grain - 0.5f) * 0.08f, 0.03f, 0.08f);
    return (paint_point){vary(mix(mortar, face, raised), grain, 0.7f), raised * 0.6f + grain * 0.4f,
                         0.1f + raised * 0.2f};
}

static paint_point stone(uint64_t seed, float u, float v)
{
    piece block = laid_in_rows(seed, u, v, 4, 8, 0.4f);
    return set_in_mortar(mix((colour){112, 110, 104}, (colour){164, 154, 134}, block.value),
                         (colour){64, 61, 55}, block.edge, noise_rough(seed, u, v, 16, 16));
}

static paint_point cobbles(uint64_t seed, float u, float v)
{
    noise_patch cobble = noise_patches(seed, u, v, 8);
    colour face = mix((colour){96, 98, 102}, (colour){146, 136, 120}, cobble.value);
    return set_in_mortar(vary(face, ramp(cobble.edge, 0, 0.25f), 0.3f), (colour){54, 50, 40},
                         cobble.edge, noise_rough(seed, u, v, 16, 16));
}

static paint_point brick(uint64_t seed, float u, float v)
{
    piece one = laid_in_rows(seed, u, v, 6, 16, 0.5f);
    return set_in_mortar(mix((colour){122, 54, 40}, (colour){178, 98, 66}, one.value),
                         (colour){176, 168, 152}, one.edge, noise_rough(seed, u, v, 16, 16));
}

static paint_point plaster(uint64_t seed, float u, float v)
{
    float grain = noise_rough(seed, u, v, 16, 16), stain = noise_smooth(seed, u, v, 8, 2);
    return (paint_point){
        vary(mix((colour){222, 206, 176}, (colour){196, 178, 148}, stain), grain, 0.25f),
        grain * 0.3f, 0.15f};
}

static paint_point concrete(uint64_t seed, float u, float v)
{
    piece slab = laid_in_rows(seed, u, v, 2, 2, 0);
    float grain = noise_rough(seed, u, v, 16, 16), raised = ramp(slab.edge, 0.002f, 0.012f);
    colour face = vary(vary((colour){158, 157, 152}, slab.value, 0.15f), grain, 0.35f);
    return (paint_point){mix((colour){84, 84, 82}, face, raised), raised * 0.4f + grain * 0.2f,
                         0.2f};
}

static paint_point facade(uint64_t seed, float u, float v)
{
    piece bay = laid_in_rows(seed, u, v, 4, 4, 0);
    float across = fabsf(bay.x - 0.5f), inside = MIN(0.3f - across, 0.3f - fabsf(bay.y - 0.45f));
    if (inside < 0)
        return seed & 1 ? plaster(seed, u, v) : concrete(seed, u, v);
    if (inside < 0.03f || across < 0.012f)
        return (paint_point){{232, 230, 222}, 0.6f, 0.5f};
    colour glass = bay.value > 0.8f ? (colour){226, 186, 104} : (colour){62, 96, 126};
    return (paint_point){vary(glass, bay.value * 0.5f + 0.7f - bay.y, 0.6f), 0, 0.95f};
}

static paint_point roof(uint64_t seed, float u, float v)
{
    piece tile = laid_in_rows(seed, u, v, 12, 8, 0.5f);
    float grain = noise_rough(seed, u, v, 8, 8);
    float height = 4 * tile.x * (1 - tile.x) * 0.5f + ramp(tile.y, 0, 0.4f) * 0.5f;
    colour clay = mix((colour){128, 62, 44}, (colour){166, 98, 62}, tile.value);
    return (paint_point){vary(vary(clay, height - 0.3f, 0.9f), grain, 0.5f), height, 0.3f};
}

static paint_point wood(uint64_t seed, float u, float v)
{
    piece plank = laid_in_rows(seed, u, v, 1, 8, 0.4f);
    float grain = noise_rough(seed + (uint64_t)(plank.value * 4096), u, v, 2, 32);
    float raised = ramp(plank.edge, 0.01f, 0.05f);
    colour face = mix((colour){112, 76, 46}, (colour){162, 120, 74}, plank.value);
    return (paint_point){mix((colour){38, 26, 18}, vary(face, grain, 0.9f), raised),
                         raised * 0.5f + grain * 0.2f, 0.35f};
}

static paint_point bark(uint64_t seed, float u, float v)
{
    float ridge = ramp(fabsf(noise_rough(seed, u, v, 16, 4) - 0.5f), 0, 0.2f);
    return (paint_point){mix((colour){44, 34, 26}, (colour){116, 94, 70}, ridge), ridge, 0.1f};
}

static paint_point metal(uint64_t seed, float u, float v)
{
    piece plate = laid_in_rows(seed, u, v, 2, 2, 0);
    piece stud = laid_in_rows(seed, u, v, 16, 16, 0);
    float dx = stud.x - 0.5f, dy = stud.y - 0.5f;
    float rivet = plate.edge < 0.125f ? ramp(dx * dx + dy * dy, 0.03f, 0.01f) : 0;
    float height = ramp(plate.edge, 0, 0.015f) * 0.6f + rivet * 0.4f;
    float rust = ramp(noise_rough(seed, u, v, 8, 8), 0.56f, 0.72f);
    colour steel = vary((colour){128, 136, 144}, noise_smooth(seed, u, v, 4, 256), 0.15f);
    return (paint_point){vary(mix(steel, (colour){126, 72, 40}, rust), height, 0.9f), height,
                         0.8f - rust * 0.7f};
}

/* Patches of two colours under a fine grain. */
static paint_point ground(uint64_t seed, float u, float v, colour a, colour b, float roughness)
{
    float patch = noise_rough(seed, u, v, 4, 4), grain = noise_smooth(seed, u, v, 256, 256);
    return (paint_point){vary(mix(a, b, ramp(patch, 0.25f, 0.75f)), grain, roughness),
                         patch * 0.6f + grain * roughness * 0.3f, 0.1f};
}

static paint_point asphalt(uint64_t seed, float u, float v)
{
    return ground(seed, u, v, (colour){58, 59, 62}, (colour){76, 76, 78}, 0.6f);
}

static paint_point dirt(uint64_t seed, float u, float v)
{
    return ground(seed, u, v, (colour){92, 68, 46}, (colour){132, 104, 72}, 0.4f);
}

static paint_point sand(uint64_t seed, float u, float v)
{
    return ground(seed, u, v, (colour){194, 168, 118}, (colour){218, 196, 148}, 0.18f);
}

static paint_point grass(uint64_t seed, float u, float v)
{
    paint_point point = ground(seed, u, v, (colour){62, 98, 38}, (colour){112, 134, 56}, 0.4f);
    point.colour = vary(point.colour, noise_smooth(~seed, u, v, 256, 32), 0.5f);
    return point;
}

static paint_point rock(uint64_t seed, float u, float v)
{
    noise_patch slab = noise_patches(seed, u, v, 4);
    float grain = noise_rough(seed, u, v, 8, 16);
    float height = ramp(slab.edge + (grain - 0.45f) * 0.2f, -0.02f, 0.05f) * 0.4f + grain * 0.6f;
    colour face = mix((colour){98, 96, 94}, (colour){122, 114, 102}, slab.value);
    return (paint_point){vary(face, height, 1), height, 0.2f};
}

static paint_point leaves(uint64_t seed, float u, float v)
{
    noise_patch leaf = noise_patches(seed, u, v, 32);
    float height = ramp(leaf.edge, 0, 0.2f) * (0.4f + 0.6f * leaf.value);
    colour green = mix((colour){20, 42, 18}, (colour){92, 138, 50}, height);
    return (paint_point){vary(green, noise_smooth(seed, u, v, 8, 8), 0.5f), height, 0.4f};
}

paint_point paint_material_at(paint_material material, uint64_t seed, float u, float v)
{
    static paint_point (*const painters[PAINT_MATERIAL_COUNT])(uint64_t, float, float) = {
        [PAINT_STONE] = stone,     [PAINT_COBBLES] = cobbles,   [PAINT_BRICK] = brick,
        [PAINT_PLASTER] = plaster, [PAINT_CONCRETE] = concrete, [PAINT_FACADE] = facade,
        [PAINT_ROOF] = roof,       [PAINT_WOOD] = wood,         [PAINT_BARK] = bark,
        [PAINT_METAL] = metal,     [PAINT_ASPHALT] = asphalt,   [PAINT_ROCK] = rock,
        [PAINT_DIRT] = dirt,       [PAINT_SAND] = sand,         [PAINT_GRASS] = grass,
        [PAINT_LEAVES] = leaves};
    return painters[material](seed, u, v);
}
