/* Reads a splat map's names, finds its tiles and decodes their weights. */
#include "games/forza_horizon/format/splat.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "texture/pixels.h"

#include <math.h>
#include <string.h>

bool splat_recognise(byte_span head)
{
    reader r = reader_over(head);
    reader_skip(&r, 4); /* any version, so that another one is refused by name */
    uint32_t texels = reader_u32(&r);
    return texels == SPLAT_MODULATE_SIDE && reader_u32(&r) == SPLAT_TILES;
}

static bool read_header(reader *r, splat_map *map, texsim_error *error)
{
    uint32_t version = reader_u32(r);
    uint32_t texels = reader_u32(r);
    uint32_t tiles = reader_u32(r);
    map->layer_count = reader_u32(r);
    if (!reader_check(r, "the splat map's header", error))
        return false;
    if (version != SPLAT_VERSION)
        return FAIL_AT(error, TEXSIM_ERROR_UNSUPPORTED, 0,
                       "the splat map has version %u; only version %d is read", version,
                       SPLAT_VERSION);
    REQUIRE(texels == SPLAT_MODULATE_SIDE && tiles == SPLAT_TILES, error, 4,
            "the cell has %u texels and %u tiles a side, not %d and %d", texels, tiles,
            SPLAT_MODULATE_SIDE, SPLAT_TILES);
    if (map->layer_count > SPLAT_MAP_LAYERS)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, 12,
                       "the splat map claims %u layers, past the limit of %d", map->layer_count,
                       SPLAT_MAP_LAYERS);
    REQUIRE(reader_remaining(r) >= SPLAT_MODULATE_BYTES, error, r->bytes.size,
            "the file is too short for its modulate map of %d bytes; it was cut short",
            SPLAT_MODULATE_BYTES);
    return true;
}

static bool read_names(reader *r, splat_map *map, texsim_error *error)
{
    for (uint32_t i = 0; i < map->layer_count; i++) {
        for (layer_kind kind = 0; kind < LAYER_KINDS; kind++) {
            char name[LAYER_NAME_SIZE];
            if (!layer_name_read(r, name, error))
                return false;
            if (!map->layers)
                continue;
            map->layers[i].names[kind] = arena_text(&map->memory, name, error);
            if (!map->layers[i].names[kind])
                return false;
        }
    }
    return true;
}

static bool check_layer_list(byte_span layers, uint32_t layer_count, size_t offset,
                             texsim_error *error)
{
    for (size_t i = 0; i < layers.size; i++) {
        uint8_t layer = layers.data[i];
        REQUIRE(layer < layer_count, error, offset + i, "it uses layer %u, and the map names %u",
                layer, layer_count);
        REQUIRE(!memchr(layers.data, layer, i), error, offset + i, "it lists layer %u twice",
                layer);
    }
    return true;
}

/* Fails if a block starts with an invalid escape. */
static bool skip_planes(reader *r, const splat_tile *tile)
{
    uint32_t stored = splat_stored_channels(tile->layers.size);
    byte_span block;
    for (uint32_t first = 0; first < stored; first += SPLAT_PLANE_CHANNELS)
        for (uint32_t b = 0; b < tile->side * tile->side / SPLAT_BLOCK_TEXELS; b++)
            if (!splat_take_block(r, MIN(stored - first, SPLAT_PLANE_CHANNELS), &block))
                return false;
    return true;
}

static bool read_tile(reader *r, uint32_t layer_count, splat_tile *tile, texsim_error *error)
{
    static const char overrun[] = "it runs into the modulate map; the file is cut short or damaged";
    size_t start = r->position;
    uint8_t mode = reader_u8(r);
    tile->side = mode & SPLAT_MODE_FINE ? SPLAT_FINE_SIDE : SPLAT_SIDE;
    tile->layers = reader_take(r, mode & SPLAT_TILE_LAYERS);
    REQUIRE(!r->failed, error, start, overrun);
    REQUIRE(tile->layers.size > 0, error, start, "mode 0x%02X gives it no layer", mode);
    REQUIRE(mode <= (SPLAT_MODE_FINE | SPLAT_TILE_LAYERS), error, start,
            "mode 0x%02X has bit 7, whose meaning is not known", mode);
    if (!check_layer_list(tile->layers, layer_count, start + 1, error))
        return false;

    reader planes = *r;
    bool walked = skip_planes(r, tile);
    REQUIRE(!r->failed, error, start, overrun);
    REQUIRE(walked, error, r->position, "a block's escape byte 01 is not followed by 00, 01 or 02");
    tile->planes = reader_take(&planes, r->position - planes.position);
    return true;
}

/* Blocks vary in length and there is no index, so tiles are found by walking. */
static bool read_tiles(reader *r, splat_map *map, texsim_error *error)
{
    splat_tile unkept;
    for (uint32_t i = 0; i < SPLAT_TILES * SPLAT_TILES; i++) {
        if (!read_tile(r, map->layer_count, map->tiles ? &map->tiles[i] : &unkept, error)) {
            error_add_context(error, "tile %u of row %u", i % SPLAT_TILES, i / SPLAT_TILES);
            return false;
        }
    }
    size_t padding = -r->position % 4;
    REQUIRE(reader_remaining(r) == padding, error, r->position,
            "the tiles end %zu bytes before the modulate map, not %zu; the file is damaged or has "
            "the wrong length",
            reader_remaining(r), padding);
    return true;
}

/* Keeps the names and tiles if the map has room for them. */
static bool read_body(reader *r, splat_map *map, texsim_error *error)
{
    reader whole = reader_at(r, 0);
    reader body = reader_over(reader_take(&whole, r->bytes.size - SPLAT_MODULATE_BYTES));
    map->modulate = reader_take(&whole, SPLAT_MODULATE_BYTES);
    reader_seek(&body, r->position);
    return read_names(&body, map, error) && read_tiles(&body, map, error);
}

bool splat_check(byte_span bytes, texsim_error *error)
{
    reader r = reader_over(bytes);
    splat_map map = {0};
    return read_header(&r, &map, error) && read_body(&r, &map, error);
}

bool splat_parse(byte_span bytes, splat_map *map, texsim_error *error)
{
    reader r = reader_over(bytes);
    *map = (splat_map){0};
    if (!read_header(&r, map, error))
        return false;
    map->layers = arena_new(&map->memory, map->layer_count, sizeof *map->layers, error);
    map->tiles = arena_new(&map->memory, SPLAT_TILES * SPLAT_TILES, sizeof *map->tiles, error);
    return map->layers && map->tiles && read_body(&r, map, error);
}

void splat_free(splat_map *map)
{
    arena_free(&map->memory);
    *map = (splat_map){0};
}

bool splat_draw_modulate(const splat_map *map, image *picture, texsim_error *error)
{
    return pixel_decode(PIXEL_BC1, map->modulate, SPLAT_MODULATE_SIDE, SPLAT_MODULATE_SIDE, picture,
                        error);
}

/* Reads `prefix` and a number up to the next underscore, and moves past them. */
static bool take_cell_index(const char **text, const char *prefix, int32_t *index)
{
    if (!text_starts_with_folded(*text, prefix))
        return false;
    const char *digits = *text + strlen(prefix);
    size_t length = strspn(digits, "-0123456789");
    double number;
    if (!number_parse_sized(digits, length, '.', &number) || fmod(number, SPLAT_NAME_STEP) != 0 ||
        (fabs(number) / SPLAT_NAME_STEP + 1) * SPLAT_CELL_METRES > LIMIT_METRES)
        return false;
    *index = (int32_t)(number / SPLAT_NAME_STEP);
    *text = digits + length;
    return true;
}

bool splat_name_parse(const char *file_name, splat_name *name)
{
    const char *rest = file_name;
    if (!take_cell_index(&rest, "autoterrain_x", &name->x) ||
        !take_cell_index(&rest, "_z", &name->z) || *rest++ != '_' ||
        !text_ends_with_folded(rest, SPLAT_EXTENSION))
        return false;
    size_t length = strlen(rest) - strlen(SPLAT_EXTENSION);
    if (length >= sizeof name->season)
        return false;
    memcpy(name->season, rest, length);
    name->season[length] = '\0';
    return true;
}

bool splat_take_block(reader *r, uint32_t channels, byte_span *block)
{
    reader ahead = *r;
    size_t size = SPLAT_BC1_BYTES;
    uint8_t first = reader_u8(&ahead);
    if (channels == 1) {
        size = SPLAT_SINGLE_BYTES;
    } else if (first == SPLAT_MARK_EMPTY) {
        reader_skip(r, 1);
        size = 0;
    } else if (first == SPLAT_MARK_ESCAPE) {
        uint8_t second = reader_u8(&ahead);
        if (second > SPLAT_MARK_SINGLES)
            return false;
        reader_skip(r, second == SPLAT_MARK_SINGLES ? 2 : 1);
        if (second == SPLAT_MARK_SINGLES)
            size = (size_t)SPLAT_PLANE_CHANNELS * SPLAT_SINGLE_BYTES;
    }
    *block = reader_take(r, size);
    return !r->failed;
}

static void select_values(float e0, float e1, bool has_four, uint32_t selectors, float *weights)
{
    const float values[4] = {e0, e1, has_four ? (2 * e0 + e1) / 3 : (e0 + e1) / 2,
                             has_four ? (e0 + 2 * e1) / 3 : 0};
    for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS; k++)
        weights[k] = values[selectors >> 2 * k & 3];
}

/* Assumed: selectors are in BC1's order, and give four values whichever endpoint is larger. */
static void decode_single(reader *r, float *weights)
{
    float e0 = (float)reader_u8(r) / 255;
    float e1 = (float)reader_u8(r) / 255;
    select_values(e0, e1, true, reader_u32(r), weights);
}

/* Assumed: BC1's three-colour mode applies, and a field is divided by its largest value. */
static void decode_bc1(reader *r, splat_block *decoded)
{
    static const uint32_t shifts[3] = {11, 5, 0}, largest[3] = {31, 63, 31};
    uint32_t c0 = reader_u16(r);
    uint32_t c1 = reader_u16(r);
    uint32_t selectors = reader_u32(r);
    for (uint32_t c = 0; c < 3; c++)
        select_values((float)(c0 >> shifts[c] & largest[c]) / (float)largest[c],
                      (float)(c1 >> shifts[c] & largest[c]) / (float)largest[c], c0 > c1, selectors,
                      decoded->weights[splat_position_of_colour(c)]);
}

void splat_decode_block(byte_span block, splat_block *decoded)
{
    reader r = reader_over(block);
    if (block.size == SPLAT_SINGLE_BYTES) {
        decode_single(&r, decoded->weights[0]);
    } else if (block.size == SPLAT_BC1_BYTES) {
        decode_bc1(&r, decoded);
    } else {
        for (uint32_t c = 0; c < SPLAT_PLANE_CHANNELS; c++)
            decode_single(&r, decoded->weights[splat_position_of_colour(c)]);
    }
}

static void decode_plane(reader *r, uint32_t channels, uint32_t side, float *weights)
{
    size_t area = (size_t)side * side;
    memset(weights, 0, channels * area * sizeof *weights); /* assumed of an empty block */
    for (uint32_t b = 0; b < area / SPLAT_BLOCK_TEXELS; b++) {
        byte_span block;
        if (!splat_take_block(r, channels, &block) || block.size == 0)
            continue;
        splat_block decoded = {0};
        splat_decode_block(block, &decoded);
        float *corner = weights + splat_block_corner(side, b);
        for (size_t c = 0; c < channels; c++)
            for (size_t row = 0; row < 4; row++)
                memcpy(corner + c * area + row * side, &decoded.weights[c][row * 4],
                       4 * sizeof *weights);
    }
}

/* The layer after the stored ones has what they leave of 1. */
static void imply_last(uint32_t stored, size_t area, float *weights)
{
    for (size_t i = 0; i < area; i++) {
        float rest = 1;
        for (uint32_t c = 0; c < stored; c++)
            rest -= weights[c * area + i];
        weights[stored * area + i] = MAX(rest, 0);
    }
}

void splat_tile_weights(const splat_tile *tile, float *weights)
{
    reader r = reader_over(tile->planes);
    size_t area = (size_t)tile->side * tile->side;
    uint32_t stored = splat_stored_channels(tile->layers.size);
    for (uint32_t first = 0; first < stored; first += SPLAT_PLANE_CHANNELS)
        decode_plane(&r, MIN(stored - first, SPLAT_PLANE_CHANNELS), tile->side,
                     weights + first * area);
    if (stored < tile->layers.size)
        imply_last(stored, area, weights);
}
