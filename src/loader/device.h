/* Devices, beyond what the public header offers. */
#ifndef LOADER_DEVICE_H
#define LOADER_DEVICE_H

#include "io/json.h"
#include "texsim/device.h"

#define LIMIT_ACCESS_LATENCY 3600.0 /* seconds */
#define LIMIT_QUEUE_DEPTH 65536

/* An option whose name starts with this sets one key of the device. */
#define DEVICE_KEY_PREFIX "device."

/* The reads that the drive serves side by side, with the default filled in. */
uint32_t device_reads_at_once(const texsim_device *device);
/* The whole drive's, with all of its reads under way. */
double device_read_rate(const texsim_device *device);
/* The device's own rate, or else the assumed one. */
double device_decode_rate(const texsim_device *device, texsim_codec codec);
/* False for a codec that a profile leaves out, and for a device that has only the assumed rates. */
bool device_has_own_decode_rate(const texsim_device *device, texsim_codec codec);

/* `name` is for a profile that gives none. */
bool device_parse_profile(byte_span text, const char *name, texsim_device *device,
                          texsim_error *error);
/* Adds, as json_with does, the keys that a profile has only where they are set. */
json_t *device_with_optional_keys(json_t *object, const texsim_device *device);

#endif
