/* texsim explain, end to end. */
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

/* Thirty cubes at the origin that share one texture, seen from 20 m. */
static const char *crowd(void)
{
    const char *rows = "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\n";
    for (int i = 0; i < 30; i++)
        rows = test_text("%scube %d,m,-2,-1,-1,0,1,1\n", rows, i);
    scratch_write_text("crowd/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("crowd/assets.csv", "asset,low_bytes,full_bytes\nrock,100,1000\n");
    scratch_write_text("crowd/textures.csv", "asset,texture,width,height,mips,format\n"
                                             "rock,albedo,1024,1024,11,BC7\n");
    scratch_write_text("crowd/models.csv", "model,asset\nm,rock\n");
    scratch_write_text("crowd/instances.csv", rows);
    return scratch_path("crowd");
}

#define EXPLAIN(...) \
    RUN_TEXSIM("explain", crowd(), scratch_write_text("still.csv", "time,x,y,z\n0,20,0,0\n"), \
               "--at", "0", "--instance", __VA_ARGS__)

TEST(json_and_a_limit_give_more_than_20_matches)
{
    assert_contains(EXPLAIN("*").out, "the first 20 of 30 matches");
    assert_contains(EXPLAIN("*", "--limit", "25").out, "the first 25 of 30 matches");
    assert_contains(EXPLAIN("*", "--json").out, "\"cube 29\"");
    assert_null(strstr(EXPLAIN("*", "--json", "--limit", "29").out, "\"cube 29\""));
    program_result none = EXPLAIN("*", "--limit", "0");
    assert_status(none, 2);
    assert_contains(none.err, "--limit must be 1 or more");
}

TEST(each_policy_explains_the_same_scene)
{
    assert_contains(EXPLAIN("cube 0", "--policy", "elden-ring").out, "it has no border");
    assert_contains(EXPLAIN("cube 0", "--policy", "sunset-overdrive").out,
                    "256 texels over 2 m: full below T = 10.71 m");
    assert_contains(EXPLAIN("cube 0", "--policy", "per-mip").out,
                    "near enough for the 256x256 mip of rock");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_a_limit_give_more_than_20_matches),
        cmocka_unit_test(each_policy_explains_the_same_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
