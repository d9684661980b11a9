/* Forza Horizon's descriptor, and the parts that it points to. */
#ifndef GAMES_FORZA_HORIZON_GAME_H
#define GAMES_FORZA_HORIZON_GAME_H

#include "scene/game.h"

#define FORZA_HORIZON "forza-horizon"

extern const game_descriptor forza_horizon_game;
extern const texsim_policy forza_horizon_policy;
extern const struct payload_reader forza_horizon_payload;
extern const struct demo_world forza_horizon_demo;
extern const struct game_report forza_horizon_report;
extern const struct inspect_kinds forza_horizon_inspect;

#endif
