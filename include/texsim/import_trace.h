/* Making a trace from another tool's camera file, or from a scene alone. */
#ifndef TEXSIM_IMPORT_TRACE_H
#define TEXSIM_IMPORT_TRACE_H

#include "texsim/scene.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

/* What a camera file is. */
typedef enum texsim_camera_format {
    /* Whichever its name and first bytes show. */
    TEXSIM_CAMERA_DETECT,
    /* The trace table itself. */
    TEXSIM_CAMERA_TRACE,
    /* The JSON of Elden Ring's route tracker. */
    TEXSIM_CAMERA_ROUTE,
    /* glTF 2.0 or GLB, with an animated camera. */
    TEXSIM_CAMERA_GLTF,
    /* A TUM trajectory: rows of a time, a position and a quaternion. */
    TEXSIM_CAMERA_TUM,
    /* Nuke's .chan: rows of a frame number, a position, three angles and a field of view. */
    TEXSIM_CAMERA_CHAN,
    /* The output of Unreal's CSV profiler. */
    TEXSIM_CAMERA_UNREAL,
    /* Any delimited text, as the option `columns` describes it. */
    TEXSIM_CAMERA_COLUMNS
} texsim_camera_format;

/* How to read a camera file. Start from {0}: a 0 or NULL stands for the default. */
typedef struct texsim_trace_import {
    /* What the file is. Default TEXSIM_CAMERA_DETECT. */
    texsim_camera_format format;
    /* The path is the player's, so the camera goes 4 m behind it and 1.42 m above. Default false.
     */
    bool follow_camera;
    /* The file's columns in order, "time,x,-,y,z", or by name or number, "time=T,x=PosX,y=3".
     * Default: those of the format. */
    const char *columns;
    /* Frames a second, for a file that counts frames. Default 24. */
    double fps;
    /* Seconds in one unit of a time column. Default 1. */
    double time_unit;
    /* If set, the angle's column is a focal length, on a film that is this many millimetres high.
     * Default: the column is an angle in degrees. */
    double aperture;
    /* The name of a glTF camera, or its number among those that move, from 1. Default: the first
     * that moves. */
    const char *camera;
    /* A route is brought into this scene's coordinates, and any path gets a warning if it never
     * comes near the scene. It is borrowed for the call. Default: none. */
    const texsim_scene *scene;

    /* The next four are applied to each position, in this order. */

    /* What x, y and z are taken from: "x,z,y" or "x,y,-z". Default: the format's own axes. */
    const char *axes;
    /* A factor on positions, after the format's own unit. Default 1. */
    double scale;
    /* Degrees to turn about the y axis, from +z towards +x. Default 0. */
    double heading;
    /* Metres to move. Default 0. */
    texsim_vec3 offset;

    /* The vertical field of view, in degrees. Default: the file's, or 43 if it has none. */
    double fov_y;
    TEXSIM_RESERVED(16);
} texsim_trace_import;

/* Reads a camera file. `found` gets the format that was read. `options`, `found` and `monitor` may
 * be NULL. Free the trace with texsim_trace_free. */
TEXSIM_API texsim_trace *texsim_import_trace(const char *path, const texsim_trace_import *options,
                                             texsim_camera_format *found,
                                             const texsim_monitor *monitor, texsim_error *error);

/* The format's name for people: "a TUM trajectory". An unknown one is "a camera file". */
TEXSIM_API const char *texsim_camera_format_name(texsim_camera_format format);

/* How to tour a scene. Start from {0}: a 0 stands for the default. */
typedef struct texsim_tour {
    /* Seconds. With time to spare, the tour turns round. Default: one pass, of 600 at most. */
    double duration;
    /* Metres a second, 200 at most. Default 5, or 10 in a scene that is over 1.5 km wide. */
    double speed;
    /* The vertical field of view, in degrees. Default 43. */
    double fov_y;
    /* The scene's landmarks to go through, in order, with commas between their names. The default
     * duration is then one pass, however long. Default NULL: the tour chooses its own way. */
    const char *via;
    TEXSIM_RESERVED(7);
} texsim_tour;

/* Makes a path that stays among the scene's instances and spreads over all of it. The same scene
 * and options always give the same path. `options` may be NULL. Free it with texsim_trace_free. */
TEXSIM_API texsim_trace *texsim_tour_create(const texsim_scene *scene, const texsim_tour *options,
                                            texsim_error *error);

/* One line, without a line break: the rows, duration, length, events and field of view. Free it
 * with texsim_text_free. */
TEXSIM_API char *texsim_trace_describe(const texsim_trace *trace, texsim_error *error);

TEXSIM_END
#endif
