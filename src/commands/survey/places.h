/* The places of a survey: the centres of the cubes that hold the centre of some instance. */
#ifndef COMMANDS_SURVEY_PLACES_H
#define COMMANDS_SURVEY_PLACES_H

#include "texsim/scene.h"

/* How many cells its lowest corner is from the origin, along X, Y and Z. */
typedef struct cube {
    int64_t index[3];
} cube;

/* The cubes are in Z-order, so each node of a k-d tree over them is one run of the list. */
typedef struct place_list {
    double cell; /* metres */
    cube *cubes;
    uint32_t count;
} place_list;

/* The places from `first` up to, but not including, `end`. */
typedef struct place_run {
    uint32_t first, end;
} place_run;

/* Free the list whether or not these succeed. */
bool places_find(place_list *places, const texsim_scene *scene, double cell, texsim_error *error);
bool places_copy(place_list *places, const place_list *source, texsim_error *error);
void places_free(place_list *places);

texsim_vec3 places_position(const place_list *places, uint32_t place);
/* The place whose cube holds the point, or TEXSIM_NONE. */
uint32_t places_locate(const place_list *places, texsim_vec3 point);

/* The box round the points that lie `share` of the way through each cube, along every axis: 0 is
 * the lowest corner, and 0.5 the centre. It is made from the two results of places_span. */
texsim_box places_box(const place_list *places, const cube ends[2], double share);
/* The lowest and the highest index of the run's cubes, on each axis. The run is not empty. */
void places_span(const place_list *places, place_run run, cube ends[2]);
/* The box round all the cubes. There is at least one. */
texsim_box places_bounds(const place_list *places);

/* Where a node of two or more places divides into its children. */
uint32_t places_split(const place_list *places, place_run node);

#endif
