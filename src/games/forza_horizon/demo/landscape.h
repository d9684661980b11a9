/* The demo's countryside: a road through fields, woods and a pond, on six cells. */
#ifndef GAMES_FORZA_HORIZON_DEMO_LANDSCAPE_H
#define GAMES_FORZA_HORIZON_DEMO_LANDSCAPE_H

#include "games/forza_horizon/format/splat.h"

enum { LAND_WEST_CELL = -1, LAND_SOUTH_CELL = -1, LAND_COLUMNS = 3, LAND_CELLS = 6 };

/* From the bottom up: each covers those before it. */
typedef enum land_cover {
    LAND_GRASS,
    LAND_MEADOW,
    LAND_WHEAT,
    LAND_SOIL,
    LAND_WOOD,
    LAND_ROCK,
    LAND_SAND,
    LAND_WATER,
    LAND_GRAVEL,
    LAND_ASPHALT,
    LAND_COVERS
} land_cover;

double land_road_z(double x);

/* Appends the splat map of a cell. `layers` is by land_cover. */
bool land_write_splat(int32_t cell_x, int32_t cell_z, const splat_layer *layers, buffer *out,
                      texsim_error *error);

/* The name that splat maps give one of a cover's textures. Covers share all but the diffuse. */
void land_texture_name(land_cover cover, layer_kind kind, char name[LAYER_NAME_SIZE]);
/* Whether the cover is the first to use that texture. */
bool land_owns_texture(land_cover cover, layer_kind kind);
/* Appends the texture's top file and its chain file. */
bool land_write_texture(land_cover cover, layer_kind kind, buffer *top, buffer *chain,
                        texsim_error *error);

#endif
