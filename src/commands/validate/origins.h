/* Finding a scene's instances by their origins. */
#ifndef COMMANDS_VALIDATE_ORIGINS_H
#define COMMANDS_VALIDATE_ORIGINS_H

#include "commands/validate/validation.h"

/* In metres. A float holds a position 10 km out to a millimetre, and tables round it again. */
#define ORIGIN_TOLERANCE 0.05

/* Starts zeroed, and is freed whether or not it was built. */
typedef struct origin_map {
    const texsim_scene *scene;
    ARRAY(struct origin_entry) entries; /* the instances that have an origin */
} origin_map;

typedef struct origin_match {
    uint32_t instance;        /* the nearest; TEXSIM_NONE if none is within the tolerance */
    double error, next_error; /* the distances to it and to the next; INFINITY for none */
} origin_match;

bool origin_map_build(origin_map *map, const texsim_scene *scene, texsim_error *error);
void origin_map_free(origin_map *map);

/* Among the instances whose model suits the texture; among all if it is NULL. */
origin_match origin_map_find(const origin_map *map, texsim_vec3 point,
                             const bound_texture *texture);

#endif
