/* Adding up what every place needs, without looking at every instance from every place. */
#ifndef COMMANDS_SURVEY_DESCENT_H
#define COMMANDS_SURVEY_DESCENT_H

#include "commands/survey/needs.h"
#include "commands/survey/places.h"

/* Is told of forms and of runs of places that need them: each pair of a form and a place once, and
 * each form's places in their order. */
typedef bool form_visitor(void *context, uint32_t form, place_run places, texsim_error *error);

/* Fills `bytes`, which has an entry for each place. Distances are from the places' cubes under
 * NEEDS_AT_MOST, and otherwise from their centres. Unless `is_needed` is NULL, each form that some
 * place needs is set in it. */
bool descent_sum(const need_table *table, const place_list *places, uint32_t threads,
                 const texsim_monitor *monitor, uint64_t *bytes, bool *is_needed,
                 texsim_error *error);

/* `node` is all the places, or one. It runs on the calling thread. */
bool descent_visit(const need_table *table, const place_list *places, place_run node,
                   form_visitor *visit, void *context, texsim_error *error);

#endif
