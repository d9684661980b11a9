/* The demo's worlds. Each fills a game's folder with install/ (files in the game's own formats),
 * scene/ (whose root is the install) and trace.csv (a path with a map load in it). */
#ifndef COMMANDS_DEMO_WORLDS_H
#define COMMANDS_DEMO_WORLDS_H

#include "texsim/error.h"
#include "texsim/monitor.h"

bool demo_write_elden_ring(const char *directory, const texsim_monitor *monitor,
                           texsim_error *error);
bool demo_write_sunset_overdrive(const char *directory, const texsim_monitor *monitor,
                                 texsim_error *error);
bool demo_write_forza_horizon(const char *directory, const texsim_monitor *monitor,
                              texsim_error *error);

#endif
