/* textures.csv, span scales, and what a scene records that it lacks. */
#include "io/file.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/test.h"
#include "texsim/scene.h"

#define HEADER "asset,texture,width,height,mips,format,low_width,low_height,low_mips,low_format\n"

static const char *write_scene(const char *manifest_keys, const char *textures, const char *scale)
{
    scratch_write_text("scene/scene.json",
                       test_text("{\"format\": 1, \"game\": \"elden-ring\"%s}", manifest_keys));
    scratch_write_text("scene/assets.csv",
                       "asset,low_bytes,full_bytes,mod\nwall,1,2,hd walls\nmoss,1,,\n");
    scratch_write_text("scene/models.csv",
                       "model,asset,texture\nhouse,wall,BRICK\nhouse,wall,door\nhouse,moss,any\n");
    scratch_write_text("scene/textures.csv", test_text(HEADER "%s", textures));
    scratch_write_text(
        "scene/instances.csv",
        test_text("instance,model,min_x,min_y,min_z,max_x,max_y,max_z,span_scale\n"
                  "a,house,0,0,0,1,1,1,\nb,house,0,0,0,1,1,1,%s\nc,house,0,0,0,1,1,1,\n",
                  scale));
    return scratch_path("scene");
}

static const char *write_sample(void)
{
    return write_scene(
        ", \"incomplete\": {\"stand_ins\": 3, \"named_packages\": 40}, \"import_notes\": "
        "[\"Old.\"]",
        "wall,brick,1024,512,11,bc7,,,,\nwall,trim,64,64,1,RGBA8,32,32,,BC1\nmoss,,8,8,4,BC1,,,,\n",
        "2.5");
}

static const char *shape(texsim_texture_form form)
{
    return test_text("%u x %u, %u, %s", form.width, form.height, form.mips, form.format);
}

static void check_sample(const texsim_scene *scene)
{
    assert_string_equal(shape(scene->textures[0].forms[TEXSIM_FULL]), "1024 x 512, 11, BC7");
    assert_string_equal(shape(scene->textures[0].forms[TEXSIM_LOW]), "256 x 128, 9, BC7");
    assert_string_equal(shape(scene->textures[1].forms[TEXSIM_LOW]), "32 x 32, 1, BC1");
    const texsim_slot *slots = scene->models[0].slots;
    assert_int_equal(texsim_scene_find_texture(scene, &slots[0]), 0);
    assert_int_equal(texsim_scene_find_texture(scene, &slots[1]), TEXSIM_NONE);
    assert_int_equal(texsim_scene_find_texture(scene, &slots[2]), 2);
    for (uint32_t i = 0; i < 3; i++)
        assert_true(texsim_scene_span_scale(scene, i) == (i == 1 ? 2.5 : 1));
    assert_string_equal(texsim_scene_asset_mod(scene, 0), "hd walls");
    assert_null(texsim_scene_asset_mod(scene, 1));
    assert_int_equal(scene->incomplete.stand_ins, 3);
    assert_int_equal(scene->incomplete.named_packages, 40);
    assert_int_equal(scene->note_count, 1);
    assert_string_equal(scene->notes[0], "Old.");
}

static bool load_and_save(void *context, texsim_error *error)
{
    const char *const *folders = context;
    texsim_scene *scene = texsim_scene_load(folders[0], NULL, NULL, error);
    bool ok = scene && texsim_scene_save(scene, folders[1], error);
    texsim_scene_free(scene);
    return ok;
}

TEST(all_of_it_is_read_and_survives_saving)
{
    texsim_error error;
    const char *folders[] = {write_sample(), scratch_path("saved")};
    sweep_allocations(load_and_save, folders);
    for (size_t i = 0; i < 2; i++) {
        texsim_scene *scene = texsim_scene_load(folders[i], NULL, NULL, &error);
        assert_ok(scene, &error);
        check_sample(scene);
        texsim_scene_free(scene);
    }
    assert_contains(read_text(scratch_path("saved/textures.csv")), "\nmoss,,8,8,4,BC1,,,,\n");
}

TEST(a_saved_scene_takes_on_neither_the_sizes_nor_the_gaps_of_an_earlier_one)
{
    texsim_error error;
    const char *folder = write_sample();
    scratch_write_text("scene/missing.csv", "kind,name,uses\nmodel,lost,4\n");
    texsim_scene *scene = texsim_scene_create("elden-ring", NULL, &error);
    assert_ok(scene && texsim_scene_save(scene, folder, &error), &error);
    assert_int_equal(file_examine(scratch_path("scene/textures.csv")).kind, FILE_ABSENT);
    texsim_scene_free(scene);
    scene = texsim_scene_load(folder, NULL, NULL, &error);
    assert_ok(scene, &error);
    assert_false(texsim_incomplete_lowers_memory(&scene->incomplete));
    texsim_scene_free(scene);
}

static void refuse(const char *manifest_keys, const char *textures, const char *scale,
                   const char *words)
{
    texsim_error error;
    assert_refused(
        texsim_scene_load(write_scene(manifest_keys, textures, scale), NULL, NULL, &error), &error,
        words);
}

TEST(a_wrong_row_is_refused_with_its_line)
{
    refuse("", "roof,a,4,4,1,BC1,,,,\n", "", "textures.csv:2: asset \"roof\" is not in assets.csv");
    refuse("", "wall,a,0,4,1,BC1,,,,\n", "", "textures.csv:2: width and height must both be");
    refuse("", "wall,a,4,4,4,BC1,,,,\n", "", "mips is 4, and a side of 4 has from 1 to 3");
    refuse("", "wall,a,4,4,1,JPEG,,,,\n", "", "format \"JPEG\" is unknown; give one of BC1,");
    refuse("", "wall,a,4,4,1,BC1,2,,,\n", "", "low_width and low_height must both be");
    refuse("", "wall,a,4,4,1,BC1,,,,\nWALL,A,8,8,1,BC1,,,,\n", "",
           "textures.csv:3: texture \"A\" of asset \"wall\" is defined twice");
    refuse("", "", "0", "instances.csv:3: span_scale 0 is out of range");
    refuse(", \"incomplete\": {\"stand_ins\": -1}", "", "", "\"stand_ins\" is wrong");
}

TEST(a_few_missing_packages_do_not_lower_the_memory_and_only_the_users_files_fail_limits)
{
    texsim_incomplete lacks = {.named_packages = 100, .missing_packages = 5};
    assert_false(texsim_incomplete_lowers_memory(&lacks));
    lacks.missing_packages = 6;
    assert_true(texsim_incomplete_lowers_memory(&lacks));
    assert_false(texsim_incomplete_fails_limits(&lacks));
    assert_true(texsim_incomplete_lowers_memory(&(texsim_incomplete){.stand_ins = 1}));
    assert_true(texsim_incomplete_lowers_memory(&(texsim_incomplete){.ignored_mod_files = 1}));
    assert_true(texsim_incomplete_fails_limits(&(texsim_incomplete){.ignored_mod_files = 1}));
    assert_true(texsim_incomplete_fails_limits(&(texsim_incomplete){.unmeasured_forms = 1}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_of_it_is_read_and_survives_saving),
        cmocka_unit_test(a_saved_scene_takes_on_neither_the_sizes_nor_the_gaps_of_an_earlier_one),
        cmocka_unit_test(a_wrong_row_is_refused_with_its_line),
        cmocka_unit_test(
            a_few_missing_packages_do_not_lower_the_memory_and_only_the_users_files_fail_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
