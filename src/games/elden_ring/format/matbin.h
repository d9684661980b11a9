/* MATBIN, a material's definition: the texture that each of its samplers has by default. */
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

/* The samplers are kept in `memory`. */
bool matbin_parse(byte_span bytes, arena *memory, sampler_list *samplers, texsim_error *error);

/* `out` must be empty. */
bool matbin_write(sampler_list samplers, buffer *out, texsim_error *error);

/* The paths that a material draws with: for each sampler the model's own, or else the
 * definition's. A sampler that only the model names is counted too. Returns how many there are. */
size_t material_texture_paths(sampler_list definition, sampler_list own,
                              const char *paths[2 * LIMIT_MATERIAL_SAMPLERS]);

#endif
