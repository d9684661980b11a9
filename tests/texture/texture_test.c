/* Where a texture's surfaces are. */
#include "support/test.h"
#include "support/textures.h"
#include "texture/texture.h"

static size_t offset_of(const texture_info *texture, texture_place place)
{
    texture_surface surface;
    texsim_error error;
    assert_ok(texture_find_surface(texture, place, &surface, &error), &error);
    return (size_t)(surface.bytes.data - texture->pixels.data);
}

TEST(each_face_of_each_layer_has_its_own_chain)
{
    buffer pixels = {0};
    texture_info cubes = sample_texture(
        (texture_info){PIXEL_BC1, .shape = TEXTURE_CUBE, 8, 8, .layers = 2, .mips = 3}, &pixels);
    assert_int_equal(texture_size(&cubes), 2 * 6 * (32 + 8 + 8));
    assert_int_equal(offset_of(&cubes, (texture_place){.mip = 2, .face = 1, .slice = 1}),
                     7 * 48 + 40);
    texsim_error error;
    texture_surface surface;
    assert_refused(texture_find_surface(&cubes, (texture_place){.face = 6}, &surface, &error),
                   &error, "no face 6; the last is 5");
    buffer_free(&pixels);
}

TEST(a_volume_loses_slices_with_each_mip)
{
    buffer pixels = {0};
    texture_info volume = sample_texture(
        (texture_info){PIXEL_R8, .shape = TEXTURE_VOLUME, 4, 2, 4, .mips = 3}, &pixels);
    assert_int_equal(texture_size(&volume), 32 + 4 + 1);
    assert_int_equal(offset_of(&volume, (texture_place){.mip = 1, .slice = 1}), 34);
    texsim_error error;
    texture_surface surface;
    assert_refused(
        texture_find_surface(&volume, (texture_place){.mip = 1, .slice = 2}, &surface, &error),
        &error, "no slice 2");
    volume.layers = 2;
    assert_refused(texture_check(&volume, &error), &error, "cannot be an array");
    buffer_free(&pixels);
}

TEST(a_range_of_mips_is_a_texture)
{
    buffer pixels = {0};
    texture_info whole =
        sample_texture((texture_info){PIXEL_BC7, .width = 16, 8, .mips = 5}, &pixels);
    texture_info range = texture_mip_range(&whole, 1, 2);
    assert_same_texture(
        &range, &(texture_info){PIXEL_BC7, .width = 8, 4, 1, 1, 2, {pixels.data + 128, 48}});
    buffer_free(&pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_face_of_each_layer_has_its_own_chain),
        cmocka_unit_test(a_volume_loses_slices_with_each_mip),
        cmocka_unit_test(a_range_of_mips_is_a_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
