/* Sunset Overdrive's descriptor, and the parts that it points to. */
#ifndef GAMES_SUNSET_OVERDRIVE_GAME_H
#define GAMES_SUNSET_OVERDRIVE_GAME_H

#include "scene/game.h"

#define SUNSET_OVERDRIVE "sunset-overdrive"

extern const game_descriptor sunset_overdrive_game;
extern const texsim_policy sunset_overdrive_policy;
extern const struct packaging sunset_overdrive_packaging;
extern const struct capture_rules sunset_overdrive_capture;
extern const struct payload_reader sunset_overdrive_payload;
extern const struct demo_world sunset_overdrive_demo;
extern const struct inspect_kinds sunset_overdrive_inspect;

#endif
