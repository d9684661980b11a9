/* A finding in words. */
#ifndef COMMANDS_EXPLAIN_WORDS_H
#define COMMANDS_EXPLAIN_WORDS_H

#include "commands/explain/finding.h"

/* For programs: "too_far". */
const char *words_reason_name(reason why);
/* "full", "low", "missing" or "inactive". */
const char *words_drawn(texsim_look look);
/* For people: "too far: d is 63 m, and it turns full below 39 m". The asset `in_hand`, which
 * may be TEXSIM_NONE, is not named again. */
void words_write_reason(buffer *out, const finding *f, const texsim_scene *scene, uint32_t in_hand);

#endif
