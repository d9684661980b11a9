/* FLVER2, a model: its box and its materials, which lie in tables ahead of the vertices. */
#ifndef GAMES_ELDEN_RING_FORMAT_FLVER_H
#define GAMES_ELDEN_RING_FORMAT_FLVER_H

#include "games/elden_ring/format/matbin.h"
#include "texsim/geometry.h"

#define LIMIT_MODEL_MATERIALS 2048

/* The id of the model within its binder; higher ids are other versions of the object. */
#define FLVER_MEMBER_ID 200

typedef struct flver_material {
    const char *definition; /* a path whose stem names a MATBIN */
    sampler_list samplers;
} flver_material;

typedef struct flver {
    bool has_box; /* false for a model without vertices */
    texsim_box box;
    const flver_material *materials; /* only those of meshes that have faces */
    uint32_t material_count;
} flver;

/* `bytes` may stop short of the vertices. The materials are kept in `memory`. */
bool flver_parse(byte_span bytes, arena *memory, flver *model, texsim_error *error);

/* The tables of a model with one mesh for each material, and no vertices. `out` must be empty. */
bool flver_write(const flver *model, buffer *out, texsim_error *error);

#endif
