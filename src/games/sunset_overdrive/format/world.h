/* The assets that lead from the city to its textures: zones, models and materials. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_WORLD_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_WORLD_H

#include "base/arena.h"
#include "games/sunset_overdrive/format/asset.h"

/* A zone: the models placed in one part of the city. */

#define SUNSET_ZONE_OBJECTS_TAG UINT32_C(0x06ABCAB2)
#define SUNSET_ZONE_PLACEMENTS_TAG UINT32_C(0x6987F172)
#define SUNSET_ZONE_MODELS_TAG UINT32_C(0xC6A5905E)
#define SUNSET_PLACEMENT_MODEL_AT 0x58

#define LIMIT_ZONE_MODELS 65536

/* A model's point (x, y, z) lands at position + x axes[0] + y axes[1] + z axes[2]. */
typedef struct sunset_placement {
    float axes[3][3], position[3];
    uint32_t model; /* an index into the zone's */
} sunset_placement;

typedef struct sunset_zone {
    const char *const *models; /* paths */
    const sunset_placement *placements;
    uint32_t model_count, placement_count;
} sunset_zone;

/* All that `zone` points to is in `memory`. */
bool sunset_zone_read(const dat1 *container, arena *memory, sunset_zone *zone, texsim_error *error);

/* A model: its box, and the material and texture scale of each mesh. */

#define SUNSET_MODEL_BUILT_TAG UINT32_C(0x283D0383)
#define SUNSET_MODEL_LOOKS_TAG UINT32_C(0x06EB7EFC)
#define SUNSET_MODEL_MESHES_TAG UINT32_C(0x78D9CBDE)
#define SUNSET_MODEL_MATERIALS_TAG UINT32_C(0x3250BB80)
#define SUNSET_MODEL_POSITIONS_TAG UINT32_C(0xA98BE69B)
#define SUNSET_MODEL_UVS_TAG UINT32_C(0x16F3BA18)
#define SUNSET_MODEL_INDICES_TAG UINT32_C(0x0859863D)

enum {
    SUNSET_BUILT_SIZE = 72,
    SUNSET_LOOK_SIZE = 16,
    SUNSET_MESH_SIZE = 64,
    SUNSET_MODEL_MATERIAL_SIZE = 32,
    SUNSET_POSITION_SIZE = 16,
    SUNSET_MESH_INDICES_ARE_RELATIVE = 0x10
};

#define LIMIT_MODEL_MESHES 4096

typedef struct sunset_mesh {
    const char *material; /* a path */
    double span;          /* the metres that one unit of UV covers; 0 if that cannot be measured */
} sunset_mesh;

typedef struct sunset_model {
    float centre[3], half_extents[3];
    const sunset_mesh *meshes; /* of the first look's most detailed level */
    uint32_t mesh_count;
} sunset_model;

/* All that `model` points to is in `memory`. */
bool sunset_model_read(const dat1 *container, arena *memory, sunset_model *model,
                       texsim_error *error);

/* What a placement multiplies its model's spans by, to four decimals: the square root of how much
 * it grows the surface of the model's box. That is exact for a uniform scale and for a flat model.
 * 1 if the box has no surface. */
double sunset_span_scale(const sunset_model *model, const sunset_placement *placement);

/* A material, or the template (.materialgraph) whose texture slots it overrides. */

#define SUNSET_MATERIAL_SAMPLERS_TAG UINT32_C(0xB967FF7A)
#define SUNSET_TEMPLATE_SAMPLERS_TAG UINT32_C(0x1CAFE804)
#define SUNSET_SAMPLER_SIZE 16

#define SUNSET_SLOT_BASE_MAP UINT32_C(0xABDAD780)
#define SUNSET_SLOT_NORMAL_MAP UINT32_C(0x7AE34E7A)

#define LIMIT_MATERIAL_SAMPLERS 128

typedef struct sunset_sampler {
    uint32_t slot;       /* the hash of its name */
    const char *texture; /* a path; empty for none */
} sunset_sampler;

typedef struct sunset_material {
    const char *template_path; /* NULL for a template, or if none is named */
    const sunset_sampler *samplers;
    uint32_t sampler_count;
} sunset_material;

/* Reads either, by the container's type. All that `material` points to is in `memory`. */
bool sunset_material_read(const dat1 *container, arena *memory, sunset_material *material,
                          texsim_error *error);

/* The paths of the textures that a material ends up with. `defaults` is its template, or NULL. */
typedef struct sunset_texture_set {
    const char *paths[2 * LIMIT_MATERIAL_SAMPLERS];
    uint32_t count;
} sunset_texture_set;

void sunset_material_textures(const sunset_material *material, const sunset_material *defaults,
                              sunset_texture_set *textures);

#endif
