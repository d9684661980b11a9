/* Filling an asset table's empty cells from its files. */
#include "base/array.h"
#include "scene/measure.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/forms.h"
#include "support/test.h"
#include "support/warnings.h"

#define SUNSET "sunset-overdrive"

static texsim_form named(const char *file)
{
    return (texsim_form){.exists = file != NULL,
                         .bytes = MEASURE_UNKNOWN_BYTES,
                         .stored = MEASURE_UNKNOWN_BYTES,
                         .codec = MEASURE_UNKNOWN_CODEC,
                         .file = file};
}

static texsim_asset pair(const char *low, const char *full)
{
    return (texsim_asset){"rock", {[TEXSIM_LOW] = named(low), [TEXSIM_FULL] = named(full)}, 0, 0};
}

static texsim_asset measured(const char *game, texsim_asset asset, warning_log *log)
{
    texsim_error error;
    assert_ok(measure_assets(game, scratch_path("."), &asset, 1, warning_log_start(log), &error),
              &error);
    return asset;
}

static void assert_form(texsim_form form, uint64_t bytes, uint64_t stored, texsim_codec codec)
{
    assert_true(form.exists);
    assert_int_equal(form.bytes, bytes);
    assert_int_equal(form.stored, stored);
    assert_int_equal(form.codec, codec);
}

TEST(a_package_gives_its_sizes_and_codec_unless_the_table_does)
{
    byte_span bare = sample_package(64, COMPRESSION_NONE);
    byte_span wrapped = sample_package(64, COMPRESSION_ZSTD);
    scratch_write("bare.tpf", bare);
    scratch_write("wrapped.tpf.dcx", wrapped);
    warning_log log;
    texsim_asset row = pair("bare.tpf", "wrapped.tpf.dcx");
    texsim_asset asset = measured("elden-ring", row, &log);
    assert_form(asset.forms[TEXSIM_LOW], bare.size, bare.size, TEXSIM_CODEC_NONE);
    assert_form(asset.forms[TEXSIM_FULL], bare.size, wrapped.size, TEXSIM_CODEC_ZSTD);
    row.forms[TEXSIM_FULL].bytes = 7;
    row.forms[TEXSIM_FULL].codec = TEXSIM_CODEC_KRAKEN;
    asset = measured("elden-ring", row, &log);
    assert_form(asset.forms[TEXSIM_FULL], 7, wrapped.size, TEXSIM_CODEC_KRAKEN);
    assert_int_equal(log.count, 0);
}

TEST(the_game_is_found_in_any_letter_case)
{
    byte_span wrapped = sample_package(64, COMPRESSION_ZSTD);
    scratch_write("cased/rock.tpf.dcx", wrapped);
    scratch_write_text("cased/scene.json", "{\"format\": 1, \"game\": \"Elden-Ring\"}");
    scratch_write_text("cased/assets.csv", "asset,low_file\nrock,rock.tpf.dcx\n");
    scratch_write_text("cased/models.csv", "model,asset\nrock,rock\n");
    scratch_write_text("cased/instances.csv",
                       "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\na,rock,0,0,0,1,1,1\n");
    texsim_error error;
    texsim_scene *scene = texsim_scene_load(scratch_path("cased"), NULL, NULL, &error);
    assert_ok(scene, &error);
    assert_form(scene->assets[0].forms[TEXSIM_LOW], sample_package(64, COMPRESSION_NONE).size,
                wrapped.size, TEXSIM_CODEC_ZSTD);
    texsim_scene_free(scene);
}

TEST(a_full_row_opens_nothing_and_numbers_alone_are_stored_as_they_are)
{
    warning_log log;
    texsim_asset row = pair(NULL, NULL);
    row.forms[TEXSIM_LOW].exists = true;
    row.forms[TEXSIM_LOW].bytes = 50;
    row.forms[TEXSIM_FULL] = (texsim_form){true, 900, 400, TEXSIM_CODEC_LZ4, "absent", 0, 0};
    texsim_asset asset = measured("elden-ring", row, &log);
    assert_form(asset.forms[TEXSIM_LOW], 50, 50, TEXSIM_CODEC_NONE);
    assert_form(asset.forms[TEXSIM_FULL], 900, 400, TEXSIM_CODEC_LZ4);
    assert_int_equal(log.count, 0);
}

TEST(a_missing_or_corrupt_file_is_a_warning)
{
    scratch_write_text("notes.txt", "not a package");
    warning_log log;
    texsim_asset row = pair("notes.txt", "absent.dcx");
    row.forms[TEXSIM_FULL].bytes = 70;
    texsim_asset asset = measured("elden-ring", row, &log);
    assert_form(asset.forms[TEXSIM_LOW], 0, 0, TEXSIM_CODEC_NONE);
    assert_form(asset.forms[TEXSIM_FULL], 70, 70, TEXSIM_CODEC_NONE);
    assert_contains(log.text, "notes.txt");
    assert_contains(log.text, "absent.dcx: the file is missing");
}

TEST(an_hd_stream_is_described_by_its_sd_file)
{
    for (int compressed = 0; compressed <= 1; compressed++) {
        byte_span sd = sample_sd(64, true, compressed), hd = sample_hd(64, compressed);
        scratch_write("sd", sd);
        scratch_write("hd", hd);
        warning_log log;
        texsim_asset asset = measured(SUNSET, pair("sd", "hd"), &log);
        texsim_codec codec = compressed ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_NONE;
        assert_form(asset.forms[TEXSIM_LOW], 64 * 64, sd.size, codec);
        assert_form(asset.forms[TEXSIM_FULL], 128 * 128, hd.size, codec);
        assert_true(asset.low_width == 64 && log.count == 0);
    }
}

TEST(a_lone_form_is_measured_as_the_low_one)
{
    byte_span sd = sample_sd(64, false, true);
    scratch_write("sd", sd);
    warning_log log;
    texsim_asset asset = measured(SUNSET, pair(NULL, "sd"), &log);
    assert_form(asset.forms[TEXSIM_FULL], 64 * 64, sd.size, TEXSIM_CODEC_LZ4);
}

TEST(an_hd_stream_that_cannot_be_had_means_sd_only)
{
    scratch_write("declares", sample_sd(64, true, true));
    scratch_write("alone", sample_sd(64, false, true));
    scratch_write("hd", sample_hd(64, true));
    static const char *const cases[][3] = {
        {"declares", "absent", "absent: the file is missing"},
        {"declares", NULL, "declares an HD stream that the table lacks"},
        {"alone", "hd", "declares no HD stream"},
        {"absent", "hd", "its SD file, which describes the HD stream, cannot be read"},
    };
    warning_log log;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        texsim_asset asset = measured(SUNSET, pair(cases[i][0], cases[i][1]), &log);
        assert_true(asset.forms[TEXSIM_LOW].exists && !asset.forms[TEXSIM_FULL].exists);
        assert_contains(log.text, cases[i][2]);
        assert_contains(log.text, "is SD only");
    }
    measured(SUNSET, pair("alone", NULL), &log);
    assert_int_equal(log.count, 0);
}

static bool measure_many(void *monitor, texsim_error *error)
{
    texsim_asset assets[600];
    for (size_t i = 0; i < COUNT_OF(assets); i++)
        assets[i] = pair(monitor || i == 300 ? "absent" : NULL, NULL);
    return measure_assets("elden-ring", "no such folder", assets, COUNT_OF(assets), monitor, error);
}

TEST(warnings_are_capped)
{
    texsim_error error;
    warning_log log;
    warning_log_start(&log);
    assert_ok(measure_many(&log.monitor, &error), &error);
    assert_int_equal(log.count, 11);
    assert_contains(log.text, "590 more");
}

TEST(reports_failed_allocations)
{
    sweep_allocations(measure_many, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_gives_its_sizes_and_codec_unless_the_table_does),
        cmocka_unit_test(the_game_is_found_in_any_letter_case),
        cmocka_unit_test(a_full_row_opens_nothing_and_numbers_alone_are_stored_as_they_are),
        cmocka_unit_test(a_missing_or_corrupt_file_is_a_warning),
        cmocka_unit_test(an_hd_stream_is_described_by_its_sd_file),
        cmocka_unit_test(a_lone_form_is_measured_as_the_low_one),
        cmocka_unit_test(an_hd_stream_that_cannot_be_had_means_sd_only),
        cmocka_unit_test(warnings_are_capped),
        cmocka_unit_test(reports_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
