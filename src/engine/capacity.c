/* The budget and the modelled device's top speeds. */
#include "engine/capacity.h"

#include "loader/device.h"

#include <math.h>

static double decode_rate(const texsim_summary *summary, const texsim_scene *scene)
{
    const texsim_device *device = &summary->options.device;
    double bytes = 0, seconds = 0;
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        const texsim_form *forms = scene->assets[i].forms;
        texsim_codec codec = forms[forms[TEXSIM_FULL].exists ? TEXSIM_FULL : TEXSIM_LOW].codec;
        double decoded = (double)summary->assets[i].decoded_bytes;
        bytes += decoded;
        seconds += decoded / device_decode_rate(device, codec);
    }
    if (device->copy_bytes_per_second > 0)
        seconds += bytes / device->copy_bytes_per_second;
    double rate = seconds > 0 ? round(device->workers * bytes / seconds) : NAN;
    return device->upload_bytes_per_second > 0 ? fmin(rate, device->upload_bytes_per_second) : rate;
}

capacity capacity_of(const texsim_summary *summary, const texsim_scene *scene)
{
    const texsim_options *options = &summary->options;
    bool has_device = options->clock == TEXSIM_CLOCK_MODEL && !options->device.instant;
    return (capacity){
        .budget_bytes = options->budget == TEXSIM_NO_BUDGET ? NAN : (double)options->budget,
        .read_bytes_per_second = has_device ? device_read_rate(&options->device) : NAN,
        .decode_bytes_per_second = has_device ? decode_rate(summary, scene) : NAN,
    };
}
