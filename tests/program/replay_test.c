/* texsim replay, end to end. */
#include "base/array.h"
#include "io/json.h"
#include "support/files.h"
#include "support/program.h"
#include "support/test.h"
#include "table/table.h"

#include <string.h>

#define EXAMPLE(game) source_path("traces/" game "/scene"), source_path("traces/" game "/trace.csv")
#define STORMVEIL shared_path("scenes/stormveil"), shared_path("scenes/stormveil/walk.csv")

static json_t *summary_of(program_result result)
{
    texsim_error error;
    assert_status(result, 0);
    json_t *summary = json_parse(span_of_text(result.out), &error);
    assert_ok(summary, &error);
    return summary;
}

static double measured(program_result result, const char *name)
{
    json_t *summary = summary_of(result);
    double value = json_number_value(json_object_get(json_object_get(summary, "measured"), name));
    json_decref(summary);
    return value;
}

/* All of a summary that must be the same from run to run. */
static const char *modelled(program_result result)
{
    texsim_error error;
    json_t *summary = summary_of(result);
    assert_int_equal(json_object_del(summary, "command") | json_object_del(summary, "measured"), 0);
    char *text = json_take_text(summary, &error);
    const char *kept = test_text("%s", text);
    texsim_text_free(text);
    return kept;
}

typedef struct projection {
    size_t column_count;
    buffer text;
} projection;

static bool project_row(void *context, table *t, texsim_error *error)
{
    projection *p = context;
    for (size_t i = 0; i < p->column_count; i++)
        buffer_printf(&p->text, "%s%c", table_text(t, i), i + 1 < p->column_count ? ',' : '\n');
    return buffer_check(&p->text, error);
}

/* The rows of a table, cut to the columns that `header` names. */
static const char *columns_of(const char *path, const char *header)
{
    texsim_error error;
    table_column columns[16];
    projection p = {0};
    for (const char *at = header; at[0] && at[0] != '\n'; at += at[0] == ',') {
        size_t length = strcspn(at, ",\n");
        columns[p.column_count++] =
            (table_column){test_text("%.*s", (int)length, at), .required = true};
        at += length;
    }
    assert_ok(table_read(path, &(table_format){columns, p.column_count, .row = project_row}, &p,
                         NULL, &error),
              &error);
    const char *text = test_text("%.*s", (int)p.text.size, (const char *)p.text.data);
    buffer_free(&p.text);
    return text;
}

TEST(the_elden_ring_example_switches_where_its_rows_say)
{
    const char *out = scratch_path("elden");
    program_result result =
        RUN_TEXSIM("replay", EXAMPLE("elden-ring"), "--fps", "10", "--out", out);
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "pressure frees nothing");

    /* At 5 m/s the first cart, 3 m to the side, is within 19 m from 7.85 s and beyond 21 m
     * from 16.36 s. */
    const char *switches = columns_of(test_text("%s/switches.csv", out), "time,instance,level");
    assert_contains(switches, "\n7.9,cart-1,0\n");
    assert_contains(switches, "\n16.4,cart-1,1\n");
    assert_contains(switches, "\n58,knight,1\n");
    assert_contains(read_text(test_text("%s/summary.json", out)), "\"frames\": 801");
}

TEST(the_sunset_example_keeps_to_a_budget)
{
    const char *limits[] = {"peak_resident_bytes>12MiB", "refusals==0", "evictions==0"};
    assert_status(RUN_TEXSIM("replay", EXAMPLE("sunset-overdrive"), "--budget", "12MiB",
                             "--fail-if", limits[0], "--fail-if", limits[1], "--fail-if",
                             limits[2]),
                  0);
    program_result unlimited =
        RUN_TEXSIM("replay", EXAMPLE("sunset-overdrive"), "--json", "--fail-if", limits[0]);
    assert_status(unlimited, 1);
    assert_contains(unlimited.err, "texsim: failed: peak_resident_bytes>12MiB: it is ");
    assert_contains(unlimited.out, "\"digest\"");
}

TEST(diff_is_a_gate_on_two_runs)
{
    const char *a = scratch_path("both");
    const char *b = scratch_path("on-demand");
    assert_status(RUN_TEXSIM("replay", EXAMPLE("elden-ring"), "--out", a), 0);
    assert_status(RUN_TEXSIM("replay", EXAMPLE("elden-ring"), "--out", b, "--residency=on-demand"),
                  0);
    program_result result = RUN_TEXSIM("diff", a, b, "--fail-if", "read_bytes>+10%");
    assert_status(result, 1);
    assert_contains(result.out, "both -> on-demand");
    assert_contains(strstr(result.out, "the change in bytes read"), "masonry");
    assert_status(RUN_TEXSIM("diff", b, a, "--json", "--fail-if", "read_bytes>+10%"), 0);
}

TEST(bad_input_gets_one_line_and_leaves_the_last_result)
{
    const char *out = scratch_path("kept");
    assert_status(RUN_TEXSIM("replay", EXAMPLE("elden-ring"), "--out", out), 0);
    const char *before = read_text(test_text("%s/summary.json", out));
    const char *trace = scratch_write_text("back.csv", "time,x,y,z\n14.2,0,0,0\n3.05,0,0,0\n");
    program_result result =
        RUN_TEXSIM("replay", source_path("traces/elden-ring/scene"), trace, "--out", out);
    assert_status(result, 2);
    assert_contains(result.err, test_text("texsim: error: %s:3: time goes back", trace));
    assert_string_equal(strchr(result.err, '\n'), "\n");
    assert_string_equal(result.out, "");
    assert_status(RUN_TEXSIM("replay", EXAMPLE("elden-ring"), "--out", out, "--from", "999"), 2);
    assert_string_equal(read_text(test_text("%s/summary.json", out)), before);
}

TEST(stormveil_matches_an_independent_implementation)
{
    const char *out = scratch_path("stormveil");
    program_result result =
        RUN_TEXSIM("replay", STORMVEIL, "--fps", "30", "--residency", "on-demand", "--device",
                   "instant", "--linger", "0", "--out", out, "--json");
    assert_true(measured(result, "decoded_bytes") > 0 && measured(result, "failed_files") == 0);
    const char *tables[] = {"frames.csv", "switches.csv"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const char *expected = shared_path(test_text("scenes/stormveil/expected/%s", tables[i]));
        const char *header = read_text(expected);
        assert_true(strcmp(columns_of(test_text("%s/%s", out, tables[i]), header),
                           columns_of(expected, header)) == 0);
    }
}

TEST(stormveil_is_the_same_however_the_work_is_done)
{
    const char *expected = modelled(RUN_TEXSIM("replay", STORMVEIL, "--json", "--threads", "1"));
    const char *ways[] = {"--threads=2", "--threads=4", "--selection=scan", "--decode=none"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_string_equal(modelled(RUN_TEXSIM("replay", STORMVEIL, "--json", ways[i])), expected);
}

TEST(missing_files_are_named_and_counted_and_change_nothing)
{
    const char *expected = modelled(RUN_TEXSIM("replay", STORMVEIL, "--json", "--decode", "none"));
    scratch_write_text("root/asset/aet/aet230/aet230_231.tpf.dcx", "not a texture");
    program_result result =
        RUN_TEXSIM("replay", STORMVEIL, "--json", "--root", scratch_path("root"));
    assert_contains(result.err, "texsim: warning: ");
    assert_contains(result.err, ".tpf.dcx");
    assert_true(measured(result, "failed_files") == 30);
    assert_string_equal(modelled(result), expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_elden_ring_example_switches_where_its_rows_say),
        cmocka_unit_test(the_sunset_example_keeps_to_a_budget),
        cmocka_unit_test(diff_is_a_gate_on_two_runs),
        cmocka_unit_test(bad_input_gets_one_line_and_leaves_the_last_result),
        cmocka_unit_test(stormveil_matches_an_independent_implementation),
        cmocka_unit_test(stormveil_is_the_same_however_the_work_is_done),
        cmocka_unit_test(missing_files_are_named_and_counted_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
