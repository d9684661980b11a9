/* The content of summary.json, and the parts of it that other outputs hold too. */
#ifndef REPORT_SUMMARY_JSON_H
#define REPORT_SUMMARY_JSON_H

#include "io/json.h"
#include "texsim/summary.h"

#define SUMMARY_FORMAT 1

/* The caller releases these. NULL if an allocation failed. */
json_t *summary_json(const texsim_summary *summary, const texsim_scene *scene, const char *command);
json_t *settle_json(const texsim_settle *settle);
json_t *assumed_json(const texsim_assumption *rules, size_t count);
json_t *notes_json(const char *const *notes, size_t count);
json_t *incomplete_json(const texsim_incomplete *incomplete);
json_t *point_json(texsim_vec3 p);

/* Refuses a NULL that was passed to a public function. */
bool summary_check_given(const texsim_summary *summary, const texsim_scene *scene,
                         texsim_error *error);

/* Whether an option is among the settings of a replay of this game. */
bool summary_lists_option(const texsim_option *option, const char *game);

#endif
