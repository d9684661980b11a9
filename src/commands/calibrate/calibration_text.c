/* A calibration as text for people. */
#include "texsim/calibrate.h"

#include "base/number.h"
#include "loader/device.h"

static void append_rate(buffer *text, const char *label, double rate, const char *remark)
{
    buffer_printf(text, "  %-16s %12s/s  %s\n", label, number_format_bytes(rate).text, remark);
}

char *texsim_calibration_text(const texsim_calibration *calibration, texsim_error *error)
{
    if (!calibration) {
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the calibration is NULL");
        return NULL;
    }
    const texsim_device *device = &calibration->device;
    buffer text = {0};
    buffer_printf(&text, "Measured with %u worker%s; files read: %s, failed: %s\n", device->workers,
                  device->workers == 1 ? "" : "s",
                  number_format_count(calibration->files - calibration->failed_files).text,
                  number_format_count(calibration->failed_files).text);
    buffer_printf(&text, "  %-16s %11s ms\n", "access latency",
                  number_format_rounded(device->access_latency * 1e3, 4).text);
    buffer_printf(&text, "  %-16s %11s ms  from a frame until its loads start\n",
                  "dispatch latency",
                  number_format_rounded(device->dispatch_latency * 1e3, 4).text);
    append_rate(&text, "read", device->read_bytes_per_second,
                calibration->cold ? "from the drive, shared by the workers"
                                  : "a worker, from the file cache; --cold times the drive");
    for (texsim_codec codec = TEXSIM_CODEC_NONE + 1; codec < TEXSIM_CODEC_COUNT; codec++) {
        double rate = device->decode_bytes_per_second[codec];
        append_rate(&text, texsim_codec_name(codec), device_decode_rate(device, codec),
                    rate > 0 ? "a worker" : "assumed: no such file was read");
    }
    append_rate(&text, "copy", device->copy_bytes_per_second, "a worker, into new memory");
    if (calibration->disturbed)
        buffer_text(&text, "Other work disturbed this calibration, so its rates are too low.\n");
    return buffer_take_text(&text, error);
}
