/* Splat maps, spelled out byte by byte. */
#include "base/random.h"
#include "games/forza_horizon/format/splat.h"
#include "games/forza_horizon/game.h"
#include "scene/payload.h"
#include "support/damage.h"
#include "support/hex.h"
#include "support/test.h"
#include "support/textures.h"

FUZZ_TARGET(splat);

enum { AREA = SPLAT_SIDE * SPLAT_SIDE, FINE_AREA = SPLAT_FINE_SIDE * SPLAT_FINE_SIDE };

static float weights[SPLAT_TILE_LAYERS * FINE_AREA];

/* The header and nine layers, of which the first has names. */
static buffer begin(void)
{
    buffer file = {0};
    hex_append(&file, "6F000000 00040000 20000000 09000000"
                      "0A000000 'dir\\a.dxt' 00  01000000 'n' 01000000 'r' 01000000 'h'");
    hex_repeat(&file, "00000000", 8 * 4);
    return file;
}

/* After the first tile. */
static byte_span end(buffer *file)
{
    hex_repeat(file, "01 08", 1023);
    buffer_align(file, 4);
    buffer_zeros(file, 524288);
    return buffer_span(file);
}

static void decode_first_tile(buffer *file)
{
    texsim_error error;
    splat_map map;
    assert_ok(splat_parse(end(file), &map, &error), &error);
    splat_tile_weights(splat_tile_at(&map, 0, 0), weights);
    splat_free(&map);
    buffer_free(file);
}

static void assert_run(size_t first, double a, double b, double c, double d)
{
    const double expected[] = {a, b, c, d};
    for (size_t i = 0; i < 4; i++)
        assert_near(weights[first + i], expected[i], 1e-6);
}

TEST(names_tiles_and_the_modulate_map_are_found)
{
    buffer file = begin();
    hex_append(&file, "41 03");
    end(&file);
    overwrite(&file, file.size - 524288, 2, 0xF800);
    texsim_error error;
    splat_map map;
    image picture;
    assert_true(splat_recognise(buffer_span(&file)));
    size_t allocations = allocation_count();
    assert_ok(forza_horizon_payload.check(buffer_span(&file), &error), &error);
    assert_int_equal(allocation_count(), allocations);
    assert_ok(splat_parse(buffer_span(&file), &map, &error), &error);
    assert_string_equal(map.layers[0].names[LAYER_DIFFUSE], "a.dxt");
    assert_string_equal(map.layers[0].names[LAYER_HEIGHT], "h");
    assert_int_equal(splat_tile_at(&map, 0, 0)->layers.data[0], 3);
    assert_int_equal(splat_tile_at(&map, 31, 31)->layers.data[0], 8);
    splat_tile_weights(splat_tile_at(&map, 0, 0), weights);
    assert_run(FINE_AREA - 4, 1, 1, 1, 1);
    assert_ok(splat_draw_modulate(&map, &picture, &error), &error);
    assert_int_equal(image_at(&picture, 0, 0)->r, 255);
    assert_int_equal(image_at(&picture, 0, 1023)->r, 0);
    image_free(&picture);
    splat_free(&map);
    buffer_free(&file);
}

TEST(two_layers_are_one_plane_of_singles_without_markers)
{
    buffer file = begin();
    hex_append(&file, "02 00 01  00 FF E4 55 00 00  01 02 00 00 00 00");
    hex_repeat(&file, "33 00 00000000", 62);
    decode_first_tile(&file);
    assert_run(0, 0, 1, 1 / 3.0, 2 / 3.0);
    assert_run(SPLAT_SIDE, 1, 1, 1, 1);
    assert_near(weights[4], 1 / 255.0, 1e-6);
    assert_near(weights[4 * SPLAT_SIDE], 0.2, 1e-6);
    assert_run(AREA, 1, 0, 2 / 3.0, 1 / 3.0);
}

static buffer four_layer_tile(void)
{
    buffer file = begin();
    hex_append(&file, "04 00 01 02 03"
                      "E0 07 1F 00 E4 00 00 00"    /* green to blue, four colours */
                      "01 00 F8 E0 07 E4 00 00 00" /* red to green, escaped */
                      "00"                         /* empty */
                      "01 02 33 00 00000000 66 00 00000000 FF 00 54000000"
                      "1F 00 E0 07 E4 00 00 00"      /* blue to green, three colours */
                      "01 01 00 00 00 00 00 00 00"); /* a trace of blue, escaped */
    hex_repeat(&file, "00", 58);
    return file;
}

TEST(every_form_of_mixed_block_decodes_and_the_fourth_weight_is_implied)
{
    buffer file = four_layer_tile();
    decode_first_tile(&file);
    assert_run(0, 1, 0, 2 / 3.0, 1 / 3.0);
    assert_run(2 * AREA, 0, 1, 1 / 3.0, 2 / 3.0);
    assert_run(AREA + 4, 1, 0, 2 / 3.0, 1 / 3.0);
    assert_run(8, 0, 0, 0, 0);
    assert_run(3 * AREA + 8, 1, 1, 1, 1);
    assert_run(12, 0.4, 0.4, 0.4, 0.4);
    assert_run(AREA + 12, 0.2, 0.2, 0.2, 0.2);
    assert_run(3 * AREA + 12, 0, 0.4, 0.4, 0.4);
    assert_run(16, 0, 1, 0.5, 0);
    assert_run(3 * AREA + 16, 0, 0, 0, 1);
    assert_near(weights[2 * AREA + 20], 1 / 31.0, 1e-6);
}

TEST(planes_follow_one_another_in_groups_of_three)
{
    buffer file = begin();
    hex_append(&file, "05 00 01 02 03 04");
    hex_repeat(&file, "00", 64);
    hex_repeat(&file, "1F F8 00 00 00000000", 64); /* the blue is unused */
    weights[5 * AREA] = 7;
    decode_first_tile(&file);
    assert_run(4 * AREA - 2, 0, 0, 1, 1);
    assert_near(weights[5 * AREA], 7, 0);

    file = begin();
    hex_append(&file, "47 00 01 02 03 04 05 06");
    hex_repeat(&file, "00", 256);
    hex_repeat(&file, "1F 00 00 00 00000000", 256);
    hex_repeat(&file, "00 66 55555555", 256);
    decode_first_tile(&file);
    assert_run(5 * FINE_AREA - 2, 0, 0, 1, 1);
    assert_run(6 * FINE_AREA - 2, 1, 1, 0.4, 0.4);
}

static void assert_file_refused(buffer *file, const char *words)
{
    texsim_error error;
    splat_map map;
    assert_refused(splat_check(buffer_span(file), &error), &error, words);
    assert_refused(splat_parse(buffer_span(file), &map, &error), &error, words);
    splat_free(&map);
    buffer_free(file);
}

TEST(damage_is_named)
{
    static const char *const tiles[][2] = {{"00", "tile 0 of row 0: mode 0x00 gives it no layer"},
                                           {"81 00", "bit 7"},
                                           {"01 09", "uses layer 9, and the map names 9"},
                                           {"02 01 01", "layer 1 twice"},
                                           {"03 00 01 02 01 03", "escape byte"},
                                           {"", "tile 31 of row 31"},
                                           {"02 00 01", "of row 26"},
                                           {"01 00 01 00 01 00", "before the modulate map"}};
    for (size_t i = 0; i < sizeof tiles / sizeof *tiles; i++) {
        buffer file = begin();
        hex_append(&file, tiles[i][0]);
        end(&file);
        assert_file_refused(&file, tiles[i][1]);
    }
    static const char *const fields[] = {"version 65535", "65535 texels", "65535 tiles", "limit",
                                         "a texture's name"};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        buffer file = four_layer_tile();
        end(&file);
        overwrite(&file, 4 * i, 4, 65535);
        assert_file_refused(&file, fields[i]);
    }
    buffer file = begin();
    assert_file_refused(&file, "too short for its modulate map");
}

TEST(the_writer_keeps_the_weights_of_any_number_of_layers)
{
    static float given[SPLAT_TILE_LAYERS * AREA];
    static const uint8_t list[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    rng r = {3};
    for (uint32_t n = 1; n <= sizeof list; n++) {
        for (uint32_t texel = 0; texel < AREA; texel++) {
            uint32_t owner = texel < AREA / 2 ? random_below(&r, n) : texel / 2 % 16 / 3 % n;
            for (uint32_t layer = 0; layer < n; layer++)
                given[layer * AREA + texel] = layer == owner ? 1 : 0;
        }
        buffer file = begin();
        splat_write_tile((byte_span){list, n}, SPLAT_SIDE, given, &file);
        decode_first_tile(&file);
        assert_memory_equal(weights, given, sizeof *given * n * AREA);
    }
}

TEST(a_name_gives_the_cell_in_steps_of_1023)
{
    splat_name name;
    assert_true(splat_name_parse("AutoTerrain_x-4092_z5115_summer.mtxmoddxt", &name));
    assert_true(name.x == -4 && name.z == 5);
    assert_string_equal(name.season, "summer");
    assert_false(splat_name_parse("autoterrain_x512_z0_summer.mtxmoddxt", &name));
    assert_false(splat_name_parse("autoterrain_x1023000000000_z0_summer.mtxmoddxt", &name));
    assert_false(splat_name_parse("autoterrain_x0_z0", &name));
}

TEST(damaged_maps_are_survived)
{
    buffer file = four_layer_tile();
    end(&file);
    sweep_damage(splat, ((byte_span){file.data, file.size - 524288}), CUTS_ARE_REFUSED);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_tiles_and_the_modulate_map_are_found),
        cmocka_unit_test(two_layers_are_one_plane_of_singles_without_markers),
        cmocka_unit_test(every_form_of_mixed_block_decodes_and_the_fourth_weight_is_implied),
        cmocka_unit_test(planes_follow_one_another_in_groups_of_three),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(the_writer_keeps_the_weights_of_any_number_of_layers),
        cmocka_unit_test(a_name_gives_the_cell_in_steps_of_1023),
        cmocka_unit_test(damaged_maps_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
