/* Comparing codecs: the sizes, the modelled times and what is said, never this machine's speed. */
#include "base/array.h"
#include "codec/compress.h"
#include "io/json.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/forms.h"
#include "support/test.h"
#include "support/warnings.h"
#include "texsim/compare_codecs.h"
#include "texsim/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SHIPPED, FIRST_TRIED, FORM_BYTES = 20000 };

/* Bytes that compress well, in a scene of no known game. */
static byte_span pattern(void)
{
    static uint8_t bytes[FORM_BYTES];
    for (size_t i = 0; i < FORM_BYTES; i++)
        bytes[i] = (uint8_t)(i * i / 97 % 13);
    return (byte_span){bytes, FORM_BYTES};
}

static double packed_size(compression method, int level, byte_span bytes)
{
    buffer packed = {0};
    texsim_error error;
    assert_ok(compress_append(method, level, bytes, &packed, &error), &error);
    double size = (double)packed.size;
    buffer_free(&packed);
    return size;
}

static texsim_scene *plain_files(int count)
{
    texsim_scene *scene = forms_scene("elsewhere");
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "plain%d", i);
        forms_add(scene, (texsim_form){.bytes = FORM_BYTES,
                                       .stored = FORM_BYTES,
                                       .file = scratch_write(name, pattern())});
    }
    return scene;
}

/* One worker, no access latency, and the same decode rate for every codec but `none`. */
static texsim_options device_of(double read_rate, double decode_rate)
{
    texsim_options options = texsim_options_default();
    options.device =
        (texsim_device){.name = "bench", .read_bytes_per_second = read_rate, .workers = 1};
    for (texsim_codec codec = TEXSIM_CODEC_KRAKEN; codec < TEXSIM_CODEC_COUNT; codec++)
        options.device.decode_bytes_per_second[codec] = decode_rate;
    return options;
}

static json_t *compare(texsim_codecs_setup setup)
{
    texsim_error error;
    setup.json = true;
    char *text = texsim_compare_codecs(&setup, &error);
    assert_ok(text != NULL, &error);
    json_t *json = json_parse(span_of_text(text), &error);
    assert_ok(json != NULL, &error);
    texsim_text_free(text);
    return json;
}

static json_t *cell(const json_t *result, size_t row, const char *key)
{
    json_t *value = json_object_get(json_array_get(json_object_get(result, "codecs"), row), key);
    assert_non_null(value);
    return value;
}

static void assert_figure(const json_t *value, double expected)
{
    assert_true(json_is_number(value));
    if (fabs(json_number_value(value) - expected) > 1e-9)
        fail_msg("%.12g is not %.12g", json_number_value(value), expected);
}

static void assert_text_has(texsim_codecs_setup setup, const char *part)
{
    texsim_error error;
    char *text = texsim_compare_codecs(&setup, &error);
    assert_ok(text != NULL, &error);
    assert_contains(text, part);
    texsim_text_free(text);
}

TEST(sizes_are_the_encoders_and_times_the_devices)
{
    texsim_scene *scene = plain_files(2);
    texsim_options options = device_of(1000, 10000);
    json_t *result = compare((texsim_codecs_setup){scene, .options = &options,
                                                   .tried = "ZSTD:19, lz4,lz4hc deflate,none"});
    const double sizes[] = {FORM_BYTES,
                            packed_size(COMPRESSION_ZSTD, 19, pattern()),
                            packed_size(COMPRESSION_LZ4, 1, pattern()),
                            packed_size(COMPRESSION_LZ4, 9, pattern()),
                            packed_size(COMPRESSION_DEFLATE, 6, pattern()),
                            FORM_BYTES};
    for (size_t row = 0; row < COUNT_OF(sizes); row++) {
        bool is_packed = sizes[row] != FORM_BYTES;
        assert_figure(cell(result, row, "stored_bytes"), 2 * sizes[row]);
        assert_figure(cell(result, row, "load_seconds"),
                      2 * (sizes[row] / 1000 + (is_packed ? 2 : 0)));
        assert_int_equal(json_number_value(cell(result, row, "decode_bytes_per_second")) > 0,
                         is_packed);
    }
    assert_string_equal(json_string_value(cell(result, FIRST_TRIED, "codec")), "zstd:19");
    assert_string_equal(json_string_value(cell(result, FIRST_TRIED, "modelled_rate")), "device");
    assert_figure(json_object_get(result, "estimated_forms"), 0);
    json_decref(result);
    texsim_scene_free(scene);
}

TEST(the_best_depends_on_the_device)
{
    texsim_scene *scene = plain_files(1);
    texsim_options slow_drive = device_of(1e3, 1e6), slow_decoder = device_of(1e6, 1e3);
    texsim_codecs_setup setup = {scene, .options = &slow_drive, .tried = "none,zstd"};
    assert_text_has(setup, "the best is zstd:");
    setup.options = &slow_decoder;
    assert_text_has(setup, "the best is shipped (none):");

    /* zstd takes a little longer than the 20 s of the plain file, and is far smaller. */
    double read_seconds = packed_size(COMPRESSION_ZSTD, 3, pattern()) / 1e3;
    texsim_options even = device_of(1e3, FORM_BYTES / (20.2 - read_seconds));
    setup.options = &even;
    assert_text_has(setup, "the best is zstd:");
    texsim_scene_free(scene);
}

TEST(a_device_without_rates_of_its_own_takes_the_measured_ones)
{
    texsim_scene *scene = forms_scene("elden-ring");
    forms_add_package(scene, "a.tpf.dcx", 128, COMPRESSION_ZLIB);
    json_t *result = compare((texsim_codecs_setup){scene, .tried = "lz4"});
    assert_string_equal(json_string_value(cell(result, SHIPPED, "codec")), "shipped (deflate)");
    assert_figure(cell(result, FIRST_TRIED, "stored_bytes"),
                  packed_size(COMPRESSION_LZ4, 1, sample_package(128, COMPRESSION_NONE)));
    double bytes = json_number_value(json_object_get(result, "decoded_bytes"));
    for (size_t row = SHIPPED; row <= FIRST_TRIED; row++) {
        assert_string_equal(json_string_value(cell(result, row, "modelled_rate")), "measured");
        assert_figure(cell(result, row, "load_seconds"),
                      100e-6 + json_number_value(cell(result, row, "stored_bytes")) / 3e9 +
                          bytes / json_number_value(cell(result, row, "decode_bytes_per_second")));
    }
    json_decref(result);
    texsim_scene_free(scene);
}

TEST(what_is_not_in_the_sample_is_an_estimate)
{
    texsim_scene *scene = plain_files(5);
    forms_add(scene, (texsim_form){.bytes = UINT64_C(3) * FORM_BYTES,
                                   .stored = 7,
                                   .codec = TEXSIM_CODEC_KRAKEN});
    texsim_codecs_setup setup = {scene, .tried = "zstd", .sample_bytes = FORM_BYTES + 1};
    json_t *result = compare(setup);
    assert_figure(json_object_get(json_object_get(result, "sample"), "files"), 2);
    assert_figure(json_object_get(result, "estimated_forms"), 4);
    assert_figure(cell(result, FIRST_TRIED, "stored_bytes"),
                  8 * packed_size(COMPRESSION_ZSTD, 3, pattern()));
    assert_text_has(setup, "ESTIMATED");
    json_decref(result);
    texsim_scene_free(scene);
}

TEST(a_shared_file_is_recompressed_once_and_counted_for_each_form)
{
    texsim_scene *scene = plain_files(1);
    forms_add(scene, scene->assets[0].forms[TEXSIM_LOW]);
    json_t *result = compare((texsim_codecs_setup){scene, .tried = "zstd"});
    assert_figure(json_object_get(result, "files"), 1);
    assert_figure(json_object_get(result, "estimated_forms"), 0);
    assert_figure(cell(result, FIRST_TRIED, "stored_bytes"),
                  2 * packed_size(COMPRESSION_ZSTD, 3, pattern()));
    json_decref(result);
    texsim_scene_free(scene);
}

TEST(says_what_failed_and_what_the_scene_lacks)
{
    texsim_scene *scene = plain_files(1);
    forms_add(scene, (texsim_form){.bytes = 9, .stored = 9, .file = "absent"});
    texsim_scene_set_incomplete(scene, &(texsim_incomplete){.missing_models = 3});
    warning_log log;
    texsim_codecs_setup setup = {scene, .tried = "lz4", .monitor = warning_log_start(&log)};
    json_t *result = compare(setup);
    assert_contains(log.text, "absent");
    assert_figure(json_object_get(json_object_get(result, "sample"), "failed_files"), 1);
    assert_figure(json_object_get(json_object_get(result, "incomplete"), "missing_models"), 3);
    assert_true(json_is_true(json_object_get(result, "sizes_are_at_least")));
    assert_text_has(setup, "FAILED");
    assert_text_has(setup, "3 missing models");
    assert_text_has(setup, "On nvme, for what was found,");
    json_decref(result);
    texsim_scene_free(scene);
}

static bool run(void *setup, texsim_error *error)
{
    char *text = texsim_compare_codecs(setup, error);
    bool ok = text != NULL;
    texsim_text_free(text);
    return ok;
}

TEST(refuses_what_it_cannot_compare)
{
    static const char *const lists[][2] = {
        {"kraken", "not encoded"},
        {"brotli", "choose from zstd, lz4"},
        {"zstd:23", "from 1 to 22"},
        {"zstd:", "from 1 to 22"},
        {"lz4:2", "takes no level"},
        {"zstd,zstd:3", "are the same"},
        {" , ", "needs codecs"},
        {"zstd:1,zstd:2,zstd:3,zstd:4,zstd:5,zstd:6,zstd:7,zstd:8,zstd:9,lz4,lz4hc,deflate,none",
         "limit of 12"},
    };
    texsim_error error;
    texsim_scene *scene = forms_scene("elsewhere");
    forms_add(scene, (texsim_form){.bytes = 9});
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        assert_refused(run(&(texsim_codecs_setup){scene, .tried = lists[i][0]}, &error), &error,
                       lists[i][1]);
    assert_refused(run(NULL, &error), &error, "needs a scene");
    texsim_options options = texsim_options_default();
    texsim_codecs_setup setup = {scene, .options = &options};
    assert_refused(run(&setup, &error), &error, "names no asset files");
    forms_add(scene, (texsim_form){.bytes = 9, .file = "absent"});
    assert_refused(run(&setup, &error), &error, "no file of the sample");
    options.clock = TEXSIM_CLOCK_LIVE;
    assert_refused(run(&setup, &error), &error, "--clock live");
    options = texsim_options_default();
    assert_ok(texsim_device_load(&options.device, "instant", &error), &error);
    assert_refused(run(&setup, &error), &error, "another --device");
    texsim_scene_free(scene);
}

TEST(reports_failed_allocations)
{
    texsim_scene *scene = plain_files(1);
    forms_add(scene, (texsim_form){.bytes = 9, .file = "absent"});
    texsim_options options = texsim_options_default();
    options.threads = 1;
    texsim_codecs_setup setup = {scene, .options = &options, .tried = "lz4"};
    sweep_allocations(run, &setup);
    setup.json = true;
    sweep_allocations(run, &setup);
    texsim_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_the_encoders_and_times_the_devices),
        cmocka_unit_test(the_best_depends_on_the_device),
        cmocka_unit_test(a_device_without_rates_of_its_own_takes_the_measured_ones),
        cmocka_unit_test(what_is_not_in_the_sample_is_an_estimate),
        cmocka_unit_test(a_shared_file_is_recompressed_once_and_counted_for_each_form),
        cmocka_unit_test(says_what_failed_and_what_the_scene_lacks),
        cmocka_unit_test(refuses_what_it_cannot_compare),
        cmocka_unit_test(reports_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
