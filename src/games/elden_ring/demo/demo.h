/* The Elden Ring demo: invented packages, draw rows and models, and a village, woods and a castle
 * on four tiles. */
#ifndef GAMES_ELDEN_RING_DEMO_DEMO_H
#define GAMES_ELDEN_RING_DEMO_DEMO_H

#include "base/array.h"
#include "codec/compress.h"
#include "commands/demo/paint.h"
#include "games/elden_ring/format/map_id.h"
#include "games/elden_ring/format/msb.h"
#include "io/output.h"
#include "texsim/error.h"
#include "texsim/scene.h"
#include "texsim/trace.h"

/* In the order of their names, which is the order that an import gives a scene's assets. */
/* clang-format off */
typedef enum demo_package_id {
    NO_PACKAGE = -1,
    MEADOW, FOREST_FLOOR, PAVING, GRIME, MOSS, TRIM,
    PLASTER, TIMBER, THATCH, CHAPEL_STONE, CRATES, IRONWORK, FENCING, CLOTH,
    RAMPART, TOWER_STONE, KEEP_STONE, SLATES, GATE_WOOD, MARBLE, ARMS, RUBBLE,
    OAK_BARK, OAK_LEAVES, PINE_BARK, PINE_NEEDLES, SHRUBS, BOULDERS, RUINS, GOLD_LEAVES,
    DEMO_PACKAGE_COUNT
} demo_package_id;

typedef enum demo_model_id {
    MEADOW_GROUND, FOREST_GROUND, CASTLE_GROUND,
    COTTAGE, COTTAGE_ROOF, DOOR, CHAPEL, WELL, CRATE, BARREL, CART, FENCE, STALL, LANTERN,
    WALL, TOWER, TOWER_ROOF, KEEP, GATE, STATUE, BANNER, WEAPON_RACK, DEBRIS, BRAZIER,
    OAK, PINE, BUSH, FERN, ROCK, CLIFF, RUIN_ARCH, GRAVESTONE, GREAT_TREE,
    DEMO_MODEL_COUNT
} demo_model_id;
/* clang-format on */

/* Each package holds one texture for each of these, named after it with the suffix. */
#define DEMO_TEXTURE_SUFFIXES "an" /* albedo, normal */
enum { DEMO_TEXTURES_PER_PACKAGE = 2, DEMO_MOST_MATERIALS = 3, DEMO_DRAW_ROW_COUNT = 11 };

typedef struct demo_package {
    const char *name;
    paint_material material;
    uint32_t side;
    uint32_t low_mip; /* the mip that the twin starts at */
    float span;       /* metres that one repeat covers, on every model */
    texsim_pin pin;
} demo_package;

typedef struct demo_model {
    const char *name; /* as a map names it */
    texsim_vec3 size;
    double base; /* the height of its underside above its origin */
    int32_t draw_row;
    demo_package_id materials[DEMO_MOST_MATERIALS]; /* up to the first NO_PACKAGE */
} demo_model;

extern const pixel_format demo_texture_formats[DEMO_TEXTURES_PER_PACKAGE];
extern const demo_package demo_packages[DEMO_PACKAGE_COUNT];
extern const demo_model demo_models[DEMO_MODEL_COUNT];
extern const texsim_draw_param demo_draw_rows[DEMO_DRAW_ROW_COUNT]; /* by id */

msb_kind demo_model_kind(const demo_model *model);
texsim_box demo_model_box(const demo_model *model);
uint32_t demo_model_material_count(const demo_model *model);

/* In the order of their names: the castle, the tile of far-visible things, and the small tiles. */
enum { DEMO_CASTLE_MAP, DEMO_FAR_MAP, DEMO_FIRST_SMALL_MAP, DEMO_MAP_COUNT = 6 };

typedef struct demo_map {
    map_id id;
    texsim_vec3 offset;    /* from its frame to the world's */
    ARRAY(msb_part) parts; /* whose `model` is a demo_model_id */
} demo_map;

enum { DEMO_GRACE_COUNT = 5 };

typedef struct demo_grace {
    const demo_map *map;
    texsim_landmark landmark; /* in the world's frame */
} demo_grace;

/* Starts zeroed, and is freed whether or not it was made. */
typedef struct demo_land {
    demo_map maps[DEMO_MAP_COUNT];
    demo_grace graces[DEMO_GRACE_COUNT]; /* in the order of their maps */
    arena names;
} demo_land;

bool demo_land_make(demo_land *land, texsim_error *error);
void demo_land_free(demo_land *land);

/* The world's point on the ground, so many metres east and north of the land's corner. */
texsim_vec3 demo_land_ground(double east, double north);

/* Writes the camera's path. */
bool demo_save_elden_ring_journey(const char *path, texsim_error *error);

/* The maps, models, materials, params and place names. */
bool demo_put_elden_ring_tables(const demo_land *land, output_set *set, texsim_error *error);

/* A package's textures. Starts zeroed, and is freed whether or not painting succeeded. */
typedef struct demo_textures {
    texture_info textures[DEMO_TEXTURES_PER_PACKAGE];
    buffer pixels[DEMO_TEXTURES_PER_PACKAGE];
} demo_textures;

bool demo_paint_textures(const demo_package *package, uint64_t seed, const pixel_format *formats,
                         demo_textures *painted, texsim_error *error);
void demo_textures_free(demo_textures *painted);
/* Appends the file of the package, or of its twin. */
bool demo_pack_form(const demo_package *package, const demo_textures *painted, texsim_level form,
                    compression method, buffer *file, uint64_t *decoded_size, texsim_error *error);

/* Writes a texture pack with faults, for `check` and `fit`. */
bool demo_write_mod(const char *folder, const texsim_monitor *monitor, texsim_error *error);

/* Every package and its twin. `assets` gets their forms, whose paths are kept in `names`. */
bool demo_put_elden_ring_packages(output_set *set, texsim_asset assets[DEMO_PACKAGE_COUNT],
                                  arena *names, const texsim_monitor *monitor, texsim_error *error);

/* Writes a synthetic capture table of a few frames of the trace, as the exporter would: shifted
 * origins and content keys. The forms are those of a replay, with a few turned wrong on purpose. */
bool demo_write_capture(const texsim_scene *scene, const texsim_trace *trace, const char *path,
                        const texsim_monitor *monitor, texsim_error *error);

#endif
