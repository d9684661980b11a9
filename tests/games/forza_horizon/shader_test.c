/* The splat shaders. Every case runs on the scalar version and on the one that is chosen. */
#include "base/random.h"
#include "games/forza_horizon/compositing/shader.h"
#include "support/test.h"

#include <string.h>

enum { BLOCKS = SHADER_BLOCKS * SHADER_BLOCKS };

typedef struct fixture {
    shader_tile tile;
    uint32_t palettes[SHADER_LAYERS][2 * BLOCKS];
    uint8_t selectors[SHADER_LAYERS][4 * BLOCKS], indices[2 * BLOCKS];
} fixture;

static void fill_corners(shader_corners grid, float value)
{
    for (uint32_t i = 0; i < SHADER_CORNERS * SHADER_CORNERS; i++)
        grid[i / SHADER_CORNERS][i % SHADER_CORNERS] = value;
}

static void fill_modulate(fixture *f, float m)
{
    for (uint32_t c = 0; c < 3; c++) {
        fill_corners(f->tile.modulate_corners[c], m);
        for (uint32_t i = 0; i < SHADER_TEXELS * SHADER_TEXELS; i++)
            f->tile.modulate_texels[c][i / SHADER_TEXELS][i % SHADER_TEXELS] = m;
    }
}

static void start(fixture *f, uint32_t layers, texsim_modulate mode)
{
    *f = (fixture){.tile = {.layer_count = layers, .mode = mode, .check_diagonal = true}};
    for (uint32_t i = 0; i < 2 * BLOCKS; i++)
        f->indices[i] = (uint8_t)i;
    for (uint32_t i = 0; i < SHADER_LAYERS; i++) {
        f->tile.layers[i].texture =
            (shader_texture){f->palettes[i], f->selectors[i], f->indices, SHADER_BLOCKS};
        f->tile.layers[i].weight_scale = 1;
    }
    fill_modulate(f, SHADER_PIVOT);
}

/* Colours are 0xBBGGRR. Every row of every block has the selectors 0, 1, 2, 3. */
static void paint(fixture *f, uint32_t layer, uint32_t first, uint32_t second, float weight)
{
    for (uint32_t i = 0; i < 2 * BLOCKS; i++)
        f->palettes[layer][i] = i % 2 ? second : first;
    memset(f->selectors[layer], 0xE4, sizeof f->selectors[layer]);
    fill_corners(f->tile.layers[layer].weights, weight);
}

static shader_output shade(const fixture *f)
{
    shader_output scalar, chosen;
    shader_run_scalar(&f->tile, &scalar);
    shader_choose()(&f->tile, &chosen);
    assert_memory_equal(&scalar, &chosen, sizeof scalar);
    return scalar;
}

static void assert_block(const fixture *f, uint32_t c0, uint32_t c1, uint32_t selectors)
{
    shader_block block = shade(f).blocks[2][5];
    assert_int_equal(block.colours, c0 | c1 << 16);
    assert_int_equal(block.selectors, selectors);
}

static uint32_t rgb565(uint32_t red, uint32_t green, uint32_t blue)
{
    return red << 11 | green << 5 | blue;
}

/* The inset takes white and black to 15/16 and 1/16: 29.06, 59.06, 29.06 and 1.94, 3.94, 1.94. */
TEST(the_encoder_insets_the_box_and_projects_each_texel)
{
    fixture f;
    start(&f, 1, TEXSIM_MODULATE_TEXEL);
    paint(&f, 0, 0xFFFFFF, 0x000000, 1);
    assert_block(&f, rgb565(29, 59, 29), rgb565(2, 4, 2), 0xE4E4E4E4);
    paint(&f, 0, 0x000000, 0xFFFFFF, 1);
    assert_block(&f, rgb565(29, 59, 29), rgb565(2, 4, 2), 0xB1B1B1B1);
}

TEST(the_diagonal_check_swaps_a_channel_that_falls_as_red_rises)
{
    fixture f;
    start(&f, 1, TEXSIM_MODULATE_CORNERS);
    paint(&f, 0, 0xFF00FF, 0x00FF00, 1);
    assert_block(&f, rgb565(29, 4, 29), rgb565(2, 59, 2), 0xE4E4E4E4);
    /* Along the main diagonal the four colours project to 0.93, 2.07, 1.31 and 1.69. */
    f.tile.check_diagonal = false;
    assert_block(&f, rgb565(29, 59, 29), rgb565(2, 4, 2), 0xEEEEEEEE);
}

TEST(mode_0_orders_the_palettes_endpoints)
{
    fixture f;
    start(&f, 1, TEXSIM_MODULATE_BLOCK);
    paint(&f, 0, 0x000000, 0xFFFFFF, 1);
    assert_block(&f, 0xFFFF, 0, 0xB1B1B1B1);
    paint(&f, 0, 0x848284, 0x848284, 1);
    assert_block(&f, rgb565(16, 32, 16), rgb565(16, 32, 16), 0);
}

TEST(the_pivot_is_the_overlays_identity)
{
    fixture f;
    for (texsim_modulate mode = 0; mode <= TEXSIM_MODULATE_CORNERS; mode++) {
        for (uint32_t byte = 0; byte < 256; byte++) {
            uint32_t five = (byte * 62 + 255) / 510, six = (byte * 126 + 255) / 510;
            start(&f, 1 + byte % 2, mode);
            paint(&f, 0, byte * 0x010101, byte * 0x010101, 1);
            assert_block(&f, rgb565(five, six, five), rgb565(five, six, five), 0);
        }
    }
}

/* A quarter red and three quarters blue: 7.75 and 23.25 of 31. */
TEST(weights_are_normalised_and_heights_lift_a_layer)
{
    fixture f;
    start(&f, 2, TEXSIM_MODULATE_TEXEL);
    paint(&f, 0, 0x0000FF, 0x0000FF, 0.125F);
    paint(&f, 1, 0xFF0000, 0xFF0000, 0.375F);
    fill_corners(f.tile.layers[0].heights, 1);
    assert_block(&f, rgb565(8, 0, 23), rgb565(8, 0, 23), 0);
    /* hs = 3/16, so h = 5/16 and 6/16, the threshold is 3/16, and the shares are 2/5 and 3/5. */
    f.tile.sharpness = 0.5F;
    assert_block(&f, rgb565(12, 0, 19), rgb565(12, 0, 19), 0);
}

static uint64_t bits(uint64_t seed, uint64_t what, uint64_t layer, uint64_t x, uint64_t y)
{
    return random_mix(seed << 32 | what << 24 | layer << 16 | y << 8 | x);
}

static float unit(uint64_t seed, uint64_t what, uint64_t layer, uint64_t x, uint64_t y)
{
    return (float)(bits(seed, what, layer, x, y) >> 40) * 0x1p-24F;
}

/* With seed 0, the inputs of shader_model.py. */
static void scramble(fixture *f, uint64_t seed)
{
    for (uint32_t i = 0; i < SHADER_LAYERS; i++) {
        shader_layer *layer = &f->tile.layers[i];
        layer->weight_scale = 1 + (float)i / 8;
        for (uint32_t n = 0; n < 2 * BLOCKS; n++)
            f->palettes[i][n] = bits(seed, 1, i, n, 0) & 0xFFFFFF;
        for (uint32_t n = 0; n < 4 * BLOCKS; n++)
            f->selectors[i][n] = (uint8_t)(bits(seed, 2, i, n / 4 % 8, n / 32) >> n % 4 * 8);
        for (uint32_t n = 0; n < SHADER_CORNERS * SHADER_CORNERS; n++) {
            uint32_t x = n % SHADER_CORNERS, y = n / SHADER_CORNERS;
            float weight = unit(seed, 3, i, x, y) - 0.25F;
            layer->weights[y][x] = weight > 0 ? weight : 0;
            layer->heights[y][x] = unit(seed, 4, i, x, y);
            f->tile.modulate_corners[i % 3][y][x] = unit(seed, 5, i % 3, x, y);
        }
    }
    for (uint32_t c = 0; c < 3; c++)
        for (uint32_t y = 0; y < SHADER_TEXELS; y++)
            for (uint32_t x = 0; x < SHADER_TEXELS; x++)
                f->tile.modulate_texels[c][y][shader_texel_column(x / 4, x % 4)] =
                    unit(seed, 6, c, x, y);
}

static uint64_t digest(shader_output output)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < BLOCKS; i++) {
        shader_block block = output.blocks[i / SHADER_BLOCKS][i % SHADER_BLOCKS];
        value = random_mix(value ^ (block.colours | (uint64_t)block.selectors << 32));
    }
    return value;
}

TEST(whole_tiles_match_a_separate_transcription)
{
    static const uint64_t expected[SHADER_LAYERS][3] = {
        {0xC96DED67E488595B, 0x9153EADFEE598A43, 0xC41C517E6C46B282},
        {0xC5924CD6CE47B8A8, 0x310B020A987F81A8, 0x3FE7EED54CBE4CF3},
        {0x604F79640DF51437, 0xCFA40EE74F5D37FB, 0x721F5D4D4E60FAEE},
        {0xFD3101EB476DB246, 0x6F1947FC7281143E, 0x1FE6249F9E7C8502},
        {0x8D30BE00201617BF, 0x5AF33B2962A5EBDA, 0x9F8ADD9E9E82E4D6},
        {0x05E7CC05742C1882, 0x8183A6F4B2E69E93, 0x7F612A79EE505763},
        {0xE974C21756AF5204, 0xE6EDCD77918ED3EB, 0x72117F2545BDA550},
        {0x27E46E391EE26EF9, 0xE95F85E3094DBCF4, 0x21AAB5A984AA6C2B},
    };
    fixture f;
    for (uint32_t layers = 1; layers <= SHADER_LAYERS; layers++) {
        for (texsim_modulate mode = 0; mode <= TEXSIM_MODULATE_CORNERS; mode++) {
            start(&f, layers, mode);
            scramble(&f, 0);
            f.tile.check_diagonal = layers != 3;
            f.tile.sharpness = layers % 2 ? 0 : 0.875F;
            assert_int_equal(digest(shade(&f)), expected[layers - 1][mode]);
        }
    }
}

/* Inputs on which multiplying the texel first and the map first round to different levels. */
TEST(each_shader_multiplies_the_overlay_in_its_own_order)
{
    static const struct {
        uint32_t byte;
        float m;
        uint32_t levels[2];
    } cases[2] = {{100, 0x1.90cceep-2F, {6, 7}}, {187, 0x1.152d6ep-2F, {9, 8}}};
    static const struct {
        uint32_t layers;
        texsim_modulate mode;
        bool red_map_first[2], blue_map_first[2]; /* below the pivot, and above */
    } shaders[] = {{1, TEXSIM_MODULATE_TEXEL, {false, true}, {true, true}},
                   {1, TEXSIM_MODULATE_CORNERS, {false, false}, {false, false}},
                   {2, TEXSIM_MODULATE_BLOCK, {true, true}, {true, true}},
                   {2, TEXSIM_MODULATE_TEXEL, {false, false}, {false, false}},
                   {2, TEXSIM_MODULATE_CORNERS, {false, false}, {false, false}}};
    fixture f;
    for (size_t s = 0; s < sizeof shaders / sizeof *shaders; s++) {
        for (size_t i = 0; i < 2; i++) {
            start(&f, shaders[s].layers, shaders[s].mode);
            paint(&f, 0, cases[i].byte * 0x010101, cases[i].byte * 0x010101, 1);
            fill_modulate(&f, cases[i].m);
            uint32_t colour = shade(&f).blocks[0][0].colours & 0xFFFF;
            assert_int_equal(colour >> 11, cases[i].levels[shaders[s].red_map_first[i]]);
            assert_int_equal(colour & 31, cases[i].levels[shaders[s].blue_map_first[i]]);
        }
    }
}

TEST(sharpness_0_drops_the_heights)
{
    fixture f;
    start(&f, 5, TEXSIM_MODULATE_TEXEL);
    scramble(&f, 1);
    uint64_t blunt = digest(shade(&f));
    f.tile.sharpness = 0.5F;
    uint64_t sharp = digest(shade(&f));
    for (uint32_t i = 0; i < SHADER_LAYERS; i++)
        fill_corners(f.tile.layers[i].heights, 0);
    assert_int_not_equal(digest(shade(&f)), sharp);
    f.tile.sharpness = 0;
    assert_int_equal(digest(shade(&f)), blunt);
}

/* With absent layers, flat blocks, small textures and every place in the wrap. */
TEST(the_vector_version_gives_the_same_bits)
{
    fixture f;
    rng r = {7};
    for (uint64_t seed = 1; seed <= 1000; seed++) {
        start(&f, 1 + random_below(&r, SHADER_LAYERS), (texsim_modulate)random_below(&r, 3));
        scramble(&f, seed);
        f.tile.block_x = (uint32_t)random_bits(&r);
        f.tile.block_y = (uint32_t)random_bits(&r);
        f.tile.check_diagonal = random_below(&r, 2);
        f.tile.sharpness = (float)random_below(&r, 4) * 0.33F;
        for (uint32_t i = 0; i < SHADER_LAYERS; i++) {
            f.tile.layers[i].texture.size = 1 + random_below(&r, SHADER_BLOCKS);
            if (random_below(&r, 3) == 0)
                paint(&f, i, f.palettes[i][0], f.palettes[i][0], (float)random_below(&r, 2));
        }
        shade(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_encoder_insets_the_box_and_projects_each_texel),
        cmocka_unit_test(the_diagonal_check_swaps_a_channel_that_falls_as_red_rises),
        cmocka_unit_test(mode_0_orders_the_palettes_endpoints),
        cmocka_unit_test(the_pivot_is_the_overlays_identity),
        cmocka_unit_test(weights_are_normalised_and_heights_lift_a_layer),
        cmocka_unit_test(whole_tiles_match_a_separate_transcription),
        cmocka_unit_test(each_shader_multiplies_the_overlay_in_its_own_order),
        cmocka_unit_test(sharpness_0_drops_the_heights),
        cmocka_unit_test(the_vector_version_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
