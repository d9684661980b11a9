/* Verdicts, and how they are reported. */
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/validating.h"

#include <string.h>

#define BY_NAME CAMERA_COLUMNS "instance,asset,form\n"
#define TIMED CAMERA_COLUMNS "instance,asset,form,time\n"
#define AT_ZERO "f,0,0,0,43,"

static const texsim_validate_setup plain = {0};

/* Row 1 is full below 19 m and low from 21 m. */
static const char *castle(void)
{
    const char *instances = test_text(
        INSTANCE_COLUMNS "%s%s%s%s%s%s%s%s%s%s%s", instance_at("at10", "AEG001_000", "1", 10),
        instance_at("at19", "AEG001_000", "1", 19), instance_at("at21", "AEG001_000", "1", 21),
        instance_at("at40", "AEG001_000", "1", 40), instance_at("at50", "AEG001_000", "1", 50),
        instance_at("at60", "AEG001_000", "1", 60), instance_at("scaled", "AEG001_000", "2", 30),
        instance_at("zero", "AEG001_000", "3", 5), instance_at("endless", "AEG001_000", "4", 5),
        instance_at("rowless", "AEG001_000", "", 5), instance_at("floor", "m10_001", "1", 5));
    return write_scene_tables(
        "castle",
        (scene_tables){"elden-ring",
                       "asset,low_bytes,full_bytes,pin\naet001_000,1,9,\naet002_000,1,9,\n"
                       "aet003_347,1,9,full\naet098_004,1,9,low\nlone,1,,\nunused,1,9,\n",
                       "model,asset,texture\nAEG001_000,aet001_000,brick_a\n"
                       "AEG001_000,aet002_000,\nAEG001_000,aet003_347,\nAEG001_000,aet098_004,\n"
                       "AEG001_000,lone,\nm10_001,aet001_000,\n",
                       "id,border,play,scale\n1,20,1,\n2,20,1,2\n3,0,1,\n4,9999,1,\n", instances});
}

static const char *verdict_of(const char *row)
{
    return validate_table(castle(), test_text(BY_NAME "%s\n", row), plain).verdicts;
}

TEST(the_thresholds_decide_outside_the_band)
{
    assert_string_equal(verdict_of(AT_ZERO "at10,aet001_000,full"), "agree");
    assert_string_equal(verdict_of(AT_ZERO "at10,aet001_000,low"), "too_low");
    assert_string_equal(verdict_of(AT_ZERO "at19,aet001_000,low"), "in_band");
    assert_string_equal(verdict_of(AT_ZERO "at21,aet001_000,low"), "agree");
    assert_string_equal(verdict_of(AT_ZERO "at21,aet001_000,full"), "too_high");
    assert_string_equal(verdict_of(AT_ZERO "scaled,aet001_000,full"), "agree");
    /* At 20 degrees, 40 m counts as 17.9. */
    assert_string_equal(verdict_of("f,0,0,0,20,at40,aet001_000,full"), "agree");
}

TEST(what_cannot_be_compared_says_why)
{
    validated v = validate_table(castle(),
                                 BY_NAME AT_ZERO
                                 "zero,aet001_000,low\n" AT_ZERO "endless,aet001_000,full\n" AT_ZERO
                                 "rowless,aet001_000,low\n" AT_ZERO "at10,lone,low\n" AT_ZERO
                                 "nobody,aet001_000,low\n" AT_ZERO "at10,nothing,low\n" AT_ZERO
                                 "at10,unused,low\n",
                                 plain);
    assert_string_equal(v.verdicts, "no_border no_border no_border one_form unknown_instance "
                                    "unknown_texture not_in_model");
    assert_json(v, "left_out", "4");
    assert_json(v, "unmatched", "3");
    assert_json(v, "agreement", "null");
    assert_contains(v.text, "nothing is validated");
}

TEST(a_texture_is_found_by_its_name)
{
    validated v = validate_table(castle(),
                                 CAMERA_COLUMNS "instance,texture,form\n"
                                                "f,0,0,0,43,at10,BRICK_A,\n"
                                                "f,0,0,0,43,at10,brick_a_l,\n"
                                                "f,0,0,0,43,at10,brick_a,low\n"
                                                "f,0,0,0,43,at40,aet002_000_l,\n"
                                                "f,0,0,0,43,at10,brick,\n",
                                 plain);
    assert_string_equal(v.verdicts, "agree too_low too_low agree unknown_texture");
}

TEST(pins_count_in_the_total_and_not_in_the_groups)
{
    validated v = validate_table(castle(),
                                 BY_NAME "f,0,0,0,43,at10,aet001_000,full\n"
                                         "f,0,0,0,43,at10,aet002_000,low\n"
                                         "f,0,0,0,43,at40,aet003_347,full\n"
                                         "f,0,0,0,43,at19,aet003_347,full\n"
                                         "f,0,0,0,43,at10,aet098_004,low\n"
                                         "f,0,0,0,43,floor,aet001_000,full\n",
                                 plain);
    assert_string_equal(v.verdicts, "agree too_low agree agree agree agree");
    assert_json(v, "groups.own_group.compared", "1");
    assert_json(v, "groups.other_groups.too_low", "1");
    assert_json(v, "groups.shared_packages",
                "{\"compared\":2,\"agree\":0,\"too_low\":1,\"too_high\":1,\"in_band\":1,"
                "\"agreement\":0}");
    assert_json(v, "groups.no_group.agree", "1");
    assert_json(v, "draw_params.0.compared", "6");
    assert_json(v, "coverage.instances", "4");
    assert_json(v, "coverage.assets", "4");
    assert_contains(v.text, "5 of 6 compared slots agree (83.3 %)");
    assert_contains(v.text, "pinned assets ignore the level");

    assert_contains(v.text, "Without pins: 2 of 5 (40.0 %)");
    assert_json(v, "without_pins.compared", "5");
    assert_json(v, "worst_assets.1.asset", "\"aet003_347\"");
    assert_json(v, "worst_assets.1.too_high", "1");
    assert_json(v, "worst_assets.1.with_pin.agree", "2");
    assert_contains(v.text, "100.0 % as pinned low");
    assert_null(strstr(v.text, "field-of-view"));
}

TEST(an_asset_that_obeys_the_rule_against_its_pin_is_listed)
{
    validated v = validate_table(castle(), BY_NAME AT_ZERO "at40,aet003_347,low\n", plain);
    assert_json(v, "worst_assets.0.agree", "1");
    assert_contains(v.text, " 0.0 % as pinned full");
}

/* At 48 degrees the factor is 1.13, so 18.8 m counts as 21.2 m. */
TEST(agreement_is_given_with_and_without_the_field_of_view_factor)
{
    validated v = validate_table(castle(),
                                 BY_NAME "f,0.2,0,0,48,at19,aet001_000,full\n"
                                         "f,0.2,0,0,48,at10,aet001_000,full\n"
                                         "f,0.2,0,0,48,at40,aet003_347,full\n",
                                 plain);
    assert_string_equal(v.verdicts, "too_high agree agree");
    assert_contains(v.text, "Without the field-of-view factor: 3 of 3 (100.0 %)");
    assert_contains(v.text, "Without either: 2 of 3");
    assert_contains(v.text, "disputed");
    assert_json(v, "without_fov_factor.agree", "3");
    assert_json(v, "without_pins_or_fov_factor.too_high", "1");

    texsim_error error;
    const char *path =
        scratch_write_text("wide.csv", "time,x,y,z,fov_y\n0,0.2,0,0,48\n5,0.2,0,0,48\n");
    texsim_trace *trace = texsim_trace_load(path, NULL, &error);
    assert_ok(trace, &error);
    v = validate_table(castle(), TIMED "f,0.2,0,0,48,at19,aet001_000,full,4\n",
                       (texsim_validate_setup){.trace = trace});
    assert_json(v, "too_high", "1");
    assert_json(v, "without_fov_factor.agree", "1");
    texsim_trace_free(trace);
}

TEST(batches_are_counted_apart)
{
    validated v = validate_table(castle(),
                                 CAMERA_COLUMNS "instance,asset,form,batch\n"
                                                "f,0,0,0,43,at10,aet001_000,full,1\n"
                                                "f,0,0,0,43,at10,aet001_000,full,2\n"
                                                "f,0,0,0,43,at40,aet001_000,full,2\n",
                                 plain);
    assert_json(v, "compared", "1");
    assert_json(v, "too_high", "0");
    assert_json(v, "batched.compared", "2");
    assert_json(v, "batched.too_high", "1");
    assert_contains(v.text, "draws of several instances");
}

TEST(an_asset_that_ignores_distance_gets_a_hint)
{
    const char *always_full = BY_NAME "f,0,0,0,43,at10,aet002_000,full\n"
                                      "f,0,0,0,43,at40,aet002_000,full\n"
                                      "f,0,0,0,43,at50,aet002_000,full\n"
                                      "f,0,0,0,43,at60,aet002_000,full\n"
                                      "f,0,0,0,43,at10,aet001_000,low\n";
    validated v = validate_table(castle(), always_full, plain);
    assert_json(v, "worst_assets.0.asset", "\"aet002_000\"");
    assert_json(v, "worst_assets.0.acts_pinned", "\"full\"");
    assert_json(v, "worst_assets.1.acts_pinned", "null");
    assert_contains(v.text, "as if pinned full");

    const char *others_too = test_text("%s" AT_ZERO "at60,aet001_000,full\n", always_full);
    assert_null(strstr(validate_table(castle(), others_too, plain).text, "as if pinned"));
    const char *once_low = test_text("%s" AT_ZERO "at21,aet002_000,low\n", always_full);
    assert_null(strstr(validate_table(castle(), once_low, plain).text, "as if pinned"));
}

TEST(the_options_reach_the_policy)
{
    texsim_options options = texsim_options_default();
    options.pressure = 2;
    const char *capture = BY_NAME AT_ZERO "at10,aet001_000,low\n";
    texsim_validate_setup setup = {.options = &options};
    assert_string_equal(validate_table(castle(), capture, setup).verdicts, "agree");
    options.border_scale = 4;
    assert_string_equal(validate_table(castle(), capture, setup).verdicts, "too_low");
}

/* at40 is 20 m away at 14 s, on the way in, and at 18 s, on the way out. */
static texsim_trace *load_walk(void)
{
    texsim_error error;
    const char *path =
        scratch_write_text("walk.csv", "time,x,y,z\n0,0,0,0\n10,0,0,0\n16,30,0,0\n22,0,0,0\n");
    texsim_trace *trace = texsim_trace_load(path, NULL, &error);
    assert_ok(trace, &error);
    return trace;
}

TEST(a_trace_decides_the_band_and_the_ramp)
{
    texsim_trace *trace = load_walk();
    validated v = validate_table(castle(),
                                 TIMED "out,20,0,0,43,at40,aet001_000,full,18\n"
                                       "in,20,0,0,43,at40,aet001_000,full,14\n"
                                       "in,20,0,0,43,at40,aet003_347,full,14\n"
                                       "ramp,0,0,0,43,at10,aet001_000,low,0\n"
                                       "end,0,0,0,43,at10,aet001_000,full,22\n",
                                 (texsim_validate_setup){.trace = trace});
    assert_string_equal(v.verdicts, "agree too_high agree agree agree");
    assert_json(v, "groups.shared_packages.too_high", "1");
    assert_string_equal(v.warnings, "");

    v = validate_table(castle(),
                       TIMED "a,20,0,0,43,at40,aet001_000,full,\n"
                             "b,20,0,0,43,at40,aet001_000,full,5\n",
                       (texsim_validate_setup){.trace = trace});
    assert_string_equal(v.verdicts, "in_band too_high");
    assert_contains(v.warnings, "without a time");
    assert_contains(v.warnings, "capture.csv:3: at time 5 the trace's camera is 20 m from");
    texsim_trace_free(trace);
}

TEST(a_trace_needs_times_within_it)
{
    texsim_error error;
    validated v;
    texsim_trace *trace = load_walk();
    texsim_validate_setup setup = {.trace = trace};
    const char *untimed = BY_NAME AT_ZERO "at10,aet001_000,low\n";
    assert_refused(try_validate_table(castle(), untimed, setup, &v, &error), &error,
                   "no row has a `time`");
    assert_refused(
        try_validate_table(castle(), TIMED AT_ZERO "at10,aet001_000,low,23\n", setup, &v, &error),
        &error, "capture.csv:2: in the trace, there is no frame at 23 s; give a time from 0 to 22");
    setup.fit = true;
    assert_refused(try_validate_table(castle(), untimed, setup, &v, &error), &error, "not both");
    texsim_trace_free(trace);
}

/* T is 21.4 m for the sign and 10.7 m for the wall. */
TEST(sunset_overdrive_has_a_level_for_each_asset)
{
    const char *scene = write_scene_tables(
        "city", (scene_tables){"sunset-overdrive",
                               "asset,low_bytes,full_bytes,low_width\nsign,1,9,128\nwall,1,9,256\n",
                               "model,asset,span\nshop,sign,2\nshop,wall,2\n", NULL,
                               test_text(INSTANCE_COLUMNS "%s", instance_at("a", "shop", "", 15))});
    const char *capture = CAMERA_COLUMNS "instance,texture,form\n"
                                         "f,0,0,0,43,a,sign,HD\n"
                                         "f,0,0,0,43,a,wall,SD\n"
                                         "f,0,0,0,43,a,wall,HD\n"
                                         "f,0,0,0,43,a,wall,\n"
                                         "g,4,0,0,43,a,wall,SD\n";
    validated v = validate_table(scene, capture, plain);
    assert_string_equal(v.verdicts, "agree agree too_high both_forms in_band");
    assert_contains(v.text, "Assumed: HD is wanted where");

    texsim_error error;
    assert_refused(
        try_validate_table(scene, capture, (texsim_validate_setup){.fit = true}, &v, &error),
        &error, "only elden-ring");
}

static texsim_thresholds switch_at_thirty(const void *state, const texsim_instance *instance,
                                          const texsim_use *use)
{
    (void)state, (void)instance, (void)use;
    return (texsim_thresholds){.switching = TEXSIM_SWITCHES, .leave = 31, .enter = 29, .scale = 1};
}

TEST(a_supplied_policy_predicts_on_a_scene_of_any_game)
{
    texsim_error error;
    texsim_policy policy = {.name = "thirty metres", .thresholds = switch_at_thirty};
    texsim_validate_setup setup = {.policy = &policy};
    const char *scene = write_scene_tables(
        "ours", (scene_tables){"our-engine", "asset,low_bytes,full_bytes\nwall,1,9\n",
                               "model,asset\nshop,wall\n", NULL,
                               test_text(INSTANCE_COLUMNS "%s", instance_at("a", "shop", "", 25))});
    const char *capture = BY_NAME AT_ZERO "a,wall,full\nf,0,0,0,90,a,wall,full\n";
    validated v = validate_table(scene, capture, setup);
    assert_string_equal(v.verdicts, "agree too_high");
    assert_json(v, "groups", "absent");
    assert_json(v, "pressure", "absent");
    assert_refused(try_validate_table(scene, capture, plain, &v, &error), &error, "our-engine");
    policy.ignores_fov = true;
    assert_string_equal(validate_table(scene, capture, setup).verdicts, "agree agree");

    /* A known game still gives the names, but its rows no longer decide. */
    v = validate_table(castle(), CAMERA_COLUMNS "instance,texture\n" AT_ZERO "rowless,brick_a_l\n",
                       setup);
    assert_string_equal(v.verdicts, "too_low");
}

TEST(misuse_is_an_error)
{
    texsim_error error;
    assert_refused(texsim_capture_load(NULL, NULL, &error), &error, "name one");
    assert_refused(texsim_validate(&plain, &error), &error, "needs a scene");
    assert_refused(texsim_validation_text(NULL, &error), &error, "NULL");
    assert_refused(texsim_validation_save(NULL, "out", &error), &error, "NULL");
    assert_string_equal(texsim_verdict_name(TEXSIM_VERDICT_COUNT), "unknown");
}

static bool validate_and_save(void *context, texsim_error *error)
{
    const texsim_validate_setup *setup = context;
    texsim_validation *v = texsim_validate(setup, error);
    bool ok = v && texsim_validation_save(v, setup->cache_directory, error);
    texsim_validation_free(v);
    return ok;
}

TEST(the_folder_has_every_slot_and_survives_any_failed_allocation)
{
    texsim_error error;
    const char *path = scratch_write_text("saved.csv", TIMED "=f,0,0,0,43,AT10,aet001_000,low,5\n"
                                                             "=f,0,0,0,43,@x,aet001_000,low,5\n");
    texsim_scene *scene = texsim_scene_load(castle(), NULL, NULL, &error);
    texsim_capture *capture = texsim_capture_load(path, NULL, &error);
    texsim_trace *trace = load_walk();
    assert_ok(scene && capture, &error);
    texsim_options options = texsim_options_default();
    options.fps = 1;
    texsim_validate_setup setup = {scene, capture, &options, trace,
                                   .cache_directory = scratch_path("out")};
    sweep_allocations(validate_and_save, &setup);

    assert_string_equal(read_text(scratch_path("out/slots.csv")),
                        "line,capture,instance,model,draw_param,asset,texture,key,batch,d,border,"
                        "observed,predicted,verdict,reason\n"
                        "2,'=f,at10,AEG001_000,1,aet001_000,,,1,10,20,low,full,too_low,\n"
                        "3,'=f,'@x,,,aet001_000,,,1,,,low,,unmatched,unknown_instance\n");
    assert_string_equal(json_at_path(read_text(scratch_path("out/validation.json")), "too_low"),
                        "1");
    assert_true(span_starts_with(read_bytes(scratch_path("out/distances.png")), "\x89PNG", 4));
    texsim_trace_free(trace);
    texsim_capture_free(capture);
    texsim_scene_free(scene);
}

TEST(what_the_scene_leaves_out_is_said)
{
    const char *scene = castle();
    scratch_write_text("castle/scene.json",
                       "{\"format\": 1, \"game\": \"elden-ring\", \"incomplete\": {\"stand_ins\": "
                       "3}, \"import_notes\": [\"Of another game.\"]}");
    validated v = validate_table(scene, BY_NAME AT_ZERO "at10,aet001_000,full\n", plain);
    assert_contains(v.text, "3 stand-ins");
    assert_contains(v.text, "Of another game.");
    assert_json(v, "incomplete.stand_ins", "3");
}

TEST(another_policy_cannot_be_validated)
{
    texsim_error error;
    validated v;
    texsim_options options = texsim_options_default();
    assert_ok(texsim_options_set(&options, "policy", "per-mip", &error), &error);
    assert_refused(try_validate_table(castle(), BY_NAME,
                                      (texsim_validate_setup){.options = &options}, &v, &error),
                   &error, "leave out --policy");
    const char *level = write_scene_tables(
        "level", (scene_tables){"per-mip", "asset\n", "model\n", NULL, INSTANCE_COLUMNS});
    assert_refused(try_validate_table(level, BY_NAME, plain, &v, &error), &error,
                   "per-mip, which cannot be validated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_thresholds_decide_outside_the_band),
        cmocka_unit_test(what_cannot_be_compared_says_why),
        cmocka_unit_test(a_texture_is_found_by_its_name),
        cmocka_unit_test(pins_count_in_the_total_and_not_in_the_groups),
        cmocka_unit_test(an_asset_that_obeys_the_rule_against_its_pin_is_listed),
        cmocka_unit_test(agreement_is_given_with_and_without_the_field_of_view_factor),
        cmocka_unit_test(batches_are_counted_apart),
        cmocka_unit_test(an_asset_that_ignores_distance_gets_a_hint),
        cmocka_unit_test(the_options_reach_the_policy),
        cmocka_unit_test(a_trace_decides_the_band_and_the_ramp),
        cmocka_unit_test(a_trace_needs_times_within_it),
        cmocka_unit_test(sunset_overdrive_has_a_level_for_each_asset),
        cmocka_unit_test(the_folder_has_every_slot_and_survives_any_failed_allocation),
        cmocka_unit_test(a_supplied_policy_predicts_on_a_scene_of_any_game),
        cmocka_unit_test(misuse_is_an_error),
        cmocka_unit_test(what_the_scene_leaves_out_is_said),
        cmocka_unit_test(another_policy_cannot_be_validated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
