/* Reading, reviewing and writing the trace table. */
#include "base/array.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/traces.h"
#include "support/warnings.h"

#include <string.h>

#define HEADER "time,x,y,z,fov_y,event\n"

static const char sample[] = HEADER "0.1,1,2,3,,\n"
                                    "1,0.30000000000000004,2,3,50,CUT  Pressure = 2 # a remark\n"
                                    "2,,,,,load_begin\n"
                                    "3,nan,,,0,\"menu_open menu_close\"\n"
                                    "4,7,8,9,,load_end\n";

static texsim_trace *load(const char *text, const texsim_monitor *monitor, texsim_error *error)
{
    return texsim_trace_load(scratch_write_text("walk.csv", text), monitor, error);
}

TEST(reads_and_writes_every_event)
{
    const char *rows = "0.1,1,2,3,43,\n"
                       "1,0.30000000000000004,2,3,50,cut pressure=2\n"
                       "2,0.30000000000000004,2,3,50,load_begin\n"
                       "3,0.30000000000000004,2,3,50,menu_open menu_close\n"
                       "4,7,8,9,50,load_end\n";
    texsim_error error;
    warning_log log;
    texsim_trace *trace = load(sample, warning_log_start(&log), &error);
    assert_ok(trace, &error);
    assert_string_equal(trace_rows_text(trace), rows);
    assert_near(trace->events[1].time, 1, 0);
    assert_int_equal(log.count, 0);
    texsim_trace_free(trace);
    assert_string_equal(
        imported_rows("again.csv", test_text(HEADER "%s", rows), (texsim_trace_import){0}, NULL),
        rows);
}

TEST(names_the_line_of_each_fault)
{
    const char *const cases[][2] = {
        {"", "walk.csv: the trace has a header but no rows"},
        {"14.2,0,0,0\n3.05,0,0,0\n", "walk.csv:3: time goes back from 14.2 to 3.05; sort the rows"},
        {"0,0,0,0\n3e13,0,0,0\n", "walk.csv:3: time 30000000000000 is past the limit"},
        {"0,0,0,0,180\n", "walk.csv:2: fov_y 180 is not between 0 and 180"},
        {"0,0,0,0,0\n", "fov_y 0 is not between"},
        {"0,2e9,0,0\n", "walk.csv:2: the camera (2000000000, 0, 0) is past the limit"},
        {"0,0,0,0\n1,,,,,cut\n", "walk.csv:3: x is empty"},
        {"0,0,0,0,,load_begin\n1,,,,,load_end\n", "walk.csv:3: x is empty"},
        {"0,0,0,0,,cut cuts\n", "walk.csv:2: event \"cuts\" is not known"},
        {"0,0,0,0,,pressure=5\n", "event \"pressure=5\" is not known"},
        {"0,0,0,0,,pressure\n", "event \"pressure\" is not known"},
    };
    texsim_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(load(test_text(HEADER "%s", cases[i][0]), NULL, &error), &error,
                       cases[i][1]);
}

static const char *warnings_of(const char *rows, size_t count)
{
    texsim_error error;
    warning_log log;
    texsim_trace *trace = load(test_text(HEADER "%s", rows), warning_log_start(&log), &error);
    assert_ok(trace, &error);
    texsim_trace_free(trace);
    assert_int_equal(log.count, count);
    return test_text("%s", log.text);
}

TEST(sums_up_its_doubts)
{
    assert_contains(
        warnings_of("0,0,0,0\n1,201,0,0\n2,900,0,0\n2,901,0,0\n", 1),
        "200 m/s without a cut at 3 rows (the longest jump is 699 m, from time 1 to 2)");
    warnings_of("0,0,0,0\n1,200,0,0\n2,900,0,0,,cut\n3,0,0,0,,load_begin\n4,5000,0,0,,load_end\n",
                0);
    warnings_of("0,0,0,0\n0,0.01,0,0\n", 0);
    assert_contains(warnings_of("0,0,0,0,0.75\n", 1), "looks like radians");
    assert_contains(warnings_of("0,0,0,0,,load_begin\n", 1), "has no load_end");
}

static bool load_and_save(void *context, texsim_error *error)
{
    const char *const *paths = context;
    texsim_trace *trace = texsim_trace_load(paths[0], NULL, error);
    bool ok = trace && texsim_trace_save(trace, paths[1], error);
    texsim_trace_free(trace);
    return ok;
}

TEST(survives_damage_and_failed_allocations)
{
    const char *paths[] = {scratch_write_text("sample.csv", sample), scratch_path("swept.csv")};
    sweep_allocations(load_and_save, paths);
    sweep_camera_file(0, sample, strlen(sample));
    const char *saved = "\xEF\xBB\xBFWalk;;\r\n# note\r\n\"Time\";X;Y;Z\r\n0,5;1,250;\"2\";3\r\n";
    sweep_camera_file(0, saved, strlen(saved));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_writes_every_event),
        cmocka_unit_test(names_the_line_of_each_fault),
        cmocka_unit_test(sums_up_its_doubts),
        cmocka_unit_test(survives_damage_and_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
