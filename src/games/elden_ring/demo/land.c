/* Laying out the Elden Ring demo, from a fixed seed. */
#include "base/geometry.h"
#include "base/random.h"
#include "games/elden_ring/demo/demo.h"
#include "texsim/trace.h"

#include <stdlib.h>

#define SIDE (2 * MAP_SMALLEST_TILE_SIDE)
#define CORNER_X 10624.0
#define CORNER_Z 9088.0
#define CASTLE_HALF_SIDE 64.0
#define CASTLE_HEIGHT 30.0

/* Metres east and north of the corner. */
typedef struct spot {
    double east, north;
} spot;

static const spot village = {120, 110}, ruins = {400, 130}, castle = {384, 384};

/* Placing never fails on the spot: after a failure it does nothing, and `ok` says so. */
typedef struct builder {
    demo_land *land;
    rng random;
    unsigned placed[DEMO_MODEL_COUNT];
    bool ok;
    texsim_error *error;
} builder;

static double beyond_castle(spot at)
{
    return fmax(fabs(at.east - castle.east), fabs(at.north - castle.north)) - CASTLE_HALF_SIDE;
}

texsim_vec3 demo_land_ground(double east, double north)
{
    double hills = 8 + 5 * sin(east / 70) * cos(north / 90);
    double crag = fmin(1, fmax(0, 1 - (beyond_castle((spot){east, north}) - 8) / 60));
    return (texsim_vec3){CORNER_X + east, hills + (CASTLE_HEIGHT - hills) * crag, CORNER_Z + north};
}

static demo_map *map_for(demo_land *land, demo_model_id model, spot at)
{
    bool is_terrain = model == MEADOW_GROUND || model == FOREST_GROUND;
    if (!is_terrain && beyond_castle(at) < 8)
        return &land->maps[DEMO_CASTLE_MAP];
    if (model == GREAT_TREE || model == CHAPEL || model == CLIFF)
        return &land->maps[DEMO_FAR_MAP];
    return &land->maps[DEMO_FIRST_SMALL_MAP + 2 * (at.east >= SIDE / 2) + (at.north >= SIDE / 2)];
}

/* `wildness` is how far it may lean and differ in size, from 0 to 1. */
static void place(builder *b, demo_model_id model, spot at, double heading, double wildness)
{
    if (!b->ok)
        return;
    demo_map *map = map_for(b->land, model, at);
    texsim_vec3 position = vec3_subtract(demo_land_ground(at.east, at.north), map->offset);
    float lean_x = (float)(wildness * random_between(&b->random, -8, 8));
    float lean_z = (float)(wildness * random_between(&b->random, -8, 8));
    float scale = (float)(1 + wildness * random_between(&b->random, -0.3, 0.3));
    bool is_piece = demo_model_kind(&demo_models[model]) == MSB_MAP_PIECE;
    msb_part part = {.name = arena_printf(&b->land->names, b->error, "%s_%04u",
                                          demo_models[model].name, 1000 + b->placed[model]++),
                     .model = model,
                     .has_draw_param = is_piece,
                     .draw_param = (uint16_t)(is_piece ? demo_models[model].draw_row : 0),
                     .position = {(float)position.x, (float)position.y, (float)position.z},
                     .rotation = {lean_x, (float)heading, lean_z},
                     .scale = {scale, scale, scale}};
    b->ok = part.name && ARRAY_PUSH(&map->parts, part, b->error);
}

static spot beside(spot from, double east, double north)
{
    return (spot){from.east + east, from.north + north};
}

static spot toward(spot from, double degrees, double metres)
{
    double angle = degrees * RADIANS_PER_DEGREE;
    return beside(from, metres * sin(angle), metres * cos(angle));
}

static double any_heading(builder *b)
{
    return random_between(&b->random, -180, 180);
}

static spot somewhere_near(builder *b, spot centre, double radius)
{
    double heading = any_heading(b);
    return toward(centre, heading, radius * sqrt(random_between(&b->random, 0, 1)));
}

static void scatter(builder *b, demo_model_id model, unsigned count, spot centre, double radius)
{
    for (unsigned i = 0; i < count; i++) {
        spot at = somewhere_near(b, centre, radius);
        place(b, model, at, any_heading(b), 0.4);
    }
}

static void lay_ground(builder *b)
{
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            spot centre = {64 + 128 * column, 64 + 128 * row};
            place(b, (column < 2) == (row < 2) ? MEADOW_GROUND : FOREST_GROUND, centre, 0, 0);
        }
    }
}

/* Its walls, roof and door are three parts with one origin. */
static void build_cottage(builder *b, spot at, double heading)
{
    place(b, COTTAGE, at, heading, 0);
    place(b, COTTAGE_ROOF, at, heading, 0);
    place(b, DOOR, at, heading, 0);
    place(b, LANTERN, toward(at, heading + 200, 6), heading, 0);
    scatter(b, CRATE, 4, toward(at, heading + 90, 7), 2.5);
    scatter(b, BARREL, 3, toward(at, heading - 90, 7), 2);
    for (int post = -2; post <= 2; post++)
        place(b, FENCE, toward(toward(at, heading, 9), heading + 90, 3 * post), heading, 0.2);
}

static void build_village(builder *b)
{
    for (int i = 0; i < 10; i++)
        build_cottage(b, toward(village, 36 * i, 34), 36 * i);
    for (int i = 0; i < 16; i++)
        build_cottage(b, toward(village, 22.5 * i + 10, 64), 22.5 * i + 10);
    place(b, WELL, village, 0, 0);
    for (int i = 0; i < 8; i++)
        place(b, STALL, toward(village, 45 * i + 20, 13), 45 * i + 20, 0.1);
    scatter(b, CART, 9, village, 55);
    place(b, CHAPEL, beside(village, -10, 92), 90, 0);
    scatter(b, GRAVESTONE, 50, beside(village, 22, 94), 13);
}

static void build_rampart(builder *b, double facing)
{
    spot middle = toward(castle, facing, CASTLE_HALF_SIDE);
    for (int i = -7; i <= 7; i++) {
        spot at = toward(middle, facing + 90, 8 * i);
        place(b, i == 0 && facing == 180 ? GATE : WALL, at, facing, 0);
        if (i % 2)
            place(b, BANNER, toward(at, facing, -1.75), facing, 0);
        else if (i != 0)
            place(b, WEAPON_RACK, toward(at, facing, -3), facing, 0.1);
        scatter(b, DEBRIS, 4, toward(at, facing, -7), 4);
        scatter(b, i % 3 ? BARREL : CRATE, 3, toward(at, facing, -5), 2);
    }
    spot corner = toward(middle, facing + 90, CASTLE_HALF_SIDE);
    place(b, TOWER, corner, facing, 0);
    place(b, TOWER_ROOF, corner, facing, 0);
    place(b, CASTLE_GROUND, toward(castle, facing + 45, CASTLE_HALF_SIDE / sqrt(2)), 0, 0);
    for (int i = -2; i <= 2; i++)
        if (i != 0 || facing != 180)
            place(b, CLIFF, toward(toward(middle, facing, 24), facing + 90, 30 * i), facing, 0.6);
}

static void build_castle(builder *b)
{
    for (int side = 0; side < 4; side++)
        build_rampart(b, 90 * side);
    place(b, KEEP, beside(castle, 0, 32), 0, 0);
    for (int i = 0; i < 16; i++) {
        int pair = i / 2;
        spot at = beside(castle, i % 2 ? 7 : -7, 9 * pair - 52);
        place(b, pair % 2 ? BRAZIER : STATUE, at, i % 2 ? -90 : 90, 0);
    }
    scatter(b, DEBRIS, 120, castle, 55);
    scatter(b, CART, 5, beside(castle, 35, -25), 15);
}

/* Woods fill the north-west and the south-east, and thin out over the meadows. */
static void plant(builder *b, demo_model_id model, unsigned tries)
{
    for (unsigned i = 0; i < tries; i++) {
        spot at;
        at.east = random_between(&b->random, 0, SIDE);
        at.north = random_between(&b->random, 0, SIDE);
        bool in_woods = (at.east < SIDE / 2) != (at.north < SIDE / 2);
        bool is_cleared = beyond_castle(at) < 30 ||
                          hypot(at.east - village.east, at.north - village.north) < 80 ||
                          hypot(at.east - ruins.east, at.north - ruins.north) < 24;
        if (!is_cleared && (in_woods || random_below(&b->random, 5) == 0))
            place(b, model, at, any_heading(b), 1);
    }
}

static void grow_woods(builder *b)
{
    plant(b, OAK, 900);
    plant(b, PINE, 1100);
    plant(b, BUSH, 1300);
    plant(b, FERN, 1000);
    plant(b, ROCK, 500);
    for (int i = 0; i < 9; i++)
        place(b, RUIN_ARCH, toward(ruins, 40 * i, 16), 40 * i, 0.5);
    scatter(b, GRAVESTONE, 30, ruins, 12);
    place(b, GREAT_TREE, (spot){110, 400}, 0, 0);
}

/* On whole metres, which a param's floats hold exactly. */
static void add_graces(demo_land *land)
{
    const struct {
        const char *name;
        spot at;
    } sites[DEMO_GRACE_COUNT] = {{"Castle Yard", beside(castle, 0, -32)},
                                 {"Village Well", village},
                                 {"Old Oak Wood", {110, 380}},
                                 {"Meadow Road", {270, 200}},
                                 {"Fallen Arches", ruins}};
    for (size_t i = 0; i < DEMO_GRACE_COUNT; i++) {
        texsim_vec3 position = demo_land_ground(sites[i].at.east, sites[i].at.north);
        position.y = round(position.y);
        land->graces[i] = (demo_grace){map_for(land, WELL, sites[i].at), {sites[i].name, position}};
    }
}

bool demo_land_make(demo_land *land, texsim_error *error)
{
    static const map_id ids[DEMO_MAP_COUNT] = {{10, 0, 0, 0},   {60, 21, 18, 1}, {60, 42, 36, 0},
                                               {60, 42, 37, 0}, {60, 43, 36, 0}, {60, 43, 37, 0}};
    for (size_t i = 0; i < DEMO_MAP_COUNT; i++) {
        land->maps[i].id = ids[i];
        if (!map_world_offset(ids[i], &land->maps[i].offset))
            land->maps[i].offset =
                (texsim_vec3){CORNER_X + castle.east, CASTLE_HEIGHT, CORNER_Z + castle.north};
    }
    builder b = {.land = land, .random = {2022}, .ok = true, .error = error};
    lay_ground(&b);
    build_village(&b);
    build_castle(&b);
    grow_woods(&b);
    add_graces(land);
    return b.ok;
}

void demo_land_free(demo_land *land)
{
    for (size_t i = 0; i < DEMO_MAP_COUNT; i++)
        free(land->maps[i].parts.items);
    arena_free(&land->names);
}

/* The camera's path: a run through the village, a ride to the ruins, a map load, and a walk into
 * the castle. */

#define ROWS_PER_SECOND 2
#define EYE_HEIGHT 2.0
#define USUAL TEXSIM_REFERENCE_FOV
#define TELESCOPE 15.0

typedef struct waypoint {
    int second;
    double east, north, fov;
} waypoint;

static const waypoint before_the_load[] = {
    {0, 40, 40, USUAL},    {10, 84, 78, USUAL},   {18, 112, 104, USUAL}, {22, 114, 106, USUAL},
    {30, 156, 112, USUAL}, {36, 205, 118, USUAL}, {44, 296, 84, USUAL},  {53, 388, 122, USUAL},
    {58, 400, 130, USUAL}, {62, 400, 130, USUAL}};

static const waypoint after_the_load[] = {
    {68, 384, 262, USUAL},      {73, 384, 262, USUAL},  {84, 384, 318, USUAL},
    {94, 384, 366, USUAL},      {97, 384, 368, USUAL},  {99, 384, 368, TELESCOPE},
    {103, 384, 368, TELESCOPE}, {105, 384, 368, USUAL}, {114, 430, 362, USUAL},
    {124, 436, 420, USUAL},     {130, 410, 436, USUAL}};

static bool add_row(texsim_trace *trace, const waypoint *from, const waypoint *to, double share,
                    texsim_error *error)
{
    texsim_camera camera = {demo_land_ground(from->east + (to->east - from->east) * share,
                                             from->north + (to->north - from->north) * share),
                            from->fov + (to->fov - from->fov) * share};
    camera.position.y += EYE_HEIGHT;
    double time = from->second + (to->second - from->second) * share;
    return texsim_trace_add_row(trace, time, camera, error);
}

/* Adds the rows after the first waypoint's own. */
static bool follow(texsim_trace *trace, const waypoint *points, size_t count, texsim_error *error)
{
    for (size_t i = 1; i < count; i++) {
        int rows = (points[i].second - points[i - 1].second) * ROWS_PER_SECOND;
        for (int row = 1; row <= rows; row++)
            if (!add_row(trace, &points[i - 1], &points[i], (double)row / rows, error))
                return false;
    }
    return true;
}

bool demo_save_elden_ring_journey(const char *path, texsim_error *error)
{
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace && add_row(trace, before_the_load, before_the_load, 0, error) &&
              follow(trace, before_the_load, COUNT_OF(before_the_load), error) &&
              texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_BEGIN, 0, error) &&
              add_row(trace, after_the_load, after_the_load, 0, error) &&
              texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_END, 0, error) &&
              follow(trace, after_the_load, COUNT_OF(after_the_load), error) &&
              texsim_trace_save(trace, path, error);
    texsim_trace_free(trace);
    return ok;
}
