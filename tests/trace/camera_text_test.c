/* Camera paths in text, and the adjustments that every format takes. */
#include "base/array.h"
#include "support/files.h"
#include "support/test.h"
#include "support/traces.h"
#include "support/warnings.h"

#include <string.h>

#define IMPORT(name, text, ...) imported_rows(name, text, (texsim_trace_import){__VA_ARGS__}, NULL)

static const char tum[] = "# timestamp tx ty tz qx qy qz qw\n"
                          "1305031098.6659 1 2 3 0.5 0.5 0.5 -0.5\n"
                          "1.3050310991659e+09 4 5 5429380.172 0 0 0 1\n";
static const char chan[] = "10\t1\t2\t3\t0\t90\t0\t30\n22\t4\t5\t6\t0\t90\t0\t\n";
static const char unreal[] = "EVENTS,View/PosZ,FrameTime,View/PosX,View/PosY\n"
                             ",300,16.5,100,200\n"
                             "[Cmd] stat,310,20,110,210,7\n"
                             "EVENTS,View/PosZ,FrameTime,View/PosX,View/PosY,Late\n"
                             "[HasHeaderRowAtEnd],1,[commandline],\" -map \"A\" \"\n";
static const char named[] = "My log\nE;C;B;T;A\n;3;2;1000;1\ncut;6;5;1500;4,5\n";

TEST(reads_tum_with_z_up)
{
    const char *rows = "0,1,3,2,43,\n0.5,4,5429380.172,5,43,\n";
    assert_string_equal(IMPORT("path.txt", tum, 0), rows);
    assert_string_equal(IMPORT("path.txt", test_text("A walk\ntime tx ty tz\n%s", tum), 0), rows);
    assert_contains(IMPORT("a.tum", test_text("%s9 1 2 3\n", tum), 0),
                    "a.tum:4: 4 columns are not a camera");
}

TEST(a_trace_table_is_never_taken_for_tum)
{
    assert_string_equal(
        IMPORT("t.txt", "time\tx\ty\tz\tqx\tqy\tqz\tqw\n5\t1\t2\t3\t0\t0\t0\t1\n", 0),
        "5,1,2,3,43,\n");
    assert_contains(IMPORT("t.txt", "0 1 2 3 4 5 6 7\n", 0), "--columns or --format");
}

TEST(reads_chan_by_frames)
{
    warning_log log;
    assert_string_equal(
        imported_rows("a.CHAN", chan, (texsim_trace_import){0}, warning_log_start(&log)),
        "0,1,2,-3,30,\n0.5,4,5,-6,30,\n");
    assert_contains(log.text, "24 a second is assumed");
    assert_string_equal(
        IMPORT("a.txt", chan, .format = TEXSIM_CAMERA_CHAN, .fps = 12, .aperture = 60),
        "0,1,2,-3,90,\n1,4,5,-6,90,\n");
    assert_contains(IMPORT("tx.chan", "0 1.5\n1 1.6\n", 0),
                    "tx.chan:1: 2 columns are not a camera");
    assert_contains(IMPORT("none.chan", "# nothing\n", 0), "has no position in it");
}

TEST(reads_an_unreal_profile)
{
    assert_string_equal(IMPORT("Profile.csv", unreal, 0), "0,2,3,1,43,\n0.02,2.1,3.1,1.1,43,\n");
    assert_contains(IMPORT("p.csv", "EVENTS,FrameTime\n,16\n", 0), "lacks View/PosX, View/PosY");
}

TEST(reads_columns_by_order_name_or_number)
{
    const char *rows = "0,1,2,3,43,\n0.5,4.5,5,6,43,cut\n";
    const char *const layouts[] = {"event,z,y,time,x", "time=t, x=a, y=b, z=c, event=e",
                                   "x=5,y=3,z=2,time=4,event=1"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        assert_string_equal(IMPORT("log", named, .columns = layouts[i], .time_unit = 1e-3), rows);
    assert_string_equal(IMPORT("log", "1 9 2 3\n4 9 5 6\n", .columns = "tx,rx,ty,tz", .fps = 4),
                        "0,1,2,3,43,\n0.25,4,5,6,43,\n");
    assert_contains(IMPORT("log", "1 2 3\n4 five 6\n", .columns = "x,y,z"),
                    "log:2: y \"five\" is not");
}

TEST(refuses_options_that_make_no_sense)
{
    const struct {
        texsim_trace_import options;
        const char *words;
    } cases[] = {
        {{.columns = "x,y"}, "does not say where z is"},
        {{.columns = "x,y,z,x"}, "x or its column is given twice"},
        {{.columns = "x,y,height"}, "\"height\" is not one of"},
        {{.columns = "x=A,y=2,z=3"}, "mixes names and places"},
        {{.columns = "x=0,y=2,z=3"}, "numbered from 1"},
        {{.format = TEXSIM_CAMERA_COLUMNS}, "needs --columns"},
        {{.fps = 30}, "--fps does not apply to a TUM trajectory"},
        {{.scale = -1}, "--scale must be above 0"},
        {{.axes = "x,x,z"}, "is not x, y and z in some order"},
        {{.axes = "x,y"}, "is not x, y and z in some order"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(imported_rows("a.tum", tum, cases[i].options, NULL), cases[i].words);
}

TEST(applies_axes_then_scale_heading_and_offset)
{
    assert_string_equal(IMPORT("t.csv", "time,x,y,z\n5,1,2,3\n", .axes = "-y,x,z", .scale = 10,
                               .heading = 90, .offset = {100, 200, 300}, .fov_y = 60),
                        "5,130,210,320,60,\n");
}

TEST(follows_from_behind_and_above)
{
    const char *player =
        "time,x,y,z,event\n0,0,0,0\n1,0,0,0\n2,10,0,0\n3,6,1,20\n4,50,0,50,cut\n5,50,0,40\n";
    assert_string_equal(IMPORT("t.csv", player, .follow_camera = true),
                        "0,-4,1.42,0,43,\n1,-4,1.42,0,43,\n2,6,1.42,0,43,\n3,6,2.42,16,43,\n"
                        "4,50,1.42,54,43,cut\n5,50,1.42,44,43,\n");
}

TEST(survives_damage)
{
    sweep_camera_file(0, tum, strlen(tum));
    sweep_camera_file(0, unreal, strlen(unreal));
    sweep_camera_file(1, chan, strlen(chan));
    sweep_camera_file(2, named, strlen(named));
    const char *spaced = "x r y z fov\n1 9 2 3 50\n1,5 9 2 3\n";
    sweep_camera_file(3, spaced, strlen(spaced));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_tum_with_z_up),
        cmocka_unit_test(a_trace_table_is_never_taken_for_tum),
        cmocka_unit_test(reads_chan_by_frames),
        cmocka_unit_test(reads_an_unreal_profile),
        cmocka_unit_test(reads_columns_by_order_name_or_number),
        cmocka_unit_test(refuses_options_that_make_no_sense),
        cmocka_unit_test(applies_axes_then_scale_heading_and_offset),
        cmocka_unit_test(follows_from_behind_and_above),
        cmocka_unit_test(survives_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
