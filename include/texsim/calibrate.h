/* Measuring this machine on a scene's own files, to make a device for the model clock. */
#ifndef TEXSIM_CALIBRATE_H
#define TEXSIM_CALIBRATE_H

#include "texsim/device.h"
#include "texsim/scene.h"

TEXSIM_BEGIN

/* Start from {0}, which gives the defaults. */
typedef struct texsim_calibration_options {
    /* The workers to measure with. Default 0: one for each core. */
    uint32_t threads;
    /* Time the drive and not the system's file cache. Not every system allows it. Default false. */
    bool cold;
    /* Seconds spent timing each codec. Default 0, which means 2. */
    double seconds;
    TEXSIM_RESERVED(8);
} texsim_calibration_options;

typedef struct texsim_calibration {
    /* This machine. A codec that no file of the scene uses has the rate 0. */
    texsim_device device;
    /* Whether the reads were timed on the drive, and not from the file cache. */
    bool cold;
    /* The files in the sample. */
    uint64_t files;
    /* Those of them that could not be read or decoded. */
    uint64_t failed_files;
    /* The workers often waited for a core, so the rates are lower than an idle machine's. */
    bool disturbed;
    TEXSIM_RESERVED(15);
} texsim_calibration;

/* Reads and decodes a sample of the scene's files, and fills `calibration`. It fails if no file
 * can be decoded. `monitor` may be NULL. */
TEXSIM_API bool texsim_calibrate(const texsim_scene *scene,
                                 const texsim_calibration_options *options,
                                 const texsim_monitor *monitor, texsim_calibration *calibration,
                                 texsim_error *error);

/* The measured figures, as text for people. Free it with texsim_text_free. */
TEXSIM_API char *texsim_calibration_text(const texsim_calibration *calibration,
                                         texsim_error *error);

TEXSIM_END
#endif
