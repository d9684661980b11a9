/* The content of summary.json, and the parts of it that other outputs hold too. */
#ifndef REPORT_SUMMARY_JSON_H
#define REPORT_SUMMARY_JSON_H

#include "io/json.h"
#include "texsim/summary.h"

#define SUMMARY_FORMAT 1

/* The sentence that goes with every memory figure. */
#define MEMORY_COVERS \
    "Memory covers the scene's textures under the assumed activation, not all of the game's " \
    "video memory."

/* The caller releases these. NULL if an allocation failed. */
json_t *summary_json(const texsim_summary *summary, const texsim_scene *scene, const char *command);
json_t *settle_json(const texsim_settle *settle);
json_t *assumed_json(const texsim_assumption *rules, size_t count);
json_t *point_json(texsim_vec3 p);

/* Refuses a NULL that was passed to a public function. */
bool summary_check_given(const texsim_summary *summary, const texsim_scene *scene,
                         texsim_error *error);

/* Whether an option is among the settings of a replay of this game. */
bool summary_lists_option(const texsim_option *option, const char *game);

#endif
