/* MATBIN, a material's definition: each sampler's default texture, and how often it repeats. */
#ifndef GAMES_ELDEN_RING_FORMAT_MATBIN_H
#define GAMES_ELDEN_RING_FORMAT_MATBIN_H

#include "base/arena.h"
#include "base/bytes.h"

#define LIMIT_MATERIAL_SAMPLERS 128

typedef struct material_sampler {
    const char *name;
    const char *path; /* of the texture's authoring file; often "" */
} material_sampler;

typedef struct sampler_list {
    const material_sampler *items;
    uint32_t count;
} sampler_list;

/* What a slot's tiling was taken from. A MATBIN does not say which group a sampler is in. */
typedef enum tiling_source {
    TILING_NONE,    /* the definition gives none */
    TILING_SAMPLER, /* the sampler's own */
    TILING_GROUPS,  /* the one that all groups share */
    TILING_GUESS    /* the lower median of groups that differ */
} tiling_source;

/* Zeroed, it stands for a definition that is absent. */
typedef struct matbin {
    sampler_list samplers;
    const double *tilings; /* of each sampler; 0 where it has none of its own */
    double group_tiling;
    tiling_source group_source;
} matbin;

/* What it points to is kept in `memory`. */
bool matbin_parse(byte_span bytes, arena *memory, matbin *definition, texsim_error *error);

/* `out` must be empty. */
bool matbin_write(sampler_list samplers, buffer *out, texsim_error *error);

typedef struct material_slot {
    const char *path;
    double tiling; /* repeats in one unit of UV; above 0 */
    tiling_source tiling_from;
} material_slot;

/* The textures that a material draws with: for each sampler the model's own, or else the
 * definition's. A sampler that only the model names is counted too. Returns how many there are. */
size_t material_slots(const matbin *definition, sampler_list own,
                      material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS]);

#endif
