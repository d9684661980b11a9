/* The memory at every place of one scene, and the questions that it answers. */
#ifndef COMMANDS_SURVEY_SURVEY_H
#define COMMANDS_SURVEY_SURVEY_H

#include "commands/survey/needs.h"
#include "commands/survey/places.h"

#define SURVEY_DEFAULT_CELL 16.0

/* Start it from {0}. */
typedef struct survey_setup {
    const texsim_scene *scene;     /* it must outlive the survey, and not change */
    const texsim_options *options; /* NULL for the defaults; the budget plays no part */
    double cell;                   /* metres; 0 for the default */
    const place_list *places;      /* another survey's, to copy; NULL for the scene's own */
    bool skips_bound;              /* which halves the time */
    const texsim_monitor *monitor; /* gets progress, and no warnings */
} survey_setup;

typedef struct survey {
    /* What asset indices refer to: the setup's scene, or its repackaged copy if it needed one. */
    const texsim_scene *scene;
    place_list places;             /* none if the scene has no instances */
    uint64_t *bytes, *bound_bytes; /* by place; the second is NULL under `skips_bound` */
    uint64_t peak_bytes, peak_bound_bytes;
    bool *is_needed; /* by needs_form(asset, level): whether some place needs the form */
    /* Its `form_bytes` are the sizes that were added up, by needs_form(asset, level). */
    need_table needs;
    /* Metres from a box beyond which nothing depends on how the camera came; 0 under
     * `skips_bound`. */
    double longest_reach;
    /* Of a replay of one frame. Only its game, options and assumptions apply to the survey. */
    texsim_summary *basis;
    texsim_scene *repackaged;
} survey;

survey *survey_create(const survey_setup *setup, texsim_error *error);
void survey_free(survey *s);

/* How many places have more `bytes` than the budget. */
uint32_t survey_count_over(const survey *s, uint64_t budget);

/* Writes up to `most` places that lie well apart on the map, the one with most bytes first, and
 * returns how many. With `base`, a survey at the same places, they are ranked by how much they
 * exceed it, and there are none if `s` is nowhere higher. */
size_t survey_worst(const survey *s, const survey *base, uint32_t *places, size_t most);

/* What one asset takes at a place. A chain of mips counts as its first asset. */
typedef struct asset_share {
    uint32_t asset;
    uint64_t bytes;
    uint64_t form_bytes[2]; /* by level; 0 for a form that is not resident */
} asset_share;

typedef ARRAY(asset_share) share_list;

/* Replaces the list by the assets that take memory at a place, the heaviest first. They add up to
 * the place's bytes, less `needs.fixed_bytes`. It takes one pass over the instances. */
bool survey_assets_at(const survey *s, uint32_t place, share_list *shares, texsim_error *error);

typedef ARRAY(place_run) run_list;

/* For each needs_form(asset, level), the places that need the form, as runs in order. If a form
 * shrinks, exactly those places lose the difference. */
run_list *survey_places_by_form(const survey *s, texsim_error *error);
void survey_places_by_form_free(const survey *s, run_list *lists);

#endif
