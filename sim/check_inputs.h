/* The arguments that `check` and `fit` share. */
#ifndef SIM_CHECK_INPUTS_H
#define SIM_CHECK_INPUTS_H

#include "mods.h"

#include <texsim/check.h>

/* clang-format off */
#define CHECK_INPUT_FLAGS \
    MOD_FLAGS, \
    {.name = "budget", .value = "BYTES", \
     .help = "the memory that the map textures may take, such as 3GiB"}, \
    {.name = "card", .value = "BYTES", \
     .help = "your card's video memory, such as 6GiB; the budget is this less --reserve"}, \
    {.name = "reserve", .value = "BYTES", \
     .help = "the part of --card that everything but the map textures needs"}, \
    {.name = "map", .value = "PATTERN", .repeats = true, \
     .help = "a map, pattern or place: m10_00_00_00, \"m60_*\", Gatefront (default: all)"}, \
    {.name = "stand-in", \
     .help = "keep a part without a model file, as a 2 m cube without textures"}, \
    {.name = "allow-incomplete", .help = "let a budget pass though some files were not counted"}
/* clang-format on */

/* Starts zeroed, and is freed whether or not reading succeeded. */
typedef struct check_inputs {
    texsim_check_setup setup;
    mod_list mods;
    const char **maps;
} check_inputs;

/* Takes INSTALL, which is the first operand, and those flags. */
bool check_inputs_read(const cli *invocation, check_inputs *inputs);
void check_inputs_free(check_inputs *inputs);

/* For a budget that no place exceeds: it is missed all the same if files could not be counted. */
cli_status check_judge_left_out(const cli *invocation, const texsim_incomplete *incomplete);

#endif
