/* A small install of Forza Horizon. */
#include "support/ground.h"

#include "codec/compress.h"
#include "games/forza_horizon/format/splat.h"
#include "support/files.h"
#include "support/hex.h"
#include "support/sample_bytes.h"
#include "support/test.h"
#include "texsim/import_forza_horizon.h"

#include <stdio.h>
#include <string.h>

enum { LAYERS = 10, AREA = SPLAT_SIDE * SPLAT_SIDE };

static byte_span keep(buffer *bytes)
{
    byte_span kept = read_bytes(scratch_write("ground.part", buffer_span(bytes)));
    buffer_free(bytes);
    return kept;
}

static void write_tiles(buffer *map)
{
    static const uint8_t red_blue[] = {0, 1}, many[] = {2, 3, 4, 5, 6, 7, 8, 9, 1};
    float weights[COUNT_OF(many)][AREA] = {0};
    hex_append(map, "01 01");
    for (size_t i = 0; i < AREA; i++)
        weights[0][i] = i % SPLAT_SIDE < SPLAT_SIDE / 2 ? 1 : 0;
    splat_write_tile((byte_span){red_blue, sizeof red_blue}, SPLAT_SIDE, weights[0], map);
    for (size_t i = 0; i < AREA; i++) {
        weights[0][i] = 0;
        weights[COUNT_OF(many) - 1][i] = 1;
    }
    splat_write_tile((byte_span){many, sizeof many}, SPLAT_SIDE, (const float *)weights, map);
    hex_repeat(map, "01 00", SPLAT_TILES * SPLAT_TILES - 3);
}

static byte_span splat_map_bytes(bool is_noisy)
{
    splat_layer layers[LAYERS] = {{{"red.dxt", "", "", ""}}, {{"BLUE.dxt", "", "", "high.dxt"}}};
    for (size_t i = 2; i < LAYERS; i++)
        layers[i] = (splat_layer){{"absent.dxt", "", "", ""}};
    buffer map = {0}, modulate = {0};
    splat_write_header(layers, LAYERS, &map);
    write_tiles(&map);
    if (is_noisy) {
        sample_noise(&modulate, 1, SPLAT_MODULATE_BYTES);
    } else {
        buffer_zeros(&modulate, 8);
        hex_repeat(&modulate, "D7BD B6B5 AAAAAAAA", SPLAT_MODULATE_BYTES / 8 - 1);
    }
    splat_write_end(buffer_span(&modulate), &map);
    buffer_free(&modulate);
    return keep(&map);
}

static byte_span layer_bytes(const char *name, layer_kind kind, bool is_top)
{
    static const uint8_t zeros[4] = {0}, pairs[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6};
    uint8_t heights[16];
    memset(heights, 255, sizeof heights);
    layer_file file = {.kind = kind, .is_top = is_top, .record_count = is_top ? 2 : 5};
    snprintf(file.name, sizeof file.name, "%s", name);
    for (uint32_t k = 0; kind == LAYER_DIFFUSE && k < LAYER_RECORDS; k++)
        file.palette[file.palette_size++] =
            layer_widen_565((uint16_t)(name[0] == 'r' ? (31 - k) << 11 : 31));
    for (uint32_t i = 0; i < file.record_count; i++) {
        size_t k = layer_first_record(&file) + i;
        file.records[i] = (layer_record){4, {zeros, 4}, {pairs + 2 * k, 2}, {heights, k ? 16 : 4}};
    }
    buffer bytes = {0};
    layer_file_write(&file, &bytes);
    return keep(&bytes);
}

byte_span ground_splat_map(void)
{
    return splat_map_bytes(false);
}

byte_span ground_top_file(void)
{
    return layer_bytes("red.dxt", LAYER_DIFFUSE, true);
}

static geochunk_member member(const char *name, uint32_t method, byte_span content, bool is_cut)
{
    texsim_error error;
    compression packing;
    buffer stored = {0};
    content.size -= is_cut;
    assert_ok(geochunk_compression(&(geochunk_entry){.method = method}, &packing, &error) &&
                  compress_append(packing, COMPRESS_FAST, content, &stored, &error),
              &error);
    return (geochunk_member){name, method, (uint32_t)content.size, keep(&stored)};
}

const char *ground_install(const char *name, ground_flaw flaw)
{
    byte_span plain = ground_splat_map();
    const geochunk_member members[] = {
        member("autoterrain_x0_z0_summer.mtxmoddxt", GEOCHUNK_DEFLATE, plain, false),
        member("s\\autoterrain_x-1023_z0_summer.mtxmoddxt", GEOCHUNK_LZ4, splat_map_bytes(true),
               flaw == GROUND_DAMAGED_MAP),
        member("autoterrain_x0_z0_winter.mtxmoddxt", GEOCHUNK_LZ4, plain, false),
        member("other.bin", GEOCHUNK_STORED, span_of_text("other"), false),
        member("one_top.hqdxt", GEOCHUNK_DEFLATE, ground_top_file(), false),
        member("one_top.dxt", GEOCHUNK_STORED, ground_top_file(), flaw == GROUND_DAMAGED_TOP),
        member("one_chain.dxt", GEOCHUNK_LZ4, layer_bytes("red.dxt", LAYER_DIFFUSE, false), false),
        member("two_top.dxt", GEOCHUNK_LZ4, layer_bytes("blue.dxt", LAYER_DIFFUSE, true), false),
        member("two_chain.dxt", GEOCHUNK_LZ4, layer_bytes("blue.dxt", LAYER_DIFFUSE, false), false),
        member("h_top.hqdxt", GEOCHUNK_LZ4, layer_bytes("high.dxt", LAYER_HEIGHT, true), false),
        member("h_chain.hqdxt", GEOCHUNK_LZ4, layer_bytes("high.dxt", LAYER_HEIGHT, false), false)};
    buffer archive = {0}, list = {0};
    geochunk_write(members, COUNT_OF(members), &archive, &list);
    scratch_write(test_text("%s/Media/tracks/brio/GeoChunk0.minizip", name), keep(&archive));
    scratch_write(test_text("%s/Media/tracks/brio/ChunkContentsMiniZip0.txt", name), keep(&list));
    return scratch_path(name);
}

const char *ground_scene(const char *name)
{
    texsim_error error;
    texsim_forza_import options = texsim_forza_import_default();
    options.install = ground_install(name, GROUND_SOUND);
    options.out = test_text("%s/scene", options.install);
    char *summary = texsim_import_forza_horizon(&options, NULL, &error);
    assert_ok(summary, &error);
    texsim_text_free(summary);
    return options.out;
}
