/* Files as users' tools save them, and folders that hold more than files. */
#include "base/array.h"
#include "commands/demo/world.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

/* The script runs in the scratch folder. Its `texsim` is ended if it waits for a pipe, and `wide`
 * converts files to UTF-16 of the byte order in its first argument. */
static program_result run_script(const char *script)
{
    const char *functions =
        "texsim() { timeout -s KILL 60 \"$0\" \"$@\"; }; "
        "wide() { order=$1; shift; for f; do (printf '\\357\\273\\277'; cat \"$f\") | "
        "iconv -f UTF-8 -t UTF-16$order > wide.tmp && mv wide.tmp \"$f\" || return; done; }";
    return RUN("bash", "-c", test_text("%s; cd \"$1\" && %s", functions, script), texsim_program(),
               scratch_path(""), source_path("traces/elden-ring"));
}

static int make_inputs(void **state)
{
    (void)state;
    texsim_error error;
    assert_ok(demo_write("elden-ring", scratch_path("demo"), NULL, &error), &error);
    return run_script("cp -r \"$2\"/scene s && cp \"$2\"/trace.csv t.csv").status;
}

static const char *digest_of(const char *script)
{
    program_result result = run_script(test_text("%s --json --fps 4", script));
    assert_status(result, 0);
    const char *digest = strstr(result.out, "\"digest\"");
    assert_present(digest);
    return test_text("%.30s", digest);
}

TEST(every_input_may_be_utf16)
{
    scratch_write_text("narrow/rows.csv", "ID,tex_lv01_BorderDist\n3,80\n");
    const char *point =
        "\"x\": 0, \"y\": 0, \"z\": 0, \"global_y\": 0, \"global_z\": 0, \"map_id\": 1006632960";
    scratch_write_text("narrow/route.json",
                       test_text("{\"points\": [{\"global_x\": 0, \"timestamp_ms\": 0, %s}, "
                                 "{\"global_x\": 90, \"timestamp_ms\": 9000, %s}]}",
                                 point, point));
    assert_status(run_script("cp s/* t.csv narrow && cp -r narrow LE && cp -r narrow BE && "
                             "wide LE LE/* && wide BE BE/*"),
                  0);
    const char *const replays[] = {"t.csv --draw-params rows.csv", "route.json", "<(cat t.csv)"};
    /* The last is a pipe, which bash cannot hand to Wine. */
    size_t count = test_is_for_windows() ? COUNT_OF(replays) - 1 : COUNT_OF(replays);
    for (size_t i = 0; i < count; i++) {
        const char *expected = digest_of(test_text("cd narrow && texsim replay . %s", replays[i]));
        assert_string_equal(digest_of(test_text("cd LE && texsim replay . %s", replays[i])),
                            expected);
        assert_string_equal(digest_of(test_text("cd BE && texsim replay . %s", replays[i])),
                            expected);
    }
}

TEST(a_column_under_another_name_is_named_once)
{
    const char *const cases[][2] = {
        {"sed s/fov_y/vfov/ t.csv > vfov.csv && texsim replay s vfov.csv --fps 1",
         "vfov.csv: column \"vfov\" is not used, and fov_y is absent"},
        {"cp -r s renamed && sed 1s/asset/package/ s/models.csv > renamed/models.csv && "
         "texsim replay renamed t.csv --fps 1",
         "models.csv: column \"package\" is not used, and asset"},
        {"printf 'ID,tex_lv01_BorderDis,tex_lv01_PlayDist,other\\n1,40,1,0\\n' > field.csv && "
         "texsim replay s t.csv --fps 1 --draw-params field.csv",
         "\"tex_lv01_BorderDis\" is ignored; rename it if it is meant to be tex_lv01_BorderDist"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result = run_script(cases[i][0]);
        assert_status(result, 0);
        assert_contains(result.err, cases[i][1]);
        assert_string_equal(strchr(result.err, '\n'), "\n");
    }
}

TEST(the_exporters_columns_get_no_warning)
{
    program_result result = run_script("sed -n '/^COLUMNS/,/)/p' \"$2\"/../../sim/texsim_export.py "
                                       "| tr -cd 'a-z_,' > header.csv && "
                                       "texsim validate s header.csv --no-cache");
    assert_contains(read_text(scratch_path("header.csv")), "capture,camera_x");
    assert_status(result, 0);
    assert_null(strstr(result.err, "column"));
}

TEST(a_pipe_in_a_scene_or_a_run_is_an_error)
{
    skip_on_windows("a folder cannot hold a pipe");
    const char *const cases[][2] = {
        {"scene.json", "replay piped t.csv"},      {"assets.csv", "replay piped t.csv"},
        {"draw_params.csv", "replay piped t.csv"}, {"instances.csv", "replay piped t.csv"},
        {"summary.json", "diff run piped"},        {"asset_totals.csv", "diff run piped"},
    };
    assert_status(run_script("texsim replay s t.csv --fps 1 --out run"), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][0];
        program_result result = run_script(
            test_text("rm -rf piped && cp -r run piped && cp s/* piped && rm piped/%s && "
                      "mkfifo piped/%s && texsim %s",
                      name, name, cases[i][1]));
        assert_status(result, 2);
        assert_contains(result.err, test_text("%s: this is a pipe", name));
    }
}

TEST(a_pipe_in_a_mod_an_install_or_a_sweep_is_passed_over)
{
    skip_on_windows("a folder cannot hold a pipe");
    /* A mod with a pipe for each of the game's files. */
    assert_status(run_script("(cd demo/install && find . -type f) | while read -r f; do "
                             "mkdir -p \"mod/${f%/*}\" && mkfifo \"mod/$f\"; done && "
                             "mkfifo mod/regulation.bin demo/install/regulation.bin && "
                             "texsim import elden-ring demo/install --map 'm10_*' --out plain && "
                             "texsim import elden-ring demo/install --map 'm10_*' --mod mod "
                             "--out modded && cmp plain/instances.csv modded/instances.csv"),
                  0);
    assert_status(
        run_script("mkdir swept && mkfifo swept/shard-2-of-2.csv && "
                   "texsim sweep s t.csv --fps 1 --vary linger=1,2 --shard 1/2 --out swept"),
        0);
}

TEST(shards_that_run_together_fill_one_table)
{
    assert_status(
        run_script("sweep() { texsim sweep s t.csv --fps 1 --vary linger=1..6:1 \"$@\"; }; "
                   "for i in 1 2 3 4 5 6; do sweep --shard $i/6 --out shared & done; "
                   "wait; sweep --out alone && cmp shared/sweep.csv alone/sweep.csv && "
                   "cmp shared/sweep.png alone/sweep.png"),
        0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_input_may_be_utf16),
        cmocka_unit_test(a_column_under_another_name_is_named_once),
        cmocka_unit_test(the_exporters_columns_get_no_warning),
        cmocka_unit_test(a_pipe_in_a_scene_or_a_run_is_an_error),
        cmocka_unit_test(a_pipe_in_a_mod_an_install_or_a_sweep_is_passed_over),
        cmocka_unit_test(shards_that_run_together_fill_one_table),
    };
    return cmocka_run_group_tests(tests, make_inputs, NULL);
}
