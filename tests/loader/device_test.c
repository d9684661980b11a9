/* The built-in devices and JSON profiles. */
#include "base/array.h"
#include "commands/sweep/sweep.h"
#include "loader/device.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "texsim/options.h"

#include <math.h>
#include <string.h>

FUZZ_TARGET(profile);

#define REQUIRED_KEYS \
    "\"format\": 1, \"access_latency\": 0.002, \"read_bytes_per_second\": 2e8, \"workers\": 3"

/* As format 1 was first written. */
static const char format_1[] =
    "{" REQUIRED_KEYS ", \"name\": \"laptop\", \"calibrated\": true, \"reads_at_once\": 2, "
    "\"decode_bytes_per_second\": {\"kraken\": 1250000000, \"lz4\": 4e9}, "
    "\"copy_bytes_per_second\": 5e9}";

static void assert_is_the_laptop(const texsim_device *device)
{
    assert_string_equal(device->name, "laptop");
    assert_true(device->calibrated && !device->instant);
    assert_near(device->access_latency, 0.002, 0);
    assert_near(device->read_bytes_per_second, 2e8, 0);
    assert_int_equal(device->reads_at_once, 2);
    assert_int_equal(device->workers, 3);
    assert_near(device_decode_rate(device, TEXSIM_CODEC_KRAKEN), 1.25e9, 0);
    assert_near(device_decode_rate(device, TEXSIM_CODEC_LZ4), 4e9, 0);
    assert_near(device->decode_bytes_per_second[TEXSIM_CODEC_ZSTD], 0, 0);
    assert_near(device->copy_bytes_per_second, 5e9, 0);
}

TEST(built_in_devices_are_assumed_and_get_slower)
{
    const char *names[] = {"gpu-decode", "nvme", "SATA-SSD", "hdd", "sd-card"};
    texsim_error error;
    texsim_device device;
    double faster = INFINITY;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(texsim_device_load(&device, names[i], &error), &error);
        assert_ok(texsim_device_check(&device, &error), &error);
        assert_true(!device.calibrated && !device.instant && device.read_bytes_per_second < faster);
        faster = device.read_bytes_per_second;
    }
    assert_string_equal(texsim_device_default().name, "nvme");
    assert_ok(texsim_device_load(&device, "instant", &error), &error);
    assert_true(device.instant);
    assert_refused(texsim_device_save(&device, scratch_path("x"), &error), &error,
                   "has no profile");
    assert_refused(texsim_device_load(&device, "ssd", &error), &error, "nvme, sata-ssd, hdd");
}

TEST(a_profile_loads_and_survives_saving)
{
    texsim_error error;
    texsim_device device;
    assert_ok(texsim_device_load(&device, scratch_write_text("a.json", format_1), &error), &error);
    assert_is_the_laptop(&device);
    assert_ok(texsim_device_save(&device, scratch_path("b.json"), &error), &error);
    device = texsim_device_default();
    assert_ok(texsim_device_load(&device, scratch_path("b.json"), &error), &error);
    assert_is_the_laptop(&device);
}

TEST(what_a_profile_leaves_out_is_assumed)
{
    texsim_error error;
    texsim_device device, nvme = texsim_device_default();
    const char *path = scratch_write_text("mine.json", "\xEF\xBB\xBF{" REQUIRED_KEYS "}\r\n");
    assert_ok(texsim_device_load(&device, path, &error), &error);
    assert_string_equal(device.name, "mine.json");
    assert_false(device.calibrated);
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        assert_true(device_decode_rate(&device, codec) == nvme.decode_bytes_per_second[codec]);
}

TEST(a_wrong_profile_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"[]", "not a device profile"},
        {"{\"format\": 2, \"future\": 1}", "upgrade texsim"},
        {"{\"format\": 1}", "lacks 'access_latency'"},
        {"{" REQUIRED_KEYS ", \"Workers\": 2}", "'workers' is given twice"},
        {"{" REQUIRED_KEYS ", \"reads_at_one\": 2}", "unknown key 'reads_at_one'"},
        {"{" REQUIRED_KEYS ", \"reads_at_once\": 1.5}", "whole number"},
        {"{" REQUIRED_KEYS ", \"reads_at_once\": 4}", "exceeds its workers"},
        {"{" REQUIRED_KEYS ", \"name\": 4}", "'name' must be text"},
        {"{" REQUIRED_KEYS ", \"calibrated\": 1}", "true or false"},
        {"{" REQUIRED_KEYS ", \"copy_bytes_per_second\": \"2 GB\"}", "without quotes or a unit"},
        {"{" REQUIRED_KEYS ", \"copy_bytes_per_second\": -1}", "at least 1 byte"},
        {"{" REQUIRED_KEYS ", \"decode_bytes_per_second\": 1e9}", "a rate for each codec"},
        {"{" REQUIRED_KEYS ", \"decode_bytes_per_second\": {\"oodle\": 1}}", "none, kraken, zstd"},
        {"{" REQUIRED_KEYS ", \"decode_bytes_per_second\": {\"lz4\": 0}}", "leave it out"},
        {"{" REQUIRED_KEYS ", \"decode_bytes_per_second\": {\"lz4\": -2}}", "rate for lz4"},
        {"{" REQUIRED_KEYS ", \"queue_depth\": 0}", "whole number, 1 or more"},
        {"{" REQUIRED_KEYS ", \"queue_depth\": 1e9}", "queue_depth must be from 1"},
        {"{" REQUIRED_KEYS ", \"upload_bytes_per_second\": -1}", "rate for uploading"},
        {"{" REQUIRED_KEYS ", \"total_read_bytes_per_second\": 0.5}", "rate for all reads"},
        {"{" REQUIRED_KEYS ", \"dispatch_latency\": -1}", "dispatch_latency must be"},
        {"{" REQUIRED_KEYS ", \"reads_timed_on\": 1}", "\"cache\" or \"drive\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        texsim_error error;
        texsim_device device;
        const char *path = scratch_write_text("wrong.json", cases[i][0]);
        assert_refused(texsim_device_load(&device, path, &error), &error, cases[i][1]);
        assert_string_equal(error.file, path);
    }
}

TEST(figures_out_of_range_are_refused)
{
    texsim_error error;
    texsim_device device = texsim_device_default();
    device.read_bytes_per_second = 0;
    assert_refused(texsim_device_check(&device, &error), &error, "rate for reading");
    device.workers = 0;
    assert_refused(texsim_device_check(&device, &error), &error, "workers must be from 1");
    device.access_latency = NAN;
    assert_refused(texsim_device_check(&device, &error), &error, "access_latency");
}

TEST(survives_damage)
{
    sweep_damage(profile, span_of_text(format_1), CUTS_ARE_REFUSED);
}

TEST(the_optional_keys_are_saved_only_where_they_are_set)
{
    texsim_error error;
    texsim_device device = texsim_device_default();
    assert_ok(texsim_device_save(&device, scratch_path("plain.json"), &error), &error);
    assert_null(strstr(read_text(scratch_path("plain.json")), "queue_depth"));
    const char *path = scratch_write_text(
        "deep.json", "{" REQUIRED_KEYS
                     ", \"reads_at_once\": 32, \"queue_depth\": 64, \"dispatch_latency\": 0.001, "
                     "\"total_read_bytes_per_second\": 3e9, \"upload_bytes_per_second\": 8e9, "
                     "\"reads_timed_on\": \"drive\"}");
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(texsim_device_load(&device, path, &error), &error);
        assert_true(device.queue_depth == 64 && device.reads_at_once == 32);
        assert_true(device.upload_bytes_per_second == 8e9 && device.dispatch_latency == 0.001);
        assert_int_equal(device.reads_timed_on, TEXSIM_READ_SOURCE_DRIVE);
        assert_near(device_read_rate(&device), 3e9, 0);
        assert_ok(texsim_device_save(&device, path, &error), &error);
    }
}

TEST(one_key_can_be_set_from_text)
{
    texsim_error error;
    texsim_device device = texsim_device_default();
    device.calibrated = true;
    static const char *const settings[][2] = {
        {"read-bytes-per-second", "500MB/s"}, {"queue_depth", "32"},
        {"access_latency", "0.15"},           {"decode_bytes_per_second.kraken", "2e9"},
        {"upload_bytes_per_second", "1GiB"},  {"upload_bytes_per_second", "none"}};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        assert_ok(texsim_device_set(&device, settings[i][0], settings[i][1], &error), &error);
    assert_string_equal(device.name, "nvme, changed");
    assert_true(!device.calibrated && device.read_bytes_per_second == 500e6 &&
                device.queue_depth == 32);
    assert_true(device.access_latency == 0.15 && device.upload_bytes_per_second == 0);
    assert_near(device_decode_rate(&device, TEXSIM_CODEC_KRAKEN), 2e9, 0);

    static const char *const wrong[][3] = {{"speed", "1", "the keys are access_latency, "},
                                           {"workers", "1.5", "whole number"},
                                           {"workers", "none", "workers must be from 1"},
                                           {"access_latency", "1ms", "number of seconds"},
                                           {"read_bytes_per_second", "fast", "such as 500MB"},
                                           {"upload_bytes_per_second", "0", "such as 500MB"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(texsim_device_set(&device, wrong[i][0], wrong[i][1], &error), &error,
                       wrong[i][2]);
    assert_int_equal(device.workers, 4);
    device.instant = true;
    assert_refused(texsim_device_set(&device, "workers", "2", &error), &error, "instant");
}

TEST(a_key_is_also_an_option)
{
    texsim_error error;
    texsim_options options = texsim_options_default();
    assert_ok(texsim_options_set(&options, "device.queue_depth", "8", &error), &error);
    assert_int_equal(options.device.queue_depth, 8);
    assert_refused(texsim_options_set(&options, "device.depth", "8", &error), &error,
                   "no key 'depth'");
}

TEST(a_sweep_varies_a_key_of_each_device)
{
    texsim_error error;
    const char *const varied[] = {"device.read_bytes_per_second=50MB..100MB:x2,1GB",
                                  "device=nvme,hdd"};
    sweep_plan plan = {0};
    assert_ok(plan_make(&plan, &(texsim_sweep_setup){.varied = varied, .varied_count = 2}, &error),
              &error);
    assert_int_equal(plan.run_count, 6);
    assert_string_equal(plan_value(&plan, 5, 0), "1000000000");
    texsim_options options;
    assert_ok(plan_options(&plan, 3, &options, &error), &error);
    assert_true(options.device.read_bytes_per_second == 100e6 &&
                options.device.access_latency == 12e-3);
    plan_free(&plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_devices_are_assumed_and_get_slower),
        cmocka_unit_test(a_profile_loads_and_survives_saving),
        cmocka_unit_test(what_a_profile_leaves_out_is_assumed),
        cmocka_unit_test(a_wrong_profile_is_refused_with_the_cause),
        cmocka_unit_test(figures_out_of_range_are_refused),
        cmocka_unit_test(survives_damage),
        cmocka_unit_test(the_optional_keys_are_saved_only_where_they_are_set),
        cmocka_unit_test(one_key_can_be_set_from_text),
        cmocka_unit_test(a_key_is_also_an_option),
        cmocka_unit_test(a_sweep_varies_a_key_of_each_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
