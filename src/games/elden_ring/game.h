/* Elden Ring's descriptor, and the parts that it points to. */
#ifndef GAMES_ELDEN_RING_GAME_H
#define GAMES_ELDEN_RING_GAME_H

#include "scene/game.h"

#define ELDEN_RING "elden-ring"

extern const game_descriptor elden_ring_game;
extern const texsim_policy elden_ring_policy;
extern const struct game_report elden_ring_report;
extern const struct packaging elden_ring_packaging;
extern const struct option_table elden_ring_options;
extern const struct capture_rules elden_ring_capture;
extern const struct payload_reader elden_ring_payload;
extern const struct demo_world elden_ring_demo;
extern const struct camera_format elden_ring_route;
extern const struct inspect_kinds elden_ring_inspect;

#endif
