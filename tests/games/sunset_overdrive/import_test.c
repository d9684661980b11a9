/* Importing a small generated install of Sunset Overdrive. */
#include "games/sunset_overdrive/demo/asset_write.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "io/file.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/textures.h"
#include "support/warnings.h"
#include "texsim/import_sunset_overdrive.h"
#include "texsim/scene.h"

#include <math.h>
#include <string.h>

#define HEX "levels/sunset_city/openarea/open_world/hex_007/"

static texsim_error error;
static warning_log warnings;

/* What to do wrong: the path of an asset to leave out, or to damage; "stream" is the HD stream. */
typedef struct flaws {
    const char *absent, *damaged;
} flaws;

typedef struct packer {
    sunset_archive archive;
    flaws flaws;
} packer;

static void list(packer *p, bool written, const char *path, bool stream)
{
    assert_ok(written, &error);
    const char *name = stream ? "stream" : path;
    if (p->flaws.damaged && strcmp(name, p->flaws.damaged) == 0)
        overwrite(&p->archive.bytes, p->archive.listed, 4, 0x12345678);
    if (p->flaws.absent && strcmp(name, p->flaws.absent) == 0)
        p->archive.listed = p->archive.bytes.size;
    else
        assert_ok(sunset_archive_list(&p->archive, path, stream, &error), &error);
}

static void pack_textures(packer *p)
{
    buffer pixels = {0}, *out = &p->archive.bytes;
    texture_info chain =
        sample_texture((texture_info){PIXEL_BC7, .width = 64, 64, .mips = 4}, &pixels);
    texture_info hd = texture_mip_range(&chain, 0, 2), sd = texture_mip_range(&chain, 2, 2);
    list(p, sunset_texture_write(&sd, &hd, true, out, &error), "t/wall.texture", false);
    list(p, sunset_texture_write_hd(&hd, true, out, &error), "t/wall.texture", true);
    list(p, sunset_texture_write(&sd, NULL, false, out, &error), "t/gloss.texture", false);
    buffer_free(&pixels);
}

static void pack_zones(packer *p)
{
    static const char *const models[] = {"M\\House.model", "m/shed.model"};
    /* Turned, scaled and sheared; then plain. */
    static const sunset_placement places[] = {
        {{{0, 0, -2}, {0.5f, 3, 0}, {1, 0, 0}}, {100, 10, -50}, 0},
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}, 1}};
    static const char *const paths[] = {HEX "hex_007_ground.zone", HEX "hex_007.zone",
                                        HEX "hex_007_low.zone",
                                        "levels/sunset_city/overlay/hex_007/hex_007.zone"};
    buffer *out = &p->archive.bytes;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        list(p, sunset_zone_write(&(sunset_zone){models, places, 2, i == 1 ? 2 : 1}, out, &error),
             paths[i], false);
    list(p, sunset_zone_write(&(sunset_zone){0}, out, &error), HEX "hex_007_audio.zone", false);
}

/* Gives the install's folder. */
static const char *install_with(flaws wrong)
{
    static const sunset_sampler defaults[] = {{1, "t/overridden.texture"}, {2, "t/gloss.texture"}};
    static const sunset_sampler own[] = {{1, "T\\Wall.texture"}};
    static const sunset_cuboid mesh = {"wall.material", {-1, 0, 0}, {3, 2, 8}, 4};
    packer p = {.flaws = wrong};
    buffer *out = &p.archive.bytes;
    pack_textures(&p);
    list(&p, sunset_material_write(&(sunset_material){NULL, defaults, 2}, out, &error),
         "base.materialgraph", false);
    list(&p, sunset_material_write(&(sunset_material){"base.materialgraph", own, 1}, out, &error),
         "wall.material", false);
    list(&p, sunset_model_write(&mesh, 1, out, &error), "m/house.model", false);
    list(&p, sunset_model_write(&mesh, 1, out, &error), "m/shed.model", false);
    pack_zones(&p);
    scratch_write("game/Assets_Archive/G00S000", buffer_span(out));
    scratch_write("game/Assets_Archive/Layout.csv", buffer_span(&p.archive.layout));
    sunset_archive_free(&p.archive);
    return scratch_path("game");
}

static texsim_sunset_import importing(flaws wrong)
{
    texsim_sunset_import options = texsim_sunset_import_default();
    options.install = install_with(wrong);
    options.out = scratch_path("scene");
    return options;
}

static texsim_scene *imported(texsim_sunset_import options, const char *words_in_summary)
{
    char *summary = texsim_import_sunset_overdrive(&options, warning_log_start(&warnings), &error);
    assert_ok(summary, &error);
    assert_contains(summary, words_in_summary);
    texsim_text_free(summary);
    texsim_scene *scene = texsim_scene_load(options.out, NULL, NULL, &error);
    assert_ok(scene, &error);
    return scene;
}

static void refused(texsim_sunset_import options, const char *words)
{
    assert_refused(texsim_import_sunset_overdrive(&options, NULL, &error), &error, words);
}

TEST(the_chain_leads_from_zones_to_textures)
{
    texsim_scene *scene = imported(importing((flaws){0}), "generated installs only");
    assert_int_equal(scene->instance_count, 3);
    const texsim_instance *house = &scene->instances[0];
    assert_string_equal(house->name, "hex_007/house_0");
    assert_memory_equal(&house->box, (&(texsim_box){{100, 10, -56}, {109, 16, -48}}),
                        sizeof house->box);
    assert_near(house->origin.z, -50, 0);
    assert_true(isinf(house->range));

    const texsim_model *model = &scene->models[house->model];
    assert_int_equal(model->slot_count, 2);
    assert_near(model->slots[0].span, 4, 0);
    const texsim_asset *wall = &scene->assets[model->slots[0].asset];
    assert_string_equal(wall->name, "t/wall.texture");
    assert_int_equal(wall->low_width, 16);
    assert_int_equal(wall->forms[TEXSIM_LOW].bytes, 256 + 64);
    const texsim_form *hd = &wall->forms[TEXSIM_FULL];
    assert_int_equal(hd->bytes, 4096 + 1024);
    assert_int_equal(hd->codec, TEXSIM_CODEC_LZ4);
    assert_int_equal(hd->offset, wall->forms[TEXSIM_LOW].length);
    assert_string_equal(hd->file, "Assets_Archive/G00S000");
    assert_false(scene->assets[model->slots[1].asset].forms[TEXSIM_FULL].exists);
    assert_string_equal(read_text(scratch_path("scene/missing.csv")),
                        "kind,name,uses,needed_by,cause\n");
    assert_false(texsim_incomplete_lowers_memory(&scene->incomplete));
    assert_contains(read_text(scratch_path("scene/scene.json")), "generated installs only");
    texsim_scene_free(scene);
}

TEST(zones_are_chosen_by_path_or_name)
{
    texsim_sunset_import options = importing((flaws){0});
    options.install = scratch_path("game/Assets_Archive");
    options.zones = (const char *[]){"HEX_00?", "*\\overlay\\*.zone", "hex_9", "*_audio"};
    options.zone_count = 2;
    options.range = 150;
    texsim_scene *scene = imported(options, "zones       2\n");
    assert_string_equal(scene->instances[2].name,
                        "levels/sunset_city/overlay/hex_007/hex_007/house_0");
    assert_near(scene->instances[2].range, 150, 0);
    texsim_scene_free(scene);

    options.zone_count = 3;
    refused(options, "no zone's path or name matches 'hex_9");
    options.zones += 3;
    options.zone_count = 1;
    refused(options, "place no models");
    options.range = 0;
    refused(options, "the range is 0");
}

TEST(what_is_missing_is_listed_and_left_out)
{
    static const struct {
        const char *absent, *summary, *row;
        uint32_t instances, assets;
        texsim_incomplete lacks;
    } cases[] = {
        {"m/shed.model",
         "2 (and 1 left out)",
         "model,m/shed.model,2," HEX "hex_007.zone",
         2,
         2,
         {.missing_models = 1, .named_packages = 2}},
        {"wall.material",
         "1 material",
         "material,wall.material,2,m/house.model",
         3,
         0,
         {.missing_materials = 1}},
        {"base.materialgraph",
         "1 template",
         "template,base.materialgraph,1,wall.material",
         3,
         1,
         {.missing_materials = 1, .named_packages = 1}},
        {"t/gloss.texture",
         "1 texture",
         "texture,t/gloss.texture,1,wall.material",
         3,
         1,
         {.missing_packages = 1, .named_packages = 2}},
        {"stream",
         "HD streams  0",
         "HD stream,t/wall.texture",
         3,
         2,
         {.unmeasured_forms = 1, .named_packages = 2}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        texsim_scene *scene =
            imported(importing((flaws){.absent = cases[i].absent}), cases[i].summary);
        assert_contains(read_text(scratch_path("scene/missing.csv")), cases[i].row);
        assert_int_equal(scene->instance_count, cases[i].instances);
        assert_int_equal(scene->asset_count, cases[i].assets);
        assert_memory_equal(&scene->incomplete, &cases[i].lacks, sizeof cases[i].lacks);
        assert_true(texsim_incomplete_lowers_memory(&scene->incomplete));
        assert_int_equal(warnings.count, cases[i].assets == 0);
        texsim_scene_free(scene);
    }
}

TEST(a_damaged_asset_stops_the_import_unless_skipped)
{
    texsim_scene_free(imported(importing((flaws){0}), "zones"));
    const char *before = read_text(scratch_path("scene/instances.csv"));
    texsim_sunset_import options = importing((flaws){.damaged = "m/shed.model"});
    refused(options,
            "model m/shed.model: the asset's type is 12345678 where 6AE15C79 was expected");
    assert_contains(error.file, "G00S000");
    assert_contains(error.message, "--skip-damaged");
    assert_string_equal(read_text(scratch_path("scene/instances.csv")), before);

    options.skip_damaged = true;
    texsim_scene_free(imported(options, "and 1 left out"));
    assert_contains(warnings.text, "m/shed.model");
    assert_contains(read_text(scratch_path("scene/missing.csv")), "12345678");

    options.install = install_with((flaws){.damaged = "t/gloss.texture"});
    texsim_scene *scene = imported(options, "1 texture");
    assert_true(scene->incomplete.unmeasured_forms == 1 && scene->incomplete.missing_packages == 0);
    texsim_scene_free(scene);
}

TEST(a_partial_install_names_what_it_lacks)
{
    texsim_sunset_import options = importing((flaws){0});
    const char *layout = read_text(scratch_path("game/Assets_Archive/Layout.csv"));
    scratch_write_text("game/Assets_Archive/G00S000", "cut");
    refused(options, "in an archive of 3");
    options.install = scratch_path("bare");
    scratch_write_text("bare/readme", "");
    refused(options, "there is no layout.csv");
    scratch_write_text("bare/layout.csv", layout);
    refused(options, "because the install lacks 1 archive (g00s000)");
    scratch_write_text("bare/layout.csv", "a.zone,x,0,1,zone,built,,,,,,../secret,0\n");
    refused(options, "take all with --zone");
}

TEST(a_copy_in_an_archive_that_is_there_is_preferred)
{
    texsim_sunset_import options = importing((flaws){0});
    const char *rows = strchr(read_text(scratch_path("game/Assets_Archive/Layout.csv")), '\n');
    scratch_write_text("game/Assets_Archive/Layout.csv",
                       test_text("m/shed.model,x,0,9,model,built,,,,,,a00s002.us,0%s", rows));
    texsim_scene_free(imported(options, "instances   3\n"));
}

static bool import_once(void *options, texsim_error *fault)
{
    char *summary = texsim_import_sunset_overdrive(options, NULL, fault);
    bool ok = summary != NULL;
    texsim_text_free(summary);
    return ok;
}

TEST(each_allocation_may_fail)
{
    texsim_sunset_import options = importing((flaws){"base.materialgraph", "m/shed.model"});
    options.skip_damaged = true;
    options.threads = 1;
    sweep_allocations(import_once, &options);
}

TEST(textures_have_their_sizes_and_instances_their_scale)
{
    texsim_scene *scene = imported(importing((flaws){0}), "textures    2");
    const texsim_slot *slots = scene->models[0].slots;
    const texsim_texture_form *wall =
        scene->textures[texsim_scene_find_texture(scene, &slots[0])].forms;
    assert_true(wall[TEXSIM_FULL].width == 64 && wall[TEXSIM_FULL].height == 64 &&
                wall[TEXSIM_FULL].mips == 4);
    assert_true(wall[TEXSIM_LOW].width == 16 && wall[TEXSIM_LOW].mips == 2);
    assert_string_equal(wall[TEXSIM_FULL].format, "BC7");
    assert_int_equal(
        scene->textures[texsim_scene_find_texture(scene, &slots[1])].forms[TEXSIM_FULL].width, 16);

    /* The box is 4 x 2 x 8. Its faces of 8, 16 and 32 grow by sqrt(37), 3 and 2. */
    assert_near(texsim_scene_span_scale(scene, 0), sqrt((8 * sqrt(37) + 16 * 3 + 32 * 2) / 56),
                1e-4);
    assert_near(texsim_scene_span_scale(scene, 1), 1, 0);
    texsim_scene_free(scene);

    scene = imported(importing((flaws){.absent = "stream"}), "HD streams  0");
    assert_int_equal(scene->textures[0].forms[TEXSIM_FULL].width, 16);
    texsim_scene_free(scene);
}

TEST(a_flat_model_takes_only_the_scale_in_its_plane)
{
    const sunset_placement wide = {.axes = {{2, 0, 0}, {0, 7, 0}, {0, 0, 2}}}, crushed = {0};
    const sunset_model floor = {.half_extents = {3, 0, 5}}, point = {0};
    assert_near(sunset_span_scale(&floor, &wide), 2, 0);
    assert_near(sunset_span_scale(&floor, &crushed), 1, 0);
    assert_near(sunset_span_scale(&point, &wide), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chain_leads_from_zones_to_textures),
        cmocka_unit_test(zones_are_chosen_by_path_or_name),
        cmocka_unit_test(what_is_missing_is_listed_and_left_out),
        cmocka_unit_test(a_damaged_asset_stops_the_import_unless_skipped),
        cmocka_unit_test(a_partial_install_names_what_it_lacks),
        cmocka_unit_test(a_copy_in_an_archive_that_is_there_is_preferred),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(textures_have_their_sizes_and_instances_their_scale),
        cmocka_unit_test(a_flat_model_takes_only_the_scale_in_its_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
