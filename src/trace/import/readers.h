/* The readers of camera files. Each adds rows to an empty trace, in the file's own axes and unit of
 * length, with times in seconds from the file's start. */
#ifndef TRACE_IMPORT_READERS_H
#define TRACE_IMPORT_READERS_H

#include "base/bytes.h"
#include "texsim/import_trace.h"

typedef struct camera_file {
    const char *path;
    byte_span bytes;
    bool is_streamed; /* `bytes` is only the start, and the reader opens the file */
    const texsim_trace_import *options;
    const texsim_monitor *monitor;
} camera_file;

typedef bool camera_reader(const camera_file *file, texsim_trace *trace, texsim_error *error);

camera_reader camera_read_route, camera_read_gltf, camera_read_tum, camera_read_chan,
    camera_read_unreal, camera_read_columns;

/* From the file's name and its first bytes, which is all that `file` need hold. */
bool camera_detect(const camera_file *file, texsim_camera_format *format, texsim_error *error);

/* All of texsim_import_trace, for a file that is in memory. */
texsim_trace *camera_import(const camera_file *file, texsim_camera_format *found,
                            texsim_error *error);

#endif
