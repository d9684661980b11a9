/* Putting a summary together. */
#ifndef ENGINE_SUMMARY_H
#define ENGINE_SUMMARY_H

#include "engine/rules.h"

/* `*assets` and `*rows` are the writable views of the summary's `assets` and `draw_params`. */
texsim_summary *summary_create(const texsim_scene *scene, texsim_asset_totals **assets,
                               texsim_draw_param_totals **rows, texsim_error *error);
bool summary_set_game(texsim_summary *summary, const char *game, texsim_error *error);

/* The new entry stays writable until the next is added. */
texsim_settle *summary_add_settle(texsim_summary *summary, texsim_settle settle,
                                  texsim_error *error);

/* Once the fields are final: lists them as figures, and adds the engine's assumptions and notes. */
bool summary_list_figures(texsim_summary *s, const texsim_scene *scene, texsim_error *error);
bool summary_add_caveats(texsim_summary *s, const rules *r, texsim_error *error);

/* Adds an assumption whose text has figures in it. */
bool summary_assume(texsim_summary *s, texsim_error *error, const char *name, const char *format,
                    ...) TEXSIM_PRINTF(4, 5);

#endif
