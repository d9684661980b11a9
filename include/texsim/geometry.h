/* Points, boxes and the camera. Y is up. */
#ifndef TEXSIM_GEOMETRY_H
#define TEXSIM_GEOMETRY_H

#include "texsim/api.h"

TEXSIM_BEGIN

/* The vertical field of view, in degrees, at which the rules' d equals the distance. */
#define TEXSIM_REFERENCE_FOV 43.0

/* A point or an offset, in metres. */
typedef struct texsim_vec3 {
    double x, y, z;
} texsim_vec3;

/* An axis-aligned box, by its lowest and highest corners. */
typedef struct texsim_box {
    texsim_vec3 min, max;
} texsim_box;

/* No rule depends on where the camera looks, so it has no direction. */
typedef struct texsim_camera {
    /* Where it is, in the scene's frame. */
    texsim_vec3 position;
    /* The vertical field of view, in degrees: above 0 and below 180. */
    double fov_y;
} texsim_camera;

/* Metres between two points. */
TEXSIM_API double texsim_distance(texsim_vec3 a, texsim_vec3 b);

/* Metres from the point to the nearest point of the box; 0 inside it. */
TEXSIM_API double texsim_box_distance(const texsim_box *box, texsim_vec3 point);

/* tan(fov_y / 2) / tan(21.5 degrees), which turns a distance into the rules' d. */
TEXSIM_API double texsim_fov_factor(double fov_y);

TEXSIM_END
#endif
