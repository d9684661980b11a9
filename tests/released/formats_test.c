/* What texsim 0.1.0 wrote still opens, and its replays keep their digests. */
#include "base/array.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

typedef struct pinned_replay {
    const char *game, *options, *digest;
} pinned_replay;

static const pinned_replay samples[] = {
    {"elden-ring", "", "8f17ae32ce738f42"},
    {"elden-ring", "--fps trace --start warm --unswitched full", "5821603387cd8dda"},
    {"elden-ring", "--residency on-demand --device hdd", "afdb1325c0ca6b1b"},
    {"elden-ring", "--residency on-demand --device instant --linger 0 --fps 30",
     "03ae6b050a6691de"},
    {"elden-ring", "--residency on-demand --budget 24MiB --device sata-ssd", "cede0a03f26f7081"},
    {"elden-ring", "--activation all --border-scale 2 --fov 60 --pressure 1", "f4b1d615549a4147"},
    {"elden-ring", "--residency on-demand --device profile.json", "2136f418fd721948"},
    {"sunset-overdrive", "", "64d2280c45396b70"},
    {"sunset-overdrive", "--screen-height 2160 --device hdd", "479eabdcd7665c62"},
    {"sunset-overdrive", "--budget 8MiB --linger 1", "d1645ac27a68501c"},
    {"sunset-overdrive", "--activation all --device instant --fov 70", "b74d3e840242111a"},
    {"forza-horizon", "", "976be3d0d4dabe57"},
    {"forza-horizon", "--device hdd --tiles-per-frame 8", "595f868b87e385cb"},
    {"forza-horizon", "--budget 36MiB --device sata-ssd", "5f31c7fe260e3fb9"},
    {"forza-horizon", "--fov 30 --border-scale 3 --device hdd", "f175031de68a7a08"},
};

static const struct {
    const char *options, *digest;
} stormveil[] = {
    {"", "28d033cb1e0a876d"},
    {"--fps 30 --residency on-demand --device instant --linger 0", "aaa51f5aa2c5c7ed"},
    {"--residency on-demand --device hdd --budget 40MiB", "046e13ec1ea8907d"},
    {"--activation all --start warm --unswitched full --fov 50", "740c37e66d063be2"},
};

/* Runs `texsim ARGUMENTS` in a folder, and gives what it printed. */
static const char *texsim_in(const char *folder, const char *arguments)
{
    program_result result =
        RUN("bash", "-c", test_text("cd \"$1\" && \"$0\" %s", arguments), texsim_program(), folder);
    assert_status(result, 0);
    return result.out;
}

static const char *in_fixtures(const char *arguments)
{
    return texsim_in(source_path("tests/released/format-1"), arguments);
}

static void assert_digest(const char *summary, const char *digest)
{
    assert_contains(summary, test_text("\"digest\": \"%s\"", digest));
}

/* Forza Horizon's ka column holds a tangent, to its last bit, and its trace zooms through hundreds
 * of them. */
static bool records_a_zoom(const pinned_replay *p)
{
    return strcmp(p->game, "forza-horizon") == 0 && !strstr(p->options, "--fov");
}

static void replay_samples(bool with_zoom)
{
    for (const pinned_replay *p = samples; p < samples + COUNT_OF(samples); p++) {
        if (records_a_zoom(p) != with_zoom)
            continue;
        const char *replay =
            test_text("replay %s/scene %s/trace.csv --json %s", p->game, p->game, p->options);
        assert_digest(in_fixtures(replay), p->digest);
        assert_digest(in_fixtures(test_text("%s --selection scan", replay)), p->digest);
    }
}

TEST(the_sample_scenes_keep_their_digests)
{
    replay_samples(false);
}

TEST(the_samples_that_record_a_zoom_keep_their_digests)
{
    skip_on_windows("a few tangents differ from glibc's in the last bit");
    replay_samples(true);
}

TEST(stormveil_keeps_its_digests)
{
    for (size_t i = 0; i < COUNT_OF(stormveil); i++) {
        const char *replay =
            test_text("replay . walk.csv --json --decode none %s", stormveil[i].options);
        assert_digest(texsim_in(shared_path("scenes/stormveil"), replay), stormveil[i].digest);
    }
}

TEST(a_stored_run_compares_with_the_same_replay_made_now)
{
    const char *now = scratch_path("run");
    in_fixtures(test_text("replay elden-ring/scene elden-ring/trace.csv --fps 2 --residency "
                          "on-demand --device hdd --budget 32MiB --out '%s'",
                          now));
    static const char *const figures[] = {"peak_resident_bytes", "read_bytes", "switches",
                                          "blurry_instance_seconds"};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        in_fixtures(test_text("diff run '%s' --fail-if '%s!=+0'", now, figures[i]));
    assert_string_equal(read_text(test_text("%s/switches.csv", now)),
                        read_text(source_path("tests/released/format-1/run/switches.csv")));
}

static const char *merge_stored_shards(const char *game)
{
    const char *merged = scratch_path(game);
    const char *text = in_fixtures(test_text("merge sweeps/%s --out '%s'", game, merged));
    const char *stored = test_text("tests/released/format-1/sweeps/%s/sweep.csv", game);
    assert_string_equal(read_text(test_text("%s/sweep.csv", merged)),
                        read_text(source_path(stored)));
    return text;
}

TEST(stored_shards_merge_into_the_table_that_they_gave)
{
    assert_contains(merge_stored_shards("elden-ring"), "blur");
    assert_contains(merge_stored_shards("forza-horizon"), "stale frames");
}

TEST(a_stored_capture_keeps_its_verdicts)
{
    const char *result = in_fixtures("validate elden-ring/scene capture.csv --json");
    assert_contains(result,
                    "\"compared\": 5,\n  \"agree\": 3,\n  \"too_low\": 1,\n  \"too_high\": 1,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_scenes_keep_their_digests),
        cmocka_unit_test(the_samples_that_record_a_zoom_keep_their_digests),
        cmocka_unit_test(stormveil_keeps_its_digests),
        cmocka_unit_test(a_stored_run_compares_with_the_same_replay_made_now),
        cmocka_unit_test(stored_shards_merge_into_the_table_that_they_gave),
        cmocka_unit_test(a_stored_capture_keeps_its_verdicts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
