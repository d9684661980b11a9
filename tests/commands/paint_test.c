/* The demo's procedural textures. */
#include "commands/demo/paint.h"
#include "support/damage.h"
#include "support/test.h"
#include "support/textures.h"

#include <math.h>

static image painted(paint_recipe recipe)
{
    image picture;
    texsim_error error;
    assert_ok(paint_image(&recipe, &picture, &error), &error);
    return picture;
}

TEST(a_seed_decides_the_picture)
{
    for (paint_material material = 0; material < PAINT_MATERIAL_COUNT; material++) {
        image first = painted((paint_recipe){material, PAINT_ALBEDO, 1, 32});
        image again = painted((paint_recipe){material, PAINT_ALBEDO, 1, 32});
        image other = painted((paint_recipe){material, PAINT_ALBEDO, 2, 32});
        assert_int_equal(largest_difference(&first, &again), 0);
        assert_true(largest_difference(&first, &other) > 4);
        image_free(&first);
        image_free(&again);
        image_free(&other);
    }
}

TEST(opposite_edges_meet)
{
    const float end = 1 - 0x1p-20f;
    for (paint_material material = 0; material < PAINT_MATERIAL_COUNT; material++) {
        double across = 0, down = 0;
        for (int i = 0; i < 100; i++) {
            float at = (float)i / 100 + 0.003f;
            across += fabsf(paint_material_at(material, 5, 0, at).height -
                            paint_material_at(material, 5, end, at).height);
            down += fabsf(paint_material_at(material, 5, at, 0).height -
                          paint_material_at(material, 5, at, end).height);
        }
        assert_near(across / 100, 0, 0.01);
        /* Planks differ in grain from row to row, and roof tiles overlap. */
        if (material != PAINT_WOOD && material != PAINT_ROOF)
            assert_near(down / 100, 0, 0.01);
    }
}

TEST(normals_have_unit_length)
{
    image picture = painted((paint_recipe){PAINT_BRICK, PAINT_NORMAL, 1, 64});
    for (uint32_t i = 0; i < 64 * 64; i++) {
        rgba n = picture.pixels[i];
        assert_near(hypot(hypot(n.r - 128, n.g - 128), n.b - 128), 127, 1);
    }
    image_free(&picture);
}

static bool paint_chain(void *context, texsim_error *error)
{
    buffer pixels = {0};
    texture_info texture;
    bool ok = paint_texture(context, PIXEL_BC4, &pixels, &texture, error);
    if (ok) {
        assert_int_equal(texture.mips, 5);
        assert_int_equal(texture_size(&texture), pixels.size);
    }
    buffer_free(&pixels);
    return ok;
}

TEST(a_chain_is_whole_or_an_error)
{
    sweep_allocations(paint_chain, &(paint_recipe){PAINT_METAL, PAINT_GLOSS, 1, 16});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_decides_the_picture),
        cmocka_unit_test(opposite_edges_meet),
        cmocka_unit_test(normals_have_unit_length),
        cmocka_unit_test(a_chain_is_whole_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
