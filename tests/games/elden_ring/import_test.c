/* The import, on a small install that has one of everything that can go wrong. */
#include "texsim/import_elden_ring.h"

#include "base/array.h"
#include "games/elden_ring/format/binder_write.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/flver.h"
#include "games/elden_ring/format/msb.h"
#include "games/elden_ring/format/param.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/kraken_writer.h"
#include "support/test.h"
#include "support/warnings.h"

#include <math.h>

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

static void put_package(const char *name, size_t size)
{
    buffer file = {0};
    byte_span content = span_of_text(test_text("%*s", (int)size, ""));
    put(name, dcx_write(COMPRESSION_ZSTD, 1, content, &file, &error), &file);
}

static void put_map(const char *name, size_t part_count)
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
                                     {"loose", 4, false, 0, {0, 0, 0}, {0, 0, 0}, {1, 1, 1}},
                                     {"lost", 0, false, 0, {NAN, 0, 0}, {0, 0, 0}, {1, 1, 1}}};
    msb layout = {
        .models = models, .parts = parts, .model_count = 5, .part_count = (uint32_t)part_count};
    buffer file = {0};
    put(test_text("root/Game/map/MapStudio/%s.msb", name), msb_write(&layout, &file, &error),
        &file);
}

static void put_models(void)
{
    static const material_sampler own[] = {
        {"b", "AET001_002_n.tif"}, {"c", "aet001_009_a.tif"}, {"d", "systex_x.tif"}};
    static const flver_material materials[] = {
        {"x\\Wall.matxml", {NULL, 0}}, {"absent.mtd", {own, 3}}, {"loose.matxml", {NULL, 0}}};
    flver model = {.box = {{0, 0, 0}, {1, 2, 3}}, .materials = materials, .material_count = 3};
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
    put("root/Game/regulation-bin/PartsDrawParam.param", true, &member);
    scratch_write_text("root/Game/regulation-bin/AssetEnvironmentGeometryParam.csv",
                       "ID,refDrawParamId\n1001,1\n1002,-1\n");
    scratch_write_text("root/Game/regulation-bin/LoadBalancerDrawDistScaleParam.csv",
                       "ID,Lv00\n101,0.5\n");
    scratch_write_text("root/Game/regulation-bin/WorldMapLegacyConvParam.csv",
                       "ID,srcAreaNo,srcGridXNo,srcGridZNo,srcPosX,srcPosY,srcPosZ,dstAreaNo,"
                       "dstGridXNo,dstGridZNo,dstPosX,dstPosY,dstPosZ,isBasePoint\n"
                       "1,10,0,0,0,0,0,60,9,9,0,0,0,0\n2,10,0,0,1,2,3,60,1,2,11,22,33,1\n"
                       "3,11,0,0,0,0,0,10,0,0,100,0,0,1\n4,10,0,0,1,2,3,60,1,2,16,22,33,1\n");
}

static int write_install(void **state)
{
    (void)state;
    static const char *const small[] = {"m11_00_00_00", "m12_00_00_00", "m60_42_36_00",
                                        "m60_42_36_10", "m60_21_18_01", "m61_42_36_00"};
    put_map("m10_00_00_00", 7);
    for (size_t i = 0; i < COUNT_OF(small); i++)
        put_map(small[i], 2);
    scratch_write_text("root/Game/map/MapStudio/m60_01_01_00.msb.dcx", "rubbish");
    put_models();
    put_materials();
    put_params();
    put_package("root/Game/asset/aet/aet001/aet001_001.tpf.dcx", 1000);
    put_package("root/Game/asset/aet/aet001/aet001_001_l.tpf.dcx", 100);
    put_package("root/Game/asset/aet/aet001/aet001_002.tpf.dcx", 2000);
    put_package("root/Game/asset/aet/aet003/aet003_347.tpf.dcx", 3000);
    put_package("root/Game/asset/aet/aet003/aet003_347_l.tpf.dcx", 300);
    put_package("walls/Asset/AET/AET001/AET001_001.TPF.dcx", 5000);
    put_package("walls/asset/aet/aet001/aet001_777.tpf.dcx", 1);
    put_package("knights/chr/c1000_h.texbnd.dcx", 1);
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

TEST(follows_the_chain_and_lists_what_is_missing)
{
    IMPORT(MAPS("M10_00_00_00"));
    assert_int_equal(scene->instance_count, 4);
    assert_at(instance("m10_00_00_00/WALL#3")->box.max, 21, 2, 3);
    assert_true(isinf(instance("m10_00_00_00/loose")->range));
    assert_string_equal(scene->placement.frame, "m10_00_00_00");
    assert_at(scene->placement.to_world, 266, 20, 542);
    assert_contains(read_text(scratch_path("scene/draw_params.csv")), "\n1,20,1,0.5,64\n");
    assert_contains(read_text(scratch_path("scene/models.csv")),
                    "AEG001_001,aet001_001,aet001_001_a,\nAEG001_001,aet001_002,aet001_002_n,\n"
                    "AEG001_001,aet003_347,aet003_347_a,\nm10_00_00_00_000001,");
    assert_int_equal(scene->assets[0].forms[TEXSIM_FULL].bytes, 1000);
    assert_int_equal(scene->assets[1].forms[TEXSIM_LOW].bytes, 2000);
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
    assert_int_equal(scene->assets[0].forms[TEXSIM_FULL].bytes, 5000);
    assert_int_equal(scene->assets[0].forms[TEXSIM_LOW].bytes, 100);
    assert_string_equal(scene->assets[0].forms[TEXSIM_FULL].file,
                        "../../walls/Asset/AET/AET001/AET001_001.TPF.dcx");
    assert_contains(summary, "uses 1 of its 2 texture files");
    assert_contains(warnings.text, "uses none of the texture files of the mod");
    assert_contains(warnings.text, "the mod's params are not applied");
    assert_contains(read_text(scratch_path("scene/unused_mod_files.csv")), "c1000_h.texbnd.dcx");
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
        cmocka_unit_test(keeps_stand_ins_and_takes_a_parts_row_on_request),
        cmocka_unit_test(a_pattern_skips_alternates_copies_and_damaged_maps),
        cmocka_unit_test(places_dungeons_in_the_world),
        cmocka_unit_test(refuses_what_cannot_be_one_scene),
        cmocka_unit_test(says_how_much_of_a_mod_is_used),
        cmocka_unit_test(lays_params_over_the_games_and_over_a_scene),
        cmocka_unit_test(takes_a_table_under_the_name_that_it_was_saved_with),
        cmocka_unit_test(names_the_tool_for_what_is_encrypted),
        cmocka_unit_test(reports_each_allocation_that_fails),
    };
    return cmocka_run_group_tests(tests, write_install, free_scene);
}
