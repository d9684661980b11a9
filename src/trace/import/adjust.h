/* From a path as its file gives it to one in the scene's axes, unit and place. */
#ifndef TRACE_IMPORT_ADJUST_H
#define TRACE_IMPORT_ADJUST_H

#include "texsim/import_trace.h"

/* Adds the rows of `from` to the empty trace `to`. `options` has its axes and scale filled in. */
bool camera_adjust(const texsim_trace *from, const texsim_trace_import *options, texsim_trace *to,
                   texsim_error *error);

/* To six decimals. */
texsim_camera camera_rounded(texsim_camera camera);

#endif
