#include "games/elden_ring/format/msb.h"

#include "base/array.h"
#include "base/reader.h"
#include "games/elden_ring/format/map_id.h"
#include "support/damage.h"
#include "support/test.h"

FUZZ_TARGET(msb);

static texsim_error error;

static const msb_model models[] = {
    {"m000004", MSB_MAP_PIECE}, {"c1000", MSB_OTHER}, {"AEG020_203", MSB_ASSET}};
static const msb_part parts[] = {{"ground", 0, true, 1000, {1, 2, 3}, {0, 0, 0}, {1, 1, 1}},
                                 {"enemy", 1, false, 0, {0, 0, 0}, {0, 0, 0}, {1, 1, 1}},
                                 {"door", 2, false, 0, {100, 5, -50}, {10, 20, 30}, {2, 1, 1}}};

static buffer sample(void)
{
    msb layout = {.models = models, .parts = parts, .model_count = 3, .part_count = 3};
    buffer file = {0};
    assert_ok(msb_write(&layout, &file, &error), &error);
    return file;
}

/* Where the file keeps the offset of the parts section's record, or past them of what follows. */
static size_t part_link(const buffer *file, size_t part)
{
    reader r = reader_over(buffer_span(file));
    reader_seek(&r, 16);
    for (int section = 0; section < 5; section++) {
        reader_skip(&r, 4);
        reader_skip(&r, reader_u32(&r) * UINT64_C(8));
        reader_seek(&r, reader_u64(&r));
    }
    return r.position + 16 + 8 * part;
}

static size_t part_at(const buffer *file, size_t part)
{
    reader r = reader_over(buffer_span(file));
    reader_seek(&r, part_link(file, part));
    return reader_u64(&r);
}

TEST(keeps_map_pieces_and_assets)
{
    buffer file = sample();
    msb layout = {0};
    assert_ok(msb_parse(buffer_span(&file), &layout, &error), &error);
    assert_int_equal(layout.part_count, 2);
    assert_true(layout.parts[0].has_draw_param && !layout.parts[1].has_draw_param);
    assert_int_equal(layout.parts[0].draw_param, 1000);
    assert_string_equal(layout.parts[1].name, "door");
    assert_string_equal(layout.models[layout.parts[1].model].name, "AEG020_203");
    assert_memory_equal(layout.parts[1].rotation, parts[2].rotation, sizeof parts[2].rotation);
    sweep_damage(msb, buffer_span(&file), CUTS_ARE_REFUSED);
    msb_free(&layout);
    buffer_free(&file);
}

TEST(skips_unreleased_parts_and_dummy_assets)
{
    buffer file = sample();
    buffer_patch_u32(&file, part_at(&file, 0) + 0x44, 1);
    buffer_patch_u32(&file, part_at(&file, 2) + 0x0C, 9);
    msb layout = {0};
    assert_ok(msb_parse(buffer_span(&file), &layout, &error), &error);
    assert_int_equal(layout.part_count, 0);
    msb_free(&layout);
    buffer_free(&file);
}

TEST(names_what_is_wrong)
{
    buffer file = sample();
    const struct {
        size_t at;
        uint32_t value;
        const char *words;
    } cases[] = {{0, 0, "not a map layout"},
                 {20, 0x7FFFFFFF, "does not hold the 2147483647 offsets"},
                 {56, 16, "no section follows"},
                 {64, 'X', "found the section X"},
                 {part_link(&file, 3), 64, "more sections follow"},
                 {part_at(&file, 2) + 0x14, 3, "names model 3"},
                 {part_at(&file, 2) + 0x14, 1, "a model of another kind"},
                 {part_at(&file, 2) + 0x60, 0, "no entity block"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer_patch_u32(&file, cases[i].at, cases[i].value);
        assert_refused(fuzz_msb(buffer_span(&file), &error), &error, cases[i].words);
        buffer_free(&file);
        file = sample();
    }
    buffer_free(&file);
}

TEST(scales_then_turns_about_x_z_y_then_moves)
{
    texsim_box box =
        msb_part_box(&parts[2], &(texsim_box){{-1, 0, -2}, {1, 3, 2}}, (texsim_vec3){0, 0, 0});
    assert_near(texsim_distance(box.min, (texsim_vec3){96.3256, 3.6992, -52.3838}), 0, 1e-9);
    assert_near(texsim_distance(box.max, (texsim_vec3){102.4644, 8.8594, -46.6214}), 0, 1e-9);
}

TEST(puts_nested_tiles_in_one_frame)
{
    static const struct {
        const char *name;
        double x, z;
    } tiles[] = {{"m60_42_36_00", 10752, 9216},
                 {"M60_21_18_01", 10880, 9344},
                 {"m61_10_09_12", 10624, 9600},
                 {"m60_00_00_99", 10624, 8576}};
    map_id map;
    texsim_vec3 offset = {0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        assert_true(map_id_parse(tiles[i].name, &map) && map_world_offset(map, &offset));
        assert_near(texsim_distance(offset, (texsim_vec3){tiles[i].x, 0, tiles[i].z}), 0, 0);
    }
    assert_false(map_world_offset((map_id){61, 0, 0, 99}, &offset));
    assert_false(map_world_offset((map_id){10, 0, 0, 0}, &offset));
    assert_false(map_id_parse("m60_42_36", &map) || map_id_parse("m60_42_36_000", &map));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_map_pieces_and_assets),
        cmocka_unit_test(skips_unreleased_parts_and_dummy_assets),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(scales_then_turns_about_x_z_y_then_moves),
        cmocka_unit_test(puts_nested_tiles_in_one_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
