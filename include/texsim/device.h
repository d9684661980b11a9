/* The modelled machine, which says when each load ends under the model clock. */
#ifndef TEXSIM_DEVICE_H
#define TEXSIM_DEVICE_H

#include "texsim/codec.h"
#include "texsim/error.h"

TEXSIM_BEGIN

/* A load occupies a worker while it waits for the drive, is read, is decoded and is copied to where
 * it stays. */
typedef struct texsim_device {
    char name[64];
    bool instant;    /* a load ends in the frame that asks for it, and the rest is unused */
    bool calibrated; /* measured on a machine, not assumed */
    double access_latency;
    double read_bytes_per_second; /* stored bytes, for one read */
    uint32_t reads_at_once;       /* 0 means 1 */
    uint32_t workers;
    /* Decoded bytes, for one worker. 0 means the codec's assumed rate. */
    double decode_bytes_per_second[TEXSIM_CODEC_COUNT];
    double copy_bytes_per_second; /* 0 means that copying takes no time */
} texsim_device;

/* "nvme", the default. */
TEXSIM_API texsim_device texsim_device_default(void);

/* `name` is nvme, sata-ssd, hdd, instant, or the path of a JSON profile. */
TEXSIM_API bool texsim_device_load(texsim_device *device, const char *name, texsim_error *error);
/* Refuses a figure that is out of its range. */
TEXSIM_API bool texsim_device_check(const texsim_device *device, texsim_error *error);
TEXSIM_API bool texsim_device_save(const texsim_device *device, const char *path,
                                   texsim_error *error);

TEXSIM_END
#endif
