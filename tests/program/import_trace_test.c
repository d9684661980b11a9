/* texsim import trace, and camera files given straight to replay. */
#include "base/array.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

static const char *write_scene(void)
{
    scratch_write_text("scene/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("scene/assets.csv", "asset,low_bytes,full_bytes\na,1,16\n");
    scratch_write_text("scene/models.csv", "model,asset\nm,a\n");
    scratch_write_text("scene/instances.csv",
                       "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\ni,m,0,0,0,2,2,2\n");
    return scratch_path("scene");
}

TEST(converts_with_every_adjustment)
{
    const char *log = scratch_write_text("log.txt", "1000 0 0 1\n3000 0 0 6\n");
    const char *out = scratch_path("walk.csv");
    program_result result =
        RUN_TEXSIM("import", "trace", log, "--out", out, "--columns", "time,z,y,x", "--time-unit",
                   "ms", "--axes", "z,y,x", "--scale", "2", "--heading", "90", "--offset", "0,10,0",
                   "--fov", "60", "--follow-camera", "--scene", write_scene());
    assert_status(result, 0);
    assert_contains(result.out, "from delimited text: 2 rows over 2 s and 10 m, field of view 60");
    assert_string_equal(result.err, "");
    assert_string_equal(read_text(out),
                        "time,x,y,z,fov_y,event\n0,-2,11.42,0,60,\n2,8,11.42,0,60,\n");
}

TEST(a_tour_replays)
{
    const char *scene = write_scene();
    const char *out = scratch_path("tour.csv");
    program_result result = RUN_TEXSIM("import", "trace", "--tour", scene, "--duration", "30",
                                       "--speed", "3", "--out", out);
    assert_status(result, 0);
    assert_contains(result.out, "over 30 s and 90 m");
    assert_contains(RUN_TEXSIM("replay", scene, out, "--json").out, "\"frames\": 1801");
}

TEST(replay_takes_a_camera_file_and_warns_if_it_is_far_off)
{
    const char *path = scratch_write_text("far.txt", "7 9000 0 0 0 0 0 1\n8 9001 0 0 0 0 0 1\n");
    program_result result = RUN_TEXSIM("replay", write_scene(), path, "--json");
    assert_status(result, 0);
    assert_contains(result.out, "\"frames\": 61");
    assert_contains(result.err, "never comes near the scene");
}

TEST(a_mistake_leaves_the_earlier_trace)
{
    const char *out = scratch_write_text("kept.csv", "earlier");
    const char *path = scratch_write_text("bad.tum", "0 1 2 3\n");
    const char *const cases[][4] = {
        {path, "--fov", "60", "bad.tum:1: 4 columns"},
        {path, "--scale", "0", "--scale must be above 0"},
        {path, "--format", "fbx", "gltf"},
        {path, "--duration", "5", "applies only to --tour"},
        {path, "--tour", "scene", "either a camera FILE or --tour"},
        {"--follow-camera", "--tour", "scene", "does not apply to --tour"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result =
            RUN_TEXSIM("import", "trace", cases[i][0], cases[i][1], cases[i][2], "--out", out);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][3]);
    }
    assert_string_equal(read_text(out), "earlier");
}

TEST(never_replaces_the_recording)
{
    const char *recording = "0 1 2 3 0 0 0 1\n";
    const char *path = scratch_write_text("only.tum", recording);
    program_result result =
        RUN_TEXSIM("import", "trace", path, "--out", scratch_path("./only.tum"));
    assert_status(result, 2);
    assert_contains(result.err, "this is an input");
    assert_string_equal(read_text(path), recording);
}

TEST(reads_the_real_paths)
{
    const char *const cases[][2] = {
        {"test_route.json", "29 rows over 140.9 s and 947.8 m, 2 map loads"},
        {"camera-scroll.glb", "140 rows over 5.8 s and 140 m, field of view 22.9 degrees"},
        {"camera-rotation.glb", "40 rows over 1.6 s and 0 m"},
        {"freiburg1_xyz-groundtruth.txt", "3,000 rows over 30.1 s and 9.2 m"},
        {"georeferenced.tum", "1,000 rows over 1348.8 s and 1183.7 m"},
    };
    const char *folder = shared_path("real/camera-paths");
    const char *out = scratch_path("real.csv");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            RUN_TEXSIM("import", "trace", test_text("%s/%s", folder, cases[i][0]), "--out", out)
                .out,
            cases[i][1]);
    assert_contains(RUN_TEXSIM("import", "trace", test_text("%s/camTrack_v01.asci", folder),
                               "--columns", "tx,rx,ty,ry,rz,tz", "--out", out)
                        .out,
                    "161 rows");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(converts_with_every_adjustment),
        cmocka_unit_test(a_tour_replays),
        cmocka_unit_test(replay_takes_a_camera_file_and_warns_if_it_is_far_off),
        cmocka_unit_test(a_mistake_leaves_the_earlier_trace),
        cmocka_unit_test(never_replaces_the_recording),
        cmocka_unit_test(reads_the_real_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
