/* A material, or the template (.materialgraph) whose texture slots it overrides. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_MATERIAL_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_MATERIAL_H

#include "base/arena.h"
#include "games/sunset_overdrive/format/dat1.h"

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
