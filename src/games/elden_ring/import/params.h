/* Gathering the params from files and folders, each laid over the ones before. */
#ifndef GAMES_ELDEN_RING_IMPORT_PARAMS_H
#define GAMES_ELDEN_RING_IMPORT_PARAMS_H

#include "games/elden_ring/format/param.h"
#include "texsim/scene.h"

/* Starts zeroed. */
typedef struct game_params {
    param_rows tables[PARAM_TABLE_COUNT];
    size_t reads[PARAM_TABLE_COUNT]; /* how many files gave each table */
} game_params;

void game_params_free(game_params *params);

/* Reads a folder, a param binder or one table's file. A file whose name does not tell its table is
 * taken for PartsDrawParam, the one that people edit. Fails if there is no table at all. */
bool game_params_read(game_params *params, const char *path, texsim_error *error);

/* The same for a folder that need not have any. */
bool game_params_read_folder(game_params *params, const char *path, texsim_error *error);

/* Whether the file is a regulation.bin as the game ships it. */
bool game_params_are_encrypted(const char *path);
/* Fails, saying how to unpack such a file. */
bool game_params_refuse_encrypted(const char *path, texsim_error *error);

/* Sets those of B, P, s and the draw distance that the params give for a PartsDrawParam row. */
void game_params_fill_row(const game_params *params, const param_row *source,
                          texsim_draw_param *row);
/* Warns if s is not one number, as it is in the shipped game. */
void game_params_warn_of_levels(const game_params *params, const texsim_monitor *monitor);

#endif
