/* The content of summary.json, which the page holds too. */
#ifndef REPORT_SUMMARY_JSON_H
#define REPORT_SUMMARY_JSON_H

#include "base/json.h"
#include "texsim/summary.h"

/* The caller releases these. NULL if an allocation failed. */
json_t *summary_json(const texsim_summary *summary, const texsim_scene *scene, const char *command);
json_t *summary_settle_json(const texsim_settle *settle);

/* Whether an option is among the settings of a replay of this game. */
bool summary_lists_option(const texsim_option *option, const char *game);

#endif
