/* Where every record goes: into the digest, and to the observers.
 *
 * After an observer fails, the rest of the frame's records are dropped, and the step reports it. */
#ifndef ENGINE_RECORD_SINK_H
#define ENGINE_RECORD_SINK_H

#include "engine/totals.h"

typedef struct record_sink {
    texsim_observer *observers;
    size_t observer_count;
    totals *sums;
    uint64_t digest;
    texsim_error *error; /* of the call in progress */
    bool failed;
} record_sink;

void record_sink_switch(record_sink *out, const texsim_switch_record *record);
void record_sink_look(record_sink *out, const texsim_look_record *record);
void record_sink_need(record_sink *out, const texsim_need_record *record);
void record_sink_load(record_sink *out, const texsim_load_record *record);
void record_sink_frame(record_sink *out, const texsim_sim *sim, const texsim_frame_record *record,
                       size_t column_count);

#endif
