/* A replay as Chrome trace events, which Perfetto and chrome://tracing open. */
#ifndef REPORT_PERFETTO_H
#define REPORT_PERFETTO_H

#include "io/output.h"
#include "texsim/policy.h"
#include "texsim/records.h"

typedef struct perfetto perfetto;

/* Times in the file count from `start_time`. */
perfetto *perfetto_create(output_set *set, const char *name, const texsim_scene *scene,
                          double start_time, texsim_error *error);
void perfetto_free(perfetto *p);

bool perfetto_add_frame(perfetto *p, const texsim_policy *policy, const texsim_frame_record *record,
                        texsim_error *error);
bool perfetto_add_load(perfetto *p, const texsim_load_record *record, texsim_error *error);
bool perfetto_finish(perfetto *p, texsim_error *error);

#endif
