/* The arguments that `check` and `fit` share. */
#ifndef SIM_CHECK_INPUTS_H
#define SIM_CHECK_INPUTS_H

#include "cli.h"

#include <texsim/check.h>

/* clang-format off */
#define CHECK_INPUT_FLAGS \
    {.name = "mod", .value = "DIR", .repeats = true, \
     .help = "a mod folder to lay over the game; a later one wins"}, \
    {.name = "profile", .value = "FILE", \
     .help = "take the mods of a ModEngine2 or me3 profile, in that loader's order"}, \
    {.name = "budget", .value = "BYTES", \
     .help = "the memory that the map textures may take, such as 3GiB"}, \
    {.name = "card", .value = "BYTES", \
     .help = "your card's video memory, such as 6GiB; the budget is this less --reserve"}, \
    {.name = "reserve", .value = "BYTES", \
     .help = "the part of --card that everything but the map textures needs"}, \
    {.name = "map", .value = "PATTERN", .repeats = true, \
     .help = "only this map, pattern or place: m10_00_00_00, 'm60_*', Gatefront (default: all)"}, \
    {.name = "stand-in", \
     .help = "keep a part without a model file, as a 2 m cube without textures"}
/* clang-format on */

/* Fills a zeroed setup from INSTALL, the first operand, and those flags. Free it whether or not
 * this succeeds. */
bool check_inputs_read(const cli *invocation, texsim_check_setup *setup);
void check_inputs_free(texsim_check_setup *setup);

#endif
