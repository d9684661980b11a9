/* The demo's level: a road through a farm and a wood, into a walled town and up to its keep. */
#ifndef GAMES_PER_MIP_DEMO_TOWN_H
#define GAMES_PER_MIP_DEMO_TOWN_H

#include "base/array.h"
#include "commands/demo/paint.h"
#include "texsim/geometry.h"
#include "texsim/monitor.h"

/* A material, with a colour map and a normal map of half its side. */
typedef struct town_surface {
    const char *name;
    paint_material material;
    uint32_t side; /* texels */
    double span;   /* metres */
} town_surface;

/* An upright solid, and one primitive of a mesh. */
typedef struct town_solid {
    uint32_t surface;
    uint32_t sides;         /* 4 makes a box, and more a round shape; 0 ends a mesh's list */
    texsim_vec3 base, size; /* the middle of its underside, and its extent */
    double top_x,
        top_z; /* its top's size over its underside's: 1 is straight, 0 a ridge or point */
} town_solid;

enum { TOWN_MOST_SOLIDS = 5 };

typedef struct town_mesh {
    const char *name;
    town_solid solids[TOWN_MOST_SOLIDS + 1];
} town_mesh;

typedef struct town_node {
    uint32_t mesh;
    double x, z;
    double heading; /* degrees */
    double scale;
} town_node;

typedef ARRAY(town_node) town_nodes;

/* A key of the camera's flight. */
typedef struct town_view {
    double time;
    texsim_vec3 position;
} town_view;

/* All are in glTF's axes. */
extern const town_surface town_surfaces[];
extern const town_mesh town_meshes[];
extern const town_view town_flight[];
extern const size_t town_surface_count, town_mesh_count, town_flight_count;

/* Always the same. The caller frees the items. */
bool town_lay_out(town_nodes *nodes, texsim_error *error);

/* Writes level.gltf, its buffer and its textures into `folder`. */
#define TOWN_FILE "level.gltf"
bool town_write(const char *folder, const texsim_monitor *monitor, texsim_error *error);

#endif
