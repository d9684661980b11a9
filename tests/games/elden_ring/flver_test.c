/* Models, their materials' definitions, and the paths that those lead to. */
#include "games/elden_ring/format/flver.h"

#include "base/array.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/format/string_pool.h"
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
    matbin definition;
    assert_ok(matbin_write((sampler_list){defined, 3}, &file, &error), &error);
    assert_ok(matbin_parse(buffer_span(&file), &memory, &definition, &error), &error);
    material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS];
    assert_int_equal(material_slots(&definition, (sampler_list){own, 3}, slots), 3);
    assert_string_equal(slots[0].path, "n.tif");
    assert_string_equal(slots[1].path, "own_a.tif");
    assert_string_equal(slots[2].path, "s.tif");

    sweep_damage(matbin, buffer_span(&file), CUTS_ARE_REFUSED);
    buffer_patch_u32(&file, 0x20, 0xFFFFFFFF);
    assert_refused(fuzz_matbin(buffer_span(&file), &error), &error, "the limit is 128");
    buffer_patch_u32(&file, 4, 3);
    assert_refused(fuzz_matbin(buffer_span(&file), &error), &error, "version 3");
    arena_free(&memory);
    buffer_free(&file);
}

/* A definition whose one sampler has the pair `own`, and whose groups have `pairs`. */
static material_slot slot_under(const float own_pair[2], const float (*pairs)[2], uint32_t count)
{
    enum { HEADER = 0x38, PARAM = 40, FLOAT_PAIR = 9 };
    buffer file = {0};
    buffer_append(&file, "MAB\0\2\0\0", 8);
    buffer_align(&file, HEADER + count * PARAM);
    buffer_patch_u32(&file, 0x1C, count);
    buffer_patch_u32(&file, 0x20, 1);
    size_t sampler = file.size;
    buffer_zeros(&file, 0x14);
    buffer_f32(&file, own_pair[0]);
    buffer_f32(&file, own_pair[1]);
    buffer_zeros(&file, 20);
    buffer_patch_u64(&file, sampler, file.size);
    string_write_utf16(&file, "Albedo");
    buffer_patch_u64(&file, sampler + 8, file.size - 2);
    for (size_t i = 0; i < count; i++) {
        buffer_patch_u64(&file, HEADER + i * PARAM, file.size);
        string_write_utf16(&file, i == 0 ? "Scroll" : "group_12_CommonUV-UVParam");
        buffer_patch_u64(&file, HEADER + i * PARAM + 8, file.size);
        buffer_patch_u32(&file, HEADER + i * PARAM + 20, FLOAT_PAIR);
        buffer_f32(&file, pairs[i][0]);
        buffer_f32(&file, pairs[i][1]);
    }
    sweep_damage(matbin, buffer_span(&file), CUTS_MAY_PASS);
    arena memory = {0};
    matbin definition;
    material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS];
    assert_ok(matbin_parse(buffer_span(&file), &memory, &definition, &error), &error);
    assert_int_equal(material_slots(&definition, (sampler_list){own, 1}, slots), 1);
    arena_free(&memory);
    buffer_free(&file);
    return slots[0];
}

TEST(takes_a_tiling_from_the_sampler_or_else_from_the_groups)
{
    /* The first parameter is no group, and a pair with a zero is absent. */
    static const float pairs[][2] = {{99, 99}, {0, 5}, {2, 8}, {-4, 4},
                                     {9, 9},   {1, 1}, {7, 7}, {3, 3}};
    static const struct {
        float own[2];
        uint32_t params;
        float tiling;
        tiling_source from;
    } cases[] = {{{3, 12}, 8, 6, TILING_SAMPLER},
                 {{0, 0}, 2, 1, TILING_NONE},
                 {{0, 0}, 4, 4, TILING_GROUPS},
                 {{0, 0}, 5, 4, TILING_GUESS},
                 {{0, 0}, 8, 4, TILING_GUESS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        material_slot slot = slot_under(cases[i].own, pairs, cases[i].params);
        assert_near(slot.tiling, cases[i].tiling, 0);
        assert_int_equal(slot.tiling_from, cases[i].from);
    }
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
        cmocka_unit_test(takes_a_tiling_from_the_sampler_or_else_from_the_groups),
        cmocka_unit_test(follows_names_to_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
