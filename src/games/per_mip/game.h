/* The descriptor of per-mip streaming, and the parts that it points to. */
#ifndef GAMES_PER_MIP_GAME_H
#define GAMES_PER_MIP_GAME_H

#include "scene/game.h"

#define PER_MIP "per-mip"

extern const game_descriptor per_mip_game;
extern const texsim_policy per_mip_policy;
extern const struct option_table per_mip_options;
extern const struct packaging per_mip_packaging;
extern const struct payload_reader per_mip_payload;
extern const struct demo_world per_mip_demo;

#endif
