/* Paints the countryside's layers, and writes them as layer files. */
#include "games/forza_horizon/demo/landscape.h"

#include "base/array.h"
#include "commands/demo/paint.h"

#include <stdio.h>
#include <stdlib.h>

/* Record 0 covers 4 m. The others cover the same, so that the rings agree where they meet. */
enum { TOP_WIDTH = 1024, SHADES = 32 };

typedef struct look {
    const char *name;
    uint8_t dark[3], light[3];
    land_cover relief; /* whose normal, roughness and height textures it uses */
} look;

static const look looks[LAND_COVERS] = {
    [LAND_GRASS] = {"grass", {36, 66, 22}, {124, 164, 70}, LAND_GRASS},
    [LAND_MEADOW] = {"meadow", {70, 100, 34}, {168, 194, 96}, LAND_GRASS},
    [LAND_WHEAT] = {"wheat", {140, 112, 48}, {240, 216, 128}, LAND_GRASS},
    [LAND_SOIL] = {"soil", {62, 42, 28}, {156, 116, 82}, LAND_SOIL},
    [LAND_WOOD] = {"wood", {10, 30, 14}, {72, 108, 52}, LAND_GRASS},
    [LAND_ROCK] = {"rock", {66, 64, 60}, {178, 172, 160}, LAND_SOIL},
    [LAND_SAND] = {"sand", {168, 148, 108}, {232, 216, 176}, LAND_SOIL},
    [LAND_WATER] = {"water", {34, 74, 98}, {66, 116, 140}, LAND_WATER},
    [LAND_GRAVEL] = {"gravel", {84, 78, 68}, {204, 194, 176}, LAND_SOIL},
    [LAND_ASPHALT] = {"asphalt", {40, 40, 44}, {98, 98, 104}, LAND_WATER}};

static land_cover owner_of(land_cover cover, layer_kind kind)
{
    return kind == LAYER_DIFFUSE ? cover : looks[cover].relief;
}

bool land_owns_texture(land_cover cover, layer_kind kind)
{
    return owner_of(cover, kind) == cover;
}

void land_texture_name(land_cover cover, layer_kind kind, char name[LAYER_NAME_SIZE])
{
    snprintf(name, LAYER_NAME_SIZE, "demo_%s_%s.dxt", looks[owner_of(cover, kind)].name,
             layer_kind_name(kind));
}

/* Doubles a field of shades, which tiles, and adds a grain as fine as its new texels. */
static void refine(const uint8_t *coarse, uint32_t width, uint64_t seed, float grain, uint8_t *fine)
{
    uint32_t half = width / 2, wrap = half - 1;
    for (uint32_t y = 0; y < width; y++) {
        const uint8_t *near_row = coarse + (size_t)(y / 2) * half;
        const uint8_t *far_row = coarse + (size_t)((y / 2 + y % 2 * 2 - 1) & wrap) * half;
        for (uint32_t x = 0; x < width; x++) {
            uint32_t x0 = x / 2, x1 = (x / 2 + x % 2 * 2 - 1) & wrap;
            int smooth = 9 * near_row[x0] + 3 * (near_row[x1] + far_row[x0]) + far_row[x1];
            float shade = (float)smooth / 16 + grain * (noise_cell(seed, x, y) - 0.5F) + 0.5F;
            fine[(size_t)y * width + x] = (uint8_t)MIN(MAX(shade, 0), 255);
        }
    }
}

/* The palette is one ramp, so a block's endpoints are its darkest and lightest shades. */
static void encode_block(const uint8_t *shades, uint32_t width, uint8_t *selectors,
                         uint8_t *indices)
{
    static const uint8_t selector_of_thirds[4] = {0, 2, 3, 1};
    int low = 255, high = 0;
    for (uint32_t k = 0; k < 16; k++) {
        low = MIN(low, shades[k / 4 * width + k % 4]);
        high = MAX(high, shades[k / 4 * width + k % 4]);
    }
    indices[0] = (uint8_t)(low * SHADES / 256);
    indices[1] = (uint8_t)(high * SHADES / 256);
    float thirds_per_shade = 3.0F / (float)MAX(high - low, 1);
    for (uint32_t k = 0; k < 16; k++) {
        int above = shades[k / 4 * width + k % 4] - low;
        int thirds = (int)((float)above * thirds_per_shade + 0.499F);
        selectors[k / 4] |= (uint8_t)(selector_of_thirds[thirds] << k % 4 * 2);
    }
}

static bool make_record(layer_kind kind, const uint8_t *shades, uint32_t width, arena *memory,
                        layer_record *record, texsim_error *error)
{
    size_t texels = (size_t)width * width, blocks = texels / 16;
    *record = (layer_record){.width = width};
    if (kind == LAYER_HEIGHT) {
        /* Record 0 has a layout that nobody knows, so it is filler of the right size. */
        record->heights = (byte_span){shades, width == TOP_WIDTH ? texels / 4 : texels};
        return true;
    }
    uint8_t *selectors = arena_new(memory, blocks, 6, error);
    if (!selectors)
        return false;
    uint8_t *indices = selectors + 4 * blocks;
    for (size_t b = 0; b < blocks; b++)
        encode_block(shades + b / (width / 4) * 4 * width + b % (width / 4) * 4, width,
                     selectors + 4 * b, indices + 2 * b);
    record->selectors = (byte_span){selectors, 4 * blocks};
    record->indices = (byte_span){indices, 2 * blocks};
    return true;
}

static bool make_records(land_cover cover, layer_kind kind, arena *memory,
                         layer_record records[LAYER_RECORDS], texsim_error *error)
{
    /* Coarse grain would show the repeat from afar. */
    static const float grains[LAYER_RECORDS] = {70, 70, 70, 60, 45, 30, 14};
    uint8_t flat[(TOP_WIDTH >> LAYER_RECORDS) * (TOP_WIDTH >> LAYER_RECORDS)];
    for (size_t i = 0; i < sizeof flat; i++)
        flat[i] = 128;
    const uint8_t *coarse = flat;
    for (uint32_t number = LAYER_RECORDS; number-- > 0;) {
        uint32_t width = TOP_WIDTH >> number;
        uint8_t *shades = arena_new(memory, width, width, error);
        if (!shades)
            return false;
        refine(coarse, width, random_mix(cover * LAYER_RECORDS + number + 1), grains[number],
               shades);
        if (!make_record(kind, shades, width, memory, &records[number], error))
            return false;
        coarse = shades;
    }
    return true;
}

static void fill_palette(const look *colours, layer_file *file)
{
    file->palette_size = SHADES;
    for (int i = 0; i < SHADES; i++) {
        int rgb[3];
        for (int c = 0; c < 3; c++)
            rgb[c] = colours->dark[c] + (colours->light[c] - colours->dark[c]) * i / (SHADES - 1);
        file->palette[i] =
            layer_widen_565((uint16_t)(rgb[0] >> 3 << 11 | rgb[1] >> 2 << 5 | rgb[2] >> 3));
    }
}

static void write_part(layer_file *file, bool is_top, const layer_record *records, buffer *out)
{
    file->is_top = is_top;
    file->record_count = is_top ? LAYER_TOP_RECORDS : LAYER_RECORDS - LAYER_TOP_RECORDS;
    for (uint32_t i = 0; i < file->record_count; i++)
        file->records[i] = records[layer_first_record(file) + i];
    file->undecoded = file->records[0].selectors; /* filler, for a normal file */
    layer_file_write(file, out);
}

bool land_write_texture(land_cover cover, layer_kind kind, buffer *top, buffer *chain,
                        texsim_error *error)
{
    static const look grey = {.dark = {96, 96, 96}, .light = {240, 240, 240}};
    layer_file file = {.kind = kind};
    land_texture_name(cover, kind, file.name);
    if (kind != LAYER_HEIGHT)
        fill_palette(kind == LAYER_DIFFUSE ? &looks[cover] : &grey, &file);
    arena memory = {0};
    layer_record records[LAYER_RECORDS];
    bool ok = make_records(cover, kind, &memory, records, error);
    if (ok) {
        write_part(&file, true, records, top);
        write_part(&file, false, records, chain);
    }
    arena_free(&memory);
    return ok && buffer_check(top, error) && buffer_check(chain, error);
}
