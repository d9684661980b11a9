/* What the demo's level is made of, and where it all stands. The road runs along x.
 *
 * Each district has textures of its own, in several sizes and spans, so that what is needed changes
 * along the way and the policies differ. */
#include "games/per_mip/demo/town.h"

#include <math.h>

enum {
    MEADOW,
    TRACK,
    PAVING,
    FLAGS,
    FARM_WALL,
    THATCH,
    PLANKS,
    BARK,
    NEEDLES,
    FOLIAGE,
    BOULDER,
    RAMPART,
    SLATE,
    PLASTER,
    BRICK,
    WINDOWS,
    TILES,
    ASHLAR,
    COPPER,
    MARBLE
};

const town_surface town_surfaces[] = {
    [MEADOW] = {"meadow", PAINT_GRASS, 1024, 8},
    [TRACK] = {"track", PAINT_DIRT, 512, 4},
    [PAVING] = {"paving", PAINT_COBBLES, 1024, 3},
    [FLAGS] = {"flagstones", PAINT_STONE, 1024, 6},
    [FARM_WALL] = {"farm_wall", PAINT_PLASTER, 1024, 3},
    [THATCH] = {"shingles", PAINT_WOOD, 512, 4},
    [PLANKS] = {"planks", PAINT_WOOD, 1024, 2},
    [BARK] = {"bark", PAINT_BARK, 512, 1},
    [NEEDLES] = {"needles", PAINT_LEAVES, 256, 3},
    [FOLIAGE] = {"foliage", PAINT_LEAVES, 512, 2},
    [BOULDER] = {"boulder", PAINT_ROCK, 1024, 3},
    [RAMPART] = {"rampart", PAINT_STONE, 1024, 5},
    [SLATE] = {"slate", PAINT_ROOF, 512, 4},
    [PLASTER] = {"plaster", PAINT_PLASTER, 512, 2},
    [BRICK] = {"brick", PAINT_BRICK, 1024, 2},
    [WINDOWS] = {"windows", PAINT_FACADE, 1024, 12},
    [TILES] = {"tiles", PAINT_ROOF, 1024, 3},
    [ASHLAR] = {"ashlar", PAINT_STONE, 2048, 6},
    [COPPER] = {"copper", PAINT_METAL, 256, 4},
    [MARBLE] = {"marble", PAINT_CONCRETE, 1024, 1.5},
};

enum {
    FIELD,
    ROAD,
    STREET,
    SQUARE,
    COTTAGE,
    BARN,
    FENCE,
    FIR,
    OAK,
    ROCK,
    WALL,
    TOWER,
    GATE,
    PLASTER_HOUSE,
    BRICK_HOUSE,
    TALL_HOUSE,
    FOUNTAIN,
    KEEP
};

#define TILE 40.0 /* metres along a piece of ground or road */

/* clang-format off */
const town_mesh town_meshes[] = {
    [FIELD] = {"field", {{MEADOW, 4, {0, -1, 0}, {TILE, 1, TILE}, 1, 1}}},
    [ROAD] = {"road", {{TRACK, 4, {0, 0, 0}, {TILE, 0.05, 6}, 1, 1}}},
    [STREET] = {"street", {{PAVING, 4, {0, 0, 0}, {TILE, 0.05, 10}, 1, 1}}},
    [SQUARE] = {"square", {{FLAGS, 4, {0, 0, 0}, {TILE, 0.05, 52}, 1, 1}}},
    [COTTAGE] = {"cottage", {{FARM_WALL, 4, {0, 0, 0}, {9, 3, 6}, 1, 1},
                             {THATCH, 4, {0, 3, 0}, {10, 3, 7.2}, 0.6, 0},
                             {PLANKS, 4, {1, 0, 3}, {1.1, 2.1, 0.2}, 1, 1},
                             {BOULDER, 4, {-2.5, 3, 0.6}, {0.9, 3.8, 0.9}, 1, 1}}},
    [BARN] = {"barn", {{PLANKS, 4, {0, 0, 0}, {16, 4.5, 9}, 1, 1},
                       {THATCH, 4, {0, 4.5, 0}, {17, 4.5, 10.5}, 0.85, 0}}},
    [FENCE] = {"fence", {{PLANKS, 4, {0, 0.7, 0}, {4, 0.25, 0.08}, 1, 1},
                         {BARK, 6, {2, 0, 0}, {0.2, 1.2, 0.2}, 1, 1}}},
    [FIR] = {"fir", {{BARK, 7, {0, 0, 0}, {0.7, 3, 0.7}, 0.8, 0.8},
                     {NEEDLES, 9, {0, 2.5, 0}, {5.5, 5, 5.5}, 0.3, 0.3},
                     {NEEDLES, 9, {0, 6.5, 0}, {3.8, 6, 3.8}, 0, 0}}},
    [OAK] = {"oak", {{BARK, 7, {0, 0, 0}, {1, 3.5, 1}, 0.7, 0.7},
                     {FOLIAGE, 9, {0, 3, 0}, {3, 2, 3}, 2.4, 2.4},
                     {FOLIAGE, 9, {0, 5, 0}, {7.2, 3.2, 7.2}, 0.45, 0.45}}},
    [ROCK] = {"rock", {{BOULDER, 7, {0, 0, 0}, {3.4, 1.6, 2.4}, 0.55, 0.5}}},
    [WALL] = {"wall", {{RAMPART, 4, {0, 0, 0}, {20, 7, 3}, 1, 0.8},
                       {RAMPART, 4, {0, 7, 0}, {20, 1, 3.2}, 1, 1}}},
    [TOWER] = {"tower", {{RAMPART, 12, {0, 0, 0}, {8, 13, 8}, 0.9, 0.9},
                         {SLATE, 12, {0, 13, 0}, {9, 6, 9}, 0, 0}}},
    [GATE] = {"gate", {{RAMPART, 4, {0, 6, 0}, {4, 5, 14}, 1, 1},
                       {SLATE, 4, {0, 11, 0}, {5, 2.5, 14}, 0, 1}}},
    [PLASTER_HOUSE] = {"plaster_house", {{BRICK, 4, {0, 0, 0}, {8.6, 3, 8}, 1, 1},
                                         {PLASTER, 4, {0, 3, 0}, {9, 3, 9}, 1, 1},
                                         {TILES, 4, {0, 6, 0}, {9.8, 3.5, 10}, 0.8, 0},
                                         {PLANKS, 4, {-2, 0, 4}, {1.2, 2.2, 0.2}, 1, 1}}},
    [BRICK_HOUSE] = {"brick_house", {{BRICK, 4, {0, 0, 0}, {8.5, 7, 9}, 1, 1},
                                     {SLATE, 4, {0, 7, 0}, {9.4, 4, 9.8}, 0, 0.85},
                                     {PLANKS, 4, {0, 0, 4.5}, {1.6, 2.4, 0.2}, 1, 1},
                                     {BRICK, 4, {2, 7, -1}, {0.9, 4.4, 0.9}, 1, 1}}},
    [TALL_HOUSE] = {"tall_house", {{WINDOWS, 4, {0, 0, 0}, {9, 9, 9}, 1, 1},
                                   {TILES, 4, {0, 9, 0}, {10, 3.5, 10}, 0.3, 0}}},
    [FOUNTAIN] = {"fountain", {{MARBLE, 12, {0, 0, 0}, {7, 0.8, 7}, 1, 1},
                               {MARBLE, 8, {0, 0.8, 0}, {1.2, 3.5, 1.2}, 0.6, 0.6},
                               {COPPER, 8, {0, 4.3, 0}, {1.6, 1.6, 1.6}, 0, 0}}},
    [KEEP] = {"keep", {{ASHLAR, 4, {0, 0, 0}, {26, 18, 34}, 0.95, 0.95},
                       {COPPER, 4, {0, 18, 0}, {26, 7, 34}, 0.35, 0.5},
                       {ASHLAR, 12, {0, 18, 0}, {10, 17, 10}, 1, 1},
                       {COPPER, 12, {0, 35, 0}, {11.5, 11, 11.5}, 0, 0},
                       {PLANKS, 4, {-13, 0, 0}, {0.4, 5, 4}, 1, 1}}},
};

/* A walk to the keep's door, and then a flight back over the town. */
const town_view town_flight[] = {
    {0, {4, 1.7, 0}},      {5, {30, 1.7, 2}},     {11, {65, 1.7, -2}},   {19, {140, 1.7, 1}},
    {25, {195, 1.7, 0}},   {31, {228, 1.7, 3.5}}, {37, {260, 1.7, -3.5}}, {42, {284, 1.7, -1}},
    {46, {299, 1.7, 4.5}}, {51, {322, 1.7, 1}},   {54, {324, 1.7, 4}},   {58, {318, 16, 22}},
    {64, {270, 34, 40}},   {72, {170, 30, 15}},
};
/* clang-format on */

const size_t town_surface_count = COUNT_OF(town_surfaces), town_mesh_count = COUNT_OF(town_meshes),
             town_flight_count = COUNT_OF(town_flight);

/* Where the districts lie along the road, and how far the walls are from it. */
#define WOOD_X 90.0
#define GATE_X 200.0
#define SQUARE_X 300.0
#define BACK_WALL_X 360.0
#define SIDE_WALL_Z 50.0
#define WALL_LENGTH 20.0

typedef struct layout {
    town_nodes *nodes;
    rng dice;
    texsim_error *error;
    bool failed;
} layout;

static void place(layout *l, town_node node)
{
    l->failed = l->failed || !ARRAY_PUSH(l->nodes, node, l->error);
}

/* On either side of the road, from `nearest` to `farthest` metres off it. */
static void scatter(layout *l, uint32_t mesh, int count, double from_x, double to_x, double nearest,
                    double farthest)
{
    for (int i = 0; i < count; i++) {
        town_node node = {.mesh = mesh, .x = random_between(&l->dice, from_x, to_x)};
        node.z = random_between(&l->dice, nearest, farthest) * (i % 2 ? 1 : -1);
        node.heading = random_between(&l->dice, 0, 360);
        node.scale = random_between(&l->dice, 0.7, 1.35);
        place(l, node);
    }
}

static void lay_ground(layout *l)
{
    for (int column = 0; column < 10; column++) {
        double x = (column + 0.5) * TILE;
        for (int row = -2; row <= 2; row++)
            place(l, (town_node){FIELD, x, row * TILE, 0, 1});
        if (x <= SQUARE_X)
            place(l, (town_node){x < GATE_X ? ROAD : x < SQUARE_X ? STREET : SQUARE, x, 0, 0, 1});
    }
}

static void lay_country(layout *l)
{
    static const town_node farm[] = {
        {COTTAGE, 24, -11, 8, 1},    {COTTAGE, 42, 10, 172, 1.1}, {BARN, 52, -14, -6, 1},
        {COTTAGE, 66, 15, 200, 0.9}, {BARN, 30, 30, 80, 0.8},     {COTTAGE, 72, -28, 30, 1},
    };
    for (size_t i = 0; i < COUNT_OF(farm); i++)
        place(l, farm[i]);
    for (int i = 0; i < 36; i++)
        place(l, (town_node){FENCE, 8 + 2 * (i - i % 2), i % 2 ? 4.5 : -4.5, 0, 1});
    scatter(l, OAK, 22, 5, WOOD_X, 38, 90);
    scatter(l, FIR, 130, WOOD_X, GATE_X - 25, 7, 92);
    scatter(l, OAK, 20, WOOD_X, GATE_X - 25, 8, 40);
    scatter(l, ROCK, 26, WOOD_X - 10, GATE_X - 10, 5.5, 22);
    scatter(l, FIR, 44, GATE_X, 395, SIDE_WALL_Z + 12, 95);
}

static void lay_walls(layout *l)
{
    place(l, (town_node){GATE, GATE_X, 0, 0, 1});
    place(l, (town_node){WALL, BACK_WALL_X, 0, 90, 1});
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < 8; i++)
            place(l, (town_node){WALL, GATE_X + (i + 0.5) * WALL_LENGTH, side * SIDE_WALL_Z, 0, 1});
        for (int i = 1; i <= 2; i++) {
            place(l, (town_node){WALL, GATE_X, side * i * WALL_LENGTH, 90, 1});
            place(l, (town_node){WALL, BACK_WALL_X, side * i * WALL_LENGTH, 90, 1});
        }
        for (int i = 0; i <= 4; i++)
            place(l, (town_node){TOWER, GATE_X + 2 * i * WALL_LENGTH, side * SIDE_WALL_Z, 0, 1});
        place(l, (town_node){TOWER, GATE_X, side * 8.5, 0, 1.15});
    }
}

static void lay_town(layout *l)
{
    for (int side = -1; side <= 1; side += 2) {
        for (int row = 0; row < 3; row++) {
            for (int i = 0; i < (row < 2 ? 7 : 11); i++) {
                uint32_t house = PLASTER_HOUSE + random_below(&l->dice, 3);
                place(l, (town_node){house, GATE_X + 13 + 10 * i, side * (10 + 13 * row),
                                     side > 0 ? 180 : 0, random_between(&l->dice, 0.88, 1.04)});
            }
        }
        for (int i = 0; i < 3; i++)
            place(l, (town_node){OAK, SQUARE_X - 12 + 12 * i, side * 20, 40 * i, 0.8});
    }
    place(l, (town_node){FOUNTAIN, SQUARE_X, 0, 0, 1});
    place(l, (town_node){KEEP, BACK_WALL_X - 21, 0, 0, 1});
}

bool town_lay_out(town_nodes *nodes, texsim_error *error)
{
    layout l = {.nodes = nodes, .dice = {14}, .error = error};
    lay_ground(&l);
    lay_country(&l);
    lay_walls(&l);
    lay_town(&l);
    return !l.failed;
}
