/* The built-in devices, and the ranges of any device's figures. */
#include "loader/device.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/file.h"
#include "io/path.h"

#include <math.h>
#include <stdlib.h>

#define ASSUMED_WORKERS 4
#define LIMIT_PROFILE_BYTES MIB

/* Round figures for machines of about 2020. All are assumed. */
static const texsim_device built_in[] = {
    {.name = "nvme", .access_latency = 100e-6, .read_bytes_per_second = 3e9},
    {.name = "sata-ssd", .access_latency = 200e-6, .read_bytes_per_second = 500e6},
    {.name = "hdd", .access_latency = 12e-3, .read_bytes_per_second = 120e6},
    /* A handheld's UHS-I card. */
    {.name = "sd-card", .access_latency = 1e-3, .read_bytes_per_second = 90e6, .workers = 2},
    /* One decompressor, a GPU's or a console's, behind a deep queue. */
    {.name = "gpu-decode",
     .access_latency = 100e-6,
     .read_bytes_per_second = 5.5e9,
     .workers = 1,
     .decode_bytes_per_second = {[TEXSIM_CODEC_KRAKEN] = 9e9,
                                 [TEXSIM_CODEC_ZSTD] = 9e9,
                                 [TEXSIM_CODEC_DEFLATE] = 9e9,
                                 [TEXSIM_CODEC_LZ4] = 9e9},
     .upload_bytes_per_second = 12e9,
     .queue_depth = 64},
    {.name = "instant", .instant = true},
};

static const double assumed_decode_rate[TEXSIM_CODEC_COUNT] = {
    [TEXSIM_CODEC_NONE] = INFINITY, [TEXSIM_CODEC_KRAKEN] = 1.5e9, [TEXSIM_CODEC_ZSTD] = 1e9,
    [TEXSIM_CODEC_DEFLATE] = 500e6, [TEXSIM_CODEC_LZ4] = 3e9,
};

static texsim_device built_in_device(size_t index)
{
    texsim_device device = built_in[index];
    device.reads_at_once = 1;
    if (device.workers == 0)
        device.workers = ASSUMED_WORKERS;
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        device.decode_bytes_per_second[codec] = device_decode_rate(&device, codec);
    return device;
}

texsim_device texsim_device_default(void)
{
    return built_in_device(0);
}

uint32_t device_reads_at_once(const texsim_device *device)
{
    if (device->queue_depth == 0)
        return MAX(device->reads_at_once, 1);
    if (device->reads_at_once > 0)
        return MIN(device->reads_at_once, device->queue_depth);
    return device->total_read_bytes_per_second > 0 ? device->queue_depth : 1;
}

double device_read_rate(const texsim_device *device)
{
    double rate = device->read_bytes_per_second * device_reads_at_once(device);
    return device->total_read_bytes_per_second > 0 ? fmin(rate, device->total_read_bytes_per_second)
                                                   : rate;
}

double device_decode_rate(const texsim_device *device, texsim_codec codec)
{
    double rate = device->decode_bytes_per_second[codec];
    return rate > 0 ? rate : assumed_decode_rate[codec];
}

bool device_has_own_decode_rate(const texsim_device *device, texsim_codec codec)
{
    bool all_assumed = true;
    for (texsim_codec any = 0; any < TEXSIM_CODEC_COUNT; any++)
        all_assumed &= device->decode_bytes_per_second[any] == assumed_decode_rate[any];
    return !all_assumed && device->decode_bytes_per_second[codec] > 0;
}

bool texsim_device_load(texsim_device *device, const char *name, texsim_error *error)
{
    if (!device || !name)
        return FAIL(error, TEXSIM_ERROR_USAGE, "texsim_device_load needs a device and a name");
    text_list known = {0};
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (text_equal_folded(name, built_in[i].name)) {
            *device = built_in_device(i);
            return true;
        }
        text_list_add(&known, built_in[i].name);
    }
    if (file_examine(name).kind == FILE_ABSENT)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "there is no device '%s'; give %s or the path of a profile", name, known.text);
    buffer text = {0};
    bool ok = file_read(name, LIMIT_PROFILE_BYTES, &text, error) &&
              device_parse_profile(buffer_span(&text), path_name(name), device, error);
    buffer_free(&text);
    return ok || FAIL_FROM(error, name);
}

static bool check_rate(const char *name, double rate, bool optional, texsim_error *error)
{
    return rate >= 1 || (optional && rate == 0) ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "the device's rate for %s must be at least 1 byte a second", name);
}

static bool check_latency(const char *name, double seconds, texsim_error *error)
{
    return (seconds >= 0 && seconds <= LIMIT_ACCESS_LATENCY) ||
           FAIL(error, TEXSIM_ERROR_USAGE, "the device's %s must be from 0 to %.0f seconds", name,
                LIMIT_ACCESS_LATENCY);
}

bool texsim_device_check(const texsim_device *device, texsim_error *error)
{
    if (!device)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the device is NULL");
    if (device->instant)
        return true;
    if (!check_latency("access_latency", device->access_latency, error) ||
        !check_latency("dispatch_latency", device->dispatch_latency, error))
        return false;
    if ((unsigned)device->reads_timed_on > TEXSIM_READ_SOURCE_DRIVE)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the device's reads_timed_on is out of range");
    if (device->queue_depth > LIMIT_QUEUE_DEPTH)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the device's queue_depth must be from 1 to %d",
                    LIMIT_QUEUE_DEPTH);
    if (device->workers < 1 || device->workers > LIMIT_THREADS)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the device's workers must be from 1 to %d",
                    LIMIT_THREADS);
    if (device->queue_depth == 0 && device->reads_at_once > device->workers)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the device's reads_at_once exceeds its workers, each of which reads for "
                    "itself; lower it, or give a queue_depth");
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        if (!check_rate(texsim_codec_name(codec), device->decode_bytes_per_second[codec], true,
                        error))
            return false;
    return check_rate("reading", device->read_bytes_per_second, false, error) &&
           check_rate("all reads", device->total_read_bytes_per_second, true, error) &&
           check_rate("uploading", device->upload_bytes_per_second, true, error) &&
           check_rate("copying", device->copy_bytes_per_second, true, error);
}
