/* The steps that make a checked game, in the order that they run. */
#ifndef GAMES_ELDEN_RING_CHECK_STEPS_H
#define GAMES_ELDEN_RING_CHECK_STEPS_H

#include "games/elden_ring/check/checked_game.h"

bool check_measure_regions(checked_game *game, texsim_error *error);
bool check_read_packages(checked_game *game, texsim_error *error);
bool check_packages(checked_game *game, texsim_error *error);
bool check_mod_files(checked_game *game, texsim_error *error);
bool check_draw_rows(checked_game *game, texsim_error *error);

void region_free(region *r);

/* `found` has all but its detail, which is made from the format. */
bool check_add_finding(checked_game *game, finding found, texsim_error *error, const char *format,
                       ...) TEXSIM_PRINTF(4, 5);
bool check_add_damaged(checked_game *game, install_file file, const mod_package *package,
                       const char *cause, texsim_error *error);

#endif
