/* Measuring this machine on a scene's own files, to make a device for the model clock. */
#ifndef TEXSIM_CALIBRATE_H
#define TEXSIM_CALIBRATE_H

#include "texsim/device.h"
#include "texsim/scene.h"

TEXSIM_BEGIN

/* Zeroed, it gives the defaults. */
typedef struct texsim_calibration_options {
    uint32_t threads; /* 0: one a core */
    bool cold;        /* time the drive, not the system's file cache; not every system allows it */
    double seconds;   /* for each codec; 0 means 2 */
} texsim_calibration_options;

typedef struct texsim_calibration {
    texsim_device device; /* a codec that the scene lacks has the rate 0 */
    bool cold;
    uint64_t files, failed_files; /* of the sample */
} texsim_calibration;

TEXSIM_API bool texsim_calibrate(const texsim_scene *scene,
                                 const texsim_calibration_options *options,
                                 const texsim_monitor *monitor, texsim_calibration *calibration,
                                 texsim_error *error);

/* For people. Free it with texsim_text_free. */
TEXSIM_API char *texsim_calibration_text(const texsim_calibration *calibration,
                                         texsim_error *error);

TEXSIM_END
#endif
