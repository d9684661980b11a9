/* texsim survey, and the commands that go on from it. */
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "support/textures.h"
#include "support/validating.h"

#include <stdio.h>

#define INSTANCES \
    "instance,model,min_x,min_y,min_z,max_x,max_y,max_z,range\n" \
    "gate,gate,0,0,0,2,2,2,50\n" \
    "tower,tower,200,0,0,202,2,2,50\n"

static const char *write_scene(const char *name, const char *assets, const char *more_instances)
{
    return write_scene_tables(
        name, (scene_tables){"elden-ring", test_text("asset,low_bytes,full_bytes,mod\n%s", assets),
                             "model,asset\ngate,stone\ngate,=wood\ntower,stone\ntower,slate\n",
                             "id,border,play\n", test_text(INSTANCES "%s", more_instances)});
}

static const char *vanilla(void)
{
    return write_scene("vanilla", "STONE,10,100,\n=wood,20,200,\nslate,30,300,\n",
                       "well,gate,900,0,0,902,2,2,50\n");
}

static const char *modded(void)
{
    return write_scene("modded", "slate,30,100,pack\nstone,10,100,\n=wood,20,800,pack\n", "");
}

static void assert_json_at(program_result result, const char *path, const char *expected)
{
    assert_string_equal(json_at_path(result.out, path), expected);
}

static bool exists(const char *path)
{
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

TEST(a_worst_place_is_named_after_the_nearest_landmark)
{
    const char *scene = write_scene("named", "stone,10,100,\n=wood,20,200,\nslate,30,300,\n", "");
    scratch_write_text("named/landmarks.csv", "name,x,y,z\nGate,0,0,0\nOld Tower,190,0,0\n");
    assert_contains(RUN_TEXSIM("survey", scene).out, "440 B, at (200, 8, 8), near Old Tower");
    assert_json_at(RUN_TEXSIM("survey", scene, "--json"), "worst.0.near", "\"Old Tower\"");
}

TEST(two_scenes_are_compared_at_the_places_of_the_first)
{
    program_result result =
        RUN_TEXSIM("survey", modded(), "--against", vanilla(), "--out", scratch_path("out"));
    assert_status(result, 0);
    assert_contains(result.out, "=wood (pack) +600 B");
    assert_contains(result.out, "slate (pack) -200 B");
    assert_string_equal(read_text(scratch_path("out/places.csv")),
                        "x,y,z,bytes,bound_bytes,other_bytes\n"
                        "8,8,8,930,930,330\n"
                        "200,8,8,240,240,440\n");
    assert_string_equal(read_text(scratch_path("out/worst_assets.csv")),
                        "list,place,x,y,z,asset,mod,bytes,other_bytes\n"
                        "worst,1,8,8,8,'=wood,pack,820,220\n"
                        "worst,1,8,8,8,stone,,110,110\n"
                        "worst,2,200,8,8,slate,pack,130,330\n"
                        "worst,2,200,8,8,stone,,110,110\n"
                        "difference,1,8,8,8,'=wood,pack,820,220\n"
                        "difference,2,200,8,8,slate,pack,130,330\n");
    result.out = read_text(scratch_path("out/survey.json"));
    assert_json_at(result, "against.places_higher", "1");
    assert_json_at(result, "against.places_lower", "1");
    assert_json_at(result, "against.instances_outside", "1");
    image picture = read_png(scratch_path("out/difference.png"));
    assert_int_equal(picture.width, 1600);
    image_free(&picture);

    assert_status(RUN_TEXSIM("survey", modded(), "--out", scratch_path("out")), 0);
    assert_true(exists(scratch_path("out/survey.png")));
    assert_false(exists(scratch_path("out/difference.png")));
    assert_contains(read_text(scratch_path("out/places.csv")), "x,y,z,bytes,bound_bytes\n");
}

TEST(a_fall_is_explained_by_the_assets_that_fell)
{
    const char *scene = write_scene("mixed", "stone,10,400,\n=wood,20,200,\nslate,30,1,\n", "");
    const char *other = write_scene("before", "stone,10,100,\n=wood,20,200,\nslate,300,32,\n", "");
    program_result result = RUN_TEXSIM("survey", scene, "--against", other);
    assert_contains(result.out, "slate -301 B, stone +300 B");
}

TEST(the_status_is_1_only_over_the_budget)
{
    program_result result = RUN_TEXSIM("survey", modded(), "--budget", "929", "--json");
    assert_status(result, 1);
    assert_contains(result.err, "places over the budget: 1 of 2");
    assert_json_at(result, "places", "2");
    assert_json_at(result, "peak_bytes", "930");
    assert_json_at(result, "peak_position", "[8,8,8]");
    assert_json_at(result, "peak_bound_bytes", "930");
    assert_json_at(result, "places_over_budget", "1");
    assert_json_at(result, "incomplete.stand_ins", "0");
    assert_status(RUN_TEXSIM("survey", modded(), "--budget", "930"), 0);
    assert_json_at(RUN_TEXSIM("survey", modded(), "--cell", "1000", "--json"), "places", "1");
}

TEST(files_that_were_not_counted_fail_a_budget)
{
    const char *scene = write_scene("partial", "stone,1,2,\n=wood,1,2,\nslate,1,2,\n", "");
    scratch_write_text("partial/scene.json", "{\"format\": 1, \"game\": \"elden-ring\", "
                                             "\"incomplete\": {\"ignored_mod_files\": 1}}");
    program_result result = RUN_TEXSIM("survey", scene, "--budget", "1GiB");
    assert_status(result, 1);
    assert_contains(result.err, "--allow-incomplete");
    assert_status(RUN_TEXSIM("survey", scene, "--budget", "1GiB", "--allow-incomplete"), 0);
    assert_status(RUN_TEXSIM("survey", scene), 0);
}

TEST(replay_and_explain_go_on_from_the_worst_places)
{
    const char *scene = modded(), *trace = scratch_path("onward/worst.csv");
    assert_status(RUN_TEXSIM("survey", scene, "--out", scratch_path("onward")), 0);
    program_result result = RUN_TEXSIM("replay", scene, trace, "--json");
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_json_at(result, "peak_resident_bytes", "930");
    result = RUN_TEXSIM("explain", scene, trace, "--instance", "tower", "--at", "53");
    assert_status(result, 0);
    assert_contains(result.out, "slate");
}

TEST(a_bad_cell_is_refused_before_the_scene_is_read)
{
    const char *const cells[] = {"0", "-16", "1e-9", "1e12", "wide"};
    for (size_t i = 0; i < sizeof cells / sizeof cells[0]; i++) {
        program_result result = RUN_TEXSIM("survey", scratch_path("absent"), "--cell", cells[i]);
        assert_status(result, 2);
        assert_contains(result.err, "--cell");
    }
    program_result result = RUN_TEXSIM("survey", modded(), "--against", scratch_path("absent"));
    assert_status(result, 2);
    assert_contains(result.err, "absent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worst_place_is_named_after_the_nearest_landmark),
        cmocka_unit_test(two_scenes_are_compared_at_the_places_of_the_first),
        cmocka_unit_test(a_fall_is_explained_by_the_assets_that_fell),
        cmocka_unit_test(the_status_is_1_only_over_the_budget),
        cmocka_unit_test(files_that_were_not_counted_fail_a_budget),
        cmocka_unit_test(replay_and_explain_go_on_from_the_worst_places),
        cmocka_unit_test(a_bad_cell_is_refused_before_the_scene_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
