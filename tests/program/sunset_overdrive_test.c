/* Sunset Overdrive from end to end: the demo's city, its import, and real files. */
#include "commands/demo/world.h"
#include "io/json.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

static int setup(void **state)
{
    (void)state;
    texsim_error error;
    return !demo_write("sunset-overdrive", scratch_path("city"), NULL, &error);
}

/* The caller releases it. */
static json_t *summary_of(program_result result)
{
    assert_status(result, 0);
    texsim_error error;
    json_t *summary = json_parse(span_of_text(result.out), &error);
    assert_ok(summary, &error);
    return summary;
}

static uint64_t figure(const json_t *object, const char *name)
{
    assert_true(json_is_integer(json_object_get(object, name)));
    return (uint64_t)json_integer_value(json_object_get(object, name));
}

#define REPLAY(scene, ...) \
    summary_of(RUN_TEXSIM("replay", scratch_path(scene), scratch_path("city/trace.csv"), "--json", \
                          __VA_ARGS__))

TEST(the_imported_install_replays_as_the_demos_scene)
{
    program_result import = RUN_TEXSIM("import", "sunset-overdrive", scratch_path("city/install"),
                                       "--out", scratch_path("city/imported"));
    assert_status(import, 0);
    assert_contains(import.out, "zones       74 ");
    assert_null(strstr(import.out, "Missing"));
    static const char *const tables[] = {"assets.csv", "models.csv", "instances.csv",
                                         "textures.csv"};
    for (size_t i = 0; i < 4; i++)
        assert_string_equal(read_text(scratch_path(test_text("city/imported/%s", tables[i]))),
                            read_text(scratch_path(test_text("city/scene/%s", tables[i]))));

    json_t *direct = REPLAY("city/scene", "--decode", "none"),
           *imported = REPLAY("city/imported", "--decode", "once");
    assert_true(figure(direct, "switches") > 1000);
    assert_true(json_equal(json_object_get(direct, "digest"), json_object_get(imported, "digest")));
    assert_int_equal(figure(json_object_get(imported, "measured"), "failed_files"), 0);
    json_decref(direct);
    json_decref(imported);
}

TEST(the_commands_options_reach_the_import)
{
    program_result import = RUN_TEXSIM(
        "import", "sunset-overdrive", scratch_path("city/install"), "--out", scratch_path("part"),
        "--zone", "hex_00?_low", "--zone", "hex_036_ground", "--range", "123", "--skip-damaged");
    assert_status(import, 0);
    assert_contains(import.out, "instances   11\n");
    assert_contains(read_text(scratch_path("part/instances.csv")), ",123\n");
}

TEST(a_budget_forces_eviction_and_is_never_exceeded)
{
    /* With nothing unneeded ever timing out, only the budget can evict. */
    json_t *roomy = REPLAY("city/scene", "--linger", "1000", "--decode", "none");
    json_t *tight = REPLAY("city/scene", "--linger", "1000", "--decode", "all", "--budget", "6MiB");
    assert_int_equal(figure(roomy, "evictions"), 0);
    assert_true(figure(roomy, "peak_wanted_bytes") > 6 << 20);
    assert_true(figure(tight, "evictions") > 20);
    assert_in_range(figure(tight, "peak_resident_bytes"), 5 << 20, 6 << 20);
    assert_int_equal(figure(tight, "peak_over_budget_bytes"), 0);

    const json_t *measured = json_object_get(tight, "measured");
    assert_int_equal(figure(measured, "failed_files"), 0);
    assert_true(figure(measured, "decoded_bytes") >= figure(tight, "decoded_bytes"));
    assert_true(figure(measured, "read_bytes") < figure(measured, "decoded_bytes"));
    json_decref(roomy);
    json_decref(tight);
}

TEST(real_textures_replay_and_an_absent_half_means_sd_only)
{
    const char *root = shared_path("real/spider-man-2");
    scratch_write_text("real/scene.json", "{\"format\": 1, \"game\": \"sunset-overdrive\"}");
    scratch_write_text("real/assets.csv", "asset,low_file,full_file\n"
                                          "c,texture_C.texture,texture_C.hd.texture\n"
                                          "m,texture_M.texture,texture_M.hd.texture\n"
                                          "n,texture_N.texture,texture_N.hd.texture\n");
    scratch_write_text("real/models.csv", "model,asset,span\nsuit,c,2\nsuit,m,2\nsuit,n,2\n");
    scratch_write_text("real/instances.csv", "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\n"
                                             "hero,suit,0,0,0,1,2,1\n");
    program_result result =
        RUN_TEXSIM("replay", scratch_path("real"),
                   scratch_write_text("approach.csv", "time,x,y,z\n0,50,1,0\n5,2,1,0\n"), "--root",
                   root, "--json");
    assert_contains(result.err, "asset 'n' is SD only");
    json_t *summary = summary_of(result);
    assert_int_equal(figure(summary, "switches"), 2);
    assert_int_equal(figure(summary, "peak_resident_bytes"), 2 * (43680 + 2752512) + 87360);
    assert_int_equal(figure(json_object_get(summary, "measured"), "files"), 5);
    assert_int_equal(figure(json_object_get(summary, "measured"), "failed_files"), 0);
    json_decref(summary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_imported_install_replays_as_the_demos_scene),
        cmocka_unit_test(the_commands_options_reach_the_import),
        cmocka_unit_test(a_budget_forces_eviction_and_is_never_exceeded),
        cmocka_unit_test(real_textures_replay_and_an_absent_half_means_sd_only),
    };
    return cmocka_run_group_tests(tests, setup, NULL);
}
