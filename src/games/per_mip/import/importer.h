/* What the steps of a glTF import share. */
#ifndef GAMES_PER_MIP_IMPORT_IMPORTER_H
#define GAMES_PER_MIP_IMPORT_IMPORTER_H

#include "base/geometry.h"
#include "base/text.h"
#include "io/gltf.h"
#include "texsim/import_gltf.h"
#include "texsim/scene.h"
#include "texture/pixels.h"

#define LIMIT_GLTF_INSTANCES 4000000
#define LIMIT_GLTF_TRIANGLES 200000000 /* of the textured primitives, each counted once */
#define LIMIT_GLTF_SLOTS 64            /* of one material */

/* One copy of a mesh in the world. Each of the mesh's primitives becomes an instance there. */
typedef struct mesh_copy {
    affine_map to_world; /* in metres and our axes */
    uint32_t mesh, node;
    uint32_t gpu_instance; /* TEXSIM_NONE for a node that has none */
} mesh_copy;

/* One texture reference of a material. */
typedef struct material_slot {
    uint32_t asset;
    size_t uv_set;
    double uv_area_scale; /* from its texture transform */
} material_slot;

typedef struct material {
    bool is_read;
    const material_slot *slots;
    uint32_t slot_count;
} material;

typedef struct met_image {
    bool is_met;
    uint32_t asset; /* TEXSIM_NONE if it cannot be read */
} met_image;

/* What the summary and the notes report. */
typedef struct import_counts {
    uint64_t instances;
    uint64_t skinned_nodes, hidden_nodes; /* hidden: their GPU instances are compressed */
    uint64_t compressed_primitives, estimated_primitives;
    uint64_t triangles;
    uint64_t picture_images; /* that give only their size */
    uint64_t one_mip_images, unread_images;
} import_counts;

typedef struct level_import {
    const texsim_gltf_import *options;
    const texsim_monitor *monitor;
    pixel_format picture_format;
    gltf_file gltf;
    texsim_scene *scene;

    ARRAY(mesh_copy) copies;
    material *materials;  /* by index in the file */
    met_image *images;    /* likewise */
    json_t *image_assets; /* from where an image's bytes are to its asset */
    /* Work done or planned, which is limited. */
    uint64_t textured_triangles, searched_vertices;
    uint64_t exact_work; /* triangles times the unevenly scaled copies that they were measured in */
    import_counts counts;
} level_import;

/* import.c */

/* Builds `scene` from a file in memory. Start from a zeroed importer with `options` and `monitor`
 * set, and free it whatever the result. */
bool level_import_run(level_import *im, byte_span bytes, texsim_error *error);
void level_import_free(level_import *im);

typedef struct row_name {
    char text[256];
} row_name;

typedef uint32_t name_finder(const texsim_scene *scene, const char *name);

/* The start of a name from the file, or "KIND INDEX" for an empty one. */
row_name level_name(const char *name, const char *kind, size_t index);
/* Adds "#INDEX" to a name that `find` already finds. */
row_name level_unique_name(const level_import *im, name_finder *find, row_name name, size_t index);

/* nodes.c: fills `copies` from the default scene, sorted by mesh. */
bool level_place_meshes(level_import *im, texsim_error *error);

/* materials.c: reads a material when it is first used, and adds its images as assets. `index` may
 * be NULL, for none. */
const material *level_material(level_import *im, const json_t *index, texsim_error *error);

/* meshes.c: adds a model for each primitive that is placed, and its instances. */
bool level_add_meshes(level_import *im, texsim_error *error);

/* areas.c */

typedef struct primitive_areas {
    double uv[LIMIT_GLTF_SLOTS]; /* by slot, after its transform; 0 if it lacks its UV set */
    double *world;               /* by copy, in square metres; the caller provides the room */
} primitive_areas;

/* How many triangles measuring a primitive would visit, by its JSON alone. */
uint64_t level_count_triangles(const level_import *im, const json_t *primitive);
/* All areas are 0 for points, lines and compressed geometry. */
bool level_measure(level_import *im, const json_t *primitive, const material *surface,
                   const mesh_copy *copies, size_t copy_count, primitive_areas *areas,
                   texsim_error *error);

#endif
