/* What a result says of the picture, and of what it leaves out: printed, as JSON and in tables. */
#include "texsim/report.h"

#include "io/json.h"
#include "scene/builder.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/stage.h"
#include "support/test.h"
#include "texsim/repackage.h"

#include <math.h>
#include <string.h>

typedef struct outputs {
    const char *text; /* with each run of spaces and line ends as one space */
    const char *json; /* compact */
} outputs;

static const char *joined(char *text)
{
    size_t length = 0;
    for (const char *c = text; *c; c++)
        if (!strchr(" \n", *c) || !strchr(" \n", c[1]))
            text[length++] = (char)(*c == '\n' ? ' ' : *c);
    return test_text("%.*s", (int)length, text);
}

static const char *file_of(const char *name)
{
    return read_text(scratch_path(test_text("run/%s", name)));
}

static outputs report_on(stage *s)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_repackage(s->scene, &s->options, &error);
    assert_ok(scene, &error);
    texsim_report_setup where = {scratch_path("run"), scene, .trace = s->trace};
    texsim_report *report = texsim_report_create(&where, &error);
    texsim_observer observer = texsim_report_observer(report);
    texsim_setup setup = {scene, &s->options, s->policy, &observer, .observer_count = 1};
    texsim_summary *summary = report ? texsim_replay(&setup, s->trace, &error) : NULL;
    assert_ok(summary && texsim_report_finish(report, summary, &error), &error);

    char *text = texsim_summary_text(summary, scene, &error);
    buffer json = {0};
    json_take_compact(json_read(scratch_path("run/summary.json"), &error), &json);
    outputs out = {joined(text), test_text("%.*s", (int)json.size, (const char *)json.data)};
    buffer_free(&json);
    texsim_text_free(text);
    texsim_summary_free(summary);
    texsim_report_free(report);
    texsim_scene_free(scene);
    return out;
}

/* One cube that turns full within 4 m, seen from 20 m, 5.355 m and 3 m. The screen could show
 * 2,742 / d of its texels, which is 512 at the second place. */
static stage *approach(void)
{
    stage *s = stage_open("elden-ring");
    STAGE_INSTANCE(s, 0, stage_row(s, 5, 1, 1, 100), stage_asset(s, 100, 1000, TEXSIM_PIN_NONE));
    stage_path(s, 0, 20, NULL);
    stage_path(s, 1, 1080 / tan(21.5 * acos(-1) / 180) / 512, NULL);
    stage_path(s, 2, 3, NULL);
    stage_set(s, "fps", "trace");
    return s;
}

static stage *sized_approach(void)
{
    texsim_error error;
    stage *s = approach();
    texsim_texture texture = {0, "albedo", .forms[TEXSIM_FULL] = {1024, 1024, 11, "BC7"}};
    assert_ok(texsim_scene_add_texture(s->scene, &texture, &error), &error);
    return s;
}

static outputs report_with(texsim_incomplete incomplete, const char *budget)
{
    stage *s = approach();
    texsim_scene_set_incomplete(s->scene, &incomplete);
    stage_set(s, "budget", budget);
    return report_on(s);
}

TEST(what_is_left_out_leads_and_no_budget_is_met)
{
    const struct {
        texsim_incomplete incomplete;
        const char *words;
    } cases[] = {
        {{.stand_ins = 2000, .missing_models = 1},
         "2,000 stand-ins without textures, 1 missing model."},
        {{.missing_packages = 6, .named_packages = 100}, "6 missing packages of the 100 named."},
        {{.unmeasured_forms = 2}, "2 forms of unknown size."},
        {{.ignored_mod_files = 1}, "1 mod file that could not be counted."},
        {{.missing_maps = 1, .missing_materials = 3}, "1 unreadable map, 3 missing materials."},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        outputs out = report_with(cases[i].incomplete, "1MiB");
        assert_contains(out.text,
                        test_text("1 switch INCOMPLETE The scene has %s", cases[i].words));
        assert_contains(out.text, "at least 1.07 KiB 1 MiB, CANNOT TELL");
        assert_null(strstr(out.text, " met"));
        assert_contains(out.json, "\"memory_is_at_least\":true");
    }
    outputs out = report_with(cases[0].incomplete, "1000");
    assert_contains(out.text, "EXCEEDED by at least 100 B");
    assert_contains(out.json, "\"incomplete\":{\"stand_ins\":2000,");
}

TEST(a_few_missing_packages_are_named_and_change_no_verdict)
{
    outputs out =
        report_with((texsim_incomplete){.missing_packages = 5, .named_packages = 100}, "1MiB");
    assert_contains(out.text, "Left out The scene has 5 missing packages of the 100 named.");
    assert_contains(out.text, "1 MiB, met");
    assert_null(strstr(out.text, "at least"));
    assert_contains(out.json, "\"memory_is_at_least\":false");
}

TEST(a_result_says_how_much_of_the_scene_it_met)
{
    texsim_error error;
    stage *s = approach();
    uint32_t distant = stage_asset(s, 100, 1000, TEXSIM_PIN_NONE);
    STAGE_INSTANCE(s, 5000, 0, distant);
    assert_ok(texsim_scene_set_asset_mod(s->scene, distant, "pack", &error), &error);
    outputs out = report_on(s);
    assert_contains(out.text,
                    "The path used 1 of the scene's 2 assets, and NONE of the 1 from mods. "
                    "Other places may need more memory.");
    assert_contains(out.json, "\"assets\":2,\"assets_met\":1,");
    assert_contains(file_of("asset_totals.csv"), "\na1,0,0,0,0,0,0,0,,,0\n");
}

TEST(pressure_stands_beside_the_blur)
{
    stage *s = approach();
    stage_set(s, "pressure", "4"); /* for three frames of a second each */
    stage_set(s, "budget", "1MiB");
    outputs out = report_on(s);
    assert_contains(out.text, "0 with no texture kA was below 1 for 3 s.");
    assert_contains(out.text, "met under pressure");
    assert_contains(out.json, "\"ka_below_1_seconds\":3");
    assert_null(strstr(report_on(approach()).text, "kA"));
}

static bool never_settled(const void *state)
{
    (void)state;
    return false;
}

TEST(settling_does_not_stand_alone_while_the_picture_is_not_complete)
{
    stage *s = approach();
    stage_path(s, 3, 1, "cut");
    stage_path(s, 4, 50, NULL);
    stage_set(s, "residency", "on-demand");
    stage_set(s, "pressure", "0");
    stage_set(s, "budget", "500");
    outputs out = report_on(s);
    assert_contains(out.text, "after the cut at 3 s Loading stopped while the budget still refused "
                              "1 form (1 time of 2). A complete picture took up to 1 s.");
    assert_contains(out.json,
                    "\"time\":3,\"seconds\":0,\"refused_forms\":1,\"complete_seconds\":1}");

    s = approach();
    s->policy = &(texsim_policy){"busy", .is_settled = never_settled};
    assert_contains(report_on(s).text, "while the policy still had work to do (1 time of 1). The "
                                       "picture was never complete (1 time).");
}

TEST(reads_in_all_include_the_initial_load)
{
    stage *s = approach();
    assert_contains(report_on(s).text, "initial load after it in all");
    assert_contains(report_on(s).text, "Read 550 B 0 B 550 B");
    stage_set(s, "residency", "on-demand");
    assert_contains(report_on(s).text, "Read 50 B 500 B 550 B");
}

TEST(the_settings_name_the_rows_that_were_laid_over_the_scene)
{
    texsim_error error;
    stage *s = approach();
    assert_ok(scene_set_draw_params_file(s->scene, "wider.csv", &error), &error);
    assert_contains(report_on(s).json, "\"draw_params\":\"wider.csv\"");
    assert_contains(file_of("report.html"), "{\"name\":\"draw-params\",\"value\":\"wider.csv\"");
}

TEST(resident_above_all_that_is_in_use_is_explained)
{
    stage *s = approach();
    assert_null(strstr(report_on(s).text, "still linger"));
    STAGE_INSTANCE(s, 5000, 0, stage_asset(s, 100, 1000, TEXSIM_PIN_NONE));
    stage_path(s, 3, 5001, "cut");
    assert_contains(report_on(s).text, "1.07 KiB 1.07 KiB 2.15 KiB none Resident is the highest");
}

TEST(a_scene_without_sizes_says_why_sharpness_was_not_measured)
{
    outputs out = report_on(approach());
    assert_contains(out.text, "Sharpness was not measured: the scene has no texture sizes");
    assert_contains(out.text, "Environment probes, characters and effects are not counted.");
    assert_contains(out.json,
                    "\"mips_short\":null,\"mips_magnified\":null,\"visible_switches\":null");
    assert_contains(file_of("draw_param_totals.csv"), ",5,1,1,1,1,,\n");
    assert_null(strstr(file_of("report.html"), "{\"title\":\"Mips short"));
}

TEST(sharpness_leads_and_is_in_every_table)
{
    outputs out = report_on(sized_approach());
    assert_contains(out.text, "1 switch Mips short 0.333 on average (95% 1, worst 1): ");
    assert_contains(out.text, "Visible 1 switch: ");
    /* It is half a mip short at 7.57 m, and P is 1 m. */
    assert_contains(out.text, "1 visible on 1 instance; its border is 5 m, and needs to be 9 m ");
    assert_contains(file_of("draw_param_totals.csv"), ",5,1,1,1,1,1,9\n");
    assert_contains(file_of("frames.csv"), ",1,1,1,1,0\n2,2,");
    assert_contains(file_of("frames.csv"), ",1,1,0,0,1\n");
    assert_contains(file_of("asset_totals.csv"), ",0.333333,1,1\n");
    assert_contains(file_of("report.html"), "{\"title\":\"Mips short");
}

TEST(a_row_without_sized_slots_has_no_count_of_visible_switches)
{
    stage *s = sized_approach();
    STAGE_INSTANCE(s, 0, stage_row(s, 6, 1, 1, 100), stage_asset(s, 100, 1000, TEXSIM_PIN_NONE));
    report_on(s);
    assert_contains(file_of("draw_param_totals.csv"), ",6,1,1,1,1,,\n");
    assert_contains(file_of("report.html"), ",6,1,1,null,null]]");
}

TEST(the_border_that_a_row_is_given_hides_its_switches)
{
    texsim_error error;
    stage *s = sized_approach();
    stage_set(s, "fps", "60");
    stage_set(s, "border-scale", "0.5");
    report_on(s);
    assert_contains(file_of("draw_param_totals.csv"), ",17\n");
    texsim_draw_param row = s->scene->draw_params[0];
    for (int border = 17; border >= 15; border -= 2) {
        row.border = border;
        assert_ok(texsim_scene_set_draw_param(s->scene, &row, &error), &error);
        assert_contains(report_on(s).text,
                        border == 17 ? "Visible 0 switches" : "Visible 1 switch");
    }
}

TEST(the_mips_of_a_texture_are_one_asset_to_the_reader)
{
    stage *s = sized_approach();
    stage_set(s, "policy", "per-mip");
    outputs out = report_on(s);
    assert_contains(out.text, "per-mip: 1 asset, ");
    assert_null(strstr(out.text, "Worst rows"));
    /* The whole chain of 1,024 texels in BC7. */
    assert_contains(file_of("asset_totals.csv"), "met\na0,1398128,1398128,");
    assert_null(strstr(file_of("asset_totals.csv"), "@"));
    assert_null(strstr(file_of("report.html"), "a0@"));
    assert_contains(file_of("loads.csv"), "a0@1024x1024,full,1048576,");
}

static bool write_text(void *context, texsim_error *error)
{
    const stage *s = context;
    char *text = texsim_summary_text(s->summary, s->scene, error);
    texsim_text_free(text);
    return text != NULL;
}

TEST(every_failed_allocation_is_reported)
{
    stage *s = sized_approach();
    texsim_scene_set_incomplete(s->scene, &(texsim_incomplete){.stand_ins = 1});
    stage_finish(s);
    sweep_allocations(write_text, s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_leads_and_no_budget_is_met),
        cmocka_unit_test(a_few_missing_packages_are_named_and_change_no_verdict),
        cmocka_unit_test(a_result_says_how_much_of_the_scene_it_met),
        cmocka_unit_test(pressure_stands_beside_the_blur),
        cmocka_unit_test(settling_does_not_stand_alone_while_the_picture_is_not_complete),
        cmocka_unit_test(reads_in_all_include_the_initial_load),
        cmocka_unit_test(the_settings_name_the_rows_that_were_laid_over_the_scene),
        cmocka_unit_test(resident_above_all_that_is_in_use_is_explained),
        cmocka_unit_test(a_scene_without_sizes_says_why_sharpness_was_not_measured),
        cmocka_unit_test(sharpness_leads_and_is_in_every_table),
        cmocka_unit_test(a_row_without_sized_slots_has_no_count_of_visible_switches),
        cmocka_unit_test(the_border_that_a_row_is_given_hides_its_switches),
        cmocka_unit_test(the_mips_of_a_texture_are_one_asset_to_the_reader),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
