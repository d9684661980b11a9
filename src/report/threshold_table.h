/* The thresholds of every level, in a form small enough for the page. */
#ifndef REPORT_THRESHOLD_TABLE_H
#define REPORT_THRESHOLD_TABLE_H

#include "texsim/sim.h"

/* A built-in rule's thresholds depend only on the instance's row of draw parameters, or else grow
 * with the span of an asset's use. Nothing is known of a caller's own rule. Starts zeroed. */
typedef struct threshold_table {
    texsim_level_scope scope;
    bool ignores_fov;
    /* By row, and then for no row; or by asset, for a span of 1 m. NULL if they are not known. */
    texsim_thresholds *items;
} threshold_table;

bool threshold_table_fill(threshold_table *table, const texsim_sim *sim, texsim_error *error);
void threshold_table_free(threshold_table *table);

#endif
