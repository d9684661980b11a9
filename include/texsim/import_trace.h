/* Making a trace from another tool's camera file, or from a scene alone. */
#ifndef TEXSIM_IMPORT_TRACE_H
#define TEXSIM_IMPORT_TRACE_H

#include "texsim/scene.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

typedef enum texsim_camera_format {
    TEXSIM_CAMERA_DETECT,
    TEXSIM_CAMERA_TRACE, /* the trace table itself */
    TEXSIM_CAMERA_ROUTE, /* the JSON of Elden Ring's route tracker */
    TEXSIM_CAMERA_GLTF,  /* or GLB */
    TEXSIM_CAMERA_TUM,
    TEXSIM_CAMERA_CHAN,
    TEXSIM_CAMERA_UNREAL, /* the CSV profiler's output */
    TEXSIM_CAMERA_COLUMNS /* any delimited text, as `columns` describes it */
} texsim_camera_format;

/* Zeroed, it reads any file that needs no option. A 0 or NULL stands for the default. */
typedef struct texsim_trace_import {
    texsim_camera_format format;
    bool follow_camera; /* the path is the player's: put the camera behind and above */
    /* The file's columns in order, "time,x,-,y,z", or by name or number, "time=T,x=PosX,y=3". */
    const char *columns;
    double fps;       /* of a file that counts frames; 24 */
    double time_unit; /* seconds in one unit of a time column; 1 */
    double aperture;  /* if set, the angle's column is a focal length on a film this high, in mm */
    const char *camera; /* the name of a glTF camera; the first that moves */
    /* A route is brought into this scene's frame, and any path is checked to come near it. */
    const texsim_scene *scene;

    /* Applied to each position, in this order. */
    const char *axes; /* what x, y and z are taken from, "x,z,y" or "x,y,-z"; the format's own */
    double scale;     /* after the format's own unit; 1 */
    double heading;   /* degrees about the y axis, from +z towards +x */
    texsim_vec3 offset;

    double fov_y; /* replaces the file's */
} texsim_trace_import;

/* `options` may be NULL. `found`, which may be too, gets the format that was read. */
TEXSIM_API texsim_trace *texsim_import_trace(const char *path, const texsim_trace_import *options,
                                             texsim_camera_format *found,
                                             const texsim_monitor *monitor, texsim_error *error);

/* For people: "a TUM trajectory". */
TEXSIM_API const char *texsim_camera_format_name(texsim_camera_format format);

/* A 0 stands for the default. */
typedef struct texsim_tour {
    double duration; /* one pass, of ten minutes at most */
    double speed;    /* metres a second; 5, or 10 in a scene over 1.5 km wide */
    double fov_y;    /* 43 */
} texsim_tour;

/* A path that stays among the scene's instances and spreads over all of it. The same scene and
 * options always give the same path. `options` may be NULL. */
TEXSIM_API texsim_trace *texsim_tour_create(const texsim_scene *scene, const texsim_tour *options,
                                            texsim_error *error);

/* One line, without its end: the rows, duration, length, events and field of view. */
TEXSIM_API char *texsim_trace_describe(const texsim_trace *trace, texsim_error *error);

TEXSIM_END
#endif
