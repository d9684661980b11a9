/* Importing a small install of Forza Horizon. */
#include "support/damage.h"
#include "support/files.h"
#include "support/ground.h"
#include "support/test.h"
#include "support/warnings.h"
#include "texsim/import_forza_horizon.h"
#include "texsim/scene.h"

static texsim_forza_import options_for(const char *name, ground_flaw flaw)
{
    texsim_forza_import options = texsim_forza_import_default();
    options.install = ground_install(name, flaw);
    options.out = scratch_path(test_text("%s-scene", name));
    return options;
}

static bool import_quietly(void *options, texsim_error *error)
{
    char *summary = texsim_import_forza_horizon(options, NULL, error);
    bool ok = summary != NULL;
    texsim_text_free(summary);
    return ok;
}

static texsim_scene *import(const texsim_forza_import *options, const char *words, warning_log *log)
{
    texsim_error error;
    char *summary = texsim_import_forza_horizon(options, warning_log_start(log), &error);
    assert_ok(summary, &error);
    assert_contains(summary, words);
    texsim_text_free(summary);
    texsim_scene *scene = texsim_scene_load(options->out, NULL, NULL, &error);
    assert_ok(scene, &error);
    return scene;
}

static const texsim_form *red_forms(const texsim_scene *scene)
{
    uint32_t asset = texsim_scene_find_asset(scene, "red.dxt");
    assert_int_not_equal(asset, TEXSIM_NONE);
    return scene->assets[asset].forms;
}

TEST(cells_come_from_file_names_and_textures_from_headers)
{
    warning_log log;
    texsim_forza_import options = options_for("sound", GROUND_SOUND);
    texsim_scene *scene = import(&options, "2 cells and 3 layer textures", &log);
    const texsim_instance *cell = &scene->instances[texsim_scene_find_instance(scene, "cell_-1_0")];
    assert_true(cell->box.min.x == -512 && cell->box.max.z == 512 && cell->range == 448);
    assert_int_equal(scene->models[cell->model].slot_count, 4);
    assert_int_equal(red_forms(scene)[TEXSIM_FULL].bytes, ground_top_file().size);
    assert_int_equal(red_forms(scene)[TEXSIM_FULL].codec, TEXSIM_CODEC_NONE);
    assert_int_equal(red_forms(scene)[TEXSIM_LOW].codec, TEXSIM_CODEC_LZ4);
    assert_contains(read_text(test_text("%s/missing.csv", options.out)), "absent.dxt");
    assert_true(scene->incomplete.missing_packages > 0);
    assert_int_equal(scene->incomplete.named_packages, scene->incomplete.missing_packages + 3);
    assert_contains(read_text(test_text("%s/scene.json", options.out)), "never tested on a file");
    texsim_scene_free(scene);

    options.season = "Winter";
    options.high_quality = true;
    options.install = test_text("%s/Media/tracks/brio", options.install);
    scene = import(&options, "1 cell and", &log);
    assert_int_equal(red_forms(scene)[TEXSIM_FULL].codec, TEXSIM_CODEC_DEFLATE);
    texsim_scene_free(scene);
}

TEST(a_damaged_file_is_named_and_left_out)
{
    warning_log log;
    texsim_forza_import options = options_for("map", GROUND_DAMAGED_MAP);
    texsim_scene *scene = import(&options, "1 damaged splat map", &log);
    assert_int_equal(scene->incomplete.missing_maps, 1);
    texsim_scene_free(scene);
    assert_contains(log.text, "autoterrain_x-1023_z0_summer");

    options = options_for("top", GROUND_DAMAGED_TOP);
    scene = import(&options, "1 top or chain file", &log);
    assert_int_equal(scene->incomplete.unmeasured_forms, 1);
    assert_false(red_forms(scene)[TEXSIM_FULL].exists);
    assert_contains(log.text, "one_top.dxt");
    texsim_scene_free(scene);
}

TEST(a_wrong_install_is_refused_with_the_fix)
{
    texsim_error error;
    texsim_forza_import options = options_for("wrong", GROUND_SOUND);
    options.season = "monsoon";
    assert_refused(import_quietly(&options, &error), &error, "one of: summer, winter");
    options.track = "Other";
    assert_refused(import_quietly(&options, &error), &error, "media/Tracks/Other");
    scratch_write_text("wrong/GeoChunk1.minizip", "PGZP");
    assert_refused(import_quietly(&options, &error), &error, "ChunkContentsMiniZip1.txt");
    scratch_write_text("wrong/ChunkContentsMiniZip1.txt", "");
    assert_refused(import_quietly(&options, &error), &error, "GeoChunk1.minizip");
}

TEST(every_allocation_may_fail)
{
    texsim_forza_import options = options_for("sweep", GROUND_SOUND);
    options.season = "winter";
    options.threads = 1;
    sweep_allocations(import_quietly, &options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_come_from_file_names_and_textures_from_headers),
        cmocka_unit_test(a_damaged_file_is_named_and_left_out),
        cmocka_unit_test(a_wrong_install_is_refused_with_the_fix),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
