/* Comparing two saved runs. */
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_what_differs_and_the_assets_behind_it),
        cmocka_unit_test(summaries_alone_give_the_figures),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_damaged_summary_is_survived),
        cmocka_unit_test(a_long_name_is_whole_and_json_lists_every_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
