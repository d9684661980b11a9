/* Comparing two saved runs. */
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/validating.h"
#include "texsim/diff.h"

#include <string.h>

FUZZ_TARGET(run);

static const char *summary_of(int budget, int peak)
{
    return test_text(
        "{\"format\": 1, \"game\": \"elden-ring\", \"digest\": \"%d\", \"settings\": {\"fps\": 60, "
        "\"budget\": %d, \"device\": {\"calibrated\": false}}, \"peak_resident_bytes\": %d, "
        "\"load_latency\": {\"p50\": null}, \"tiles_written\": [1, %d], \"measured\": "
        "{\"threads\": 2}}",
        peak, budget, peak, peak);
}

static const char *write_run(const char *name, int peak, const char *assets)
{
    scratch_write_text(test_text("%s/summary.json", name), summary_of(peak * 2, peak));
    scratch_write_text(
        test_text("%s/asset_totals.csv", name),
        test_text("asset,bytes_at_peak,read_bytes,blurry_instance_seconds\n%s", assets));
    return scratch_path(name);
}

typedef struct comparison {
    const char *a, *b;
    char *text, *json;
} comparison;

static bool compare(void *context, texsim_error *error)
{
    comparison *c = context;
    texsim_text_free(c->text);
    texsim_text_free(c->json);
    texsim_run *a = texsim_run_load(c->a, error);
    texsim_run *b = a ? texsim_run_load(c->b, error) : NULL;
    c->text = b ? texsim_diff_text(a, b, error) : NULL;
    c->json = c->text ? texsim_diff_json(a, b, error) : NULL;
    texsim_run_free(a);
    texsim_run_free(b);
    return c->json != NULL;
}

static comparison shown;

TEST(it_shows_what_differs_and_the_assets_behind_it)
{
    const char *more = "";
    for (int i = 0; i < 9; i++)
        more = test_text("%sleaf%d,1,0,0\n", more, i);
    shown.a = write_run("a", 100, "same,50,0,0\nrock,20,0,0\ngone,30,0,0\n");
    shown.b = write_run("b", 200, test_text("%sSAME,50,0,0\nrock,141,0,0\n", more));
    sweep_allocations(compare, &shown);

    assert_contains(shown.text, "200 -> 400");
    assert_null(strstr(shown.text, "fps"));
    assert_null(strstr(shown.text, "SAME"));
    assert_null(strstr(shown.text, "measured"));
    assert_contains(shown.text, "100 B         200 B        +100 B  +100 %");
    assert_contains(shown.text, "tiles_written.1");
    assert_contains(shown.text, "memory at the peak\n  rock ");
    assert_contains(strstr(shown.text, "rock"),
                    "gone                                        30 B           0 B");
    assert_contains(shown.text, "(3 more)");
    assert_contains(shown.json, "\"change\": 121");
}

TEST(summaries_alone_give_the_figures)
{
    texsim_error error;
    shown.a = shown.b = scratch_write_text("alone.json", summary_of(1, 1));
    assert_ok(compare(&shown, &error), &error);
    assert_contains(shown.text, "the same records");
    assert_contains(shown.text, "compare two folders");
}

TEST(other_files_are_refused_by_name)
{
    texsim_error error;
    assert_refused(texsim_run_load(scratch_write_text("x.json", "{\"format\": 1}"), &error), &error,
                   "x.json: this is not a replay's summary");
    assert_refused(texsim_run_load(scratch_write_text("x.json", "{\"format\": 2}"), &error), &error,
                   "newer texsim");
    assert_refused(texsim_run_load(write_run("c", 1, "a,1,1,1\nA,1,1,1\n"), &error), &error,
                   "asset_totals.csv:3");
    assert_refused(texsim_run_load(scratch_path(""), &error), &error, "summary.json: cannot read");
    const char *many = "0";
    for (int i = 0; i < 12; i++)
        many = test_text("%s,%s", many, many);
    many = test_text("{\"format\": 1, \"digest\": \"\", \"settings\": {}, \"x\": [%s]}", many);
    assert_refused(texsim_run_load(scratch_write_text("x.json", many), &error), &error,
                   "4096 values");
}

TEST(a_damaged_summary_is_survived)
{
    sweep_damage(run, span_of_text(summary_of(1, 2)), CUTS_ARE_REFUSED);
}

TEST(a_long_name_is_whole_and_json_lists_every_change)
{
    texsim_error error;
    const char *name = "textures/a/long/way/down/among/the/folders/wall.texture", *more = "";
    for (int i = 0; i < 9; i++)
        more = test_text("%sleaf%d,1,0,0\n", more, i);
    shown.a = write_run("a", 1000000, "");
    shown.b = write_run("b", 1000001, test_text("%s%s,7,0,0\n", more, name));
    assert_ok(compare(&shown, &error), &error);
    assert_contains(shown.text, test_text("  %s\n%47s0 B", name, ""));
    assert_contains(shown.text, " +1 B\n");
    assert_contains(shown.json, "\"asset\": \"leaf8\"");
}

/* A run as this version saves it. `more` is JSON members, each with a comma after it. */
static const char *write_new_run(const char *name, const char *game, const char *more,
                                 const char *assets)
{
    scratch_write_text(test_text("%s/summary.json", name),
                       test_text("{%s \"format\": 1, \"game\": \"%s\", \"digest\": \"%s\", "
                                 "\"peak_resident_bytes\": 100}",
                                 more, game, name));
    scratch_write_text(test_text("%s/asset_totals.csv", name),
                       test_text("asset,bytes_at_peak,read_bytes,blurry_instance_seconds,"
                                 "mips_short,visible_switches\n%s",
                                 assets));
    return scratch_path(name);
}

#define COMPLETE "\"settings\": {}, \"incomplete\": {\"stand_ins\": 0},"

static const char *row_of(const char *name)
{
    const char *row = strstr(shown.text, test_text("\n  %s ", name));
    assert_present(row);
    return test_text("%.*s", (int)strcspn(row + 1, "\n"), row + 1);
}

TEST(what_would_mislead_is_said)
{
    texsim_error error;
    shown.a = write_new_run("both", "elden-ring",
                            COMPLETE "\"trace_hash\": \"1\", \"read_bytes\": 10, \"initial_load\": "
                                     "{\"read_bytes\": 900}, \"notes\": [\"Shared.\"],",
                            "");
    shown.b = write_new_run("starved", "elden-ring",
                            "\"settings\": {\"draw_params\": \"wide.csv\"}, \"incomplete\": "
                            "{\"stand_ins\": 7}, \"trace_hash\": \"2\", \"read_bytes\": 300, "
                            "\"initial_load\": {\"read_bytes\": 20}, \"ka_below_1_seconds\": 12, "
                            "\"assets\": 15, \"assets_met\": 1, \"notes\": [\"Shared.\"],",
                            "");
    sweep_allocations(compare, &shown);
    assert_contains(shown.text, "followed different traces");
    assert_contains(row_of("draw_params"), "none -> wide.csv");
    assert_contains(row_of("peak_resident_bytes"), " 100 B      at least 100 B");
    assert_contains(row_of("read_bytes"), "+290 B");
    assert_contains(row_of("read_bytes_with_initial_load"), "-590 B");
    assert_contains(shown.text, "In B: The scene has 7 stand-ins");
    assert_contains(shown.text, "In B: kA was below 1 for 12 s");
    assert_contains(shown.text, "1 of the scene's 15 assets");
    assert_contains(shown.text, "In both: Shared.");
    assert_string_equal(json_at_path(shown.json, "same_trace"), "false");
    assert_string_equal(json_at_path(shown.json, "memory_is_at_least"), "{\"a\":false,\"b\":true}");

    shown.a = write_run("released", 100, "");
    assert_ok(compare(&shown, &error), &error);
    assert_null(strstr(shown.text, "different traces"));
    assert_contains(row_of("draw_params"), "not recorded -> wide.csv");
    assert_contains(row_of("ka_below_1_seconds"), "not recorded");
    assert_contains(row_of("tiles_written.0"), "not recorded");
    assert_string_equal(json_at_path(shown.json, "same_trace"), "null");
    assert_string_equal(json_at_path(shown.json, "memory_is_at_least.a"), "null");
}

TEST(sharpness_leads_and_parts_of_an_asset_count_towards_it)
{
    texsim_error error;
    shown.a = write_new_run("whole", "elden-ring",
                            COMPLETE "\"mips_short\": {\"mean\": 0.5}, \"visible_switches\": 4,",
                            "rock,100,0,0,0.5,4\n");
    shown.b = write_new_run("split", "per-mip",
                            COMPLETE "\"mips_short\": {\"mean\": 0.125}, \"visible_switches\": 9,",
                            "rock/a,21,0,0,0.125,9\nrock/n,2,0,0,0,0\n");
    assert_ok(compare(&shown, &error), &error);
    assert_contains(row_of("game"), "elden-ring -> per-mip");
    assert_contains(row_of("mips_short.mean"), "-0.375  -75 %");
    assert_contains(strstr(shown.text, "the change in visible switches\n  rock "), "\nFigures");
    assert_string_equal(json_at_path(shown.json, "assets.bytes_at_peak"),
                        "[{\"a\":100,\"b\":23,\"change\":-77,\"asset\":\"rock\"}]");

    shown.a =
        write_new_run("unsized", "elden-ring",
                      COMPLETE "\"mips_short\": null, \"sharpness_unmeasured\": \"no sizes\",",
                      "rock,100,0,0,,\n");
    assert_ok(compare(&shown, &error), &error);
    assert_contains(row_of("mips_short.mean"), "none");
    assert_contains(shown.text, "In A: Sharpness was not measured: no sizes.");
    assert_string_equal(json_at_path(shown.json, "assets.mips_short"), "[]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_what_differs_and_the_assets_behind_it),
        cmocka_unit_test(summaries_alone_give_the_figures),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_damaged_summary_is_survived),
        cmocka_unit_test(a_long_name_is_whole_and_json_lists_every_change),
        cmocka_unit_test(what_would_mislead_is_said),
        cmocka_unit_test(sharpness_leads_and_parts_of_an_asset_count_towards_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
