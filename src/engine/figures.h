/* Completing a summary: its numbers by name, and the engine's own assumptions and notes. */
#ifndef ENGINE_FIGURES_H
#define ENGINE_FIGURES_H

#include "engine/rules.h"

bool figures_complete(texsim_summary *summary, const rules *r, texsim_error *error);

#endif
