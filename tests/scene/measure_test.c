/* Filling an asset table's empty cells from its files. */
#include "base/array.h"
#include "games/elden_ring/format/dcx_write.h"
#include "scene/measure.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/forms.h"
#include "support/frames.h"
#include "support/kraken_writer.h"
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

/* What the last measurement counted. */
static uint64_t unmeasured;

static texsim_asset measured(const char *game, texsim_asset asset, warning_log *log)
{
    texsim_error error;
    assert_ok(measure_assets(game, scratch_path("."), &asset, 1, warning_log_start(log),
                             &unmeasured, &error),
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
    assert_int_equal(unmeasured, 1);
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
        assert_int_equal(unmeasured, (cases[i][1] != NULL) + (i == 3));
    }
    measured(SUNSET, pair("alone", NULL), &log);
    assert_int_equal(log.count, 0);
}

static bool measure_many(void *monitor, texsim_error *error)
{
    texsim_asset assets[600];
    for (size_t i = 0; i < COUNT_OF(assets); i++)
        assets[i] = pair(monitor || i == 300 ? "absent" : NULL, NULL);
    return measure_assets("elden-ring", "no such folder", assets, COUNT_OF(assets), monitor,
                          &unmeasured, error);
}

TEST(warnings_are_capped)
{
    texsim_error error;
    warning_log log;
    warning_log_start(&log);
    assert_ok(measure_many(&log.monitor, &error), &error);
    assert_int_equal(log.count, 11);
    assert_int_equal(unmeasured, 600);
    assert_contains(log.text, "590 more");
}

TEST(reports_failed_allocations)
{
    sweep_allocations(measure_many, NULL);
}

TEST(a_frame_gives_its_decoded_size_and_its_codec_in_every_game)
{
    byte_span package = sample_package(64, COMPRESSION_NONE);
    const struct {
        const char *game;
        byte_span content;
        uint64_t bytes;
    } cases[] = {{"elden-ring", package, package.size},
                 {"elden-ring", sample_package(64, COMPRESSION_ZLIB), package.size},
                 {SUNSET, sample_sd(64, false, true), 64 * 64},
                 {"forza-horizon", package, package.size},
                 {"my-engine", package, package.size}};
    warning_log log;
    for (size_t i = 0; i < 4 * COUNT_OF(cases); i++) {
        texsim_codec codec = i % 2 ? TEXSIM_CODEC_LZ4 : TEXSIM_CODEC_ZSTD;
        byte_span frame = sample_frame(cases[i / 4].content, codec, i / 2 % 2);
        scratch_write("frame", frame);
        texsim_asset asset = measured(cases[i / 4].game, pair("frame", NULL), &log);
        assert_form(asset.forms[TEXSIM_LOW], cases[i / 4].bytes, frame.size, codec);
        assert_true(log.count == 0 && unmeasured == 0);
    }
    byte_span hd = sample_frame(sample_hd(64, false), TEXSIM_CODEC_ZSTD, true);
    scratch_write("sd", sample_sd(64, true, false));
    scratch_write("hd", hd);
    assert_form(measured(SUNSET, pair("sd", "hd"), &log).forms[TEXSIM_FULL], 128 * 128, hd.size,
                TEXSIM_CODEC_ZSTD);
}

TEST(a_file_that_is_cut_short_is_unmeasured_and_says_so)
{
    byte_span bare = sample_package(64, COMPRESSION_NONE);
    const byte_span files[] = {bare, sample_package(64, COMPRESSION_KRAKEN),
                               sample_frame(bare, TEXSIM_CODEC_ZSTD, true),
                               sample_frame(bare, TEXSIM_CODEC_LZ4, false)};
    warning_log log;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        scratch_write("cut", (byte_span){files[i].data, files[i].size - 20});
        assert_int_equal(measured("elden-ring", pair("cut", NULL), &log).forms[TEXSIM_LOW].bytes,
                         0);
        assert_int_equal(unmeasured, 1);
        assert_contains(log.text, "cut short");
    }
    scratch_write_text("cut", "");
    measured("elden-ring", pair("cut", NULL), &log);
    assert_contains(log.text, "the file is empty");
}

TEST(a_bare_stream_is_unmeasured_unless_the_table_has_its_size)
{
    scratch_write_text("stream", "0123456789");
    texsim_asset row = pair("stream", NULL);
    warning_log log;
    assert_form(measured("my-engine", row, &log).forms[TEXSIM_LOW], 10, 10, TEXSIM_CODEC_NONE);
    assert_int_equal(unmeasured, 0);
    row.forms[TEXSIM_LOW].codec = TEXSIM_CODEC_DEFLATE;
    measured("my-engine", row, &log);
    assert_int_equal(unmeasured, 1);
    assert_contains(log.text, "does not state its decoded size");
    row.forms[TEXSIM_LOW].bytes = 70;
    assert_form(measured("my-engine", row, &log).forms[TEXSIM_LOW], 70, 10, TEXSIM_CODEC_DEFLATE);
    assert_true(log.count == 0 && unmeasured == 0);
}

TEST(a_package_in_two_wrappers_takes_its_own_size)
{
    texsim_error error;
    byte_span inner = sample_package(256, COMPRESSION_ZSTD);
    buffer outer[2] = {0};
    kraken_write_dcx(inner, &outer[0]);
    assert_ok(dcx_write(COMPRESSION_ZLIB, COMPRESS_FAST, inner, &outer[1], &error), &error);
    for (size_t i = 0; i < COUNT_OF(outer); i++) {
        warning_log log;
        scratch_write("twice", buffer_span(&outer[i]));
        assert_form(measured("elden-ring", pair("twice", NULL), &log).forms[TEXSIM_LOW],
                    sample_package(256, COMPRESSION_NONE).size, outer[i].size,
                    i == 0 ? TEXSIM_CODEC_KRAKEN : TEXSIM_CODEC_DEFLATE);
        buffer_free(&outer[i]);
    }
}

TEST(the_odd_packages_that_users_bring_have_their_right_sizes)
{
    warning_log log;
    texsim_asset asset = measured("elden-ring",
                                  pair(shared_path("cases/textures/no-adler.tpf.dcx"),
                                       shared_path("cases/textures/wrapped-twice.tpf.dcx")),
                                  &log);
    assert_int_equal(asset.forms[TEXSIM_LOW].bytes, 180);
    assert_int_equal(asset.forms[TEXSIM_FULL].bytes, 524460);
}

TEST(a_loaded_scene_counts_its_unmeasured_forms_and_keeps_them_when_saved)
{
    scratch_write_text("gaps/scene.json", "{\"format\": 1, \"game\": \"elden-ring\"}");
    scratch_write_text("gaps/assets.csv", "asset,low_file,full_file\nrock,gone_l,gone\n");
    scratch_write_text("gaps/models.csv", "model,asset\nrock,rock\n");
    scratch_write_text("gaps/instances.csv",
                       "instance,model,min_x,min_y,min_z,max_x,max_y,max_z\na,rock,0,0,0,1,1,1\n");
    for (int pass = 0; pass < 2; pass++) {
        texsim_error error;
        texsim_scene *scene = texsim_scene_load(scratch_path("gaps"), NULL, NULL, &error);
        assert_ok(scene && texsim_scene_save(scene, scratch_path("gaps"), &error), &error);
        assert_int_equal(scene->incomplete.unmeasured_forms, 2);
        texsim_scene_free(scene);
    }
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
        cmocka_unit_test(a_frame_gives_its_decoded_size_and_its_codec_in_every_game),
        cmocka_unit_test(a_file_that_is_cut_short_is_unmeasured_and_says_so),
        cmocka_unit_test(a_bare_stream_is_unmeasured_unless_the_table_has_its_size),
        cmocka_unit_test(a_package_in_two_wrappers_takes_its_own_size),
        cmocka_unit_test(the_odd_packages_that_users_bring_have_their_right_sizes),
        cmocka_unit_test(a_loaded_scene_counts_its_unmeasured_forms_and_keeps_them_when_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
