/* The import, on a small install that has one of everything that can go wrong. */
#include "texsim/import_elden_ring.h"

#include "base/array.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/flver.h"
#include "games/elden_ring/format/msb.h"
#include "games/elden_ring/format/param.h"
#include "games/elden_ring/format/tpf_write.h"
#include "games/elden_ring/import/importer.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/kraken_writer.h"
#include "support/test.h"
#include "support/warnings.h"
#include "texsim/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__})
#define MAPS(...) .maps = LIST(__VA_ARGS__), .map_count = COUNT_OF(LIST(__VA_ARGS__))
#define MODS(...) .mods = LIST(__VA_ARGS__), .mod_count = COUNT_OF(LIST(__VA_ARGS__))
#define IMPORT(...) import((texsim_elden_ring_import){__VA_ARGS__})
#define TRY(...) try_import((texsim_elden_ring_import){__VA_ARGS__})

static texsim_error error;
static warning_log warnings;
static texsim_scene *scene;
static const char *summary;

static void put(const char *name, bool written, buffer *content)
{
    assert_ok(written, &error);
    scratch_write(name, buffer_span(content));
    buffer_free(content);
}

/* Two RGBA8 textures without mips: NAME_a of `side` x `side` / 2, and NAME_n of 4 x 4. */
static buffer package_of(const char *path, uint32_t side)
{
    const char *name = strrchr(path, '/') + 1, *ending = strstr(name, "_l.") ? "_l" : "";
    texture_info texture = {.format = PIXEL_RGBA8,
                            .width = side,
                            .height = side / 2,
                            .depth = 1,
                            .layers = 1,
                            .mips = 1};
    texture.pixels = span_of_text(test_text("%*s", (int)texture_size(&texture), ""));
    tpf_source textures[] = {{test_text("%.10s_a%s", name, ending), texture},
                             {test_text("%.10s_N%s", name, ending), texture}};
    textures[1].texture.width = textures[1].texture.height = 4;
    textures[1].texture.pixels.size = 64;
    buffer package = {0};
    assert_ok(tpf_write(textures, 2, &package, &error), &error);
    return package;
}

/* Wraps the package if its name says so. */
static void put_package(const char *name, uint32_t side)
{
    buffer package = package_of(name, side), file = {0};
    if (!text_ends_with_folded(name, ".dcx")) {
        put(name, true, &package);
        return;
    }
    put(name, dcx_write(COMPRESSION_ZSTD, 1, buffer_span(&package), &file, &error), &file);
    buffer_free(&package);
}

static size_t bytes_of(const char *name, uint32_t side)
{
    buffer package = package_of(test_text("/%s.tpf", name), side);
    size_t size = package.size;
    buffer_free(&package);
    return size;
}

static void put_layout(const char *path, size_t part_count, bool is_nightreign)
{
    static const msb_model models[] = {{"AEG001_001", MSB_ASSET},
                                       {"m000001", MSB_MAP_PIECE},
                                       {"AEG001_002", MSB_ASSET},
                                       {"AEG001_003", MSB_ASSET},
                                       {"AEG001_004", MSB_ASSET}};
    static const msb_part parts[] = {{"wall", 0, true, 2, {10, 0, 0}, {0, 0, 0}, {1, 1, 1}},
                                     {"ground", 1, true, 7, {0, 0, 0}, {0, 0, 0}, {1, 1, 1}},
                                     {"WALL", 0, false, 0, {20, 0, 0}, {0, 0, 0}, {1, 1, 1}},
                                     {"absent", 2, false, 0, {5, 5, 5}, {0, 45, 0}, {3, 3, 3}},
                                     {"damaged", 3, false, 0, {0, 0, 0}, {0, 0, 0}, {1, 1, 1}},
                                     {"loose", 4, false, 0, {0, 0, 0}, {0, 0, 0}, {-1, 2, 4}},
                                     {"lost", 0, false, 0, {NAN, 0, 0}, {0, 0, 0}, {1, 1, 1}}};
    msb layout = {.models = models,
                  .parts = parts,
                  .model_count = 5,
                  .part_count = (uint32_t)part_count,
                  .is_nightreign = is_nightreign};
    buffer file = {0};
    put(path, msb_write(&layout, &file, &error), &file);
}

static void put_map(const char *name, size_t part_count)
{
    put_layout(test_text("root/Game/map/MapStudio/%s.msb", name), part_count, false);
}

static void put_models(void)
{
    static const material_sampler own[] = {
        {"b", "AET001_002_n.tif"}, {"c", "aet001_009_a.tif"}, {"d", "systex_x.tif"}};
    static const flver_material materials[] = {
        {"x\\Wall.matxml", {NULL, 0}}, {"absent.mtd", {own, 3}}, {"loose.matxml", {NULL, 0}}};
    flver model = {.box = {{0, 0, 0}, {1, 2, 3}},
                   .materials = materials,
                   .material_count = 3,
                   .spans = (const double[]){1.5, 0.1, 0}};
    buffer tables = {0}, archive = {0}, file = {0};
    assert_ok(flver_write(&model, &tables, &error), &error);
    /* The model starts beyond the first read, and the file goes on beyond the second. */
    byte_span filler = span_of_text(test_text("%600000s", ""));
    binder_entry entries[] = {
        {"a.hkx", 100, filler}, {"other.flver", 200, buffer_span(&tables)}, {"b.hkx", 300, filler}};
    assert_ok(binder_write(entries, 3, &archive, &error), &error);
    kraken_write_dcx(buffer_span(&archive), &file);
    put("root/Game/asset/aeg/aeg001/AEG001_001.geombnd.dcx", true, &file);
    put("root/Game/map/m10/m10_00_00_00/m10_00_00_00_000001.mapbnd", true, &archive);
    scratch_write("torn/asset/aeg/aeg001/aeg001_004-geombnd-dcx/AEG001_004.flver",
                  (byte_span){tables.data, tables.size - 100});
    put("root/Game/asset/aeg/aeg001/aeg001_004-geombnd-dcx/sib/AEG001_004.flver", true, &tables);
    scratch_write_text("root/Game/asset/aeg/aeg001/aeg001_003.geombnd.dcx", "rubbish");
}

static void put_materials(void)
{
    static const material_sampler wall = {"a", "AET001_001_a.tif"},
                                  pinned = {"a", "AET003_347_a.tif"};
    buffer member = {0}, file = {0};
    assert_ok(matbin_write((sampler_list){&wall, 1}, &member, &error), &error);
    binder_entry entry = {"y\\wall.matbin", 0, buffer_span(&member)};
    put("root/Game/material/allmaterial.matbinbnd", binder_write(&entry, 1, &file, &error), &file);
    buffer_free(&member);
    put("root/Game/material/speedtree-matbinbnd-dcx/z/Loose.matbin",
        matbin_write((sampler_list){&pinned, 1}, &file, &error), &file);
}

static void put_params(void)
{
    static const param_row draws[] = {{.id = 1, .values = {20, 1, 64, 1}},
                                      {.id = 2, .values = {40, 2, 128, 0}}};
    buffer member = {0}, file = {0};
    assert_ok(param_write(PARAM_DRAW, draws, 2, &member, &error), &error);
    binder_entry entry = {"N:\\PartsDrawParam.param", 0, buffer_span(&member)};
    put("plain/regulation.bin", binder_write(&entry, 1, &file, &error), &file);
    entry.name = "W:\\CL\\data\\Param\\PartsDrawParam.param";
    put("nightreign.parambnd", binder_write(&entry, 1, &file, &error), &file);
    entry.name = "N:\\XY\\data\\Param\\PartsDrawParam.param";
    put("other.parambnd", binder_write(&entry, 1, &file, &error), &file);
    put("root/Game/regulation-bin/PartsDrawParam.param", true, &member);
    scratch_write_text("root/Game/regulation-bin/AssetEnvironmentGeometryParam.csv",
                       "ID,refDrawParamId\n1001,1\n1002,-1\n");
    scratch_write_text("root/Game/regulation-bin/LoadBalancerDrawDistScaleParam.csv",
                       "ID,Lv00\n101,0.5\n");
    scratch_write_text("root/Game/regulation-bin/WorldMapLegacyConvParam.csv",
                       "ID,srcAreaNo,srcGridXNo,srcGridZNo,srcPosX,srcPosY,srcPosZ,dstAreaNo,"
                       "dstGridXNo,dstGridZNo,dstPosX,dstPosY,dstPosZ,isBasePoint\n"
                       "1,10,0,0,0,0,0,60,9,9,0,0,0,0\n2,10,0,0,1,2,3,60,1,2,11,22,33,1\n"
                       "3,11,0,0,0,0,0,10,0,0,100,0,0,1\n4,10,0,0,1,2,3,60,1,2,16,22,33,1\n"
                       "5,11,0,0,1,1,1,19,0,0,0,0,8,1\n");
}

static int write_install(void **state)
{
    (void)state;
    static const char *const small[] = {
        "m11_00_00_00", "m12_00_00_00", "m60_42_36_00", "m60_42_36_10", "m60_21_18_01",
        "m61_42_36_00", "m19_00_00_00", "m10_00_00_99", "m11_71_00_00", "m11_00_00_10"};
    put_map("m10_00_00_00", 7);
    for (size_t i = 0; i < COUNT_OF(small); i++)
        put_map(small[i], 2);
    scratch_write_text("root/Game/map/MapStudio/m60_01_01_00.msb.dcx", "rubbish");
    put_models();
    put_materials();
    put_params();
    put_package("root/Game/asset/aet/aet001/aet001_001.tpf.dcx", 32);
    put_package("root/Game/asset/aet/aet001/aet001_001_l.tpf.dcx", 8);
    put_package("root/Game/asset/aet/aet001/aet001_002.tpf.dcx", 16);
    put_package("root/Game/asset/aet/aet003/aet003_347.tpf.dcx", 24);
    put_package("root/Game/asset/aet/aet003/aet003_347_l.tpf.dcx", 12);
    put_package("walls/Asset/AET/AET001/AET001_001.TPF.dcx", 64);
    put_package("walls/asset/aet/aet001/aet001_777.tpf.dcx", 8);
    put_package("knights/chr/c1000_h.texbnd.dcx", 8);
    scratch_write_text("knights/regulation.bin", "ciphertext");
    return 0;
}

static int free_scene(void **state)
{
    (void)state;
    texsim_scene_free(scene);
    return 0;
}

static bool try_import(texsim_elden_ring_import request)
{
    if (!request.install)
        request.install = scratch_path("root");
    char *text = texsim_import_elden_ring(&request, scratch_path("scene"),
                                          warning_log_start(&warnings), &error);
    summary = text ? test_text("%s", text) : NULL;
    texsim_text_free(text);
    return summary != NULL;
}

static void import(texsim_elden_ring_import request)
{
    assert_ok(try_import(request), &error);
    texsim_scene_free(scene);
    scene = texsim_scene_load(scratch_path("scene"), NULL, NULL, &error);
    assert_ok(scene, &error);
}

static const texsim_instance *instance(const char *name)
{
    uint32_t index = texsim_scene_find_instance(scene, name);
    assert_int_not_equal(index, TEXSIM_NONE);
    return &scene->instances[index];
}

static void assert_at(texsim_vec3 point, double x, double y, double z)
{
    assert_near(texsim_distance(point, (texsim_vec3){x, y, z}), 0, 0);
}

static const char *notes(void)
{
    const char *all = "";
    for (size_t i = 0; i < scene->note_count; i++)
        all = test_text("%s%s\n", all, scene->notes[i]);
    return all;
}

static void assert_cautions(const char *words)
{
    assert_contains(warnings.text, words);
    assert_contains(notes(), words);
}

TEST(follows_the_chain_and_lists_what_is_missing)
{
    IMPORT(MAPS("M10_00_00_00"));
    assert_int_equal(scene->instance_count, 4);
    assert_at(instance("m10_00_00_00/WALL#3")->box.max, 21, 2, 3);
    assert_true(isinf(instance("m10_00_00_00/loose")->range));
    assert_string_equal(scene->placement.frame, "m10_00_00_00");
    assert_at(scene->placement.to_world, 266, 20, 542);
    assert_contains(read_text(scratch_path("scene/draw_params.csv")), "\n1,20,1,0.5,64\n");
    assert_contains(
        read_text(scratch_path("scene/models.csv")),
        "AEG001_001,aet001_001,aet001_001_a,1.5\nAEG001_001,aet001_002,aet001_002_n,0.1\n"
        "AEG001_001,aet003_347,aet003_347_a,\nm10_00_00_00_000001,");
    assert_int_equal(scene->assets[0].forms[TEXSIM_FULL].bytes, bytes_of("aet001_001", 32));
    assert_int_equal(scene->assets[1].forms[TEXSIM_LOW].bytes, bytes_of("aet001_002", 16));
    assert_int_equal(scene->assets[2].pin, TEXSIM_PIN_FULL);

    static const char *const listed[] = {"\nmodel,AEG001_002,1,m10_00_00_00/absent",
                                         "\nunreadable model,AEG001_003",
                                         "\nmaterial,absent,3,AEG001_001",
                                         "\ntexture package,aet001_009",
                                         "package,aet001_002_l.tpf.dcx",
                                         "packages,systex_x",
                                         "PartsDrawParam,7",
                                         "GeometryParam,1004",
                                         "position,m10_00_00_00/lost"};
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        assert_contains(read_text(scratch_path("scene/missing.csv")), listed[i]);
    assert_contains(summary, "2 parts left out");
    assert_contains(warnings.text, "aeg001_003.geombnd.dcx");
}

TEST(counts_what_the_scene_leaves_out)
{
    IMPORT(MAPS("m10_00_00_00"), .stand_in = true);
    texsim_incomplete expected = {.stand_ins = 2,
                                  .missing_models = 2,
                                  .missing_packages = 1,
                                  .named_packages = 4,
                                  .missing_materials = 1};
    assert_memory_equal(&scene->incomplete, &expected, sizeof expected);
    assert_contains(summary, "every memory figure from it is a lower bound");
    assert_contains(summary, "(aet001_002_l.tpf.dcx): the _l file is missing");
    assert_contains(notes(), "The _l twin is missing for 1 of the packages (aet001_002)");

    const char *twin = scratch_write_text("root/Game/asset/aet/aet001/aet001_002_l.tpf.dcx", "DCX");
    IMPORT(MAPS("m10_00_00_00", "m60_*"));
    assert_int_equal(remove(twin), 0);
    assert_int_equal(scene->incomplete.unmeasured_forms, 1);
    assert_int_equal(scene->incomplete.missing_maps, 1);
    assert_int_equal(scene->incomplete.stand_ins, 0);
}

TEST(a_scene_from_the_first_release_gets_its_counts_from_its_list)
{
    IMPORT(MAPS("m10_00_00_00", "m60_*"), .stand_in = true);
    texsim_incomplete expected = scene->incomplete;
    scratch_write_text("scene/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    for (int pass = 0; pass < 2; pass++) {
        texsim_scene *old =
            texsim_scene_load(scratch_path("scene"), NULL, warning_log_start(&warnings), &error);
        assert_ok(old, &error);
        assert_memory_equal(&old->incomplete, &expected, sizeof expected);
        assert_int_equal(warnings.count, pass);
        texsim_scene_free(old);
        scratch_write_text("scene/missing.csv", "rubbish\n");
        expected = (texsim_incomplete){0};
    }
}

static const texsim_texture *texture_of(const char *package, const char *name)
{
    texsim_slot slot = {texsim_scene_find_asset(scene, package), name, 0};
    uint32_t index = texsim_scene_find_texture(scene, &slot);
    assert_int_not_equal(index, TEXSIM_NONE);
    return &scene->textures[index];
}

static double span_scale_of(const char *name)
{
    return texsim_scene_span_scale(scene, texsim_scene_find_instance(scene, name));
}

TEST(gives_sizes_spans_and_scales)
{
    IMPORT(MAPS("m10_00_00_00"));
    assert_contains(read_text(scratch_path("scene/textures.csv")),
                    "\naet001_001,aet001_001_a,32,16,1,RGBA8,8,4,1,RGBA8\n");
    assert_int_equal(texture_of("aet001_001", "aet001_001_n")->forms[TEXSIM_LOW].width, 4);
    assert_int_equal(texture_of("aet001_002", "aet001_002_a")->forms[TEXSIM_FULL].width, 16);
    assert_near(span_scale_of("m10_00_00_00/loose"), 2, 0);
    assert_near(span_scale_of("m10_00_00_00/wall"), 1, 0);
    assert_contains(summary, "for 6 of 9 slots; the tiling is guessed for 0");

    IMPORT(MAPS("m10_00_00_00"), MODS(scratch_path("torn")));
    assert_contains(
        read_text(scratch_path("scene/models.csv")),
        "AEG001_004,aet001_001,aet001_001_a,1.5\nAEG001_004,aet001_002,aet001_002_n,\n");
    assert_contains(warnings.text, "AEG001_004.flver");
    assert_contains(warnings.text, "mesh 1: the file ends inside its vertices");
    assert_contains(warnings.text, "cannot read until they are packed");
}

TEST(decodes_only_the_kraken_blocks_that_hold_headers)
{
    const char *name = "blocks/asset/aet/aet001/aet001_001.tpf.dcx";
    buffer package = package_of(name, 1024), file = {0}, twice = {0};
    kraken_write_dcx(buffer_span(&package), &file);
    scratch_write(name, buffer_span(&file));
    game_reader r = {0};
    game_file parts;
    byte_span bytes;
    assert_ok(game_file_open(&parts, &r, scratch_path(name), &error), &error);
    /* The start, a range across two blocks, and one that the end cuts short. */
    const size_t offsets[] = {0, 1024 * KIB - 50, package.size - 70};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        assert_ok(game_file_read_at(&parts, offsets[i], 100, &bytes, &error), &error);
        assert_int_equal(bytes.size, i == 2 ? 70 : 100);
        assert_memory_equal(bytes.data, package.data + offsets[i], bytes.size);
    }
    assert_true(parts.decoded_size < 768 * KIB && package.size > 2 * MIB);
    game_reader_free(&r);

    for (int wrappers = 1; wrappers <= 2; wrappers++) {
        IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("blocks")));
        assert_int_equal(scene->assets[0].forms[TEXSIM_FULL].bytes, package.size);
        assert_int_equal(texture_of("aet001_001", "aet001_001_a")->forms[TEXSIM_FULL].height, 512);
        assert_int_equal(texture_of("aet001_001", "aet001_001_n")->forms[TEXSIM_FULL].height, 4);
        kraken_write_dcx(buffer_span(&file), &twice);
        put(name, true, &twice);
    }
    buffer_free(&package);
    buffer_free(&file);
}

TEST(keeps_stand_ins_and_takes_a_parts_row_on_request)
{
    IMPORT(MAPS("m10_00_00_00.msb.dcx"), .stand_in = true, .part_rows = true);
    assert_at(instance("m10_00_00_00/absent")->box.min, 4, 4, 4);
    assert_int_equal(scene->models[instance("m10_00_00_00/absent")->model].slot_count, 0);
    assert_int_equal(scene->draw_params[instance("m10_00_00_00/wall")->draw_param].id, 2);
}

TEST(a_pattern_skips_alternates_copies_and_damaged_maps)
{
    IMPORT(MAPS("m60_*"), .stand_in = true, .tile_range = 100);
    assert_int_equal(scene->instance_count, 3);
    assert_at(instance("m60_21_18_01/wall")->origin, 10890, 0, 9344);
    assert_near(instance("m60_21_18_01/wall")->range, 200, 0);
    assert_contains(summary, "1 unreadable map (m60_01_01_00)");

    IMPORT(MAPS("m60_*", "m60_21_18_01", "m60_42_36_10"), .stand_in = true);
    assert_int_equal(scene->instance_count, 4);
    assert_near(instance("m60_42_36_10/ground")->range, 384, 0);
}

TEST(places_dungeons_in_the_world)
{
    IMPORT(MAPS("m1?_*"));
    assert_int_equal(scene->placement.area, 60);
    assert_at(instance("m11_00_00_00/wall")->origin, 376, 20, 542);
    assert_contains(warnings.text, "m10_00_00_00 in places up to 5 m apart");
    assert_contains(summary, "no place in the world (m12_00_00_00)");

    texsim_map_place place = {"m12_00_00_00", {1, 2, 3}};
    IMPORT(MAPS("m12_00_00_00"), .world = true, .places = &place, .place_count = 1);
    assert_at(instance("m12_00_00_00/wall")->origin, 11, 2, 3);
    assert_refused(TRY(MAPS("m10_00_00_00"), .places = &place, .place_count = 1), &error,
                   "not among the chosen maps");
}

TEST(places_a_dungeon_that_is_only_a_destination)
{
    IMPORT(MAPS("m19_00_00_00"));
    assert_true(scene->placement.in_world);
    assert_at(scene->placement.to_world, 367, 21, 535);
}

TEST(a_dungeon_has_a_range_only_among_other_maps)
{
    IMPORT(MAPS("m10_00_00_00", "m10_00_00_99"), .world = true);
    assert_true(isinf(instance("m10_00_00_00/wall")->range));
    assert_null(strstr(notes(), "--dungeon-range"));
    IMPORT(MAPS("m10_00_00_00", "m60_42_36_00"));
    assert_near(instance("m10_00_00_00/wall")->range, 384, 0);
    IMPORT(MAPS("m10_00_00_00", "m11_00_00_00"), .dungeon_range = 50);
    assert_near(instance("m11_00_00_00/wall")->range, 50, 0);
    assert_contains(notes(), "Assumed: a dungeon's parts are loaded within 50 m");
    IMPORT(MAPS("m10_00_00_00", "m11_00_00_00"), .dungeon_range = INFINITY);
    assert_true(isinf(instance("m11_00_00_00/wall")->range));
}

static bool has_map(const char *map)
{
    return texsim_scene_find_instance(scene, test_text("%s/wall", map)) != TEXSIM_NONE;
}

TEST(a_pattern_takes_the_places_of_one_world)
{
    assert_refused(TRY(MAPS("m*")), &error, "with --area 60 and with --area 61");
    IMPORT(MAPS("m*"), .area = 60);
    assert_true(has_map("m10_00_00_00") && has_map("m60_42_36_00"));
    assert_false(has_map("m61_42_36_00") || has_map("m10_00_00_99") || has_map("m11_00_00_10"));
    assert_contains(summary, "3 maps skipped: far scenery");
    assert_contains(notes(), "area 60 alone");
    IMPORT(MAPS("m*"), .area = 61);
    assert_true(has_map("m61_42_36_00") && !has_map("m10_00_00_00"));
    assert_refused(TRY(MAPS("m10_00_00_00"), .area = 61), &error, "is in area 60, not in area 61");
    assert_refused(TRY(MAPS("m*"), .area = 10), &error, "the area must be 60");

    IMPORT(MAPS("m10_*", "m10_00_00_99"));
    assert_true(has_map("m10_00_00_99"));
    IMPORT(MAPS("m11_7*"));
    assert_true(has_map("m11_71_00_00"));
}

TEST(refuses_what_cannot_be_one_scene)
{
    assert_refused(TRY(MAPS("m6*")), &error, "separate worlds");
    assert_refused(TRY(MAPS("m60_42_36_00", "m60_42_36_10")), &error, "versions of one tile");
    assert_refused(TRY(MAPS("m60_*_10")), &error, "only alternate tiles");
    assert_refused(TRY(MAPS("m12_00_00_00"), .world = true), &error, "--place m12_00_00_00=X,Y,Z");
    assert_refused(TRY(MAPS("m99_*")), &error, "no map in map/mapstudio matches");
    assert_refused(TRY(MAPS("stormveil")), &error, "is not a map");
    assert_refused(TRY(MAPS("m60_01_01_00")), &error, "not a map layout");
}

TEST(says_how_much_of_a_mod_is_used)
{
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("walls"), scratch_path("knights")));
    assert_int_equal(scene->assets[0].forms[TEXSIM_FULL].bytes, bytes_of("aet001_001", 64));
    assert_int_equal(scene->assets[0].forms[TEXSIM_LOW].bytes, bytes_of("aet001_001_l", 8));
    assert_string_equal(scene->assets[0].forms[TEXSIM_FULL].file,
                        "../../walls/Asset/AET/AET001/AET001_001.TPF.dcx");
    assert_contains(summary, "uses 1 of its 2 texture files");
    assert_contains(warnings.text, "uses none of the texture files of the mod");
    assert_contains(notes(), "uses 1 of the 2 texture files of the mod");
    assert_contains(notes(), "uses NONE of the ");
    assert_contains(warnings.text, "the mod's params are not applied");
    assert_contains(read_text(scratch_path("scene/unused_mod_files.csv")), "c1000_h.texbnd.dcx");
    assert_contains(notes(), "the mod's params are not applied");
    assert_string_equal(texsim_scene_asset_mod(scene, 0), scratch_path("walls"));
    assert_null(texsim_scene_asset_mod(scene, 1));
    assert_int_equal(scene->incomplete.ignored_mod_files, 0);
}

TEST(gives_each_unused_mod_file_its_reason)
{
#define AET "asset/aet/aet001/"
    static const struct {
        const char *file, *reason;
        bool is_needed;
    } cases[] = {
        {AET "aet001_001.tpf", "not packed", true},
        {AET "aet001_001-tpf-dcx/wall.dds", "not packed", true},
        {AET "AET001_001_a_l.dds", "not packed", true},
        {AET "aet001_777.tpf", "not packed", false},
        {"sky.dds", "not packed", false},
        {"asset/aeg/aeg001/aeg001_001-geombnd-dcx/AEG001_001.flver", "not packed", true},
        {"material/allmaterial-matbinbnd-dcx-wmatbinbnd/x/wall.matbin", "not packed", true},
        {AET "aet001_001.tpf.dcx", "damaged", true},
        {"asset/aeg/aeg001/aeg001_001.geombnd.dcx", "damaged", true},
        {"material/allmaterial.matbinbnd.dcx", "damaged", true},
        {AET "aet001_001 (1).tpf.dcx", "misnamed", true},
        {AET "aet001_001.dcx", "misnamed", true},
        {AET "wall.tpf.dcx", "misnamed", false},
        {"asset/aet/aet001_001_l.tpf.dcx", "misnamed", true},
        {"map/m11_00_00_00.msb.dcx", "misnamed", true},
        {AET "aet001_777.tpf.dcx", "not used by these maps", false},
        {"parts/bd_m_1000.partsbnd.dcx", "not used by these maps", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *mod = test_text("fate%zu", i);
        scratch_write_text(test_text("%s/%s", mod, cases[i].file), "rubbish");
        IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path(mod)));
        assert_contains(read_text(scratch_path("scene/unused_mod_files.csv")),
                        test_text(",%s,%s,%s,", cases[i].file, cases[i].reason,
                                  cases[i].is_needed ? "yes" : "no"));
        assert_contains(summary, test_text("%s: %s", cases[i].reason, cases[i].file));
        assert_int_equal(scene->incomplete.ignored_mod_files, cases[i].is_needed);
        assert_int_equal(scene->incomplete.unmeasured_forms, 0);
        if (cases[i].is_needed)
            assert_contains(warnings.text, test_text("%s is %s", cases[i].file, cases[i].reason));
    }
}

TEST(a_file_that_a_sound_one_stands_before_is_not_missed)
{
    put_package("tidy/" AET "aet001_001.tpf.dcx", 8);
    put_package("tidy/" AET "aet001_001.tpf.dcx.bak", 8);
    put_package("tidy/" AET "aet001_001-tpf-dcx/aet001_001_a.dds", 8);
    put_package("bare/" AET "aet001_001.tpf", 8);
    IMPORT(MAPS("m11_00_00_00"),
           MODS(scratch_path("bare"), scratch_path("tidy"), scratch_path("walls")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 0);
    assert_contains(summary, "replaced by another mod: " AET "aet001_001.tpf.dcx");
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("tidy"), scratch_path("bare")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 1);
}

TEST(a_package_that_is_sound_only_outside_is_damaged)
{
    buffer package = package_of("/aet001_001.tpf", 32), file = {0};
    package.size -= 10;
    put("hollow/" AET "aet001_001.tpf.dcx",
        dcx_write(COMPRESSION_ZLIB, 1, buffer_span(&package), &file, &error), &file);
    buffer_free(&package);
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("hollow")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 1);
    assert_contains(warnings.text, "is damaged (texture aet001_001_N: the package ends inside it)");
}

TEST(points_to_a_mod_in_a_subfolder)
{
    put_package("download/mod/" AET "aet001_001.tpf.dcx", 8);
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("download")));
    assert_contains(warnings.text, test_text("give --mod \"%s/mod\"", scratch_path("download")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 1);
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("download/./mod"), scratch_path("download")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 0);
}

static void make_older(const char *path)
{
    uv_fs_t request;
    assert_int_equal(uv_fs_utime(NULL, &request, path, 1000, 1000, NULL), 0);
    uv_fs_req_cleanup(&request);
}

TEST(searches_a_regulation_and_doubts_an_old_or_empty_one)
{
    const char *table = scratch_write_text("deep/regulation-bin/GR/param/PartsDrawParam.csv",
                                           "ID,drawDist\n1,77\n");
    make_older(scratch_write_text("deep/regulation.bin", "ciphertext"));
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("deep")));
    assert_near(scene->draw_params[0].draw_distance, 77, 0);
    assert_contains(summary, "deep: it has no texture files");
    assert_int_equal(warnings.count, 0);

    make_older(table);
    scratch_write_text("deep/regulation.bin", "newer ciphertext");
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("deep")));
    assert_cautions("is older than regulation.bin");

    scratch_write_text("deep/regulation-bin/PartsDrawParam.csv", "ID,drawDist\n1,88\n");
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("deep")));
    assert_near(scene->draw_params[0].draw_distance, 88, 0);
    assert_contains(warnings.text, "are the same table");

    scratch_write_text("empty/regulation-bin/NpcParam.param", "");
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("deep"), scratch_path("empty")));
    assert_cautions("has no PartsDrawParam or other useful table");
    assert_cautions("several mods have a regulation");
    assert_near(scene->draw_params[0].draw_distance, 64, 0);
}

TEST(tells_other_games_apart)
{
    const char *nightreign = scratch_path("nightreign.parambnd"),
               *other = scratch_path("other.parambnd");
    scratch_write_text("unpacked/PartsDrawParam.csv", "ID,drawDist\n1,77\n");
    scratch_write_text("unpacked/_witchy-bnd4.xml",
                       "<bnd4><root>W:\\CL\\data\\Param</root></bnd4>");
    const char *const foreign[] = {nightreign, other, scratch_path("unpacked")};
    IMPORT(MAPS("m11_00_00_00"));
    assert_null(strstr(notes(), "Nightreign"));
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        assert_refused(TRY(MAPS("m11_00_00_00"), .params = &foreign[i], .param_count = 1), &error,
                       "another game's params");
        assert_refused(texsim_scene_overlay_draw_params(scene, foreign[i], NULL, &error), &error,
                       "another game's params");
    }
    put_layout("night/map/mapstudio/m11_00_00_00.msb", 2, true);
    IMPORT(MAPS("m11_00_00_00"), MODS(scratch_path("night")), .params = &nightreign,
           .param_count = 1);
    assert_cautions("These maps are Nightreign's");
    assert_ok(texsim_scene_overlay_draw_params(scene, nightreign, NULL, &error), &error);
}

TEST(names_both_spellings_of_a_misspelt_field)
{
    IMPORT(MAPS("m11_00_00_00"));
    const char *edit =
        scratch_write_text("typo.csv", "ID,tex_lv01_BorderDis,tex_lv01_PlayDist\n1,40,1\n");
    assert_ok(texsim_scene_overlay_draw_params(scene, edit, warning_log_start(&warnings), &error),
              &error);
    assert_contains(warnings.text, "tex_lv01_BorderDis\"");
    assert_contains(warnings.text, "tex_lv01_BorderDist");
    assert_string_equal(scene->draw_params_file, edit);
    scratch_write_text("typo.csv", "ID,lv01_BorderDist,tex_lv01_PlayDist\n1,40,1\n");
    assert_ok(texsim_scene_overlay_draw_params(scene, edit, warning_log_start(&warnings), &error),
              &error);
    assert_int_equal(warnings.count, 0);
}

static uint64_t first_asset_bytes(file_cache *cache, texsim_elden_ring_import request)
{
    request.install = scratch_path("root");
    game_source source = {.cache = cache};
    importer im = {.source = &source, .request = &request};
    assert_ok(game_source_open(&source, &request, &error) && importer_build(&im, &error), &error);
    uint64_t bytes = im.scene->assets[0].forms[TEXSIM_FULL].bytes;
    importer_free(&im);
    game_source_close(&source);
    return bytes;
}

TEST(imports_that_share_a_cache_read_a_file_once)
{
    file_cache *cache = file_cache_create(2, &error);
    assert_ok(cache, &error);
    texsim_elden_ring_import plain = {MAPS("m11_00_00_00")};
    texsim_elden_ring_import modded = {MAPS("m10_00_00_00"), MODS(scratch_path("cached"))};
    put_package("cached/" AET "aet001_001.tpf.dcx", 16);
    assert_int_equal(first_asset_bytes(cache, modded), bytes_of("aet001_001", 16));
    assert_int_equal(first_asset_bytes(cache, plain), bytes_of("aet001_001", 32));
    put_package("cached/" AET "aet001_001.tpf.dcx", 64);
    assert_int_equal(first_asset_bytes(cache, modded), bytes_of("aet001_001", 16));
    file_cache_free(cache);
}

TEST(refuses_misuse)
{
    assert_refused(texsim_import_elden_ring(NULL, "x", NULL, &error), &error, "needs an install");
    assert_refused(TRY(MAPS("m*"), .mod_count = 1), &error, "is NULL");
    assert_refused(TRY(MAPS("m*"), .dungeon_range = NAN), &error, "the dungeon range");
    assert_refused(texsim_scene_overlay_draw_params(NULL, "x", NULL, &error), &error,
                   "need a scene");
}

TEST(lays_params_over_the_games_and_over_a_scene)
{
    scratch_write_text("edit/partsdrawparam.csv", "ID,drawDist\n1,99\n");
    IMPORT(MAPS("m11_00_00_00"), .params = LIST(scratch_path("edit")), .param_count = 1);
    assert_true(scene->draw_params[0].border == 20 && scene->draw_params[0].draw_distance == 99);
    assert_ok(
        texsim_scene_overlay_draw_params(scene, scratch_path("plain/regulation.bin"), NULL, &error),
        &error);
    assert_true(scene->draw_params[0].draw_distance == 64 && scene->draw_params[0].scale == 0.5);

    const char *edit = scratch_write_text("any name.csv", "ID,drawDist\n8,1\n");
    assert_ok(texsim_scene_overlay_draw_params(scene, edit, warning_log_start(&warnings), &error),
              &error);
    assert_contains(warnings.text, "changes nothing");
    scratch_write_text("any name.csv", "ID,drawDist\n1,-1\n");
    assert_refused(texsim_scene_overlay_draw_params(scene, edit, NULL, &error), &error,
                   "any name.csv: row 1: draw_distance -1 is negative");
}

TEST(takes_a_table_under_the_name_that_it_was_saved_with)
{
    const char *files[] = {scratch_write_text("wider.csv", "ID,tex_lv01_BorderDist\n1,40\n"),
                           scratch_write_text("LoadBalancerDrawDistScaleParam - Copy.csv",
                                              "ID,Lv00\n100,3\n101,3\n102,3\n103,3\n")};
    IMPORT(MAPS("m11_00_00_00"), .params = files, .param_count = 2);
    assert_true(scene->draw_params[0].border == 40 && scene->draw_params[0].scale == 3);
    const char *other = scratch_write_text("scales.csv", "ID,Lv00\n100,3\n");
    assert_refused(TRY(MAPS("m11_00_00_00"), .params = &other, .param_count = 1), &error,
                   "read as PartsDrawParam, since the file is named after no other table");
}

TEST(names_the_tool_for_what_is_encrypted)
{
    scratch_write_text("packed/Data0.bdt", "ciphertext");
    scratch_write_text("packed/regulation.bin", "ciphertext");
    assert_refused(TRY(MAPS("m*"), .install = scratch_path("packed")), &error, "UXM or Nuxe");
    scratch_write_text("packed/map/mapstudio/m10_00_00_00.msb.dcx", "");
    assert_refused(TRY(MAPS("m*"), .install = scratch_path("packed")), &error, "WitchyBND");
    assert_refused(TRY(MAPS("m*"), .install = scratch_path("walls")), &error, "there are no maps");
    assert_refused(TRY(MAPS("m*"), MODS(scratch_path("nowhere"))), &error, "no such folder");
}

typedef struct import_job {
    texsim_elden_ring_import request;
    const char *directory;
} import_job;

static bool import_once(void *context, texsim_error *failure)
{
    import_job *job = context;
    char *text = texsim_import_elden_ring(&job->request, job->directory, NULL, failure);
    bool ok = text != NULL;
    texsim_text_free(text);
    return ok;
}

/* The fixture's models name systex_x, which is no aet texture; aet001_009_a, whose package is
 * absent; and aet001_001_a, which its package has. */
static void put_split_binder(const char *mod, size_t cut)
{
    buffer members[4] = {0}, index = {0}, data = {0};
    buffer packages[] = {package_of("/systex_x00", 1024), package_of("/systex_x00_l.", 8)};
    kraken_write_dcx(buffer_span(&packages[0]), &members[0]);
    assert_ok(dcx_write(COMPRESSION_ZLIB, 1, buffer_span(&packages[1]), &members[1], &error),
              &error);
    members[2] = package_of("/aet001_001", 128);
    members[3] = package_of("/aet001_009", 16);
    const binder_entry entries[] = {{"x\\SYSTEX_x.tpf.dcx", 0, buffer_span(&members[0])},
                                    {"systex_x_l.tpf.dcx", 1, buffer_span(&members[1])},
                                    {"aet001_001_a.tpf", 2, buffer_span(&members[2])},
                                    {"aet001_009_a.tpf", 3, buffer_span(&members[3])}};
    assert_ok(binder_write_split(entries, COUNT_OF(entries), &index, &data, &error), &error);
    data.size -= cut;
    put(test_text("%s/map/m10/common/m10_0000.tpfbhd", mod), true, &index);
    put(test_text("%s/map/m10/common/M10_0000.tpfbdt", mod), true, &data);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        buffer_free(&members[i]);
    buffer_free(&packages[0]);
    buffer_free(&packages[1]);
}

TEST(a_texture_that_no_package_has_comes_from_a_split_binder)
{
    put_split_binder("port", 0);
    IMPORT(MAPS("m10_00_00_00"), MODS(scratch_path("port")));
    assert_contains(summary, "uses 1 of its 1 texture file");
    assert_contains(summary, "2 textures of split binders");
    assert_contains(notes(), "Assumed: a texture in a split binder");
    assert_int_equal(texsim_scene_find_asset(scene, "aet001_001_a"), TEXSIM_NONE);
    assert_int_not_equal(texsim_scene_find_asset(scene, "aet001_009_a"), TEXSIM_NONE);
    uint32_t index = texsim_scene_find_asset(scene, "systex_x");
    assert_int_not_equal(index, TEXSIM_NONE);
    assert_string_equal(texsim_scene_asset_mod(scene, index), scratch_path("port"));
    const texsim_form *forms = scene->assets[index].forms;
    assert_int_equal(forms[TEXSIM_FULL].bytes, bytes_of("systex_x00", 1024));
    assert_int_equal(forms[TEXSIM_LOW].bytes, bytes_of("systex_x00_l", 8));
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        byte_span file = read_bytes(test_text("%s/%s", scene->root, forms[form].file));
        dcx_header header;
        assert_ok(dcx_read_header((byte_span){file.data + forms[form].offset, forms[form].length},
                                  forms[form].length, &header, &error),
                  &error);
        assert_int_equal(header.size, forms[form].bytes);
    }

    /* A replay reads each member, and nothing beside it. */
    texsim_trace *trace = texsim_trace_create(&error);
    assert_ok(trace && texsim_trace_add_row(trace, 0, (texsim_camera){{10, 0, 0}, 43}, &error),
              &error);
    texsim_summary *replayed = texsim_replay(&(texsim_setup){.scene = scene}, trace, &error);
    assert_ok(replayed, &error);
    assert_int_equal(replayed->measured.failed_files + replayed->measured.wrong_size_forms, 0);
    assert_true(replayed->measured.decoded_bytes > forms[TEXSIM_FULL].bytes);
    texsim_summary_free(replayed);
    texsim_trace_free(trace);
    assert_int_equal(scene->incomplete.ignored_mod_files, 0);
}

TEST(a_damaged_split_binder_is_not_passed_in_silence)
{
    put_split_binder("cut", 100);
    IMPORT(MAPS("m10_00_00_00"), MODS(scratch_path("cut")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 1);
    assert_contains(warnings.text, "member aet001_009_a.tpf: the file is cut short");
    scratch_write("half/map/m10/a.tpfbhd",
                  read_bytes(scratch_path("cut/map/m10/common/m10_0000.tpfbhd")));
    scratch_write_text("half/map/m10/b.tpfbhd", "rubbish");
    IMPORT(MAPS("m10_00_00_00"), MODS(scratch_path("half")));
    assert_int_equal(scene->incomplete.ignored_mod_files, 2);
    assert_contains(read_text(scratch_path("scene/missing.csv")), "no .tpfbdt file beside it");
}

TEST(reports_each_allocation_that_fails)
{
    import_job job = {{.install = scratch_path("root"),
                       MAPS("m10_00_00_00", "m60_*"),
                       MODS(scratch_path("walls")),
                       .threads = 1},
                      scratch_path("swept")};
    sweep_allocations(import_once, &job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_chain_and_lists_what_is_missing),
        cmocka_unit_test(counts_what_the_scene_leaves_out),
        cmocka_unit_test(a_scene_from_the_first_release_gets_its_counts_from_its_list),
        cmocka_unit_test(gives_sizes_spans_and_scales),
        cmocka_unit_test(decodes_only_the_kraken_blocks_that_hold_headers),
        cmocka_unit_test(keeps_stand_ins_and_takes_a_parts_row_on_request),
        cmocka_unit_test(a_pattern_skips_alternates_copies_and_damaged_maps),
        cmocka_unit_test(places_dungeons_in_the_world),
        cmocka_unit_test(places_a_dungeon_that_is_only_a_destination),
        cmocka_unit_test(a_dungeon_has_a_range_only_among_other_maps),
        cmocka_unit_test(a_pattern_takes_the_places_of_one_world),
        cmocka_unit_test(refuses_what_cannot_be_one_scene),
        cmocka_unit_test(says_how_much_of_a_mod_is_used),
        cmocka_unit_test(gives_each_unused_mod_file_its_reason),
        cmocka_unit_test(a_file_that_a_sound_one_stands_before_is_not_missed),
        cmocka_unit_test(a_package_that_is_sound_only_outside_is_damaged),
        cmocka_unit_test(points_to_a_mod_in_a_subfolder),
        cmocka_unit_test(searches_a_regulation_and_doubts_an_old_or_empty_one),
        cmocka_unit_test(tells_other_games_apart),
        cmocka_unit_test(names_both_spellings_of_a_misspelt_field),
        cmocka_unit_test(imports_that_share_a_cache_read_a_file_once),
        cmocka_unit_test(a_texture_that_no_package_has_comes_from_a_split_binder),
        cmocka_unit_test(a_damaged_split_binder_is_not_passed_in_silence),
        cmocka_unit_test(refuses_misuse),
        cmocka_unit_test(lays_params_over_the_games_and_over_a_scene),
        cmocka_unit_test(takes_a_table_under_the_name_that_it_was_saved_with),
        cmocka_unit_test(names_the_tool_for_what_is_encrypted),
        cmocka_unit_test(reports_each_allocation_that_fails),
    };
    return cmocka_run_group_tests(tests, write_install, free_scene);
}
