/* Forza Horizon's layer files, spelled out byte by byte. */
#include "games/forza_horizon/format/layer_file.h"
#include "games/forza_horizon/game.h"
#include "scene/payload.h"
#include "support/damage.h"
#include "support/hex.h"
#include "support/sample_bytes.h"
#include "support/test.h"
#include "support/textures.h"

FUZZ_TARGET(layer_file);

#define CHAIN_HEADER "70000000 23000000 05000000 'a.dxt'"
/* Blue, red and a grey, then each widened and each divided by three. */
#define COLOURS "03000000 1F00 00F8 1084"
#define TABLE "0000FF00 00005500  FF000000 55000000  84828400 812B2C00"
#define RECORD "04000000 00000000 04000000 FFFFFFFF E4 00 00 55  02000000 FFFFFFFF 00 01"
#define HEIGHTS \
    "70000000 05050000 01000000 'h' 00000000" \
    "04000000 00000000 04000000 FFFFFFFF 1B1B1B1B" \
    "04000000 00000000 10000000 FFFFFFFF 000102030405060708090A0B0C0D0E0F"
#define NORMAL "70000000 4C000000 01000000 'n' 010203"

static buffer parse(const char *spelling, layer_file *file)
{
    buffer bytes = {0};
    texsim_error error;
    hex_append(&bytes, spelling);
    assert_true(layer_file_recognise(buffer_span(&bytes)));
    assert_ok(layer_file_parse(buffer_span(&bytes), file, &error), &error);
    return bytes;
}

TEST(a_block_has_four_colours_whichever_endpoint_is_larger_and_row_0_is_south)
{
    layer_file file;
    buffer bytes = parse(CHAIN_HEADER COLOURS TABLE RECORD RECORD, &file);
    assert_string_equal(file.name, "a.dxt");
    assert_true(file.kind == LAYER_DIFFUSE && file.record_count == 2);
    assert_int_equal(layer_first_record(&file), 2);
    image picture;
    texsim_error error;
    assert_ok(layer_record_draw(&file, &file.records[1], &picture, &error), &error);
    const rgba south[] = {{0, 0, 255, 255}, {255, 0, 0, 255}, {85, 0, 170, 255}, {170, 0, 85, 255}};
    assert_memory_equal(image_at(&picture, 0, 3), south, sizeof south);
    assert_memory_equal(image_at(&picture, 0, 0), &south[1], sizeof(rgba));
    image_free(&picture);
    buffer_free(&bytes);
}

TEST(padding_to_four_bytes_is_the_second_reading)
{
    layer_file file;
    buffer bytes = parse(CHAIN_HEADER "000000" COLOURS "0000" TABLE RECORD, &file);
    assert_true(file.palette[2] == 0x848284 && file.record_count == 1);
    buffer_free(&bytes);
}

TEST(height_record_0_and_normal_files_are_only_counted)
{
    layer_file file;
    buffer bytes = parse(HEIGHTS, &file);
    assert_true(file.kind == LAYER_HEIGHT && file.is_top && file.undecoded.size == 4);
    assert_false(layer_record_is_decoded(&file.records[0]));
    image picture;
    texsim_error error;
    assert_ok(layer_record_draw(&file, &file.records[1], &picture, &error), &error);
    assert_int_equal(image_at(&picture, 1, 0)->g, 13);
    image_free(&picture);
    buffer_free(&bytes);

    bytes = parse(NORMAL, &file);
    assert_true(file.kind == LAYER_NORMAL && file.record_count == 0 && file.undecoded.size == 3);
    buffer_free(&bytes);
}

TEST(the_writer_gives_the_spelled_bytes_and_damage_is_survived)
{
    const char *const files[] = {CHAIN_HEADER COLOURS TABLE RECORD, HEIGHTS};
    for (size_t i = 0; i < 2; i++) {
        layer_file file;
        buffer bytes = parse(files[i], &file), written = {0};
        layer_file_write(&file, &written);
        assert_same_bytes(buffer_span(&written), buffer_span(&bytes));
        sweep_damage(layer_file, buffer_span(&bytes), i == 0 ? CUTS_ARE_REFUSED : CUTS_MAY_PASS);
        buffer_free(&written);
        buffer_free(&bytes);
    }
}

TEST(damage_is_named)
{
    static const struct {
        size_t offset, size;
        uint32_t value;
        const char *words;
    } faults[] = {{0, 4, 113, "version 113"},
                  {4, 4, 0x27, "flags 0x27"},
                  {17, 4, 0x7FFFFFFF, "palette"},
                  {35, 1, 0, "palette entry 1"},
                  {51, 4, 6, "6 wide, not a"},
                  {51, 4, 32768, "needs 268435456 bytes"},
                  {55, 4, 1, "where 0 belongs"},
                  {63, 4, 0, "where 0xFFFFFFFF belongs"},
                  {80, 1, 3, "colour 3 of a palette of 3"}};
    texsim_error error;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        layer_file file;
        buffer bytes = parse(CHAIN_HEADER COLOURS TABLE RECORD, &file);
        overwrite(&bytes, faults[i].offset, faults[i].size, faults[i].value);
        assert_refused(forza_horizon_payload.check(buffer_span(&bytes), &error), &error,
                       faults[i].words);
        buffer_free(&bytes);
    }
    buffer bytes = {0};
    hex_append(&bytes, CHAIN_HEADER COLOURS TABLE);
    hex_repeat(&bytes, RECORD, 8);
    assert_refused(forza_horizon_payload.check(buffer_span(&bytes), &error), &error,
                   "30 bytes follow");
    buffer_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_has_four_colours_whichever_endpoint_is_larger_and_row_0_is_south),
        cmocka_unit_test(padding_to_four_bytes_is_the_second_reading),
        cmocka_unit_test(height_record_0_and_normal_files_are_only_counted),
        cmocka_unit_test(the_writer_gives_the_spelled_bytes_and_damage_is_survived),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
