/* Catching a path that is in another frame than its scene. */
#ifndef TRACE_IMPORT_NEARNESS_H
#define TRACE_IMPORT_NEARNESS_H

#include "texsim/scene.h"
#include "texsim/trace.h"

/* Warns if the camera never comes near an instance. */
void camera_check_nearness(const texsim_trace *trace, const texsim_scene *scene,
                           const texsim_monitor *monitor);

#endif
