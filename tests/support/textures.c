/* Textures for tests. */
#include "support/textures.h"

#include "base/array.h"
#include "base/random.h"
#include "support/files.h"
#include "support/sample_bytes.h"
#include "support/test.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXELS = 1 << 16, RUN = 8 };

texture_info sample_texture(texture_info texture, buffer *pixels)
{
    texture.depth = MAX(texture.depth, 1);
    texture.layers = MAX(texture.layers, 1);
    pixels->size = 0;
    for (uint64_t i = 0; i < texture_size(&texture); i++)
        buffer_u8(pixels, (uint8_t)random_mix(i / RUN + texture.width));
    assert_false(pixels->failed);
    texture.pixels = buffer_span(pixels);
    return texture;
}

bool decode_end_surfaces(const texture_info *texture, texsim_error *error)
{
    if (texture->format == PIXEL_UNKNOWN)
        return true;
    uint32_t mip = texture->mips - 1;
    const texture_place ends[] = {
        {0}, {mip, texture_faces(texture) - 1, texture_slices(texture, mip) - 1}};
    for (size_t i = 0; i < COUNT_OF(ends) && texture->width * texture->height <= MOST_TEXELS; i++) {
        image picture;
        /* A texture that a parser accepted has every surface. */
        if (texture_decode(texture, ends[i], &picture, error))
            image_free(&picture);
        else if (error->code == TEXSIM_ERROR_MEMORY)
            return false;
        else
            abort();
    }
    return true;
}

void assert_same_texture(const texture_info *actual, const texture_info *expected)
{
    assert_int_equal(actual->format, expected->format);
    assert_int_equal(actual->srgb, expected->srgb);
    assert_int_equal(actual->shape, expected->shape);
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    assert_int_equal(actual->depth, expected->depth);
    assert_int_equal(actual->layers, expected->layers);
    assert_int_equal(actual->mips, expected->mips);
    assert_same_bytes(actual->pixels, expected->pixels);
}

image read_png(const char *path)
{
    byte_span file = read_bytes(path);
    int width, height, channels;
    stbi_uc *levels =
        stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    assert_present(levels);
    image picture;
    texsim_error error;
    assert_ok(image_create(&picture, (uint32_t)width, (uint32_t)height, &error), &error);
    memcpy(picture.pixels, levels, (size_t)width * (size_t)height * sizeof(rgba));
    stbi_image_free(levels);
    return picture;
}

int largest_difference(const image *a, const image *b)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    const uint8_t *first = (const uint8_t *)a->pixels, *second = (const uint8_t *)b->pixels;
    int largest = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height * sizeof(rgba); i++)
        largest = MAX(largest, abs(first[i] - second[i]));
    return largest;
}

void overwrite(buffer *file, size_t offset, size_t size, uint64_t value)
{
    assert_true(offset + size <= file->size);
    for (size_t i = 0; i < size; i++)
        file->data[offset + i] = (uint8_t)(value >> (8 * i));
}
