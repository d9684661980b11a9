/* The result of tuning a scene's borders. */
#ifndef GAMES_ELDEN_RING_TUNE_TUNING_H
#define GAMES_ELDEN_RING_TUNE_TUNING_H

#include "io/output.h"
#include "texsim/summary.h"
#include "texsim/tune.h"

#define TUNE_TABLE_NAME "PartsDrawParam.csv"
#define TUNE_SCRIPT_NAME "mass-edit.txt"

typedef enum row_outcome {
    ROW_RAISED,
    ROW_LOWERED,
    ROW_WIDE_ENOUGH,
    ROW_NEVER_SWITCHES, /* B is 0 */
    ROW_ALWAYS_FULL,    /* B is 9999 */
    ROW_NOT_MEASURED,   /* none of its instances has a sized slot */
    ROW_WITHOUT_SCALE   /* s is 0, which no border makes up for */
} row_outcome;

typedef struct tuned_row {
    texsim_draw_param before, after;
    row_outcome outcome;
    uint32_t instances;
    uint32_t measured;                  /* those with a sized slot */
    uint32_t sharp_before, sharp_after; /* those of them that turn full in time */
} tuned_row;

enum { RESIDENCY_MODES = 2 };

typedef struct tuning {
    const texsim_scene *scene;
    texsim_options options;
    double share;
    tuned_row *rows; /* one for each of the scene's */
    /* By texsim_residency; NULL without a trace. */
    texsim_summary *before[RESIDENCY_MODES], *after[RESIDENCY_MODES];
} tuning;

static inline bool tuned_row_changes(const tuned_row *row)
{
    return row->after.border != row->before.border;
}

/* The caller frees the text. */
char *tuning_text(const tuning *t, const char *directory, texsim_error *error);
char *tuning_json(const tuning *t, texsim_error *error);
bool tuning_save(const tuning *t, const char *directory, texsim_error *error);

#endif
