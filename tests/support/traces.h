/* Traces from text and back, so that a test can state a path as its table. */
#ifndef SUPPORT_TRACES_H
#define SUPPORT_TRACES_H

#include "texsim/import_trace.h"

/* The rows as the trace table has them, without its header. */
const char *trace_rows_text(const texsim_trace *trace);

/* Writes a scratch file and imports it. Gives its rows, or the error as the user would see it. */
const char *imported_rows(const char *name, const char *text, texsim_trace_import options,
                          const texsim_monitor *monitor);

/* Runs sweep_damage on the camera target; `choice` picks its options. */
void sweep_camera_file(char choice, const void *data, size_t size);

#endif
