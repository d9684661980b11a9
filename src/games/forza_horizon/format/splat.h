/* The splat map of a cell (.mtxmoddxt): which layers cover each tile, and by how much. */
#ifndef GAMES_FORZA_HORIZON_FORMAT_SPLAT_H
#define GAMES_FORZA_HORIZON_FORMAT_SPLAT_H

#include "base/arena.h"
#include "base/reader.h"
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

/* The planes of weight blocks in a tile, which the reader and the writer share. */

enum {
    SPLAT_PLANE_CHANNELS = 3,
    SPLAT_BLOCK_TEXELS = 16,
    SPLAT_SINGLE_BYTES = 6,
    SPLAT_BC1_BYTES = 8,
    /* The first byte of a block in a plane of several channels, and what may follow an escape. */
    SPLAT_MARK_EMPTY = 0,
    SPLAT_MARK_ESCAPE = 1,
    SPLAT_MARK_SINGLES = 2
};

/* A block's weights, by position in the plane. */
typedef struct splat_block {
    float weights[SPLAT_PLANE_CHANNELS][SPLAT_BLOCK_TEXELS];
} splat_block;

/* With one, two or four layers, the last one's weight is implied. */
static inline uint32_t splat_stored_channels(size_t layers)
{
    return (uint32_t)(layers <= 2 || layers == 4 ? layers - 1 : layers);
}

/* Green, red and blue hold a plane's first, second and third layer. Assumed: three single blocks
 * stand for red, green and blue in turn, and so follow the same rule. */
static inline uint32_t splat_position_of_colour(uint32_t red_green_or_blue)
{
    return red_green_or_blue == 2 ? 2 : 1 - red_green_or_blue;
}

/* Where a block's first texel lies in a square of weights. */
static inline size_t splat_block_corner(uint32_t side, uint32_t block)
{
    return (size_t)(block / (side / 4)) * 4 * side + block % (side / 4) * 4;
}

/* Takes one block of a plane, without its markers. Its size tells its form. */
bool splat_take_block(reader *r, uint32_t channels, byte_span *block);
/* Of a block that is not empty. */
void splat_decode_block(byte_span block, splat_block *decoded);

#endif
