/* Timing reads of a sample of forms, one at a time, with or without the system's file cache. */
#ifndef COMMANDS_CALIBRATE_DRIVE_PROBE_H
#define COMMANDS_CALIBRATE_DRIVE_PROBE_H

#include "loader/loader.h"

typedef struct drive_probe {
    const texsim_scene *scene;
    const form_id *forms; /* those that cannot be read are passed over */
    size_t count;
    bool cold;
    const texsim_monitor *monitor;
} drive_probe;

/* Fails if this system cannot empty its cache of a file. */
bool drive_probe_check_cold(texsim_error *error);

/* The median time to open a form's file and read its first page. */
bool drive_probe_latency(const drive_probe *probe, double *latency, texsim_error *error);
/* The rate of reading whole forms, once `latency` is taken from each. */
bool drive_probe_rate(const drive_probe *probe, double latency, double *rate, texsim_error *error);

/* The same rate, from totals that were measured elsewhere. */
double drive_transfer_rate(uint64_t reads, uint64_t bytes, double seconds, double latency);

/* Sorts the times. */
double median_seconds(double *seconds, size_t count);

#endif
