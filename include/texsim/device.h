/* The modelled machine, which says when each load ends under the model clock. */
#ifndef TEXSIM_DEVICE_H
#define TEXSIM_DEVICE_H

#include "texsim/codec.h"
#include "texsim/error.h"

TEXSIM_BEGIN

/* What a calibration's read figures were timed on. */
typedef enum texsim_read_source {
    TEXSIM_READ_SOURCE_UNKNOWN,
    TEXSIM_READ_SOURCE_CACHE,
    TEXSIM_READ_SOURCE_DRIVE
} texsim_read_source;

/* A drive and its decoders. A load is read, decoded, copied to where it stays, and uploaded. It
 * occupies one worker for the first three, or with a `queue_depth` only after its read. Start from
 * texsim_device_default or texsim_device_load; the defaults below are those of "nvme". */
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
    /* Reads that the drive serves side by side, each at the rate above. Default 1. 0 means 1, or
     * the `queue_depth` if a total rate limits the reads. */
    uint32_t reads_at_once;
    /* Loads that are decoded side by side. Default 4. */
    uint32_t workers;
    /* Decoded bytes a second for one worker, by texsim_codec. 0 means the codec's assumed rate. */
    double decode_bytes_per_second[TEXSIM_CODEC_CAPACITY];
    /* Decoded bytes a second that one worker copies into place. Default 0: it takes no time. */
    double copy_bytes_per_second;
    /* Stored bytes a second that all reads together cannot exceed. Default 0: no such limit. */
    double total_read_bytes_per_second;
    /* Decoded bytes a second over the one link to video memory. Default 0: it takes no time. */
    double upload_bytes_per_second;
    /* Seconds from the frame that asks for a load until it can start. Default 0. */
    double dispatch_latency;
    /* Reads outstanding at once, whatever the number of workers. They wait out their access latency
     * together. Default 0: each worker reads for itself. */
    uint32_t queue_depth;
    /* For the record; it changes no time. Default TEXSIM_READ_SOURCE_UNKNOWN. */
    texsim_read_source reads_timed_on;
    TEXSIM_RESERVED(20);
} texsim_device;

/* The built-in device "nvme". */
TEXSIM_API texsim_device texsim_device_default(void);

/* Fills `device` from `name`: nvme, sata-ssd, hdd, sd-card, gpu-decode, instant, or the path of a
 * JSON profile. */
TEXSIM_API bool texsim_device_load(texsim_device *device, const char *name, texsim_error *error);
/* Changes one figure, from text. `key` is a profile's, such as "queue_depth" or
 * "decode_bytes_per_second.kraken". A rate may have a unit ("500MB"), and "none" removes a figure
 * that is optional. The device then no longer counts as calibrated. */
TEXSIM_API bool texsim_device_set(texsim_device *device, const char *key, const char *value,
                                  texsim_error *error);
/* Fails if a figure is out of its range. */
TEXSIM_API bool texsim_device_check(const texsim_device *device, texsim_error *error);
/* Writes a JSON profile that texsim_device_load reads. An instant device has none. */
TEXSIM_API bool texsim_device_save(const texsim_device *device, const char *path,
                                   texsim_error *error);

TEXSIM_END
#endif
