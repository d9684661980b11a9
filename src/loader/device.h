/* Devices, beyond what the public header offers. */
#ifndef LOADER_DEVICE_H
#define LOADER_DEVICE_H

#include "base/bytes.h"
#include "texsim/device.h"

#define LIMIT_ACCESS_LATENCY 3600.0 /* seconds */

/* The whole drive's, with all of its reads under way. */
double device_read_rate(const texsim_device *device);
/* The device's own rate, or else the assumed one. */
double device_decode_rate(const texsim_device *device, texsim_codec codec);

/* `name` is for a profile that gives none. */
bool device_parse_profile(byte_span text, const char *name, texsim_device *device,
                          texsim_error *error);

#endif
