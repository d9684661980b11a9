/* The demo's city, from which both its install and its scene are made: hexes in seven districts,
 * each of which has the same shapes in surfaces of its own. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_CITY_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_CITY_H

#include "commands/demo/paint.h"
#include "texsim/scene.h"

enum { CITY_DISTRICTS = 7, CITY_HEXES = 37, CITY_SHAPES = 9 };
enum { CITY_SHAPE_PARTS = 3, CITY_ZONE_PLACES = 64 };

/* Hexes lie like bricks, with streets between them. */
enum { CITY_HEX_WIDTH = 96, CITY_HEX_DEPTH = 84 };

/* Each district has its own first surfaces, and all share the rest. */
enum { CITY_OWN_SURFACES = 5, CITY_SHARED_SURFACES = 5 };
enum { CITY_MATERIALS = CITY_DISTRICTS * CITY_OWN_SURFACES + CITY_SHARED_SURFACES };

/* Material m has textures 2m, its colour, and 2m + 1, its normals. The last is the gloss that all
 * take from their template. */
enum { CITY_GLOSS = 2 * CITY_MATERIALS, CITY_TEXTURES };

/* Returned by value, so that `city_model_path(...).text` can be an argument. */
typedef struct city_path {
    char text[96];
} city_path;

typedef struct city_texture {
    city_path path;
    paint_recipe recipe;
    pixel_format format;
    uint32_t hd_mips;
} city_texture;

city_texture city_texture_at(uint32_t index);
city_path city_material_path(uint32_t material);

/* A box. Its numbers are ones that the game's formats hold exactly. */
typedef struct city_part {
    uint32_t surface;
    float min[3], max[3];
    float span;
} city_part;

typedef struct city_shape {
    const char *name;
    uint32_t part_count;
    city_part parts[CITY_SHAPE_PARTS];
} city_shape;

const city_shape *city_shape_at(uint32_t shape);
city_path city_model_path(uint32_t district, uint32_t shape);
uint32_t city_material(uint32_t district, uint32_t surface);

typedef struct city_place {
    uint32_t shape;
    float x, z;
    bool turned; /* by a quarter, which takes the shape's +X to -Z */
    float height_scale;
} city_place;

/* In the order of their paths. */
typedef enum city_layer { CITY_MAIN, CITY_GROUND, CITY_FAR_STAND_IN, CITY_LAYERS } city_layer;

typedef struct city_zone {
    city_path path, name;
    uint32_t district, place_count;
    city_place places[CITY_ZONE_PLACES];
} city_zone;

city_zone city_zone_at(uint32_t hex, city_layer layer);

/* Where in the install a texture's halves went, by texsim_level. */
typedef texsim_form city_forms[2];

/* Writes the city in the game's formats, and fills in `forms`. */
bool city_write_install(const char *directory, city_forms forms[CITY_TEXTURES],
                        const texsim_monitor *monitor, texsim_error *error);

#endif
