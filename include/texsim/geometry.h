/* Points, boxes and the camera. Y is up. */
#ifndef TEXSIM_GEOMETRY_H
#define TEXSIM_GEOMETRY_H

#include "texsim/api.h"

TEXSIM_BEGIN

/* The vertical field of view at which distances are taken as they are. */
#define TEXSIM_REFERENCE_FOV 43.0

typedef struct texsim_vec3 {
    double x, y, z;
} texsim_vec3;

typedef struct texsim_box {
    texsim_vec3 min, max;
} texsim_box;

typedef struct texsim_camera {
    texsim_vec3 position;
    double fov_y;
} texsim_camera;

TEXSIM_API double texsim_distance(texsim_vec3 a, texsim_vec3 b);

/* 0 inside the box. */
TEXSIM_API double texsim_box_distance(const texsim_box *box, texsim_vec3 point);

/* tan(fov_y / 2) / tan(21.5 degrees), which turns a distance into the rules' d. */
TEXSIM_API double texsim_fov_factor(double fov_y);

TEXSIM_END
#endif
