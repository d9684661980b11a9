/* A small world for each game, generated in the game's file formats and replayed. */
#ifndef TEXSIM_DEMO_H
#define TEXSIM_DEMO_H

#include "texsim/options.h"

TEXSIM_BEGIN

/* Leaves DIRECTORY/GAME/ with install/, scene/, trace.csv and run/, and in per-mip/compare/ a sweep
 * of the policies over a glTF level. Returns the results for
 * people, to free with texsim_text_free. `command` is recorded in each run, and may be NULL. */
TEXSIM_API char *texsim_demo(const char *directory, const texsim_options *options,
                             const char *command, const texsim_monitor *monitor,
                             texsim_error *error);

TEXSIM_END
#endif
