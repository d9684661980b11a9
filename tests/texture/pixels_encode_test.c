/* Encoding pixels. */
#include "base/array.h"
#include "support/test.h"
#include "support/textures.h"
#include "texture/pixels_encode.h"

/* A slope that runs against itself in green, with only the channels that a format keeps. */
static image slope(pixel_format format)
{
    image picture;
    texsim_error error;
    assert_ok(image_create(&picture, 13, 6, &error), &error);
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        uint8_t up = (uint8_t)(i % 13 * 9 + i / 13 * 3), down = (uint8_t)(250 - up);
        picture.pixels[i] = format == PIXEL_BC4 ? (rgba){up, up, up, 255}
                            : format == PIXEL_BC5
                                ? (rgba){up, down, 0, 255}
                                : (rgba){up, down, 90, format == PIXEL_BC1 ? 255 : down};
    }
    return picture;
}

TEST(a_picture_comes_back_close)
{
    static const struct {
        pixel_format format;
        int tolerance;
    } cases[] = {{PIXEL_BC1, 10}, {PIXEL_BC3, 10}, {PIXEL_BC4, 3},
                 {PIXEL_BC5, 3},  {PIXEL_BC7, 3},  {PIXEL_RGBA8, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image picture = slope(cases[i].format), back;
        buffer encoded = {0};
        texsim_error error;
        assert_ok(pixel_encode(cases[i].format, &picture, &encoded, &error), &error);
        assert_int_equal(encoded.size, pixel_surface_size(cases[i].format, 13, 6));
        assert_ok(pixel_decode(cases[i].format, buffer_span(&encoded), 13, 6, &back, &error),
                  &error);
        assert_in_range(largest_difference(&picture, &back), 0, cases[i].tolerance);
        image_free(&picture);
        image_free(&back);
        buffer_free(&encoded);
    }
}

TEST(a_chain_halves_down_to_one_texel)
{
    rgba texels[] = {{0, 8, 0, 255}, {40, 8, 0, 255}, {80, 8, 0, 255}, {120, 8, 0, 255}};
    image picture = {4, 1, texels};
    buffer chain = {0};
    texsim_error error;
    assert_ok(pixel_encode_chain(PIXEL_RGBA8, &picture, 3, &chain, &error), &error);
    static const uint8_t smaller[] = {20, 8, 0, 255, 100, 8, 0, 255, 60, 8, 0, 255};
    assert_int_equal(chain.size, sizeof texels + sizeof smaller);
    assert_memory_equal(chain.data + sizeof texels, smaller, sizeof smaller);
    assert_refused(pixel_encode(PIXEL_BC6H, &picture, &chain, &error), &error,
                   "no encoder for BC6H");
    buffer_free(&chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_comes_back_close),
        cmocka_unit_test(a_chain_halves_down_to_one_texel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
