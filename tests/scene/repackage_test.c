/* One scene, packaged for each rule. */
#include "scene/repackage.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"

/* In BC1: the mips of a 256 texture, those from 64 down, and one 8 x 8 mip. */
enum { CHAIN = 43704, FROM_64 = 2744, FLAT = 32 };

/* "a0" is pinned, stored at half its size, and holds a 256 texture and one without mips. "a1" has
 * no sizes. The model has a slot for each, and one for a texture that "a0" lacks. */
static stage *sample(const char *game)
{
    texsim_error error;
    stage *s = stage_open(game);
    stage_asset(s, 100, 900, TEXSIM_PIN_FULL);
    stage_asset(s, 10, 90, TEXSIM_PIN_NONE);
    const texsim_texture textures[] = {{.name = "wall", .forms = {{256, 256, 9, "BC1"}}},
                                       {.name = "flat", .forms = {{8, 8, 1, "BC1"}}}};
    const texsim_slot slots[] = {{0, "wall", 3}, {0, "flat", 0}, {0, "lost", 0}, {1, NULL, 0}};
    assert_ok(texsim_scene_add_texture(s->scene, &textures[0], &error) &&
                  texsim_scene_add_texture(s->scene, &textures[1], &error) &&
                  texsim_scene_set_asset_mod(s->scene, 0, "pack", &error) &&
                  texsim_scene_add_model(s->scene, &(texsim_model){"house", slots, 4}, &error),
              &error);
    STAGE_INSTANCE(s, 0, TEXSIM_NONE, 0);
    return s;
}

static texsim_scene *packaged(stage *s, const char *policy)
{
    texsim_error error;
    stage_set(s, "policy", policy);
    texsim_scene *scene = texsim_scene_repackage(s->scene, &s->options, &error);
    assert_ok(scene, &error);
    assert_int_equal(texsim_scene_find_instance(scene, "i0"), 0);
    return scene;
}

static void assert_asset(const texsim_scene *scene, const char *name, uint64_t low, uint64_t full)
{
    uint32_t index = texsim_scene_find_asset(scene, name);
    assert_int_not_equal(index, TEXSIM_NONE);
    const texsim_asset *asset = &scene->assets[index];
    assert_int_equal(asset->forms[TEXSIM_LOW].bytes, low);
    assert_int_equal(asset->forms[TEXSIM_FULL].bytes, full);
    assert_int_equal(asset->forms[TEXSIM_FULL].stored, full / 2);
    assert_int_equal(asset->pin, TEXSIM_PIN_NONE);
}

TEST(elden_ring_streams_an_asset_with_a_copy_of_its_low_mips)
{
    stage *s = sample("sunset-overdrive");
    texsim_scene *scene = packaged(s, "Elden-Ring");
    assert_string_equal(scene->game, "elden-ring");
    assert_asset(scene, "a0", FROM_64 + FLAT, CHAIN);
    assert_int_equal(scene->models[0].slot_count, 4);
    assert_int_equal(scene->incomplete.unmeasured_forms, 2);

    texsim_error error;
    stage_set(s, "play", "2");
    texsim_sim *sim = texsim_sim_create(&(texsim_setup){scene, .options = &s->options}, &error);
    assert_ok(sim, &error);
    assert_true(texsim_sim_instance(sim, 0).thresholds.enter == 18);
    assert_true(texsim_sim_instance(sim, 0).thresholds.leave == 22);
    texsim_sim_free(sim);
    texsim_scene_free(scene);
}

TEST(sunset_overdrive_streams_a_texture_above_its_low_mips)
{
    texsim_scene *scene = packaged(sample("elden-ring"), "sunset-overdrive");
    assert_asset(scene, "a0/wall", FROM_64, CHAIN - FROM_64);
    assert_asset(scene, "a0/flat", FLAT, 0);
    assert_int_equal(scene->assets[0].low_width, 64);
    assert_string_equal(texsim_scene_asset_mod(scene, 1), "pack");
    assert_true(scene->models[0].slots[0].span == 3);
    texsim_scene_free(scene);
}

TEST(per_mip_streams_each_mip_and_says_what_it_left_out)
{
    texsim_error error;
    texsim_scene *scene = packaged(sample("elden-ring"), "per-mip");
    assert_asset(scene, "a0/wall", FROM_64, 8192);
    assert_asset(scene, "a0/wall@256x256", 0, 32768);
    assert_int_equal(scene_chain_length(scene, 0), 2);
    assert_asset(scene, "a1", 10, 0);
    assert_int_equal(scene->incomplete.unmeasured_forms, 2); /* a1, and the lost texture */
    assert_int_equal(scene->models[0].slot_count, 3);
    assert_contains(scene->notes[0], "repackaged for per-mip (assumed)");
    assert_contains(scene->notes[1], "left out: 2.");
    assert_refused(texsim_scene_save(scene, scratch_path("saved"), &error), &error,
                   "save its source");
    texsim_scene_free(scene);
}

TEST(a_file_that_holds_more_than_its_rows_is_not_counted_whole)
{
    for (uint64_t faces = 1; faces <= 6; faces += 5) {
        texsim_error error;
        stage *s = stage_open("elden-ring");
        texsim_asset sky = {.name = "sky"};
        sky.forms[TEXSIM_LOW] =
            (texsim_form){.exists = true, .file = "sky.tpf", .bytes = 200 + faces * CHAIN};
        texsim_texture face = {.forms = {{256, 256, 9, "BC1"}}};
        assert_ok(texsim_scene_add_asset(s->scene, &sky, &error) &&
                      texsim_scene_add_texture(s->scene, &face, &error),
                  &error);
        STAGE_INSTANCE(s, 0, TEXSIM_NONE, 0);
        texsim_scene *scene = packaged(s, "per-mip");
        assert_int_equal(scene->incomplete.unmeasured_forms, faces > 1);
        texsim_scene_free(scene);
    }
}

TEST(a_scene_under_its_own_rule_is_left_as_it_is)
{
    texsim_scene *scene = packaged(sample("elden-ring"), "elden-ring");
    assert_int_equal(scene->assets[0].forms[TEXSIM_FULL].bytes, 900);
    assert_int_equal(scene->assets[0].pin, TEXSIM_PIN_FULL);
    assert_int_equal(scene->note_count, 0);
    texsim_scene_free(scene);
}

TEST(a_scene_without_sizes_and_a_rule_without_packaging_are_refused)
{
    texsim_error error;
    stage *s = stage_open("elden-ring");
    stage_asset(s, 10, 90, TEXSIM_PIN_NONE);
    stage_set(s, "policy", "per-mip");
    assert_refused(texsim_scene_repackage(s->scene, &s->options, &error), &error,
                   "has no texture sizes");
    stage_set(s, "policy", "forza-horizon");
    assert_refused(texsim_scene_repackage(s->scene, &s->options, &error), &error,
                   "takes only its own scenes");
    assert_refused(texsim_options_set(&s->options, "policy", "unreal", &error), &error,
                   "give one of elden-ring, sunset-overdrive, per-mip");
}

static bool repackage_and_copy(void *context, texsim_error *error)
{
    const stage *s = context;
    texsim_scene *scene = texsim_scene_repackage(s->scene, &s->options, error);
    texsim_scene *copy = scene ? scene_copy(scene, error) : NULL;
    bool ok = copy != NULL;
    if (ok)
        assert_asset(copy, "a0/wall@256x256", 0, 32768);
    texsim_scene_free(copy);
    texsim_scene_free(scene);
    return ok;
}

TEST(every_allocation_may_fail)
{
    stage *s = sample("elden-ring");
    stage_set(s, "policy", "per-mip");
    sweep_allocations(repackage_and_copy, s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elden_ring_streams_an_asset_with_a_copy_of_its_low_mips),
        cmocka_unit_test(sunset_overdrive_streams_a_texture_above_its_low_mips),
        cmocka_unit_test(per_mip_streams_each_mip_and_says_what_it_left_out),
        cmocka_unit_test(a_file_that_holds_more_than_its_rows_is_not_counted_whole),
        cmocka_unit_test(a_scene_under_its_own_rule_is_left_as_it_is),
        cmocka_unit_test(a_scene_without_sizes_and_a_rule_without_packaging_are_refused),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
