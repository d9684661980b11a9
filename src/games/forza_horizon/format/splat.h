/* The splat map of a cell (.mtxmoddxt): which layers cover each tile, and by how much. */
#ifndef GAMES_FORZA_HORIZON_FORMAT_SPLAT_H
#define GAMES_FORZA_HORIZON_FORMAT_SPLAT_H

#include "base/arena.h"
#include "games/forza_horizon/format/layer_file.h"

#define SPLAT_EXTENSION ".mtxmoddxt"

enum {
    SPLAT_VERSION = 111,
    SPLAT_CELL_METRES = 512,
    SPLAT_NAME_STEP = 1023, /* a file's name has the cell's index times this */
    SPLAT_TILES = 32,       /* along a cell's side */
    SPLAT_SIDE = 32,        /* weights along a tile's side */
    SPLAT_FINE_SIDE = 64,
    SPLAT_MODE_FINE = 0x40,
    SPLAT_TILE_LAYERS = 0x3F, /* the most in a tile, and their mask in its mode byte */
    SPLAT_MAP_LAYERS = 4096,  /* a limit */
    SPLAT_MODULATE_SIDE = 1024,
    SPLAT_MODULATE_BYTES = SPLAT_MODULATE_SIDE * SPLAT_MODULATE_SIDE / 2
};

typedef struct splat_layer {
    const char *names[LAYER_KINDS];
} splat_layer;

typedef struct splat_tile {
    uint32_t side;
    byte_span layers; /* indices into the map's */
    byte_span planes;
} splat_tile;

/* Borrows the bytes that it was parsed from. */
typedef struct splat_map {
    uint32_t layer_count;
    splat_layer *layers;
    splat_tile *tiles;  /* SPLAT_TILES squared, southern row first */
    byte_span modulate; /* BC1, northern row first */
    arena memory;
} splat_map;

bool splat_recognise(byte_span head);
/* Refuses what splat_parse does, without allocating. */
bool splat_check(byte_span bytes, texsim_error *error);
/* The map is freed whether or not this succeeds. */
bool splat_parse(byte_span bytes, splat_map *map, texsim_error *error);
void splat_free(splat_map *map);

/* Assumed: tiles, blocks and texels all run west to east within a row. */
static inline const splat_tile *splat_tile_at(const splat_map *map, uint32_t x, uint32_t z)
{
    return &map->tiles[z * SPLAT_TILES + x];
}

/* Fills a square of `side` weights for each of the tile's layers, southern row first. */
void splat_tile_weights(const splat_tile *tile, float *weights);

/* Creates `picture`, with north at the top. */
bool splat_draw_modulate(const splat_map *map, image *picture, texsim_error *error);

/* Reads "autoterrain_x-1023_z2046_summer.mtxmoddxt". */
typedef struct splat_name {
    int32_t x, z; /* the cell's index */
    char season[32];
} splat_name;

bool splat_name_parse(const char *file_name, splat_name *name);

/* To write a map: the header, every tile in order, and the end. */
void splat_write_header(const splat_layer *layers, uint32_t count, buffer *out);
/* `weights` is as splat_tile_weights gives it. */
void splat_write_tile(byte_span layers, uint32_t side, const float *weights, buffer *out);
void splat_write_end(byte_span modulate, buffer *out);

#endif
