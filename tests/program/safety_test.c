/* What a failing system, an interruption or hostile text can and cannot do. */
#include "base/array.h"
#include "games/elden_ring/format/dcx_write.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <signal.h>
#include <string.h>

/* The script gets the program as $0, and the example's scene, its trace and a folder as $1 to $3.
 */
static program_result run_script(const char *script, const char *folder)
{
    return RUN("bash", "-c", script, texsim_program(), source_path("traces/elden-ring/scene"),
               source_path("traces/elden-ring/trace.csv"), folder);
}

static const char *content_of(const char *folder)
{
    return run_script("cd \"$3\" && cksum *", folder).out;
}

/* Runs a script that must not get as far as replacing a result. */
static program_result expect_result_kept(const char *name, const char *script, bool is_tidy)
{
    const char *folder = scratch_path(name);
    assert_status(run_script("\"$0\" replay \"$1\" \"$2\" --out \"$3\" --fps 1", folder), 0);
    const char *before = content_of(folder);
    assert_contains(before, "summary.json");
    program_result result = run_script(script, folder);
    assert_string_equal(content_of(folder), before);
    assert_true(is_tidy == (strstr(run_script("ls -A \"$3\"", folder).out, "partial") == NULL));
    return result;
}

TEST(a_full_disk_keeps_the_last_result)
{
    skip_on_windows("there is no limit on the size of files");
    program_result result =
        expect_result_kept("full", "ulimit -f 50; \"$0\" replay \"$1\" \"$2\" --out \"$3\"", true);
    assert_status(result, 2);
    assert_contains(result.err, "cannot write: file too large; make room");
}

static const char *stopped_by(const char *signal_name)
{
    return test_text(
        "set -m; \"$0\" replay \"$1\" \"$2\" --out \"$3\" --clock live & "
        "until ls \"$3\"/.texsim-partial-*/*.new >/dev/null 2>&1; do sleep 0.05; done; "
        "kill -%s $!; wait $!",
        signal_name);
}

TEST(ctrl_c_stops_cleanly)
{
    skip_on_windows("Ctrl-C comes from a console, as program/windows tests");
    program_result result = expect_result_kept("interrupted", stopped_by("INT"), true);
    assert_contains(result.err, "texsim: interrupted");
    assert_status(result, 128 + SIGINT);
    assert_string_equal(result.out, "");
}

TEST(a_kill_leaves_only_a_hidden_folder)
{
    assert_status(expect_result_kept("killed", stopped_by("KILL"), false), 128 + SIGKILL);
}

TEST(a_closed_pipe_or_an_unwritable_folder_is_an_error)
{
    program_result result =
        run_script("mkfifo \"$3\"; exec 4<>\"$3\" 5>\"$3\" 4<&-; \"$0\" replay \"$1\" \"$2\" >&5",
                   scratch_path("pipe"));
    assert_status(result, 2);
    assert_contains(result.err, "cannot write to standard output");

    const char *folder = test_text("%s/run", scratch_write_text("a file", ""));
    result = run_script("\"$0\" replay \"$1\" \"$2\" --out \"$3\"", folder);
    assert_status(result, 2);
    assert_contains(result.err,
                    test_is_for_windows() ? "a file: this is a file" : "cannot create the folder");
}

/* A sanitiser reserves terabytes of addresses, so it cannot start under the cap. */
static program_result run_capped(const char *command, const char *path)
{
    skip_on_windows("there is no ulimit");
    if (run_script("ulimit -v 524288; \"$0\" --version", "").status != 0)
        test_skip_because("a sanitised program cannot start with its memory capped");
    return run_script(test_text("ulimit -v 524288; \"$0\" %s \"$3\"", command), path);
}

TEST(huge_claims_are_refused_under_a_memory_cap)
{
    program_result result =
        run_capped("replay \"$1\"",
                   scratch_write_text("ages.csv", "time,x,y,z\n0,0,0,0\n31557600000000,1,0,0\n"));
    assert_status(result, 2);
    assert_contains(result.err, "limit");

    const uint32_t claims[] = {4000000000, 900000000};
    const compression codecs[] = {COMPRESSION_KRAKEN, COMPRESSION_ZSTD, COMPRESSION_ZLIB};
    for (size_t i = 0; i < COUNT_OF(claims) * COUNT_OF(codecs); i++) {
        texsim_error error;
        buffer dcx = {0};
        packed_stream stream = {codecs[i / 2], span_of_text("twenty bytes of junk"), claims[i % 2],
                                0};
        assert_ok(dcx_wrap(&stream, &dcx, &error), &error);
        result = run_capped("inspect", scratch_write("claim.dcx", buffer_span(&dcx)));
        buffer_free(&dcx);
        assert_status(result, 2);
        assert_null(strstr(result.err, "out of memory"));
    }
}

TEST(names_stay_text_in_every_output)
{
    const char *name = "=1+1</script><img src=x>\033[2J";
    scratch_write_text("odd/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("odd/assets.csv",
                       test_text("asset,low_bytes,full_bytes\n%s,10,9000000\n", name));
    scratch_write_text("odd/models.csv", test_text("model,asset\nm,%s\n", name));
    scratch_write_text("odd/draw_params.csv", "id,border,play\n1,50,1\n");
    scratch_write_text(
        "odd/instances.csv",
        test_text(
            "instance,model,draw_param,min_x,min_y,min_z,max_x,max_y,max_z\n%s,m,1,0,0,0,1,1,1\n",
            name));
    program_result result = run_script("cd \"$3\" && \"$0\" replay . \"$2\" --out a --residency "
                                       "on-demand --device hdd --perfetto && "
                                       "\"$0\" replay . \"$2\" --out b --json && \"$0\" diff a b "
                                       "&& \"$0\" explain . \"$2\" --instance '*' --at 4",
                                       scratch_path("odd"));
    assert_status(result, 0);
    assert_contains(result.out, "<img src=x>\\x1B[2J");
    assert_null(strchr(result.out, '\033'));
    const char *tables[] = {"switches.csv", "loads.csv", "asset_totals.csv"};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        assert_contains(read_text(scratch_path(test_text("odd/a/%s", tables[i]))), "'=1+1");
    assert_null(strstr(read_text(scratch_path("odd/a/report.html")), "<img src=x>"));
}

TEST(too_many_threads_for_the_memory_are_an_error)
{
    program_result result =
        run_capped("replay --threads 256 \"$1\"", source_path("traces/elden-ring/trace.csv"));
    assert_status(result, 2);
    assert_contains(result.err, "out of memory: only ");
    assert_contains(result.err, "of 256 threads could start; give a smaller --threads");
}

TEST(a_pipe_works_where_it_is_named)
{
    skip_on_windows("there is no /dev/stdin");
    program_result piped = run_script("cat \"$2\" | \"$0\" replay \"$1\" /dev/stdin", "");
    assert_status(piped, 0);
    assert_contains(piped.out, "resident");
}

TEST(a_signal_ends_the_wait_for_a_pipe)
{
    skip_on_windows("there are no signals");
    /* Opening the other end returns once the program has opened its own. */
    program_result result =
        run_script("mkfifo \"$3\"; \"$0\" replay \"$1\" \"$3\" & exec 4>\"$3\"; "
                   "kill $!; wait $!",
                   scratch_path("silent pipe"));
    assert_status(result, 128 + SIGTERM);
}

TEST(a_direction_mark_is_escaped_and_json_keeps_its_meaning)
{
    const char mark[] = {'\xE2', '\x80', '\xAE', 0};
    program_result result = run_script("\"$0\" replay \"$1\" \"$2\" --fps 1 --json --out \"$3\"",
                                       scratch_path(test_text("a%sb", mark)));
    assert_contains(result.out, "a\\u202Eb");
    result = RUN_TEXSIM("inspect", mark);
    assert_contains(result.err, "error: \\u202E: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_keeps_the_last_result),
        cmocka_unit_test(ctrl_c_stops_cleanly),
        cmocka_unit_test(a_kill_leaves_only_a_hidden_folder),
        cmocka_unit_test(a_closed_pipe_or_an_unwritable_folder_is_an_error),
        cmocka_unit_test(huge_claims_are_refused_under_a_memory_cap),
        cmocka_unit_test(names_stay_text_in_every_output),
        cmocka_unit_test(too_many_threads_for_the_memory_are_an_error),
        cmocka_unit_test(a_pipe_works_where_it_is_named),
        cmocka_unit_test(a_signal_ends_the_wait_for_a_pipe),
        cmocka_unit_test(a_direction_mark_is_escaped_and_json_keeps_its_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
