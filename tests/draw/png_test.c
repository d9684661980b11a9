/* Encoding a picture as PNG. */
#include "base/random.h"
#include "draw/png.h"
#include "support/allocation.h"
#include "support/test.h"

#include <stb_image.h>

enum { WIDTH = 37, HEIGHT = 21 };

static bool encode_and_compare(void *context, texsim_error *error)
{
    const image *picture = context;
    buffer png = {0};
    bool ok = image_encode_png(picture, &png, error);
    if (ok) {
        int width, height, channels;
        stbi_uc *pixels =
            stbi_load_from_memory(png.data, (int)png.size, &width, &height, &channels, 4);
        assert_present(pixels);
        assert_true(width == WIDTH && height == HEIGHT);
        assert_memory_equal(pixels, picture->pixels, sizeof(rgba) * WIDTH * HEIGHT);
        stbi_image_free(pixels);
    }
    buffer_free(&png);
    return ok;
}

TEST(pixels_read_back_and_a_lack_of_memory_is_an_error)
{
    rgba pixels[WIDTH * HEIGHT];
    rng r = {5};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = (rgba){(uint8_t)i, (uint8_t)(i / WIDTH), (uint8_t)random_below(&r, 256), 200};
    sweep_allocations(encode_and_compare, &(image){WIDTH, HEIGHT, pixels});
}

TEST(a_picture_past_the_writers_limit_is_refused)
{
    texsim_error error;
    buffer png = {0};
    assert_refused(image_encode_png(&(image){32768, 16384, NULL}, &png, &error), &error,
                   "too large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_read_back_and_a_lack_of_memory_is_an_error),
        cmocka_unit_test(a_picture_past_the_writers_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
