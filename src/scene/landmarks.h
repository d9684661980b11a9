/* A scene's named points: naming a position, and finding a name that someone typed. */
#ifndef SCENE_LANDMARKS_H
#define SCENE_LANDMARKS_H

#include "base/array.h"
#include "texsim/scene.h"

/* Farther off than this, a name would mislead. */
#define LANDMARK_NEAR_METRES 500.0

/* The name of the nearest landmark; NULL if none is near. Height counts, since caves lie under
 * fields. */
const char *scene_landmark_near(const texsim_scene *scene, texsim_vec3 position);

/* How well typed text fits a name, without regard to ASCII case. Only the best fit counts. */
typedef enum name_fit { NAME_DIFFERS, NAME_CONTAINS, NAME_EQUALS } name_fit;

name_fit landmark_name_fit(const char *name, const char *typed);

/* Starts zeroed; the caller frees `items`. */
typedef ARRAY(const texsim_landmark *) landmark_route;

/* The landmarks of a list such as "Gatefront,Margit, the Fell Omen". A part of a name is enough if
 * it fits no other. Of landmarks with one name, it takes the nearest to the one before. */
bool scene_route_via(const texsim_scene *scene, const char *names, landmark_route *route,
                     texsim_error *error);

#endif
