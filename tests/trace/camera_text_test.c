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

TEST(an_unreal_profile_may_name_its_columns_only_at_the_end)
{
    const char *late =
        "EVENTS,FrameTime\r\n,16\r\n,16,100,0,0\r\n,20,110,0,0\r\n"
        "EVENTS,FrameTime,View/PosX,View/PosY,View/PosZ\r\n[HasHeaderRowAtEnd],1\r\n";
    assert_string_equal(IMPORT("late.csv", late, 0), "0,0,0,1,43,\n0.02,0,0,1.1,43,\n");
    sweep_camera_file(0, late, strlen(late));
}

TEST(rows_where_tracking_was_lost_are_left_out)
{
    warning_log log;
    const char *lost = "NaN NaN NaN NaN NaN NaN NaN NaN\n5 0 0 1 0 0 0 1\n6 -nan(ind) nan nan 0 0 "
                       "0 1\n7 2 0 1 0 0 0 1\n";
    assert_string_equal(
        imported_rows("lost.txt", lost, (texsim_trace_import){0}, warning_log_start(&log)),
        "0,0,1,0,43,\n2,2,1,0,43,\n");
    assert_contains(log.text, "lost.txt:1: the position is NaN");
    assert_contains(log.text, "leaves out 2 such rows");
    assert_string_equal(IMPORT("log", "1 2 3\n1.#QNAN 0 0\n4 5 6\n", .columns = "x,y,z", .fps = 1),
                        "0,1,2,3,43,\n2,4,5,6,43,\n");
    assert_contains(IMPORT("log", "nan nan nan\n", .columns = "x,y,z"), "has no position");
}

TEST(a_cell_may_be_empty_or_have_spaces_in_it)
{
    static const char *const files[] = {
        "T\tNote\tX\tY\tZ\tYaw\n0\tgate\t1\t2\t3\t90\n1\t\t4\t5\t6\t90\n",
        "0\t\t1\t2\t3\t90\n1\tthe yard\t4\t5\t6\t90\n",
        "0\tfront gate\t1,0\t2\t3\n1\tyard\t4\t5\t6\n",
        "0,front gate,1,2,3\n1,yard,4,5,6\n",
        "0,2020-01-01 10:00,1,2,3\n1,,4,5,6\n",
        "0,0 gate 1,0 2 3\n1,0 yard 4 5 6\n",
        "0\tgate\t\t1\t2\t3\n1\tyard\t\t4\t5\t6\n",
        "0\tgate\t1 2 3\n1\tyard\t4 5 6\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(IMPORT("log", files[i], .columns = "time,-,x,y,z"),
                            "0,1,2,3,43,\n1,4,5,6,43,\n");
    assert_contains(IMPORT("log", "0\t1\t2\t3\t9\n1\t\t5\t6\t9\n", .columns = "time,x,y,z"),
                    "log:2: x");
    assert_string_equal(IMPORT("a.tum", "0\t1\t2\t3\t0\t0\t0\t1\n1\t\t4\t5\t6\t0\t0\t0\t1\n", 0),
                        "0,1,3,2,43,\n1,4,6,5,43,\n");
}

TEST(utf_16_is_detected_like_any_text)
{
    buffer wide = {0};
    buffer_u16(&wide, 0xFEFF);
    for (const char *c = unreal; *c; c++)
        buffer_u16(&wide, (uint8_t)*c);
    texsim_error error;
    texsim_trace *trace =
        texsim_import_trace(scratch_write("wide", buffer_span(&wide)), NULL, NULL, NULL, &error);
    assert_ok(trace, &error);
    assert_string_equal(trace_rows_text(trace), IMPORT("narrow", unreal, 0));
    texsim_trace_free(trace);
    buffer_free(&wide);
}

TEST(the_shared_odd_paths_give_their_right_results)
{
    static const char plain[] = "0,0,0,0,42.971835,\n1,10,0,0,42.971835,\n";
    static const struct {
        const char *name, *columns, *camera, *rows;
        size_t warnings;
    } cases[] = {
        {"plain.gltf", .rows = plain},
        {"real-offset.gltf", .rows = plain},
        {"real-index.gltf", .rows = plain},
        {"big-integer.gltf", .rows = plain},
        {"repeated-key.gltf", .rows = plain},
        {"two-cameras.gltf", .rows = "0,0,0,0,57.29578,\n1,1,0,0,57.29578,\n", .warnings = 1},
        {"two-cameras.gltf", .camera = "2", .rows = "0,0,0,0,57.29578,\n1,0,5,0,57.29578,\n"},
        {"unreal-late-columns.csv", .rows = "0,0,0,1,43,\n0.016,0,0,1.1,43,\n"},
        {"lost.tum", .rows = "0,0,1,0,43,\n2,2,1,0,43,\n", .warnings = 1},
        {"empty-cell.tsv", "time,-,x,y,z",
         .rows = "0,10,20,30,43,\n1,11,20,30,43,\n2,12,20,30,43,\n"},
        {"label.csv", "time,-,x,y,z", .rows = "0,1,2,3,43,\n1,4,5,6,43,\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        warning_log log;
        const char *text = read_text(shared_path(test_text("cases/paths/%s", cases[i].name)));
        texsim_trace_import options = {.columns = cases[i].columns, .camera = cases[i].camera};
        assert_string_equal(imported_rows(cases[i].name, text, options, warning_log_start(&log)),
                            cases[i].rows);
        assert_int_equal(log.count, cases[i].warnings);
    }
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
        cmocka_unit_test(an_unreal_profile_may_name_its_columns_only_at_the_end),
        cmocka_unit_test(rows_where_tracking_was_lost_are_left_out),
        cmocka_unit_test(a_cell_may_be_empty_or_have_spaces_in_it),
        cmocka_unit_test(utf_16_is_detected_like_any_text),
        cmocka_unit_test(the_shared_odd_paths_give_their_right_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
