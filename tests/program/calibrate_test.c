/* texsim calibrate, and a replay on the profile that it writes. */
#include "support/files.h"
#include "support/forms.h"
#include "support/program.h"
#include "support/test.h"

static const char *write_scene(void)
{
    scratch_write("scene/rock.tpf.dcx", sample_package(256, COMPRESSION_ZSTD));
    scratch_write_text("scene/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("scene/assets.csv", "asset,low_file\nrock,rock.tpf.dcx\n");
    scratch_write_text("scene/models.csv", "model,asset\nboulder,rock\n");
    scratch_write_text("scene/instances.csv", "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\n"
                                              "first,boulder,0,0,0,1,1,1\n");
    return scratch_path("scene");
}

TEST(a_replay_takes_the_profile)
{
    const char *scene = write_scene(), *profile = scratch_path("this pc.json");
    program_result result =
        RUN_TEXSIM("calibrate", scene, "--out", profile, "--seconds", "0.01", "--threads", "3");
    assert_status(result, 0);
    assert_contains(result.out, "3 workers");
    assert_contains(read_text(profile), "\"zstd\"");

    const char *trace = scratch_write_text("trace.csv", "time,x,y,z\n0,0,0,0\n1,5,0,0\n");
    result = RUN_TEXSIM("replay", scene, trace, "--device", profile, "--json");
    assert_status(result, 0);
    assert_contains(result.out, "\"calibrated\"");
}

TEST(bad_usage_names_the_flag)
{
    const char *scene = write_scene();
    program_result result = RUN_TEXSIM("calibrate", scene);
    assert_status(result, 2);
    assert_contains(result.err, "--out");
    result = RUN_TEXSIM("calibrate", scene, "--out", scratch_path("p.json"), "--seconds", "0");
    assert_status(result, 2);
    assert_contains(result.err, "--seconds must be above 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_takes_the_profile),
        cmocka_unit_test(bad_usage_names_the_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
