/* The modelled machine, which says when each load ends under the model clock. */
#ifndef TEXSIM_DEVICE_H
#define TEXSIM_DEVICE_H

#include "texsim/codec.h"
#include "texsim/error.h"

TEXSIM_BEGIN

typedef struct texsim_device {
    char name[64];
    bool instant;    /* a load ends in the frame that asks for it, and the rest is unused */
    bool calibrated; /* measured on a machine, not assumed */
    double access_latency;
    double read_bytes_per_second;
    uint32_t workers;
    double decode_bytes_per_second[TEXSIM_CODEC_COUNT]; /* decoded bytes, for one worker */
} texsim_device;

/* "nvme", the default. */
TEXSIM_API texsim_device texsim_device_default(void);

/* `name` is nvme, sata-ssd, hdd, instant, or the path of a JSON profile. */
TEXSIM_API bool texsim_device_load(texsim_device *device, const char *name, texsim_error *error);
TEXSIM_API bool texsim_device_save(const texsim_device *device, const char *path,
                                   texsim_error *error);

TEXSIM_END
#endif
