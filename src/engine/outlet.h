/* Where every record goes: into the digest, and to the observers.
 *
 * After an observer fails, the rest of the frame's records are dropped, and the step reports it. */
#ifndef ENGINE_OUTLET_H
#define ENGINE_OUTLET_H

#include "engine/tally.h"

typedef struct outlet {
    texsim_observer *observers;
    size_t observer_count;
    tally *totals;
    uint64_t digest;
    texsim_error *error; /* of the call in progress */
    bool failed;
} outlet;

void outlet_switch(outlet *out, const texsim_switch_record *record);
void outlet_look(outlet *out, const texsim_look_record *record);
void outlet_need(outlet *out, const texsim_need_record *record);
void outlet_load(outlet *out, const texsim_load_record *record);
void outlet_frame(outlet *out, const texsim_sim *sim, const texsim_frame_record *record,
                  size_t column_count);

#endif
