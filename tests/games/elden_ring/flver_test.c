/* Models, their materials' definitions, and the paths that those lead to. */
#include "games/elden_ring/format/flver.h"

#include "base/array.h"
#include "games/elden_ring/format/game_paths.h"
#include "support/damage.h"
#include "support/test.h"

FUZZ_TARGET(flver);
FUZZ_TARGET(matbin);

enum { FIRST_MATERIAL = 0x80, FIRST_MESH = FIRST_MATERIAL + 2 * 32 };

static texsim_error error;

static const material_sampler own[] = {{"Albedo", "own_a.tif"}, {"Normal", ""}, {"Stray", "s.tif"}};
static const material_sampler defined[] = {{"Albedo", "a.tif"}, {"Normal", "n.tif"}, {"Mask", ""}};

static buffer sample(void)
{
    static const flver_material materials[] = {{"bare.matxml", {NULL, 0}},
                                               {"wall.matxml", {own, 3}}};
    flver model = {.box = {{-1, 0, -2}, {1, 3, 2}}, .materials = materials, .material_count = 2};
    buffer file = {0};
    assert_ok(flver_write(&model, &file, &error), &error);
    return file;
}

TEST(reads_the_box_and_the_materials_that_have_faces)
{
    buffer file = sample();
    arena memory = {0};
    flver model;
    sweep_damage(flver, buffer_span(&file), CUTS_ARE_REFUSED);
    buffer_patch_u32(&file, FIRST_MESH + 0x20, 0);
    assert_ok(flver_parse(buffer_span(&file), &memory, &model, &error), &error);
    assert_true(model.has_box && model.box.min.z == -2 && model.box.max.y == 3);
    assert_int_equal(model.material_count, 1);
    assert_string_equal(model.materials[0].definition, "wall.matxml");
    assert_string_equal(model.materials[0].samplers.items[2].path, "s.tif");

    buffer_patch_u32(&file, 0x28, 0x7F7FFFFF);
    assert_ok(flver_parse(buffer_span(&file), &memory, &model, &error), &error);
    assert_false(model.has_box);
    arena_free(&memory);
    buffer_free(&file);
}

TEST(names_what_is_wrong_with_a_model)
{
    static const struct {
        size_t at;
        uint32_t value;
        const char *words;
    } cases[] = {{0, 0, "not a model"},
                 {4, 0x00420052, "big-endian"},
                 {8, 0x15, "FLVER0"},
                 {0x18, 0xFFFFFFFF, "ends inside the model's tables"},
                 {FIRST_MESH + 4, 2, "names material 2"},
                 {FIRST_MATERIAL + 8, 4, "textures beyond the model's 3"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = sample();
        buffer_patch_u32(&file, cases[i].at, cases[i].value);
        assert_refused(fuzz_flver(buffer_span(&file), &error), &error, cases[i].words);
        buffer_free(&file);
    }
}

TEST(a_models_paths_replace_the_definitions)
{
    buffer file = {0};
    arena memory = {0};
    sampler_list samplers;
    assert_ok(matbin_write((sampler_list){defined, 3}, &file, &error), &error);
    assert_ok(matbin_parse(buffer_span(&file), &memory, &samplers, &error), &error);
    const char *paths[2 * LIMIT_MATERIAL_SAMPLERS];
    assert_int_equal(material_texture_paths(samplers, (sampler_list){own, 3}, paths), 3);
    assert_string_equal(paths[0], "n.tif");
    assert_string_equal(paths[1], "own_a.tif");
    assert_string_equal(paths[2], "s.tif");

    sweep_damage(matbin, buffer_span(&file), CUTS_ARE_REFUSED);
    buffer_patch_u32(&file, 0x20, 0xFFFFFFFF);
    assert_refused(fuzz_matbin(buffer_span(&file), &error), &error, "the limit is 128");
    buffer_patch_u32(&file, 4, 3);
    assert_refused(fuzz_matbin(buffer_span(&file), &error), &error, "version 3");
    arena_free(&memory);
    buffer_free(&file);
}

TEST(follows_names_to_files)
{
    map_id tile = {60, 21, 18, 1};
    assert_string_equal(game_stem("N:\\x.y\\AET230_090_a .tif").text, "aet230_090_a");
    assert_string_equal(game_package_path(game_package_of("aet230_090_a").text, true).text,
                        "asset/aet/aet230/aet230_090_l.tpf.dcx");
    assert_string_equal(game_package_of("aet801_002_billboards_n").text, "aet801_002_billboards");
    assert_string_equal(game_package_of("systex_dummy").text, "");
    assert_string_equal(game_model_path(game_model_stem("AEG020_203", tile).text).text,
                        "asset/aeg/aeg020/aeg020_203.geombnd.dcx");
    assert_string_equal(game_model_path(game_model_stem("m24423600", tile).text).text,
                        "map/m60/m60_21_18_01/m60_21_18_01_24423600.mapbnd.dcx");
    assert_string_equal(game_model_path("../../secret").text, "");
    assert_int_equal(game_asset_row("AEG008_019"), 8019);
    assert_int_equal(game_asset_row("AEG008_01"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_box_and_the_materials_that_have_faces),
        cmocka_unit_test(names_what_is_wrong_with_a_model),
        cmocka_unit_test(a_models_paths_replace_the_definitions),
        cmocka_unit_test(follows_names_to_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
