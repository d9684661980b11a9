/* The modelled machine, which says when each load ends under the model clock. */
#ifndef TEXSIM_DEVICE_H
#define TEXSIM_DEVICE_H

#include "texsim/codec.h"
#include "texsim/error.h"

TEXSIM_BEGIN

/* A drive and its decoders. A load occupies one worker while it waits for the drive, is read, is
 * decoded and is copied to where it stays. Start from texsim_device_default or texsim_device_load;
 * the defaults below are those of "nvme". */
typedef struct texsim_device {
    /* What results call the device. Default "nvme". */
    char name[64];
    /* A load ends in the frame that asks for it, and the figures below are unused. Default false.
     */
    bool instant;
    /* The figures were measured on a machine, and are not assumed. Default false. */
    bool calibrated;
    /* Seconds that each read waits before its first byte. Default 0.0001. */
    double access_latency;
    /* Stored bytes a second, for one read. Default 3e9. */
    double read_bytes_per_second;
    /* Reads that the drive serves side by side, each at the rate above. 0 means 1. Default 1. */
    uint32_t reads_at_once;
    /* Loads that are decoded side by side. Default 4. */
    uint32_t workers;
    /* Decoded bytes a second for one worker, by texsim_codec. 0 means the codec's assumed rate. */
    double decode_bytes_per_second[TEXSIM_CODEC_CAPACITY];
    /* Decoded bytes a second that one worker copies into place. Default 0: it takes no time. */
    double copy_bytes_per_second;
    TEXSIM_RESERVED(24);
} texsim_device;

/* The built-in device "nvme". */
TEXSIM_API texsim_device texsim_device_default(void);

/* Fills `device` from `name`: nvme, sata-ssd, hdd, instant, or the path of a JSON profile. */
TEXSIM_API bool texsim_device_load(texsim_device *device, const char *name, texsim_error *error);
/* Fails if a figure is out of its range. */
TEXSIM_API bool texsim_device_check(const texsim_device *device, texsim_error *error);
/* Writes a JSON profile that texsim_device_load reads. An instant device has none. */
TEXSIM_API bool texsim_device_save(const texsim_device *device, const char *path,
                                   texsim_error *error);

TEXSIM_END
#endif
