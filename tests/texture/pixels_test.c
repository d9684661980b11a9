/* Decoding pixels. The real files' references are in the tests of the inspect command. */
#include "base/array.h"
#include "base/random.h"
#include "support/damage.h"
#include "support/sample_bytes.h"
#include "support/sha256.h"
#include "support/test.h"
#include "texture/pixels.h"

FUZZ_TARGET(pixels);

static uint32_t hex_of(rgba t)
{
    return (uint32_t)t.r << 24 | (uint32_t)t.g << 16 | (uint32_t)t.b << 8 | t.a;
}

/* The first four texels of a surface, as 0xRRGGBBAA. */
static const struct {
    pixel_format format;
    uint8_t bytes[16];
    uint32_t texels[4];
} blocks[] = {
    /* Red to blue in thirds; then the other way, in halves and with punch-through. */
    {PIXEL_BC1, {0, 0xF8, 0x1F, 0, 0xE4}, {0xFF0000FF, 0x0000FFFF, 0xAA0055FF, 0x5500AAFF}},
    {PIXEL_BC1, {0x1F, 0, 0, 0xF8, 0xE4}, {0x0000FFFF, 0xFF0000FF, 0x800080FF, 0}},
    {PIXEL_BC1, {0x1F, 0, 0x1F, 0, 0xE4}, {0x0000FFFF, 0x0000FFFF, 0x0000FFFF, 0}},
    /* BC2 and BC3 never punch through. */
    {PIXEL_BC2,
     {0x10, 0xF8, [8] = 0x1F, 0, 0, 0xF8, 0xE4},
     {0x0000FF00, 0xFF000011, 0x5500AA88, 0xAA0055FF}},
    {PIXEL_BC2_PREMULTIPLIED,
     {0x10, 0xA8, [8] = 0x1F, 0, 0, 0xF8, 0xE4},
     {0x0000FF00, 0xFF000011, 0x9F00FF88, 0xFF007FAA}},
    {PIXEL_BC3,
     {255, 0, 0x88, 0x0E, [8] = 0x1F, 0, 0, 0xF8, 0xE4},
     {0x0000FFFF, 0xFF000000, 0x5500AADB, 0xAA005524}},
    {PIXEL_BC3_PREMULTIPLIED,
     {170, 170, [8] = 0x1F, 0, 0, 0xF8, 0xE4},
     {0x0000FFAA, 0xFF0000AA, 0x7F00FFAA, 0xFF007FAA}},
    /* Indices 0, 2, 6 and 7 of the palette with five steps and the two ends of the range. */
    {PIXEL_BC3_RED_IN_ALPHA,
     {7, [8] = 0xFF, 0xFF},
     {0x07FFFFFF, 0x07FFFFFF, 0x07FFFFFF, 0x07FFFFFF}},
    {PIXEL_BC4, {50, 100, 0x90, 0x0F}, {0x323232FF, 0x3C3C3CFF, 0x000000FF, 0xFFFFFFFF}},
    {PIXEL_BC4_SIGNED, {0x7F, 0x80, 0x08}, {0xFFFFFFFF, 0x000000FF, 0xFFFFFFFF, 0xFFFFFFFF}},
    {PIXEL_BC5, {10, 0, [8] = 20, 30, 0x08}, {0x0A1400FF, 0x0A1E00FF, 0x0A1400FF, 0x0A1400FF}},
    {PIXEL_BC5_SIGNED,
     {0, 0, [8] = 0x81, 0x7F, 0x08},
     {0x800080FF, 0x80FF80FF, 0x800080FF, 0x800080FF}},
    /* The reserved modes. */
    {PIXEL_BC6H, {0x13, 0xFF, 0xFF}, {0xFF, 0xFF, 0xFF, 0xFF}},
    {PIXEL_BC7, {0, 0xFF, 0xFF}, {0, 0, 0, 0}},
};

TEST(blocks_decode_as_specified)
{
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        rgba texels[PIXEL_BLOCK_TEXELS];
        pixel_decode_block(blocks[i].format, blocks[i].bytes, texels);
        for (int x = 0; x < 4; x++)
            assert_int_equal(hex_of(texels[x]), blocks[i].texels[x]);
    }
}

static const struct {
    pixel_format format;
    uint8_t bytes[16];
    uint32_t texel;
} texels[] = {
    {PIXEL_RGBA8, {1, 2, 3, 4}, 0x01020304},
    {PIXEL_RGBX8, {1, 2, 3, 4}, 0x010203FF},
    {PIXEL_BGRA8, {1, 2, 3, 4}, 0x03020104},
    {PIXEL_BGRX8, {1, 2, 3, 4}, 0x030201FF},
    {PIXEL_RGB8, {1, 2, 3}, 0x010203FF},
    {PIXEL_BGR8, {1, 2, 3}, 0x030201FF},
    {PIXEL_RG8, {1, 2}, 0x010200FF},
    {PIXEL_R8, {7}, 0x070707FF},
    {PIXEL_A8, {7}, 0x00000007},
    {PIXEL_B5G6R5, {0x01, 0xFC}, 0xFF8208FF},
    {PIXEL_B5G5R5A1, {0x01, 0x7E}, 0xFF840800},
    {PIXEL_B4G4R4A4, {0x21, 0x43}, 0x33221144},
    {PIXEL_RGB10A2, {0xFF, 0x03, 0x08, 0x40}, 0xFF800055},
    {PIXEL_RGBA16, {1, 1, 2, 2, 3, 3, 4, 4}, 0x01020304},
    {PIXEL_RG16, {1, 1, 2, 2}, 0x010200FF},
    {PIXEL_R16, {9, 9}, 0x090909FF},
    {PIXEL_RGBA16_FLOAT, {0, 0x38, 0, 0x40, 0, 0xBC, 0, 0x7E}, 0x80FF0000}, /* 1/2, 2, -1, NaN */
    {PIXEL_RG16_FLOAT, {0, 0x34, 0, 0x3C}, 0x40FF00FF},
    {PIXEL_R16_FLOAT, {0, 0x34}, 0x404040FF},
    {PIXEL_RGBA32_FLOAT, {[3] = 0x3F, [7] = 0x7F, [11] = 0xBF, [15] = 0x3E}, 0x80FF0020},
    {PIXEL_R32_FLOAT, {[3] = 0x3F}, 0x808080FF},
};

TEST(plain_texels_decode_as_specified)
{
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        image picture;
        texsim_error error;
        byte_span bytes = {texels[i].bytes, pixel_unit_size(texels[i].format)};
        assert_ok(pixel_decode(texels[i].format, bytes, 1, 1, &picture, &error), &error);
        assert_int_equal(hex_of(picture.pixels[0]), texels[i].texel);
        image_free(&picture);
    }
}

/* Enough seeded blocks to use every mode and every partition. */
static void assert_noise_decodes_to(pixel_format format, const char *hash)
{
    rng dice = {format};
    buffer decoded = {0};
    for (unsigned i = 0; i < 8192; i++) {
        uint8_t block[16];
        for (size_t b = 0; b < sizeof block; b++)
            block[b] = (uint8_t)random_bits(&dice);
        if (format == PIXEL_BC7)
            block[0] = (uint8_t)((block[0] | 1) << i % 8);
        rgba block_texels[PIXEL_BLOCK_TEXELS];
        pixel_decode_block(format, block, block_texels);
        buffer_append(&decoded, block_texels, sizeof block_texels);
    }
    assert_string_equal(sha256_of(buffer_span(&decoded)), hash);
    buffer_free(&decoded);
}

/* Mesa's decoder gives the same levels for the same blocks. */
TEST(every_mode_of_bc6h_and_bc7_keeps_its_result)
{
    assert_noise_decodes_to(PIXEL_BC7,
                            "8ce6d48927bf81938a6a8b65c1102f45bcdd204477c123c8ecb68290fa0cee16");
    assert_noise_decodes_to(PIXEL_BC6H,
                            "a6b760eb282b0f1e3f3f43e44a0e8e69f1db5997045ecbd5405ba8c1c5d984d6");
    assert_noise_decodes_to(PIXEL_BC6H_SIGNED,
                            "ccb804fbe98aec601fc06d593cb53eda90031ab68a2c2aeaae942c9aa29382b3");
}

TEST(a_part_of_a_block_takes_a_whole_one)
{
    assert_int_equal(pixel_surface_size(PIXEL_BC1, 1, 1), 8);
    assert_int_equal(pixel_surface_size(PIXEL_BC7, 5, 9), 2 * 3 * 16);
    assert_int_equal(pixel_surface_size(PIXEL_BC7, 4688, 3364), 15770432);
    assert_int_equal(pixel_surface_size(PIXEL_BGR8, 5, 9), 135);
    assert_int_equal(pixel_full_mip_count(129), 8);
    assert_int_equal(pixel_mip_side(129, 7), 1);
    assert_int_equal(pixel_mip_side(129, 40), 1);
}

TEST(damage_is_survived)
{
    for (pixel_format format = 0; format < PIXEL_FORMAT_COUNT; format++) {
        buffer sample = {0};
        buffer_append(&sample, (uint8_t[]){(uint8_t)format, 4, 1}, 3);
        sample_noise(&sample, format, pixel_surface_size(format, 5, 2));
        sweep_damage(pixels, buffer_span(&sample), CUTS_ARE_REFUSED);
        buffer_free(&sample);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_decode_as_specified),
        cmocka_unit_test(plain_texels_decode_as_specified),
        cmocka_unit_test(every_mode_of_bc6h_and_bc7_keeps_its_result),
        cmocka_unit_test(a_part_of_a_block_takes_a_whole_one),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
