/* The splat shaders, which turn up to eight layers into one BC1 tile of a ring.
 *
 * Both versions work in float32 in the shaders' order, and give the same bits. Throughout, x runs
 * east and y north. */
#ifndef GAMES_FORZA_HORIZON_COMPOSITING_SHADER_H
#define GAMES_FORZA_HORIZON_COMPOSITING_SHADER_H

#include "base/cpu.h"
#include "texsim/options.h"

enum {
    SHADER_LAYERS = 8,
    SHADER_BLOCKS = 8, /* along a tile's side */
    SHADER_CORNERS = SHADER_BLOCKS + 1,
    SHADER_TEXELS = 4 * SHADER_BLOCKS
};

/* The overlay's pivot P, which is the neutral modulate value, with 1 / (1 - P) and 1 / P. */
#define SHADER_PIVOT 0.7320428490638733F
#define SHADER_K1 3.7319400310516357F
#define SHADER_K2 1.3660402297973633F
/* The shaders' other constants: 1 / 255, 1 / 765, K1 / 255, K2 / 255 and 1 / 3. */
#define SHADER_PER_BYTE 0.003921568859368563F
#define SHADER_PER_BYTE_THIRD 0.0013071896973997355F
#define SHADER_K1_PER_BYTE 0.014635059982538223F
#define SHADER_K2_PER_BYTE 0.005357021000236273F
#define SHADER_THIRD 0.33333334F
#define SHADER_LEAST_WEIGHT 1e-6F /* of the first layer, so that the weights never sum to 0 */
#define SHADER_INSET 0.0625F
#define SHADER_LOW_BITS UINT32_C(0x55555555) /* of the sixteen selectors */

/* A value at each corner of the tile's blocks, by y and x. */
typedef float shader_corners[SHADER_CORNERS][SHADER_CORNERS];

/* A record of a layer file, which wraps. */
typedef struct shader_texture {
    const uint32_t *palette;
    const uint8_t *selectors, *indices;
    uint32_t size; /* in blocks */
} shader_texture;

typedef struct shader_layer {
    shader_texture texture;
    float weight_scale;
    shader_corners weights, heights; /* unused if the tile has one layer */
} shader_layer;

/* What the constant buffers hold and the samplers return for one tile. */
typedef struct shader_tile {
    uint32_t block_x, block_y; /* of its south-west block in the ring's plane, modulo 2^32 */
    uint32_t layer_count;
    float sharpness; /* k, below 1 */
    texsim_modulate mode;
    bool check_diagonal;
    shader_layer layers[SHADER_LAYERS];
    /* By channel. Mode 1 reads the texels, by y and shader_texel_column; the others the corners. */
    float modulate_texels[3][SHADER_TEXELS][SHADER_TEXELS];
    shader_corners modulate_corners[3];
} shader_tile;

/* The same texel of eight neighbouring blocks lies side by side, ready for a vector. */
static inline uint32_t shader_texel_column(uint32_t block, uint32_t texel)
{
    return texel * SHADER_BLOCKS + block;
}

typedef struct shader_block {
    uint32_t colours; /* c0 | c1 << 16 */
    uint32_t selectors;
} shader_block;

typedef struct shader_output {
    shader_block blocks[SHADER_BLOCKS][SHADER_BLOCKS];
} shader_output;

/* A block of a layer's texture: two palette colours, and selectors in BC1's order. */
typedef struct shader_source {
    uint32_t first, second, selectors;
} shader_source;

static inline shader_source shader_fetch(const shader_texture *texture, uint32_t x, uint32_t y)
{
    uint32_t wrap = texture->size - 1;
    size_t block = (size_t)(y & wrap) * texture->size + (x & wrap);
    const uint8_t *index = texture->indices + 2 * block, *s = texture->selectors + 4 * block;
    return (shader_source){texture->palette[index[0]], texture->palette[index[1]],
                           s[0] | (uint32_t)s[1] << 8 | (uint32_t)s[2] << 16 |
                               (uint32_t)s[3] << 24};
}

typedef void shader_function(const shader_tile *tile, shader_output *output);

shader_function shader_run_scalar;
#if CPU_X86_64
shader_function shader_run_avx2;
#endif

/* The fastest version that this processor has. */
static inline shader_function *shader_choose(void)
{
#if CPU_X86_64
    if (cpu_has_avx2())
        return shader_run_avx2;
#endif
    return shader_run_scalar;
}

#endif
