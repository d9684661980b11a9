/* The `inspect` kind of a PartsDrawParam table, in any of its forms. */
#ifndef GAMES_ELDEN_RING_INSPECT_PARAMS_H
#define GAMES_ELDEN_RING_INSPECT_PARAMS_H

#include "commands/inspect/kind.h"

bool inspect_recognises_draw_params(const inspect_file *file);
bool inspect_describe_draw_params(inspection *run, const inspect_file *file, texsim_error *error);

#endif
