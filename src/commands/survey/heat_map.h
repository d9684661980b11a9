/* A survey from above: each spot in the colour of its highest place. */
#ifndef COMMANDS_SURVEY_HEAT_MAP_H
#define COMMANDS_SURVEY_HEAT_MAP_H

#include "commands/survey/survey.h"
#include "draw/canvas.h"

typedef struct heat_map {
    const survey *survey; /* it has at least one place */
    const survey *base;   /* at the same places, to show the difference from it; may be NULL */
    const char *title;
    uint64_t budget;       /* TEXSIM_NO_BUDGET for none; a difference shows none */
    const uint32_t *marks; /* places to number from 1, and to list under the scale */
    size_t mark_count;
    const char *const *mark_names; /* may be NULL, and so may each */
} heat_map;

/* Fills the canvas's clip, which should be at least 900 by 600 pixels. */
bool heat_map_draw(const heat_map *map, const canvas *c, texsim_error *error);
/* Appends a PNG file, of a shape that suits the places. */
bool heat_map_png(const heat_map *map, buffer *png, texsim_error *error);

#endif
