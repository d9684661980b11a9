/* The demo's frame capture, which is synthetic: no game drew it. */
#ifndef COMMANDS_DEMO_CAPTURE_H
#define COMMANDS_DEMO_CAPTURE_H

#include "texsim/scene.h"
#include "texsim/trace.h"

/* Writes a capture table of a few frames of the trace, as the exporter would: shifted origins and
 * content keys. The forms are those of a replay, with a few turned wrong on purpose. */
bool demo_write_capture(const texsim_scene *scene, const texsim_trace *trace, const char *path,
                        const texsim_monitor *monitor, texsim_error *error);

#endif
