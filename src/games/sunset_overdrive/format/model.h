/* A model: its box, and the material and texture scale of each mesh. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_MODEL_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_MODEL_H

#include "base/arena.h"
#include "games/sunset_overdrive/format/dat1.h"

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

#endif
