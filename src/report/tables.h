/* The CSV files of a replay. Rows go out as they come, so memory does not grow with them. */
#ifndef REPORT_TABLES_H
#define REPORT_TABLES_H

#include "io/output.h"
#include "texsim/policy.h"
#include "texsim/records.h"

typedef struct streamed_file {
    output_file *file;
    buffer pending;
} streamed_file;

/* Starts zeroed, and is freed whether or not it opened. */
typedef struct tables {
    const texsim_scene *scene;
    streamed_file frames, switches, loads;
} tables;

bool tables_open(tables *t, output_set *set, const texsim_scene *scene, texsim_error *error);
void tables_free(tables *t);

bool tables_add_frame(tables *t, const texsim_policy *policy, const texsim_frame_record *record,
                      texsim_error *error);
bool tables_add_switch(tables *t, const texsim_switch_record *record, texsim_error *error);
bool tables_add_load(tables *t, const texsim_load_record *record, texsim_error *error);

/* Ends the three streamed tables, and writes asset_totals.csv. */
bool tables_finish(tables *t, output_set *set, const texsim_summary *summary, texsim_error *error);

#endif
