/* The memory at every place of a scene, with no camera path.
 *
 * Space is cut into cubes from the origin. A place is the centre of a cube that holds the centre of
 * some instance's box. */
#ifndef TEXSIM_SURVEY_H
#define TEXSIM_SURVEY_H

#include "texsim/options.h"

TEXSIM_BEGIN

/* What to survey. Start it from {0}. The scenes must outlive the survey, and not change. */
typedef struct texsim_survey_setup {
    /* The scene, as it was loaded or built, with at least one instance. Required. */
    const texsim_scene *scene;
    /* Another scene, to measure at the same places and under the same options. Default: none. */
    const texsim_scene *against;
    /* The rules, as in a replay. The budget refuses nothing: places are only compared with it.
     * Default NULL: texsim_options_default. */
    const texsim_options *options;
    /* Metres along a cube's side. Default 0, which is 16. */
    double cell;
    /* Who gets warnings and progress. Default NULL: no one. */
    const texsim_monitor *monitor;
    TEXSIM_RESERVED(16);
} texsim_survey_setup;

/* The library allocates a survey. */
typedef struct texsim_survey {
    /* How many places there are. */
    uint32_t place_count;
    /* The index of a place with the most bytes. */
    uint32_t peak_place;
    /* The highest `bytes` and `bound_bytes` of any place. */
    uint64_t peak_bytes, peak_bound_bytes;
    /* How many places exceed the budget by their `bytes`, and by their `bound_bytes`. */
    uint32_t places_over_budget, bounds_over_budget;
    /* What the scene leaves out. No figure here includes it. */
    texsim_incomplete incomplete;
} texsim_survey;

/* One place of a survey. */
typedef struct texsim_place {
    /* The centre of its cube. */
    texsim_vec3 position;
    /* What is resident in a replay of one frame there, with a warm start and no budget. */
    uint64_t bytes;
    /* What no replay with a linger of 0 and the same field of view exceeds while its camera is in
     * the cube, whichever way it came. */
    uint64_t bound_bytes;
    /* The `bytes` of the scene `against`; 0 without one. */
    uint64_t other_bytes;
    TEXSIM_RESERVED(8);
} texsim_place;

/* Refuses a cube's side, in metres, that is not from 0.01 to 100,000. */
TEXSIM_API bool texsim_survey_check_cell(double cell, texsim_error *error);

/* Measures every place. */
TEXSIM_API texsim_survey *texsim_survey_create(const texsim_survey_setup *setup,
                                               texsim_error *error);
/* Frees a survey. */
TEXSIM_API void texsim_survey_free(texsim_survey *result);

/* Describes the place of that index, counted from 0. */
TEXSIM_API bool texsim_survey_place(const texsim_survey *result, uint32_t index,
                                    texsim_place *place, texsim_error *error);

/* The verdict for people, and survey.json. Free them with texsim_text_free. `command` is recorded
 * as what made the survey, and may be NULL. */
TEXSIM_API char *texsim_survey_text(const texsim_survey *result, texsim_error *error);
TEXSIM_API char *texsim_survey_json(const texsim_survey *result, const char *command,
                                    texsim_error *error);

/* Writes survey.json, places.csv, worst.csv, worst_assets.csv, survey.png and, with `against`,
 * difference.png: all of them, or none. */
TEXSIM_API bool texsim_survey_save(const texsim_survey *result, const char *directory,
                                   const char *command, texsim_error *error);

TEXSIM_END
#endif
