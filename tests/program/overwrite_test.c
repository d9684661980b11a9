/* No command writes over one of its inputs. */
#include "base/array.h"
#include "io/file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "texsim/options.h"

#include <string.h>

/* The script runs in the scratch folder, with the program as $0. */
static program_result run_script(const char *script)
{
    return RUN("bash", "-c", test_text("cd \"$1\" && %s", script), texsim_program(),
               scratch_path(""), source_path("traces/elden-ring"));
}

static program_result run_command(const char *arguments)
{
    return run_script(test_text("\"$0\" %s", arguments));
}

static int make_inputs(void **state)
{
    (void)state;
    scratch_write_text("files/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("files/assets.csv", "asset,low_file,low_bytes\na,a.bin,4\n");
    scratch_write_text("files/models.csv", "model,asset\nm,a\n");
    scratch_write_text("files/instances.csv",
                       "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\ni,m,0,0,0,1,1,1\n");
    scratch_write_text("files/a.bin", "data");
    scratch_write_text("capture.csv",
                       "capture,camera_x,camera_y,camera_z,fov_y,instance,asset,form\n"
                       "1,0,0,0,43,i,a,low\n");
    return run_script("cp -r \"$2\"/scene s && cp \"$2\"/trace.csv t.csv && mkdir d && "
                      "for f in frames.csv slots.csv sweep.csv draw_params.csv a.png; "
                      "do cp t.csv d/$f; done && ln -s d link && ln -s d/frames.csv alias.csv")
        .status;
}

static const char *checksums(void)
{
    return run_script("find . -type f | sort | xargs cksum").out;
}

TEST(every_kind_of_input_is_spared)
{
    const char *const commands[] = {
        "replay s d/frames.csv --out d",
        "replay s d/frames.csv --out link/",
        "replay s alias.csv --out \"$PWD/s/../d\"",
        "replay s d/frames.csv --out new/./deeper/../../d",
        "replay s t.csv --draw-params d/frames.csv --out d",
        "validate s d/slots.csv --out d",
        "validate s capture.csv --trace d/slots.csv --out d",
        "sweep s d/sweep.csv --vary linger=1,2 --out d",
        "sweep s t.csv --vary device=hdd,d/sweep.csv --out d",
        "merge d/sweep.csv --out d",
        "inspect t.csv --raw ./t.csv",
        "inspect t.csv d/frames.csv --raw alias.csv",
        "inspect d/a.png --png d",
        "import trace --tour s --out s/instances.csv",
        "import trace t.csv --scene s --out s/scene.json",
        "import trace t.csv --out t.csv",
        "import elden-ring d --map m10_00_00_00 --params d/draw_params.csv --out d",
        "calibrate s --out s/models.csv",
        "calibrate files --out files/a.bin",
    };
    const char *before = checksums();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        program_result result = run_command(commands[i]);
        assert_contains(test_text("%s: %s", commands[i], result.err), "this is an input, and --");
        assert_status(result, 2);
    }
    assert_string_equal(checksums(), before);
}

TEST(a_device_profile_is_an_input)
{
    texsim_error error;
    texsim_options options = texsim_options_default();
    assert_ok(texsim_device_save(&options.device, scratch_path("p/summary.json"), &error), &error);
    assert_contains(run_command("replay s t.csv --device p/summary.json --out p").err,
                    "p/summary.json: this is an input");
}

TEST(results_may_lie_beside_inputs_and_replace_earlier_ones)
{
    for (int again = 0; again < 2; again++) {
        assert_status(run_command("replay s t.csv --fps 1 --out ."), 0);
        assert_status(run_command("replay s t.csv --fps 1 --out s"), 0);
        assert_status(run_command("import trace --tour s --out s/tour.csv"), 0);
        assert_status(run_command("sweep s t.csv --fps 1 --vary linger=1,2 --shard 1/1 --out ."),
                      0);
        assert_status(run_command("merge . --out ."), 0);
    }
}

/* Fails when a command gains an output that the program's list of names lacks. */
TEST(each_file_that_a_command_writes_is_known)
{
    assert_status(run_command("demo"), 0);
    const char *const commands[] = {
        "replay s t.csv --fps 1 --perfetto",
        "replay demo/forza-horizon/scene demo/forza-horizon/trace.csv --to 1 --rings-png 1",
        "validate files capture.csv --no-cache",
        "sweep s t.csv --fps 1 --vary linger=1,2 --shard 1/1",
        "import elden-ring demo/elden-ring/install --map 'm10_*'",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *command = test_text("%s --out known%zu", commands[i], i);
        assert_status(run_command(command), 0);
        const char *flag = strstr(command, "import") ? "params" : "draw-params";
        texsim_error error;
        directory_listing listing = {0};
        assert_ok(directory_list(scratch_path(test_text("known%zu", i)), &listing, &error), &error);
        assert_true(listing.entries.count > 1);
        for (size_t file = 0; file < listing.entries.count; file++) {
            const char *path = test_text("known%zu/%s", i, listing.entries.items[file].name);
            assert_contains(run_command(test_text("%s --%s %s", command, flag, path)).err,
                            test_text("%s: this is an input", path));
        }
        directory_listing_free(&listing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_input_is_spared),
        cmocka_unit_test(a_device_profile_is_an_input),
        cmocka_unit_test(results_may_lie_beside_inputs_and_replace_earlier_ones),
        cmocka_unit_test(each_file_that_a_command_writes_is_known),
    };
    return cmocka_run_group_tests(tests, make_inputs, NULL);
}
