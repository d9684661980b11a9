/* Gathering the params from files and folders, each laid over the ones before. */
#ifndef GAMES_ELDEN_RING_IMPORT_PARAMS_H
#define GAMES_ELDEN_RING_IMPORT_PARAMS_H

#include "games/elden_ring/format/param.h"
#include "texsim/scene.h"

#define NIGHTREIGN_NOTE \
    "These maps are Nightreign's. Elden Ring's switch rule is applied, and is not known to hold " \
    "there."

/* Starts zeroed but for its monitor, which may be NULL. */
typedef struct game_params {
    const texsim_monitor *monitor;
    param_rows tables[PARAM_TABLE_COUNT];
    size_t reads[PARAM_TABLE_COUNT];                      /* how many files gave each table */
    char nightreign_file[sizeof((texsim_error){0}).file]; /* one that was made for that game, or ""
                                                           */
} game_params;

void game_params_free(game_params *params);

/* Reads a folder, a param binder or one table's file. A file whose name does not tell its table is
 * taken for PartsDrawParam, the one that people edit. Fails if there is no table at all. */
bool game_params_read(game_params *params, const char *path, texsim_error *error);

/* The same for a folder, searched to any depth, that need not have any. Raises `*newest` to the
 * time when the last of its tables was changed. */
bool game_params_read_folder(game_params *params, const char *path, int64_t *newest,
                             texsim_error *error);

/* Whether the file is a regulation.bin as the game ships it. */
bool game_params_are_encrypted(const char *path);
/* Fails, saying how to unpack such a file. */
bool game_params_refuse_encrypted(const char *path, texsim_error *error);

/* Nightreign's tables have Elden Ring's layout, so they are refused only for Elden Ring's maps. */
bool game_params_check_game(const game_params *params, bool for_nightreign, texsim_error *error);

/* Sets those of B, P, s and the draw distance that the params give for a PartsDrawParam row. */
void game_params_fill_row(const game_params *params, const param_row *source,
                          texsim_draw_param *row);

/* A row of the scale table whose s is not one number, as all are in the shipped game; or NULL. */
const param_row *game_params_varying_scale(const game_params *params);
#define VARYING_SCALE_MESSAGE \
    "row %d of LoadBalancerDrawDistScaleParam varies with the frame-rate balancer's level, which " \
    "is not modelled; Lv00 is taken"

#endif
