/* FLVER2, a model: its box, its materials and the area that each material covers. */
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
    const uint32_t *material_numbers; /* when read: each one's place among all of the file's */
    const double *spans; /* to write: the metres that one repeat covers in each; may be NULL */
} flver;

/* `bytes` may stop short of the vertices. The materials are kept in `memory`. */
bool flver_parse(byte_span bytes, arena *memory, flver *model, texsim_error *error);

/* The triangles that draw one material at the nearest level of detail. */
typedef struct flver_surface {
    uint64_t triangles;
    double area;    /* square metres; NAN if one of the meshes is damaged */
    double uv_area; /* square repeats of UV set 0 */
} flver_surface;

/* Adds up the meshes of a whole file by material number. `surfaces` starts zeroed. If a mesh is
 * damaged this fails, but the other materials' surfaces are still right. */
bool flver_measure(byte_span bytes, flver_surface surfaces[LIMIT_MODEL_MATERIALS],
                   texsim_error *error);

/* The metres that one repeat covers, before tiling; 0 if the surface does not tell. */
double flver_surface_span(const flver_surface *surface);

/* A model with one mesh for each material: a triangle of its span, or nothing without `spans`.
 * `out` must be empty. */
bool flver_write(const flver *model, buffer *out, texsim_error *error);

#endif
