/* texsim import elden-ring on the demo's install and on real files. */
#include "base/text.h"
#include "commands/demo/world.h"
#include "games/elden_ring/format/msb.h"
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/import/game_file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "table/table.h"
#include "texsim/import_elden_ring.h"

#include <string.h>

static texsim_error error;

static texsim_scene *load(const char *name)
{
    texsim_scene *scene = texsim_scene_load(scratch_path(name), NULL, NULL, &error);
    assert_ok(scene, &error);
    return scene;
}

static const char *digest_of(program_result replay)
{
    assert_status(replay, 0);
    const char *digest = strstr(replay.out, "\"digest\"");
    assert_present(digest);
    return test_text("%.30s", digest);
}

TEST(the_demo_install_imports_back_to_the_same_replay)
{
    assert_ok(demo_write("elden-ring", scratch_path("demo"), NULL, &error), &error);
    const char *trace = scratch_path("demo/trace.csv"), *back = scratch_path("back");
    assert_status(RUN_TEXSIM("import", "elden-ring", scratch_path("demo/install"), "--map", "m10_*",
                             "--map", "m60_*", "--dungeon-range", "none", "--out", back),
                  0);
#define REPLAY(...) \
    RUN_TEXSIM("replay", __VA_ARGS__, "--json", "--residency", "on-demand", "--fps", "10")
    const char *digest = digest_of(REPLAY(scratch_path("demo/scene"), trace));
    assert_string_equal(digest_of(REPLAY(back, trace)), digest);
    const char *edit = scratch_write_text("edit.csv", "ID,tex_lv01_BorderDist\n60,80\n");
    assert_string_not_equal(digest_of(REPLAY(back, trace, "--draw-params", edit)), digest);

    assert_status(RUN_TEXSIM("import", "elden-ring", scratch_path("demo/install"), "--map",
                             "m10_00_00_00", "--place", "m10_00_00_00=1,2,3", "--out", back),
                  0);
    texsim_scene *scene = load("back");
    assert_near(scene->placement.to_world.z, 3, 0);
    texsim_scene_free(scene);
}

TEST(a_profile_gives_mods_that_no_output_may_replace)
{
    assert_ok(demo_write("elden-ring", scratch_path("demo"), NULL, &error), &error);
    scratch_write_text("loader/strong/models.csv", "the modder's own");
    scratch_write_text("loader/weak/readme.txt", "");
    scratch_write_text("typed/readme.txt", "");
    const char *profile = scratch_write_text(
        "loader/config.toml",
        "[extension.mod_loader]\nenabled = true\nmods = [{path = 'strong'}, {path = 'weak'}]\n");
#define IMPORT_TO(out) \
    RUN_TEXSIM("import", "elden-ring", scratch_path("demo/install"), "--map", "m10_*", "--mod", \
               scratch_path("typed"), "--profile", profile, "--out", scratch_path(out))
    program_result run = IMPORT_TO("profiled");
    assert_status(run, 0);
    assert_true(text_matches("*weak: it has no*strong: it has no*typed: it has no*", run.out));
    run = IMPORT_TO("loader/new/../strong");
    assert_status(run, 2);
    assert_contains(run.err, "this is an input");
    assert_string_equal(read_text(scratch_path("loader/strong/models.csv")), "the modder's own");
}

TEST(a_real_grace_names_a_map_and_the_stops_of_a_tour)
{
    const char *castle = scratch_path("castle"), *walk = scratch_path("walk.csv");
    program_result run = RUN_TEXSIM("import", "elden-ring", shared_path("real/elden-ring"), "--map",
                                    "godrick", "--stand-in", "--out", castle);
    assert_status(run, 0);
    assert_contains(run.out, "in the frame of m10_00_00_00");
    assert_status(RUN_TEXSIM("import", "trace", "--tour", castle, "--via",
                             "Margit, the Fell Omen,Gateside", "--out", walk),
                  0);
    assert_true(
        text_matches("*\n0,-28.55,-0.06,-18.58,*,-122.51,31.9,11.88,43,\n", read_text(walk)));
}

TEST(refuses_mistyped_settings)
{
    static const char *const cases[][2] = {{"--place", "m10_00_00_00"},
                                           {"--place", "m10_00_00_00=1,2"},
                                           {"--tile-range", "0"},
                                           {"--dungeon-range", "-1"},
                                           {"--area", "10"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program_result run = RUN_TEXSIM("import", "elden-ring", "game", "--map", "m*", "--out",
                                        scratch_path("none"), cases[i][0], cases[i][1]);
        assert_status(run, 2);
        assert_contains(run.err, cases[i][0]);
    }
}

static double number_at(table *t, size_t column)
{
    double value;
    assert_ok(table_number(t, column, &value, &error), &error);
    return value;
}

static bool check_box(void *context, table *t, texsim_error *failure)
{
    (void)failure;
    const texsim_scene *scene = context;
    uint32_t index = texsim_scene_find_instance(scene, table_text(t, 0));
    assert_int_not_equal(index, TEXSIM_NONE);
    const texsim_instance *found = &scene->instances[index];
    texsim_vec3 min = {number_at(t, 2), number_at(t, 3), number_at(t, 4)};
    texsim_vec3 max = {number_at(t, 5), number_at(t, 6), number_at(t, 7)};
    assert_near((double)scene->draw_params[found->draw_param].id, number_at(t, 1), 0);
    assert_near(texsim_distance(found->box.min, min), 0, 0.001);
    assert_near(texsim_distance(found->box.max, max), 0, 0.001);
    const texsim_model *model = &scene->models[found->model];
    assert_int_equal(model->slot_count, 2);
    assert_string_equal(model->slots[0].texture, "aet230_090_a");
    assert_string_equal(model->slots[1].texture, "aet230_090_n");
    return true;
}

TEST(a_real_catacomb_has_its_boxes_and_replays_with_real_decodes)
{
    static const table_column columns[] = {
        {.name = "instance"}, {.name = "draw_param"}, {.name = "min_x"}, {.name = "min_y"},
        {.name = "min_z"},    {.name = "max_x"},      {.name = "max_y"}, {.name = "max_z"}};
    const char *folder = scratch_path("catacomb"), *tour = scratch_path("tour.csv");
    assert_status(RUN_TEXSIM("import", "elden-ring", shared_path("real/elden-ring"), "--map",
                             "m30_13_00_00", "--params",
                             shared_path("real/params/param-binder-1.12.1.dcx"), "--out", folder),
                  0);
    texsim_scene *scene = load("catacomb");
    assert_int_equal(scene->instance_count, 20);
    table_format format = {.columns = columns, .column_count = 8, .row = check_box};
    assert_ok(table_read(shared_path("real/elden-ring-expected/m30_13-boxes.tsv"), &format, scene,
                         NULL, &error),
              &error);
    texsim_scene_free(scene);

    assert_status(RUN_TEXSIM("import", "trace", "--tour", folder, "--out", tour), 0);
    program_result replay = RUN_TEXSIM("replay", folder, tour, "--json");
    assert_status(replay, 0);
    const char *measured = strstr(replay.out, "\"measured\"");
    assert_present(measured);
    assert_contains(measured, "\"decoded_bytes\": 2163584");
    assert_contains(measured, "\"failed_files\": 0");
}

TEST(a_mod_that_is_not_counted_passes_no_limit)
{
    const char *game = shared_path("real/elden-ring"), *scene = scratch_path("modded");
    const char *package = "asset/aet/aet230/aet230_090",
               *trace = scratch_write_text("still.csv", "time,x,y,z\n0,20,942,70\n");
    byte_span bytes = read_bytes(test_text("%s/%s.tpf.dcx", game, package));
    static const char *const cases[][2] = {{".tpf.dcx", "is damaged"},
                                           {".tpf", "is not packed"},
                                           {"-tpf-dcx/AET230_090_a.dds", "is not packed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write(test_text("mod%zu/%s%s", i, package, cases[i][0]),
                      (byte_span){bytes.data, bytes.size / 2});
        program_result run =
            RUN_TEXSIM("import", "elden-ring", game, "--map", "m30_13_00_00", "--mod",
                       scratch_path(test_text("mod%zu", i)), "--out", scene);
        assert_status(run, 0);
        assert_contains(run.err, cases[i][1]);
#define GATE "replay", scene, trace, "--json", "--fail-if", "peak_resident_bytes>4MiB"
        run = RUN_TEXSIM(GATE);
        assert_status(run, 1);
        assert_contains(run.out, "\"ignored_mod_files\": 1");
        assert_status(RUN_TEXSIM(GATE, "--allow-incomplete"), 0);
    }
}

/* Each texture of the whole decoded file has its row, with the same shape. Returns their count. */
static uint32_t check_sizes(const texsim_scene *scene, uint32_t asset, texsim_level level)
{
    game_reader r = {0};
    byte_span bytes;
    tpf_package package;
    const char *path = test_text("%s/%s", scene->root, scene->assets[asset].forms[level].file);
    assert_ok(game_file_read(&r, path, &bytes, &error) && tpf_open(bytes, &package, &error),
              &error);
    assert_int_equal(scene->assets[asset].forms[level].bytes, bytes.size);
    for (uint32_t i = 0; i < package.count; i++) {
        tpf_entry entry;
        buffer name = {0};
        assert_ok(tpf_next(&package, &entry, &error) && tpf_append_name(&entry, &name, &error),
                  &error);
        int length = (int)name.size - (level == TEXSIM_LOW ? 2 : 0);
        texsim_slot slot = {asset, test_text("%.*s", length, (const char *)name.data), 0};
        buffer_free(&name);
        uint32_t row = texsim_scene_find_texture(scene, &slot);
        assert_int_not_equal(row, TEXSIM_NONE);
        texsim_texture_form form = scene->textures[row].forms[level];
        assert_int_equal(form.width, entry.texture.width);
        assert_int_equal(form.height, entry.texture.height);
        assert_int_equal(form.mips, entry.texture.mips);
        assert_string_equal(form.format, pixel_format_name(entry.texture.format));
    }
    game_reader_free(&r);
    return package.count;
}

static bool check_span(void *context, table *t, texsim_error *failure)
{
    const texsim_scene *scene = context;
    double span = 0;
    if (!text_starts_with_folded(table_text(t, 1), "aet230"))
        return true;
    uint32_t index = texsim_scene_find_model(scene, table_text(t, 0));
    assert_int_not_equal(index, TEXSIM_NONE);
    assert_ok(table_number(t, 2, &span, failure), failure);
    bool found = false;
    for (uint32_t i = 0; i < scene->models[index].slot_count; i++) {
        const texsim_slot *slot = &scene->models[index].slots[i];
        found |= strcmp(slot->texture, table_text(t, 1)) == 0 && fabs(slot->span / span - 1) < 1e-5;
    }
    assert_true(found);
    return true;
}

TEST(the_real_packages_and_models_give_their_sizes_and_spans)
{
    static const msb_model models[] = {{"AEG020_203", MSB_ASSET}, {"AEG230_295", MSB_ASSET}};
    static const msb_part parts[] = {{.name = "a", .scale = {1, 1, 1}},
                                     {.name = "b", .model = 1, .scale = {1, 1, 1}}};
    msb layout = {.models = models, .parts = parts, .model_count = 2, .part_count = 2};
    buffer file = {0};
    assert_ok(msb_write(&layout, &file, &error), &error);
    scratch_write("gallery/map/mapstudio/m50_00_00_00.msb", buffer_span(&file));
    buffer_free(&file);
    program_result run = RUN_TEXSIM("import", "elden-ring", shared_path("real/elden-ring"), "--mod",
                                    scratch_path("gallery"), "--map", "m50_00_00_00", "--out",
                                    scratch_path("sized"));
    assert_status(run, 0);
    assert_contains(run.out, "for 29 of 29 slots; the tiling is guessed for 5");

    texsim_scene *scene = load("sized");
    assert_int_equal(scene->asset_count, 15);
    uint32_t textures = 0;
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        textures += check_sizes(scene, i, TEXSIM_FULL);
        (void)check_sizes(scene, i, TEXSIM_LOW);
    }
    assert_int_equal(scene->texture_count, textures);
    static const table_column columns[] = {
        {.name = "model"}, {.name = "texture"}, {.name = "span"}};
    table_format format = {.columns = columns, .column_count = 3, .row = check_span};
    assert_ok(
        table_read(shared_path("real/elden-ring-expected/spans.tsv"), &format, scene, NULL, &error),
        &error);
    texsim_scene_free(scene);
}

typedef struct census {
    const texsim_scene *scene;
    uint32_t next; /* the instances come by map, as the expected rows do */
} census;

static bool check_map(void *context, table *t, texsim_error *failure)
{
    (void)failure;
    census *c = context;
    const char *map = table_text(t, 0);
    double assets = 0, pieces = 0, borders = 0;
    for (; c->next < c->scene->instance_count; c->next++) {
        const texsim_instance *found = &c->scene->instances[c->next];
        if (strncmp(found->name, map, strlen(map)) != 0)
            break;
        bool is_piece = c->scene->models[found->model].name[0] == 'm';
        pieces += is_piece;
        assets += !is_piece;
        if (!is_piece && found->draw_param != TEXSIM_NONE)
            borders += c->scene->draw_params[found->draw_param].border;
    }
    assert_near(assets, number_at(t, 1), 0);
    assert_near(pieces, number_at(t, 2), 0);
    assert_near(borders, number_at(t, 3), 0.051);
    return true;
}

enum { MOST_MAPS = 1000 };

/* The maps in two lists, since two versions of a tile cannot be in one scene. */
typedef struct map_lists {
    const char *names[2][MOST_MAPS];
    size_t counts[2];
    census scenes[2];
} map_lists;

static size_t list_of(const table *t)
{
    return table_text(t, 0)[sizeof "m60_00_00"] == '1';
}

static bool list_map(void *context, table *t, texsim_error *failure)
{
    (void)failure;
    map_lists *lists = context;
    size_t list = list_of(t);
    assert_true(lists->counts[list] < MOST_MAPS);
    lists->names[list][lists->counts[list]++] = test_text("%s", table_text(t, 0));
    return true;
}

static bool check_listed_map(void *context, table *t, texsim_error *failure)
{
    return check_map(&((map_lists *)context)->scenes[list_of(t)], t, failure);
}

TEST(each_real_map_has_its_counts_and_borders)
{
    static const table_column columns[] = {{.name = "map"},
                                           {.name = "assets"},
                                           {.name = "map_pieces"},
                                           {.name = "sum_of_asset_borders"}};
    static map_lists lists;
    const char *expected = shared_path("real/elden-ring-expected/layouts.tsv");
    table_format format = {.columns = columns, .column_count = 4, .row = list_map};
    assert_ok(table_read(expected, &format, &lists, NULL, &error), &error);
    texsim_scene *scenes[2];
    for (size_t i = 0; i < 2; i++) {
        texsim_elden_ring_import request = {.install = shared_path("real/elden-ring"),
                                            .maps = lists.names[i],
                                            .map_count = lists.counts[i],
                                            .stand_in = true};
        char *summary = texsim_import_elden_ring(&request, scratch_path("named"), NULL, &error);
        assert_ok(summary, &error);
        texsim_text_free(summary);
        lists.scenes[i].scene = scenes[i] = load("named");
    }
    format.row = check_listed_map;
    assert_ok(table_read(expected, &format, &lists, NULL, &error), &error);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(lists.scenes[i].next, scenes[i]->instance_count);
        texsim_scene_free(scenes[i]);
    }
}

TEST(the_real_open_world_is_one_scene_that_a_route_replays_on)
{
    const char *world = scratch_path("world"), *route = scratch_path("route.csv");
    program_result run = RUN_TEXSIM("import", "elden-ring", shared_path("real/elden-ring"), "--map",
                                    "m60_*", "--stand-in", "--out", world);
    assert_status(run, 0);
    assert_contains(run.out, "204,496 assets and 850 map pieces");
    run = RUN_TEXSIM("import", "trace", shared_path("real/camera-paths/test_route.json"), "--scene",
                     world, "--out", route);
    assert_status(run, 0);
    assert_contains(run.err, "11 of the 29 points are dropped");
    texsim_scene *scene = load("world");
    assert_int_equal(scene->incomplete.stand_ins, 205321);
    texsim_scene_free(scene);
    run = RUN_TEXSIM("replay", world, route, "--decode", "none", "--json");
    assert_status(run, 0);
    assert_null(strstr(run.out, "\"switches\": 0,"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_install_imports_back_to_the_same_replay),
        cmocka_unit_test(a_profile_gives_mods_that_no_output_may_replace),
        cmocka_unit_test(a_real_grace_names_a_map_and_the_stops_of_a_tour),
        cmocka_unit_test(refuses_mistyped_settings),
        cmocka_unit_test(a_real_catacomb_has_its_boxes_and_replays_with_real_decodes),
        cmocka_unit_test(a_mod_that_is_not_counted_passes_no_limit),
        cmocka_unit_test(the_real_packages_and_models_give_their_sizes_and_spans),
        cmocka_unit_test(each_real_map_has_its_counts_and_borders),
        cmocka_unit_test(the_real_open_world_is_one_scene_that_a_route_replays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
