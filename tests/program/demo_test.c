/* texsim demo, and the commands that it suggests. */
#include "base/array.h"
#include "io/file.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* In the scratch folder, stopping at the first command that fails. */
static program_result run_as_typed(const char *commands)
{
    const char *script = test_text("set -e; cd \"$1\"; texsim() { \"$0\" \"$@\"; }\n%s", commands);
    return RUN("bash", "-c", script, texsim_program(), scratch_path(""));
}

static program_result demo(void)
{
    static program_result result;
    if (!result.out)
        result = run_as_typed("texsim demo");
    assert_status(result, 0);
    return result;
}

TEST(it_leaves_a_scene_a_trace_and_a_run_for_each_game)
{
    static const char *const games[] = {"elden-ring", "sunset-overdrive", "forza-horizon"};
    assert_string_equal(demo().err, "");
    assert_contains(demo().out, "mips short  visible switches");
    assert_contains(demo().out, "Sharpness is not measured for forza-horizon");
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *folder = scratch_path(test_text("demo/%s", games[i]));
        assert_contains(read_text(test_text("%s/scene/scene.json", folder)), games[i]);
        assert_contains(read_text(test_text("%s/trace.csv", folder)), "load_begin");
        const char *summary = read_text(test_text("%s/run/summary.json", folder));
        assert_contains(summary, "\"failed_files\": 0,");
        assert_null(strstr(summary, "\"files\": 0,"));
    }
}

TEST(what_it_says_to_open_is_there_and_what_it_suggests_runs)
{
    const char *advice = strstr(demo().out, "Try next:\n");
    assert_present(advice);
    size_t count = 0;
    for (const char *at = strstr(demo().out, "\n  demo/"); at;
         at = strstr(at + 1, "\n  demo/"), count++)
        assert_true(
            file_examine(scratch_path(test_text("%.*s", (int)strcspn(at + 3, ",\n"), at + 3)))
                .size > 0);
    assert_int_equal(count, 4);
    program_result result = run_as_typed(advice + strlen("Try next:\n"));
    assert_status(result, 0);
    assert_contains(result.out, "large enough for every load");
}

TEST(its_mod_fails_the_suggested_check_and_passes_after_the_suggested_fit)
{
    static const struct {
        int status;
        const char *words;
    } steps[] = {{1, "Does not fit"}, {0, "hd-pack-lite"}, {0, "0 errors"}};
    const char *line = strstr(demo().out, "  texsim check ");
    assert_present(line);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        size_t length = strcspn(line, "\n");
        program_result result = run_as_typed(test_text("%.*s", (int)length, line));
        assert_status(result, steps[i].status);
        assert_contains(result.out, steps[i].words);
        line += length + 1;
    }
}

static double number_after(const char *json, const char *key)
{
    const char *place = strstr(json, key);
    assert_present(place);
    return strtod(place + strcspn(place, "0123456789"), NULL);
}

TEST(the_elden_ring_install_imports_back_with_the_same_sharpness)
{
    demo();
    program_result result =
        run_as_typed("cd demo/elden-ring\n"
                     "texsim import elden-ring install --map 'm10_*' --map 'm60_*' --dungeon-range "
                     "none --out back\n"
                     "texsim replay back trace.csv --decode none --json > back.json\n");
    assert_status(result, 0);
    const char *own = read_text(scratch_path("demo/elden-ring/run/summary.json"));
    const char *back = read_text(scratch_path("demo/elden-ring/back.json"));
    static const char *const figures[] = {"\"mips_short\"", "\"mips_magnified\"",
                                          "\"visible_switches\""};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        assert_true(number_after(own, figures[i]) > 0);
        assert_near(number_after(back, figures[i]), number_after(own, figures[i]), 1e-5);
    }
}

TEST(it_ends_by_comparing_the_policies_on_a_gltf_level)
{
    const char *verdict = strstr(demo().out, "The least memory that stays within 0.1 mips");
    assert_present(verdict);
    assert_contains(verdict, "elden-ring never does");
    assert_true(number_after(verdict, "per-mip takes") <
                number_after(verdict, "sunset-overdrive takes"));
    const char *summary = read_text(scratch_path("demo/per-mip/run/summary.json"));
    assert_contains(summary, "\"failed_files\": 0,");
    assert_null(strstr(summary, "\"files\": 0,"));

    program_result result = run_as_typed("cd demo/per-mip\n"
                                         "texsim import gltf install/level.gltf --out back\n"
                                         "cmp back/instances.csv scene/instances.csv\n"
                                         "texsim inspect install\n");
    assert_status(result, 0);
    assert_contains(result.out, "40 images");
    assert_contains(result.out, "textures/ashlar.dds ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leaves_a_scene_a_trace_and_a_run_for_each_game),
        cmocka_unit_test(what_it_says_to_open_is_there_and_what_it_suggests_runs),
        cmocka_unit_test(its_mod_fails_the_suggested_check_and_passes_after_the_suggested_fit),
        cmocka_unit_test(the_elden_ring_install_imports_back_with_the_same_sharpness),
        cmocka_unit_test(it_ends_by_comparing_the_policies_on_a_gltf_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
