/* Place names, from the params and the text files to a scene's landmarks. */
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/fmg.h"
#include "games/elden_ring/import/importer.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/warnings.h"
#include "table/table.h"

#include <stdlib.h>

FUZZ_TARGET(fmg);

static texsim_error error;
static warning_log warnings;

static const fmg_entry names[] = {
    {1, "Hall"}, {2, "Hall Stairs"}, {3, "Field Camp"}, {4, "Far Camp"}};

static void write_install(const char *root)
{
    static const char *const maps[] = {"m10_00_00_00", "m60_10_10_00", "m60_10_10_10",
                                       "m60_11_10_00", "m60_13_10_00", "m60_05_05_01",
                                       "m61_10_10_00"};
    buffer file = {0}, text = {0};
    assert_ok(msb_write(&(msb){0}, &file, &error), &error);
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        scratch_write(test_text("%s/map/mapstudio/%s.msb", root, maps[i]), buffer_span(&file));
    buffer_free(&file);
    assert_ok(fmg_write(names, COUNT_OF(names), &text, &error), &error);
    assert_ok(
        binder_write(&(binder_entry){"PlaceName.fmg", 19, buffer_span(&text)}, 1, &file, &error),
        &error);
    scratch_write(test_text("%s/msg/frafr/item.msgbnd", root), buffer_span(&file));
    buffer_free(&file);
    buffer_free(&text);
    scratch_write_text(test_text("%s/regulation-bin/PartsDrawParam.csv", root),
                       "ID,tex_lv01_BorderDist\n1,20\n");
    scratch_write_text(
        test_text("%s/regulation-bin/BonfireWarpParam.csv", root),
        "ID,areaNo,gridXNo,gridZNo,posX,posY,posZ,textId1\n1,10,0,0,1,2,3,1\n"
        "2,10,0,0,4,5,6,2\n3,60,10,10,7,8,9,3\n4,30,0,0,0,0,0,4\n5,10,0,0,0,0,0,9\n");
}

/* The chosen maps, and then the landmarks; NULL on failure. */
static const char *chosen(const char *root, const char *map, texsim_error *failure)
{
    texsim_elden_ring_import request = {.install = root, .maps = &map, .map_count = 1};
    game_source source = {.monitor = warning_log_start(&warnings),
                          .cache = file_cache_create(1, failure)};
    importer im = {.source = &source, .request = &request};
    bool ok = source.cache && game_source_open(&source, &request, failure) &&
              importer_build(&im, failure);
    const char *list = ok ? "" : NULL;
    for (size_t i = 0; ok && i < im.maps.count; i++)
        list = test_text("%s%s ", list, map_id_name(im.maps.items[i].id).text);
    for (size_t i = 0; ok && i < im.scene->landmark_count; i++) {
        texsim_landmark l = im.scene->landmarks[i];
        list = test_text("%s%s@%g,%g,%g ", list, l.name, l.position.x, l.position.y, l.position.z);
    }
    importer_free(&im);
    game_source_close(&source);
    file_cache_free(source.cache);
    return list;
}

static void assert_chosen(const char *root, const char *map, const char *expected)
{
    const char *list = chosen(scratch_path(root), map, &error);
    assert_ok(list, &error);
    assert_string_equal(list, expected);
}

TEST(a_name_stands_for_its_dungeon_or_the_tiles_round_it)
{
    write_install("game");
    assert_chosen("game", "hal", "m10_00_00_00 Hall@1,2,3 Hall Stairs@4,5,6 ");
    assert_chosen("game", "Field Camp",
                  "m60_05_05_01 m60_10_10_00 m60_11_10_00 Field Camp@2567,8,2569 ");
    const char *root = scratch_path("game");
    assert_refused(chosen(root, "Camp", &error), &error, "(m60_10_10_00), Far Camp (m30_00_00_00)");
    assert_refused(chosen(root, "Far Camp", &error), &error, "lacks that map");
    assert_refused(chosen(root, "Moat", &error), &error, "not a map or a site of grace");
}

TEST(damaged_files_cost_only_the_names)
{
    write_install("torn");
    scratch_write_text("torn/msg/engus/item_dlc02.msgbnd.dcx", "rubbish");
    assert_chosen("torn", "m10_00_00_00", "m10_00_00_00 ");
    assert_contains(warnings.text, "places have no names");
    scratch_write_text("torn/regulation-bin/BonfireWarpParam.csv", "ID,posX\n1,x\n");
    assert_chosen("torn", "m10_00_00_00", "m10_00_00_00 ");
    assert_contains(warnings.text, "BonfireWarpParam is skipped");
    assert_refused(chosen(scratch_path("torn"), "Hall", &error), &error, "needs BonfireWarpParam");
}

TEST(the_text_reader_survives_damage)
{
    buffer text = {0};
    assert_ok(fmg_write(names, COUNT_OF(names), &text, &error), &error);
    sweep_damage(fmg, buffer_span(&text), CUTS_ARE_REFUSED);
    buffer_free(&text);
}

enum { ID, MAP, X, AREA = X + 3, WORLD_X, NAME = WORLD_X + 3 };

typedef struct comparison {
    const game_source *source;
    const texsim_scene *worlds[2];
    size_t rows, in_world;
} comparison;

static texsim_vec3 point_at(table *t, size_t column)
{
    texsim_vec3 p;
    assert_ok(table_number(t, column, &p.x, &error) && table_number(t, column + 1, &p.y, &error) &&
                  table_number(t, column + 2, &p.z, &error),
              &error);
    return p;
}

static bool compare_grace(void *context, table *t, texsim_error *failure)
{
    (void)failure;
    comparison *c = context;
    assert_true(c->rows < c->source->graces.count);
    const grace *site = &c->source->graces.items[c->rows++];
    assert_string_equal(test_text("%d", site->id), table_text(t, ID));
    assert_string_equal(map_id_name(site->map).text, table_text(t, MAP));
    assert_string_equal(site->landmark.name, table_text(t, NAME));
    assert_near(texsim_distance(site->landmark.position, point_at(t, X)), 0, 0.01);
    if (table_is_empty(t, WORLD_X))
        return true;
    const texsim_scene *world = c->worlds[table_text(t, AREA)[1] == '1'];
    for (size_t i = 0; i < world->landmark_count; i++) {
        if (texsim_distance(world->landmarks[i].position, point_at(t, WORLD_X)) < 0.01) {
            c->in_world++;
            break;
        }
    }
    return true;
}

TEST(the_real_graces_match_the_expected_table)
{
    const char *all = "m*";
    texsim_elden_ring_import request = {
        .install = shared_path("real/elden-ring"), .maps = &all, .map_count = 1};
    game_source source = {.cache = file_cache_create(1, &error)};
    assert_ok(source.cache && game_source_open(&source, &request, &error), &error);
    /* The install lacks many of the layouts, and placing a map does not read it. */
    source.maps.count = 0;
    for (size_t i = 0; i < source.graces.count; i++)
        assert_ok(ARRAY_PUSH(&source.maps, (map_file){.id = source.graces.items[i].map}, &error),
                  &error);
    importer worlds[2] = {0};
    comparison c = {.source = &source};
    for (uint32_t i = 0; i < 2; i++) {
        request.area = MAP_BASE_WORLD + i;
        importer *im = &worlds[i];
        *im = (importer){.source = &source, .request = &request};
        c.worlds[i] = im->scene = texsim_scene_create("elden-ring", NULL, &error);
        assert_ok(im->scene && importer_choose_maps(im, &error) &&
                      importer_place_maps(im, &error) && importer_add_landmarks(im, &error),
                  &error);
    }
    static const table_column columns[] = {
        {.name = "id"},      {.name = "map"},  {.name = "x"},       {.name = "y"},
        {.name = "z"},       {.name = "area"}, {.name = "world_x"}, {.name = "world_y"},
        {.name = "world_z"}, {.name = "name"}};
    table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = compare_grace};
    assert_ok(
        table_read(shared_path("real/elden-ring-expected/graces.tsv"), &format, &c, NULL, &error),
        &error);
    assert_int_equal(c.rows, source.graces.count);
    assert_int_equal(c.in_world, 412); /* all that the table places */
    importer_free(&worlds[0]);
    importer_free(&worlds[1]);
    game_source_close(&source);
    file_cache_free(source.cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_stands_for_its_dungeon_or_the_tiles_round_it),
        cmocka_unit_test(damaged_files_cost_only_the_names),
        cmocka_unit_test(the_text_reader_survives_damage),
        cmocka_unit_test(the_real_graces_match_the_expected_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
