/* texsim codecs, with a trace and its outputs. */
#include "support/files.h"
#include "support/forms.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

/* The second rock comes into range on the way, so one load is made after the first frame. */
static const char *write_scene(void)
{
    scratch_write("scene/near.tpf.dcx", sample_package(64, COMPRESSION_ZSTD));
    scratch_write("scene/far.tpf.dcx", sample_package(128, COMPRESSION_ZSTD));
    scratch_write_text("scene/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("scene/assets.csv", "asset,low_file\nnear,near.tpf.dcx\nfar,far.tpf.dcx\n");
    scratch_write_text("scene/models.csv", "model,asset\nnear,near\nfar,far\n");
    scratch_write_text("scene/instances.csv",
                       "instance,model,min_x,min_y,min_z,max_x,max_y,max_z,range\n"
                       "first,near,0,0,0,1,1,1,20\n"
                       "second,far,50,0,0,51,1,1,20\n");
    return scratch_path("scene");
}

TEST(replays_the_trace_under_each_codec)
{
    /* The drive reads the far package, uncompressed, in exactly 2 s. */
    size_t far_bytes = sample_package(128, COMPRESSION_NONE).size;
    char text[256];
    snprintf(
        text, sizeof text,
        "{\"format\": 1, \"access_latency\": 0, \"workers\": 1, \"read_bytes_per_second\": %.1f}",
        (double)far_bytes / 2);
    const char *profile = scratch_write_text("slow.json", text);
    const char *trace =
        scratch_write_text("trace.csv", "time,x,y,z\n0,0,0,0\n1,50,0,0\n9,50,0,0\n");
    program_result result = RUN_TEXSIM("codecs", write_scene(), trace, "--device", profile, "--try",
                                       "none,lz4", "--sample", "all", "--out", scratch_path("out"));
    assert_status(result, 0);
    assert_contains(result.out, "latency p50");
    assert_contains(result.out, "the best is");
    snprintf(text, sizeof text, ",%zu,2,2,2,", far_bytes);
    assert_contains(read_text(scratch_path("out/codecs.csv")), text);
    assert_contains(read_text(scratch_path("out/codecs.json")), "\"assumed\"");
    assert_contains(read_text(scratch_path("out/codecs.png")), "PNG");
}

TEST(bad_usage_names_the_flag)
{
    const char *scene = write_scene();
    program_result result = RUN_TEXSIM("codecs", scene, "--sample", "0");
    assert_status(result, 2);
    assert_contains(result.err, "--sample must be");
    result = RUN_TEXSIM("codecs", scene, "--try", "oodle");
    assert_status(result, 2);
    assert_contains(result.err, "--try: 'oodle'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replays_the_trace_under_each_codec),
        cmocka_unit_test(bad_usage_names_the_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
