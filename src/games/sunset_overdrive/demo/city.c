/* The demo's city. */
#include "games/sunset_overdrive/demo/city.h"

#include "base/array.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { FACADE, WALL, ROOF, PAVING, METAL, ASPHALT, WOOD, BARK, LEAVES, GRASS };
enum { STREET, TOWER, FLATS, SHOP, LAWN, TREE, LAMP, BENCH, CONTAINER };
enum { RINGS = 3, SD_SIDE = 128, CITY_SEED = 2014 };

static const char *const districts[CITY_DISTRICTS] = {"downtown", "harbour", "factory", "old_town",
                                                      "market",   "heights", "campus"};

static const struct {
    const char *name;
    paint_material paints[2]; /* in even and in odd districts */
    uint32_t side;
} surfaces[CITY_OWN_SURFACES + CITY_SHARED_SURFACES] = {
    [FACADE] = {"facade", {PAINT_FACADE, PAINT_FACADE}, 1024},
    [WALL] = {"wall", {PAINT_BRICK, PAINT_STONE}, 512},
    [ROOF] = {"roof", {PAINT_CONCRETE, PAINT_ROOF}, 512},
    [PAVING] = {"paving", {PAINT_CONCRETE, PAINT_COBBLES}, 512},
    [METAL] = {"metal", {PAINT_METAL, PAINT_METAL}, 512},
    [ASPHALT] = {"asphalt", {PAINT_ASPHALT}, 512},
    [WOOD] = {"wood", {PAINT_WOOD}, 512},
    [BARK] = {"bark", {PAINT_BARK}, 512},
    [LEAVES] = {"leaves", {PAINT_LEAVES}, 512},
    [GRASS] = {"grass", {PAINT_GRASS}, 512},
};

/* clang-format off */
static const city_shape shapes[CITY_SHAPES] = {
    [STREET] = {"street", 2, {{ASPHALT, {-48, -1, -42}, {48, -0.25f, 42}, 4},
                              {PAVING, {-42, -0.25f, -36}, {42, 0, 36}, 2}}},
    [TOWER] = {"tower", 3, {{WALL, {-9, 0, -9}, {9, 4, 9}, 2},
                            {FACADE, {-8, 4, -8}, {8, 36, 8}, 16},
                            {METAL, {-2, 36, -2}, {2, 39, 2}, 2}}},
    [FLATS] = {"flats", 3, {{WALL, {-9, 0, -6}, {9, 3, 6}, 2},
                            {FACADE, {-9, 3, -6}, {9, 15, 6}, 16},
                            {ROOF, {-9.5f, 15, -6.5f}, {9.5f, 16, 6.5f}, 4}}},
    [SHOP] = {"shop", 3, {{WALL, {-7, 0, -5}, {7, 5, 5}, 2},
                          {ROOF, {-7.5f, 5, -5.5f}, {7.5f, 6, 5.5f}, 4},
                          {WOOD, {-4, 3, 5}, {4, 3.25f, 7}, 2}}},
    [LAWN] = {"lawn", 1, {{GRASS, {-9, 0, -9}, {9, 0.25f, 9}, 4}}},
    [TREE] = {"tree", 2, {{BARK, {-0.25f, 0, -0.25f}, {0.25f, 3, 0.25f}, 1},
                          {LEAVES, {-2, 3, -2}, {2, 7, 2}, 2}}},
    [LAMP] = {"lamp", 1, {{METAL, {-0.25f, 0, -0.25f}, {0.25f, 6, 1}, 1}}},
    [BENCH] = {"bench", 1, {{WOOD, {-1, 0, -0.25f}, {1, 1, 0.25f}, 1}}},
    [CONTAINER] = {"container", 1, {{METAL, {-3, 0, -1.25f}, {3, 2.5f, 1.25f}, 2}}},
};
/* clang-format on */

const city_shape *city_shape_at(uint32_t shape)
{
    return &shapes[shape];
}

/* The shared surfaces are numbered as if they were an eighth district's. */
uint32_t city_material(uint32_t district, uint32_t surface)
{
    if (surface >= CITY_OWN_SURFACES)
        return CITY_DISTRICTS * CITY_OWN_SURFACES + surface - CITY_OWN_SURFACES;
    return district * CITY_OWN_SURFACES + surface;
}

static bool is_shared(uint32_t material)
{
    return material >= CITY_DISTRICTS * CITY_OWN_SURFACES;
}

static uint32_t surface_of(uint32_t material)
{
    return is_shared(material) ? material - (CITY_DISTRICTS - 1) * CITY_OWN_SURFACES
                               : material % CITY_OWN_SURFACES;
}

static city_path surface_path(const char *folder, uint32_t material, const char *ending)
{
    city_path path;
    snprintf(path.text, sizeof path.text, "%s/%s/%s%s", folder,
             is_shared(material) ? "shared" : districts[material / CITY_OWN_SURFACES],
             surfaces[surface_of(material)].name, ending);
    return path;
}

city_path city_material_path(uint32_t material)
{
    return surface_path("material", material, ".material");
}

city_path city_model_path(uint32_t district, uint32_t shape)
{
    city_path path;
    snprintf(path.text, sizeof path.text, "environment/%s/%s.model", districts[district],
             shapes[shape].name);
    return path;
}

city_texture city_texture_at(uint32_t index)
{
    if (index == CITY_GLOSS)
        return (city_texture){{"textures/shared/default_g.texture"},
                              {PAINT_PLASTER, PAINT_GLOSS, CITY_SEED, SD_SIDE},
                              PIXEL_BC4,
                              0};
    uint32_t material = index / 2, surface = surface_of(material);
    uint32_t variant = is_shared(material) ? 0 : material / CITY_OWN_SURFACES % 2;
    paint_recipe recipe = {surfaces[surface].paints[variant], PAINT_ALBEDO, CITY_SEED + material,
                           surfaces[surface].side};
    if (index % 2 == 0)
        return (city_texture){surface_path("textures", material, "_c.texture"), recipe, PIXEL_BC7,
                              2};
    recipe.map = PAINT_NORMAL;
    recipe.side = 2 * SD_SIDE;
    return (city_texture){surface_path("textures", material, "_n.texture"), recipe, PIXEL_BC5, 1};
}

typedef struct hex_site {
    float x, z;
    uint32_t district;
} hex_site;

/* The seven middle hexes are downtown, and the rest are shared out by compass direction. */
static hex_site site_of(uint32_t hex)
{
    int row = -RINGS, column = (int)hex;
    for (; column > 2 * RINGS - abs(row); row++)
        column -= 2 * RINGS + 1 - abs(row);
    int half_steps = 2 * column - (2 * RINGS - abs(row));
    hex_site site = {(float)half_steps * CITY_HEX_WIDTH / 2, (float)row * CITY_HEX_DEPTH, 0};
    if (abs(half_steps) + abs(row) <= 2 && abs(row) <= 1)
        return site;
    site.district = (abs(row) <= 1 ? 1u : row < 0 ? 3u : 5u) + (half_steps > 0);
    return site;
}

static void place(city_zone *zone, hex_site site, city_place on_site)
{
    on_site.x += site.x;
    on_site.z += site.z;
    zone->places[zone->place_count++] = on_site;
}

static void build_on_plot(city_zone *zone, hex_site site, float x, float z, rng *dice)
{
    static const uint32_t downtown[] = {TOWER, TOWER, TOWER, FLATS, LAWN};
    static const uint32_t outskirts[] = {FLATS, FLATS, SHOP, SHOP, LAWN};
    uint32_t shape = (site.district ? outskirts : downtown)[random_below(dice, COUNT_OF(downtown))];
    bool turned = random_below(dice, 2);
    float height_scale = shape == TOWER ? 1 + (float)random_below(dice, 5) / 4 : 1;
    place(zone, site, (city_place){shape, x, z, turned, height_scale});
    if (shape == LAWN) {
        place(zone, site, (city_place){TREE, x - 4, z + 3, false, 1.25f});
        place(zone, site, (city_place){TREE, x + 5, z - 4, false, 1});
    }
}

static void build_hex(city_zone *zone, hex_site site, rng *dice)
{
    static const uint32_t furniture[] = {TREE, TREE, BENCH, CONTAINER};
    for (int row = -1; row <= 1; row++)
        for (int column = -3; column <= 3; column += 2)
            build_on_plot(zone, site, (float)column * 10, (float)row * 22, dice);
    for (int side = -1; side <= 1; side += 2) {
        for (int step = -4; step <= 4; step++) {
            uint32_t shape = step % 2 ? furniture[random_below(dice, COUNT_OF(furniture))] : LAMP;
            place(zone, site, (city_place){shape, (float)step * 10, (float)side * 34, false, 1});
        }
    }
}

city_zone city_zone_at(uint32_t hex, city_layer layer)
{
    static const char *const suffixes[CITY_LAYERS] = {"", "_ground", "_low"};
    hex_site site = site_of(hex);
    city_zone zone = {.district = site.district};
    snprintf(zone.name.text, sizeof zone.name.text, "hex_%03u%s", hex, suffixes[layer]);
    snprintf(zone.path.text, sizeof zone.path.text,
             "levels/sunset_city/openarea/open_world/hex_%03u/%s.zone", hex, zone.name.text);
    if (layer == CITY_MAIN)
        build_hex(&zone, site, &(rng){CITY_SEED + hex});
    else
        place(&zone, site, (city_place){layer == CITY_GROUND ? STREET : TOWER, 0, 0, false, 1});
    return zone;
}
