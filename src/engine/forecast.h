/* The forecast: which full forms other factors would want.
 *
 * A policy asks again and again from nearly the same place. So a survey marks the instances that
 * could want a full form from anywhere close by, and until the camera leaves, only those count. */
#ifndef ENGINE_FORECAST_H
#define ENGINE_FORECAST_H

#include "engine/demand.h"

/* A zeroed one can be freed. */
typedef struct forecast {
    const demand *users;
    uint8_t *is_near;    /* by instance */
    uint8_t *is_counted; /* by asset */
    uint8_t *is_spent;   /* by model: all of its assets are counted, so its instances add nothing */
    bool has_survey;
    texsim_vec3 centre;
    double reach; /* the largest factor on a threshold, over the view's, that the survey allows */
} forecast;

bool forecast_create(forecast *f, const demand *users, texsim_error *error);
void forecast_free(forecast *f);

/* Takes in the roster's changed instances, which the survey may not have seen. */
void forecast_follow_changes(forecast *f);
/* The bytes of the full forms that would be wanted after one step with both factors at `k`. */
uint64_t forecast_full_bytes(forecast *f, const viewpoint *view, double k);

#endif
