/* What the `survey` command makes of one or two surveys, for its text and its files. */
#ifndef COMMANDS_SURVEY_VERDICT_H
#define COMMANDS_SURVEY_VERDICT_H

#include "commands/survey/survey.h"
#include "texsim/survey.h"

enum { MOST_WORST_PLACES = 5, MOST_DIFFERENCES_EACH_WAY = 3 };

/* One asset at one place, in both scenes. The scenes own the text. */
typedef struct asset_row {
    const char *name, *mod; /* `mod` may be NULL */
    uint64_t bytes, other_bytes;
    int64_t weight; /* what it is ranked by */
} asset_row;

/* A place that is singled out. */
typedef struct spot {
    uint32_t place;
    ARRAY(asset_row) assets; /* those that add most to the bytes, or to their change, first */
} spot;

typedef struct spot_list {
    spot items[MAX(MOST_WORST_PLACES, 2 * MOST_DIFFERENCES_EACH_WAY)];
    size_t count;
} spot_list;

/* A texture's mips count as one asset. */
typedef struct coverage {
    uint32_t assets, assets_met, mod_assets, mod_assets_met;
} coverage;

typedef struct verdict {
    texsim_survey totals;
    survey *own, *other; /* the second is NULL without `against` */
    uint64_t budget;
    coverage covered;
    spot_list worst;
    spot_list differences;      /* the largest rises over the other scene, then the largest falls */
    uint32_t higher, lower;     /* places with more bytes than in the other scene, and with fewer */
    uint32_t instances_outside; /* the other scene's, whose cubes are not places */
} verdict;

/* Refuses a NULL that was passed to a public function. */
const verdict *verdict_of(const texsim_survey *result, texsim_error *error);

texsim_place verdict_place(const verdict *v, uint32_t place);

/* Whether a rule that a replay assumes has any bearing on a survey. */
bool verdict_depends_on(const texsim_assumption *rule);

/* When worst.csv has been at its place of that index long enough for all to have loaded. */
double verdict_visit_time(const verdict *v, size_t index);

#endif
