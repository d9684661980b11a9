/* The texture sizes of the sample scenes and the demo's worlds agree with their bytes. */
#include "commands/demo/world.h"
#include "scene/textures.h"
#include "support/files.h"
#include "support/test.h"

#include <string.h>

/* A package's own header, and a name and a DDS header for each texture. */
#define MOST_HEADER_BYTES 1024

static uint64_t pixel_bytes(const texsim_scene *scene, uint32_t asset, texsim_level level)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < scene->texture_count; i++)
        if (scene->textures[i].asset == asset)
            bytes += texture_form_bytes(texture_drawn_at(scene, &scene->textures[i], level));
    return bytes;
}

static void check_assets(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        const texsim_form *forms = scene->assets[i].forms;
        uint64_t low = pixel_bytes(scene, i, TEXSIM_LOW), full = pixel_bytes(scene, i, TEXSIM_FULL);
        if (strcmp(scene->game, "elden-ring") == 0) {
            assert_in_range(forms[TEXSIM_LOW].bytes, low, low + MOST_HEADER_BYTES);
            assert_in_range(forms[TEXSIM_FULL].bytes, full, full + MOST_HEADER_BYTES);
        } else {
            assert_int_equal(forms[TEXSIM_LOW].bytes, low);
            assert_int_equal(forms[TEXSIM_FULL].bytes, full - low);
        }
    }
}

static void check_scene(const char *folder)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_load(test_text("%s/scene", folder), NULL, NULL, &error);
    assert_ok(scene, &error);
    check_assets(scene);
    for (const texsim_model *m = scene->models; m < scene->models + scene->model_count; m++)
        for (uint32_t i = 0; i < m->slot_count; i++)
            assert_true(m->slots[i].span > 0 &&
                        texsim_scene_find_texture(scene, &m->slots[i]) != TEXSIM_NONE);
    texsim_scene_free(scene);
}

TEST(every_slot_of_the_samples_has_a_size_and_a_span)
{
    check_scene(source_path("traces/elden-ring"));
    check_scene(source_path("traces/sunset-overdrive"));
}

TEST(and_so_has_every_slot_of_the_demo)
{
    static const char *const games[] = {"elden-ring", "sunset-overdrive"};
    for (size_t i = 0; i < 2; i++) {
        texsim_error error;
        assert_ok(demo_write(games[i], scratch_path(games[i]), NULL, &error), &error);
        check_scene(scratch_path(games[i]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_slot_of_the_samples_has_a_size_and_a_span),
        cmocka_unit_test(and_so_has_every_slot_of_the_demo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
