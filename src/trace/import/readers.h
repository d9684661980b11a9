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

/* A game's descriptor gives the one that TEXSIM_CAMERA_ROUTE stands for. */
typedef struct camera_format {
    const char *name; /* for people: "a TUM trajectory" */
    camera_reader *read;
    const char *axes; /* that leave the world unmirrored in our left-handed, y-up frame */
    double metres;    /* in its unit of length */
} camera_format;

camera_reader camera_read_gltf, camera_read_tum, camera_read_chan, camera_read_unreal,
    camera_read_columns;

/* Which format delimited text is in. The file's first bytes are enough. */
bool camera_detect_text(const camera_file *file, texsim_camera_format *format, texsim_error *error);

/* Adds the rows of `from` to the empty trace `to`, in the scene's axes, unit and place. `options`
 * has its axes and scale filled in. */
bool camera_adjust(const texsim_trace *from, const texsim_trace_import *options, texsim_trace *to,
                   texsim_error *error);

/* To six decimals. */
texsim_camera camera_rounded(texsim_camera camera);

/* All of texsim_import_trace, for a file that is in memory. */
texsim_trace *camera_import(const camera_file *file, texsim_camera_format *found,
                            texsim_error *error);

#endif
