/* Checking mods, on a small sound install with one fault planted at a time. */
#include "texsim/check.h"

#include "games/elden_ring/check/verdict.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf_write.h"
#include "io/path.h"
#include "support/allocation.h"
#include "support/files.h"
#include "support/kraken_writer.h"
#include "support/test.h"
#include "support/textures.h"
#include "texsim/text.h"

#include <stdlib.h>
#include <string.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define WALL "aet001_001"  /* in the open world and in the dungeon */
#define FLOOR "aet001_002" /* in the dungeon alone */
#define DUNGEON "m10_00_00_00"
#define TILE "m60_00_00_00"

enum { USUAL_ROW = 1, BORDERLESS_ROW = 2 };

static texsim_error error;
static texsim_check *check;

/* Writing files. */

static void put(const char *folder, const char *path, bool written, buffer *content)
{
    assert_ok(written, &error);
    buffer file = {0};
    bool is_wrapped = strstr(path, ".dcx") != NULL;
    if (is_wrapped)
        assert_ok(dcx_write(COMPRESSION_ZLIB, 1, buffer_span(content), &file, &error), &error);
    scratch_write(test_text("%s/%s", folder, path), buffer_span(is_wrapped ? &file : content));
    buffer_free(&file);
    buffer_free(content);
}

/* What differs from a sound package, which has a BC1 texture for each of the suffixes a, n, x. */
typedef struct package_plan {
    uint32_t side;
    const char *suffixes, *ending;
    bool is_plain, lacks_mips;
} package_plan;

static buffer package_of(const char *name, bool is_twin, package_plan plan)
{
    texture_info shape = {.format = plan.is_plain ? PIXEL_RGBA8 : PIXEL_BC1, .mips = 1};
    shape.width = shape.height = plan.side ? plan.side : is_twin ? 8 : 32;
    while (!plan.lacks_mips && shape.width >> shape.mips)
        shape.mips++;
    buffer pixels = {0}, package = {0};
    tpf_source textures[3];
    const char *suffixes = plan.suffixes ? plan.suffixes : "anx";
    const char *ending = plan.ending ? plan.ending : is_twin ? "_l" : "";
    shape = sample_texture(shape, &pixels);
    for (size_t i = 0; suffixes[i]; i++)
        textures[i] = (tpf_source){test_text("%s_%c%s", name, suffixes[i], ending), shape};
    assert_ok(tpf_write(textures, strlen(suffixes), &package, &error), &error);
    buffer_free(&pixels);
    return package;
}

static size_t put_form(const char *folder, const char *name, bool is_twin, package_plan plan)
{
    buffer package = package_of(name, is_twin, plan);
    size_t size = package.size;
    put(folder, game_package_path(name, is_twin).text, true, &package);
    return size;
}

static size_t put_pair(const char *folder, const char *name, uint32_t side)
{
    return put_form(folder, name, false, (package_plan){.side = side}) +
           put_form(folder, name, true, (package_plan){.side = side / 4});
}

/* Model N uses the textures a and n of package N. Nothing uses x. */
static void put_models(const char *folder)
{
    buffer definitions[2] = {0}, file = {0};
    binder_entry members[2];
    for (int i = 0; i < 2; i++) {
        material_sampler samplers[] = {{"a", test_text("AET001_00%d_a.tif", i + 1)},
                                       {"n", test_text("AET001_00%d_n.tif", i + 1)}};
        assert_ok(matbin_write((sampler_list){samplers, 2}, &definitions[i], &error), &error);
        members[i] = (binder_entry){test_text("m%d.matbin", i), i, buffer_span(&definitions[i])};

        flver_material material = {test_text("m%d.matxml", i), {NULL, 0}};
        flver model = {.box = {{0, 0, 0}, {1, 1, 1}}, .materials = &material, .material_count = 1};
        buffer tables = {0};
        assert_ok(flver_write(&model, &tables, &error), &error);
        binder_entry entry = {"model.flver", FLVER_MEMBER_ID, buffer_span(&tables)};
        put(folder, game_model_path(test_text("aeg001_00%d", i + 1)).text,
            binder_write(&entry, 1, &file, &error), &file);
        buffer_free(&tables);
    }
    put(folder, "material/allmaterial.matbinbnd.dcx", binder_write(members, 2, &file, &error),
        &file);
    buffer_free(&definitions[0]);
    buffer_free(&definitions[1]);
}

/* A part for each digit, of that model, 200 m after the one before. */
static void put_map(const char *folder, const char *name, const char *digits)
{
    static const msb_model models[] = {{"AEG001_001", MSB_ASSET}, {"AEG001_002", MSB_ASSET}};
    msb_part parts[4];
    for (size_t i = 0; digits[i]; i++)
        parts[i] = (msb_part){test_text("part%d", (int)i), (uint32_t)(digits[i] - '1'),
                              .position = {200.0f * (float)i, 0, 0}, .scale = {1, 1, 1}};
    msb layout = {models, parts, 2, .part_count = (uint32_t)strlen(digits)};
    buffer file = {0};
    put(folder, test_text("map/mapstudio/%s.msb.dcx", name), msb_write(&layout, &file, &error),
        &file);
}

/* The floor's row is borderless in the game itself, which is no mod's fault. */
static void put_params(const char *folder, double border, int32_t wall_row)
{
    param_row draws[] = {{USUAL_ROW, .values = {border, 5, 100, 0}},
                         {BORDERLESS_ROW, .values = {0, 1, 100, 0}}};
    param_row assets[] = {{1001, .values = {wall_row}}, {1002, .values = {BORDERLESS_ROW}}};
    buffer file = {0};
    put(folder, "regulation-bin/PartsDrawParam.param",
        param_write(PARAM_DRAW, draws, 2, &file, &error), &file);
    put(folder, "regulation-bin/AssetEnvironmentGeometryParam.param",
        param_write(PARAM_GEOMETRY, assets, 2, &file, &error), &file);
}

static size_t wall_bytes, floor_bytes;

static int put_game(void **state)
{
    (void)state;
    put_models("game");
    put_params("game", 20, USUAL_ROW);
    put_map("game", DUNGEON, "12");
    put_map("game", "m10_00_00_99", "1");
    put_map("game", "m11_00_00_00", "2");
    put_map("game", TILE, "1");
    put_map("game", "m60_00_00_10", "2");
    put_map("game", "m61_00_00_00", "1");
    wall_bytes = put_pair("game", WALL, 32);
    floor_bytes = put_pair("game", FLOOR, 64);
    return 0;
}

static int free_check(void **state)
{
    (void)state;
    texsim_check_free(check);
    return 0;
}

/* Checking. */

static texsim_check_setup setup_of(const char *const *mods, texsim_check_setup setup)
{
    static const char *paths[4];
    for (; mods && mods[setup.mod_count]; setup.mod_count++)
        paths[setup.mod_count] = scratch_path(mods[setup.mod_count]);
    setup.mods = paths;
    setup.install = setup.install ? setup.install : scratch_path("game");
    setup.threads = 1;
    return setup;
}

static const check_verdict *run(const char *const *mods, texsim_check_setup setup)
{
    setup = setup_of(mods, setup);
    texsim_check_free(check);
    check = texsim_check_create(&setup, &error);
    assert_ok(check, &error);
    return check_verdict_of(check, &error);
}

static texsim_finding finding_at(size_t index)
{
    texsim_finding found;
    assert_ok(texsim_check_finding(check, index, &found, &error), &error);
    return found;
}

/* "kind file" for each finding, with commas between them. */
static const char *findings_of(const char *const *mods)
{
    run(mods, (texsim_check_setup){0});
    const char *all = "";
    for (size_t i = 0; i < check->errors + check->warnings; i++) {
        texsim_finding found = finding_at(i);
        assert_int_equal(found.is_error, i < check->errors);
        assert_contains(found.file, found.mod);
        assert_true(*found.detail && *found.fix);
        all = test_text("%s%s%s %s", all, i ? ", " : "", found.kind, path_name(found.file));
    }
    return all;
}

#define assert_findings(expected, ...) assert_string_equal(findings_of(LIST(__VA_ARGS__)), expected)

static const char *text(void)
{
    char *made = texsim_check_text(check, &error);
    assert_ok(made, &error);
    const char *kept = test_text("%s", made);
    texsim_text_free(made);
    return kept;
}

/* Memory. */

TEST(each_open_world_and_each_dungeon_is_measured_alone)
{
    const checked_game *game = run(NULL, (texsim_check_setup){0})->game;
    static const char *const names[] = {DUNGEON, "m11_00_00_00", "m60", "m61"};
    const size_t peaks[] = {floor_bytes, floor_bytes, wall_bytes, wall_bytes};
    assert_int_equal(game->region_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(game->regions[i].name.text, names[i]);
        assert_int_equal(game->regions[i].modded.survey->peak_bytes, peaks[i]);
    }
    assert_int_equal(check->places, 5);
    assert_int_equal(check->peak_bytes, floor_bytes);
    assert_int_equal(check->vanilla_peak_bytes, floor_bytes);
    assert_contains(text(), "2 open worlds and 2 dungeons");
}

TEST(named_scenery_joins_its_map_and_a_named_version_replaces_its_tile)
{
    const char *const maps[] = {DUNGEON, "m10_00_00_99", "m60_*", "m60_00_00_10"};
    const checked_game *game = run(NULL, (texsim_check_setup){.maps = maps, .map_count = 4})->game;
    assert_int_equal(game->region_count, 2);
    assert_int_equal(game->regions[0].modded.import.scene->instance_count, 3);
    assert_int_equal(game->regions[1].modded.survey->peak_bytes, floor_bytes);
    assert_contains(text(), "Only the maps that you chose");
}

TEST(a_sound_mod_has_no_finding_and_fits_down_to_the_byte)
{
    size_t bytes = put_pair("sound", WALL, 128);
    scratch_write_text("sound/readme.txt", "");
    scratch_write_text("sound/preview.png", "");
    assert_findings("", "sound");
    assert_int_equal(check->peak_bytes, bytes);
    assert_int_equal(check->vanilla_peak_bytes, floor_bytes);

    assert_int_equal(run(LIST("sound"), (texsim_check_setup){.budget = bytes})->outcome,
                     OUTCOME_FITS);
    const check_verdict *v = run(LIST("sound"), (texsim_check_setup){.card = bytes, .reserve = 1});
    assert_int_equal(v->outcome, OUTCOME_OVER);
    assert_int_equal(check->places_over_budget, 3);
    assert_int_equal(v->worst[0]->vanilla_bytes, wall_bytes);
    assert_int_equal(v->worst[0]->added[1], bytes - wall_bytes);
    assert_contains(text(), "which is 1 B over the budget");
    assert_contains(text(), "128x128 BC1");
    assert_contains(text(), "sound (the game's is 32x32 BC1)");
    assert_contains(text(), "must fit in your reserve");
}

TEST(each_mod_is_credited_with_its_own_packages_and_the_rest_is_set_apart)
{
    size_t full = put_form("full", WALL, false, (package_plan){.side = 128});
    size_t twin = put_form("twin", WALL, true, (package_plan){.side = 32});
    size_t own_twin = put_form("game", WALL, true, (package_plan){0});
    param_row far_reaching = {BORDERLESS_ROW, .values = {0, 1, 1000, 0}};
    buffer file = {0};
    put("reach", "regulation-bin/PartsDrawParam.param",
        param_write(PARAM_DRAW, &far_reaching, 1, &file, &error), &file);

    const check_spot *worst = run(LIST("full", "twin", "reach"), (texsim_check_setup){0})->worst[0];
    assert_int_equal(check->errors + check->warnings, 0);
    assert_int_equal(worst->bytes, full + twin + floor_bytes);
    assert_int_equal(worst->added[0], floor_bytes);
    assert_int_equal(worst->added[1], full - (wall_bytes - own_twin));
    assert_int_equal(worst->added[2], twin - own_twin);
    assert_int_equal(worst->added[3], 0);
}

TEST(the_unmodded_peak_is_at_the_games_own_places)
{
    put_map("emptier", DUNGEON, "1");
    put_map("emptier", "m11_00_00_00", "1");
    put_map("emptier", "m12_00_00_00", "1");
    const check_verdict *v = run(LIST("emptier"), (texsim_check_setup){0});
    assert_int_equal(check->peak_bytes, wall_bytes);
    assert_int_equal(check->vanilla_peak_bytes, floor_bytes);
    assert_string_equal(v->rise.region->name.text, "m12_00_00_00");
    assert_int_equal(v->rise.vanilla_bytes, 0);
}

TEST(a_partial_install_never_fits)
{
    put_map("bare", DUNGEON, "12");
    put_map("bare", TILE, "11");
    texsim_check_setup setup = {scratch_path("bare"), .budget = 1};
    assert_int_equal(run(NULL, setup)->outcome, OUTCOME_UNKNOWN);
    assert_contains(text(), "Memory was not measured");
    assert_ok(texsim_check_save(check, scratch_path("nothing"), NULL, &error), &error);
    setup.stand_in = true;
    assert_int_equal(run(NULL, setup)->outcome, OUTCOME_UNKNOWN);
    assert_int_equal(check->incomplete.stand_ins, 4);
    assert_int_equal(check->incomplete.missing_models, 2);
    assert_contains(text(), "need at least 0 B");
    assert_null(strstr(text(), "Fits"));
}

/* Findings. */

TEST(damaged_files_of_every_kind_are_errors_and_do_not_stop_the_check)
{
    scratch_write_text("torn/asset/aet/aet001/" WALL ".tpf.dcx", "rubbish");
    scratch_write_text("torn/asset/aet/aet001/" WALL "_l.tpf.dcx", "");
    scratch_write_text("torn/asset/aeg/aeg001/aeg001_002.geombnd.dcx", "rubbish");
    scratch_write_text("torn/map/mapstudio/m11_00_00_00.msb.dcx", "rubbish");
    scratch_write_text("torn/regulation-bin/PartsDrawParam.param", "rubbish");
    assert_findings("damaged aeg001_002.geombnd.dcx, damaged " WALL ".tpf.dcx, damaged " WALL
                    "_l.tpf.dcx, damaged m11_00_00_00.msb.dcx, damaged PartsDrawParam.param",
                    "torn");
    assert_int_equal(check->incomplete.ignored_mod_files, 5);
    assert_int_equal(check->vanilla_peak_bytes, floor_bytes);
}

TEST(damage_behind_the_headers_of_a_kraken_file_is_found)
{
    enum { BLOCK = 256 * 1024 };
    buffer package = package_of(WALL, false, (package_plan){1024, .suffixes = "a"});
    buffer stream = {0}, file = {0};
    kraken_write(&(kraken_writer){.random = {1}}, (byte_span){package.data, BLOCK}, &stream);
    buffer_zeros(&stream, 64);
    packed_stream payload = {COMPRESSION_KRAKEN, buffer_span(&stream), .size = package.size};
    assert_ok(dcx_wrap(&payload, &file, &error), &error);
    scratch_write("deep/asset/aet/aet001/" WALL ".tpf.dcx", buffer_span(&file));
    buffer_free(&package);
    buffer_free(&stream);
    buffer_free(&file);
    assert_findings("damaged " WALL ".tpf.dcx", "deep");
}

TEST(unpacked_files_are_errors_unless_the_packed_file_is_beside_them)
{
    static const char *const sources[] = {
        "asset/aet/aet001/" WALL "-tpf-dcx/" WALL "_a.dds",
        "asset/aet/aet001/" WALL "-tpf-dcx/" WALL "_n.dds", "asset/aet/aet001/" WALL ".tpf",
        "asset/aet/aet001/" WALL "_a.dds", "parts/am_m_1000-partsbnd-dcx/AM-tpf/skin.dds"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        scratch_write_text(test_text("loose/%s", sources[i]), "");
    assert_findings("not_read_by_game " WALL "-tpf-dcx, not_read_by_game " WALL
                    ".tpf, not_read_by_game " WALL
                    "_a.dds, not_read_by_game am_m_1000-partsbnd-dcx",
                    "loose");
    assert_contains(finding_at(3).fix, "parts/am_m_1000.partsbnd.dcx");
    put_pair("loose", WALL, 32);
    scratch_write_text("loose/parts/am_m_1000.partsbnd.dcx", "");
    assert_findings("unused am_m_1000.partsbnd.dcx", "loose");
    assert_contains(finding_at(0).detail, "equipment");
}

TEST(a_folder_with_a_packages_name_is_not_that_package)
{
    scratch_write_text("folder/asset/aet/aet001/" WALL ".tpf.dcx/" WALL "_a.dds", "");
    assert_findings("not_read_by_game " WALL "_a.dds", "folder");
    assert_int_equal(check->incomplete.unmeasured_forms, 1);
    assert_int_equal(check->incomplete.ignored_mod_files, 1);
}

TEST(a_texture_is_missing_only_if_a_material_names_it)
{
    put_form("lacks", WALL, false, (package_plan){.suffixes = "an"});
    put_form("lacks", WALL, true, (package_plan){.suffixes = "an"});
    assert_findings("", "lacks");
    put_form("lacks", WALL, false, (package_plan){.suffixes = "a"});
    put_form("lacks", WALL, true, (package_plan){.suffixes = "n"});
    assert_findings("missing_texture " WALL ".tpf.dcx, missing_texture " WALL "_l.tpf.dcx",
                    "lacks");
    assert_contains(finding_at(0).detail, "lacks " WALL "_n, which");
    assert_contains(finding_at(1).detail, "lacks " WALL "_a_l, which");

    const char *floor_only = "m11_00_00_00";
    run(LIST("lacks"), (texsim_check_setup){.maps = &floor_only, .map_count = 1});
    assert_int_equal(check->errors, 2);
    assert_contains(finding_at(2).detail, "Other maps may");
}

TEST(a_twins_names_must_end_in_l)
{
    put_form("unmarked", WALL, true, (package_plan){.ending = ""});
    assert_findings("missing_texture " WALL "_l.tpf.dcx", "unmarked");
    assert_contains(finding_at(0).detail, "looks for " WALL "_a_l");
}

TEST(a_new_package_needs_a_twin_and_a_user)
{
    put_form("new", "aet002_001", false, (package_plan){0});
    assert_findings("missing_twin aet002_001.tpf.dcx, unused aet002_001.tpf.dcx", "new");
    assert_contains(finding_at(1).detail, "the game has no file of this name");
    put_form("its-twin", "aet002_001", true, (package_plan){0});
    run(LIST("its-twin", "new"), (texsim_check_setup){0});
    assert_int_equal(check->errors, 0);
}

TEST(a_twin_is_stale_if_it_was_made_for_another_package)
{
    put_form("alone", WALL, false, (package_plan){.side = 64});
    assert_findings("stale_twin " WALL ".tpf.dcx", "alone");
    put_pair("earlier", WALL, 128);
    assert_findings("stale_twin " WALL ".tpf.dcx, overridden " WALL ".tpf.dcx", "earlier", "alone");
    assert_contains(finding_at(0).detail, "still comes from earlier");
    assert_findings("overridden " WALL ".tpf.dcx", "alone", "earlier");
    assert_contains(finding_at(0).mod, "alone");
}

TEST(a_twin_may_be_as_large_as_its_package_and_no_larger)
{
    put_form("heavy", WALL, true, (package_plan){.side = 32});
    assert_findings("", "heavy");
    put_form("heavy", WALL, true, (package_plan){.side = 64});
    assert_findings("twin_larger " WALL "_l.tpf.dcx", "heavy");
}

TEST(sizes_mips_and_formats_are_judged_against_the_games_own)
{
    static const struct {
        package_plan plan;
        const char *kind;
    } faults[] = {{{.side = 30}, "bad_size"},
                  {{.lacks_mips = true}, "no_mips"},
                  {{.side = 30, .is_plain = true}, "uncompressed"}};
    put_pair("shapes", WALL, 32);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        put_form("shapes", WALL, false, faults[i].plan);
        assert_findings(test_text("%s " WALL ".tpf.dcx", faults[i].kind), "shapes");
        assert_int_equal(check->errors, i == 0);
        assert_contains(finding_at(0).detail, "2 more textures");
        put_form("game", WALL, false, faults[i].plan);
        assert_findings("", "shapes");
        put_pair("game", WALL, 32);
    }
}

TEST(the_textures_of_a_split_binder_are_counted_and_judged)
{
    material_sampler sampler = {"a", "port_a.tif"};
    flver_material material = {"m0.matxml", {&sampler, 1}};
    flver model = {.box = {{0, 0, 0}, {1, 1, 1}}, .materials = &material, .material_count = 1};
    buffer tables = {0}, file = {0}, index = {0};
    assert_ok(flver_write(&model, &tables, &error), &error);
    binder_entry entry = {"model.flver", FLVER_MEMBER_ID, buffer_span(&tables)};
    put("port", game_model_path("aeg001_001").text, binder_write(&entry, 1, &file, &error), &file);

    buffer package = package_of("port", false, (package_plan){512, "a", .lacks_mips = true});
    entry = (binder_entry){"port_a.tpf", 0, buffer_span(&package)};
    put("port", "map/m60/common/m60_0000.tpfbdt",
        binder_write_split(&entry, 1, &index, &file, &error), &file);
    put("port", "map/m60/common/m60_0000.tpfbhd", true, &index);
    assert_findings("no_mips m60_0000.tpfbdt", "port");
    assert_int_equal(check->peak_bytes, wall_bytes + package.size);
    buffer_free(&tables);
    buffer_free(&package);
}

TEST(a_misplaced_file_is_unused_and_leaves_the_result_incomplete)
{
    buffer package = package_of(WALL, false, (package_plan){0});
    put("astray", "asset/" WALL ".tpf.dcx", true, &package);
    put_map("astray", "m60_00_00_10", "1");
    assert_findings("unused " WALL ".tpf.dcx, unused m60_00_00_10.msb.dcx", "astray");
    assert_contains(finding_at(0).fix, "asset/aet/aet001/" WALL ".tpf.dcx");
    assert_contains(finding_at(1).fix, "--map");
    assert_int_equal(check->incomplete.ignored_mod_files, 1);
}

TEST(a_folder_that_is_listed_twice_or_inside_another_is_judged_once)
{
    put_pair("outer", WALL, 64);
    put_pair("outer/inner", FLOOR, 64);
    assert_findings("", "outer", "outer/inner", "outer");
    assert_int_equal(check->incomplete.ignored_mod_files, 0);
}

TEST(rows_that_never_turn_full_are_blamed_on_the_file_that_sets_or_uses_them)
{
    put_params("same-rows", 5.5, USUAL_ROW);
    assert_findings("", "same-rows");
    put_params("sets", 5, USUAL_ROW);
    assert_findings("never_full PartsDrawParam.param", "sets");
    assert_contains(finding_at(0).detail, "sets row 1 of");
    assert_contains(finding_at(0).detail, "3 objects");
    put_params("links", 20, BORDERLESS_ROW);
    assert_findings("never_full AssetEnvironmentGeometryParam.param", "links");
    put_map("places", DUNGEON, "122");
    assert_findings("never_full " DUNGEON ".msb.dcx", "places");
    assert_contains(finding_at(0).detail, "uses row 2 of");
    assert_contains(finding_at(0).detail, DUNGEON "/part2");
    assert_findings("overridden regulation-bin", "sets", "same-rows");
}

/* Outputs and misuse. */

TEST(a_users_text_stays_text)
{
    put_form("=it's &amp; a mod", WALL, false,
             (package_plan){.ending = "</script>\x1B", .side = 30});
    run(LIST("=it's &amp; a mod"), (texsim_check_setup){0});
    assert_contains(text(), "</script>\\x1B (30x30");
    assert_ok(texsim_check_save(check, scratch_path("out"), NULL, &error), &error);
    const char *page = read_text(scratch_path("out/check.html"));
    assert_contains(page, "=it's &amp; a mod");
    assert_null(strstr(page, "_a</script>"));
}

TEST(misuse_gets_an_error)
{
    texsim_check_setup both = setup_of(NULL, (texsim_check_setup){.budget = 1, .card = 2});
    texsim_check_setup spent = setup_of(NULL, (texsim_check_setup){.card = 2, .reserve = 2});
    texsim_check_setup unlisted = setup_of(NULL, (texsim_check_setup){.map_count = 1});
    assert_refused(texsim_check_create(NULL, &error), &error, "needs an install");
    assert_refused(texsim_check_create(&both, &error), &error, "not both");
    assert_refused(texsim_check_create(&spent, &error), &error, "less than the card");
    assert_refused(texsim_check_create(&unlisted, &error), &error, "at least one map");
    assert_refused(texsim_check_text(NULL, &error), &error, "no check");
    run(NULL, (texsim_check_setup){0});
    assert_refused(texsim_check_finding(check, 0, &(texsim_finding){0}, &error), &error, "below 0");
    assert_refused(texsim_check_save(check, NULL, NULL, &error), &error, "a folder");
}

static bool check_and_describe(void *setup, texsim_error *e)
{
    texsim_check *made = texsim_check_create(setup, e);
    char *words = made ? texsim_check_text(made, e) : NULL;
    buffer page = {0};
    if (words)
        check_write_page(&page, check_verdict_of(made, e));
    bool ok = words && buffer_check(&page, e);
    buffer_free(&page);
    texsim_text_free(words);
    texsim_check_free(made);
    return ok;
}

TEST(every_allocation_may_fail)
{
    const char *map = DUNGEON;
    put_form("first", WALL, false, (package_plan){.side = 30, .suffixes = "a"});
    put_params("second", 5, USUAL_ROW);
    scratch_write_text("second/a-tpf-dcx/a.dds", "");
    texsim_check_setup setup =
        setup_of(LIST("first", "second"), (texsim_check_setup){.maps = &map, .map_count = 1});
    sweep_allocations(check_and_describe, &setup);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_open_world_and_each_dungeon_is_measured_alone),
        cmocka_unit_test(named_scenery_joins_its_map_and_a_named_version_replaces_its_tile),
        cmocka_unit_test(a_sound_mod_has_no_finding_and_fits_down_to_the_byte),
        cmocka_unit_test(each_mod_is_credited_with_its_own_packages_and_the_rest_is_set_apart),
        cmocka_unit_test(the_unmodded_peak_is_at_the_games_own_places),
        cmocka_unit_test(a_partial_install_never_fits),
        cmocka_unit_test(damaged_files_of_every_kind_are_errors_and_do_not_stop_the_check),
        cmocka_unit_test(damage_behind_the_headers_of_a_kraken_file_is_found),
        cmocka_unit_test(unpacked_files_are_errors_unless_the_packed_file_is_beside_them),
        cmocka_unit_test(a_folder_with_a_packages_name_is_not_that_package),
        cmocka_unit_test(a_texture_is_missing_only_if_a_material_names_it),
        cmocka_unit_test(a_twins_names_must_end_in_l),
        cmocka_unit_test(a_new_package_needs_a_twin_and_a_user),
        cmocka_unit_test(a_twin_is_stale_if_it_was_made_for_another_package),
        cmocka_unit_test(a_twin_may_be_as_large_as_its_package_and_no_larger),
        cmocka_unit_test(sizes_mips_and_formats_are_judged_against_the_games_own),
        cmocka_unit_test(the_textures_of_a_split_binder_are_counted_and_judged),
        cmocka_unit_test(a_misplaced_file_is_unused_and_leaves_the_result_incomplete),
        cmocka_unit_test(a_folder_that_is_listed_twice_or_inside_another_is_judged_once),
        cmocka_unit_test(rows_that_never_turn_full_are_blamed_on_the_file_that_sets_or_uses_them),
        cmocka_unit_test(a_users_text_stays_text),
        cmocka_unit_test(misuse_gets_an_error),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, put_game, free_check);
}
