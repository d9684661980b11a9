/* Calibration: what it measures and what it says, never how fast this machine is. */
#include "support/damage.h"
#include "support/files.h"
#include "support/forms.h"
#include "support/frames.h"
#include "support/test.h"
#include "support/warnings.h"
#include "texsim/calibrate.h"

#define BRIEFLY 1e-9

static texsim_scene *two_codecs(void)
{
    texsim_scene *scene = forms_scene("elden-ring");
    forms_add_package(scene, "a.tpf.dcx", 256, COMPRESSION_ZSTD);
    forms_add_package(scene, "b.tpf.dcx", 128, COMPRESSION_ZLIB);
    return scene;
}

TEST(measures_the_codecs_that_the_scene_has)
{
    texsim_scene *scene = two_codecs();
    forms_add(scene, (texsim_form){.bytes = 9, .codec = TEXSIM_CODEC_KRAKEN, .file = "absent"});
    texsim_error error;
    warning_log log;
    texsim_calibration result;
    texsim_calibration_options options = {.threads = 3, .seconds = BRIEFLY};
    assert_ok(texsim_calibrate(scene, &options, warning_log_start(&log), &result, &error), &error);
    const texsim_device *device = &result.device;
    assert_ok(texsim_device_check(device, &error), &error);
    assert_true(device->calibrated && device->workers == 3 && device->reads_at_once == 3);
    assert_true(device->access_latency > 0 && device->copy_bytes_per_second > 0);
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        assert_int_equal(device->decode_bytes_per_second[codec] > 0,
                         codec == TEXSIM_CODEC_ZSTD || codec == TEXSIM_CODEC_DEFLATE);
    assert_true(result.files == 3 && result.failed_files == 1 &&
                log.count == 1U + result.disturbed);
    assert_true(device->dispatch_latency > 0 && device->reads_timed_on == TEXSIM_READ_SOURCE_CACHE);

    char *text = texsim_calibration_text(&result, &error);
    assert_contains(text, "from the file cache");
    assert_contains(text, "assumed");
    texsim_text_free(text);
    texsim_scene_free(scene);
}

TEST(a_cold_drive_serves_one_read_at_a_time)
{
    skip_on_windows("the cache of one file cannot be emptied");
    texsim_scene *scene = two_codecs();
    texsim_error error;
    texsim_calibration result;
    texsim_calibration_options options = {.threads = 2, .cold = true, .seconds = BRIEFLY};
    assert_ok(texsim_calibrate(scene, &options, NULL, &result, &error), &error);
    assert_ok(texsim_device_check(&result.device, &error), &error);
    assert_true(result.cold && result.device.reads_at_once == 1);
    assert_int_equal(result.device.reads_timed_on, TEXSIM_READ_SOURCE_DRIVE);
    texsim_scene_free(scene);
}

static bool calibrate(void *scene, texsim_error *error)
{
    texsim_calibration result;
    return texsim_calibrate(scene, &(texsim_calibration_options){.threads = 1, .seconds = BRIEFLY},
                            NULL, &result, error);
}

TEST(needs_a_file_that_decodes)
{
    texsim_error error;
    texsim_scene *scene = forms_scene("elden-ring");
    forms_add(scene, (texsim_form){.bytes = 9});
    assert_refused(calibrate(scene, &error), &error, "names no asset files");
    forms_add(scene, (texsim_form){.bytes = 9, .file = "absent"});
    assert_refused(calibrate(scene, &error), &error, "none of the scene's files");
    texsim_scene_free(scene);
}

TEST(reports_failed_allocations)
{
    texsim_scene *scene = two_codecs();
    sweep_allocations(calibrate, scene);
    texsim_scene_free(scene);
}

TEST(goes_by_a_files_real_codec_and_not_its_label)
{
    texsim_scene *scene = forms_scene("elden-ring");
    byte_span package = sample_package(128, COMPRESSION_NONE);
    texsim_form form = {.bytes = package.size, .codec = TEXSIM_CODEC_KRAKEN};
    form.file = scratch_write("a.tpf.dcx", sample_package(128, COMPRESSION_ZLIB));
    forms_add(scene, form);
    form.file = scratch_write("b.tpf.lz4", sample_frame(package, TEXSIM_CODEC_LZ4, false));
    forms_add(scene, form);
    texsim_error error;
    warning_log log;
    texsim_calibration result;
    texsim_calibration_options options = {.threads = 2, .seconds = BRIEFLY};
    assert_ok(texsim_calibrate(scene, &options, warning_log_start(&log), &result, &error), &error);
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        assert_int_equal(result.device.decode_bytes_per_second[codec] > 0,
                         codec == TEXSIM_CODEC_LZ4 || codec == TEXSIM_CODEC_DEFLATE);
    assert_contains(log.text, "wrong codec for 2 of the files");
    texsim_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_the_codecs_that_the_scene_has),
        cmocka_unit_test(a_cold_drive_serves_one_read_at_a_time),
        cmocka_unit_test(needs_a_file_that_decodes),
        cmocka_unit_test(reports_failed_allocations),
        cmocka_unit_test(goes_by_a_files_real_codec_and_not_its_label),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
