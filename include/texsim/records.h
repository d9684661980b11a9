/* What a simulation reports as it runs. Nothing is kept: an observer takes what it needs. */
#ifndef TEXSIM_RECORDS_H
#define TEXSIM_RECORDS_H

#include "texsim/scene.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

typedef struct texsim_sim texsim_sim;

/* The counters at the end of a frame. */
typedef struct texsim_frame_record {
    uint64_t frame;
    texsim_frame input; /* the time, camera and events */
    bool in_map_load;
    uint32_t active, wanted_full, drawn_full, drawn_low, missing; /* instances */
    uint32_t blurry; /* instances at level 0 that are not drawn full */
    uint64_t full_slots, low_slots;
    uint64_t wanted_bytes, needed_bytes, resident_bytes, loading_bytes;
    uint64_t in_use_bytes;                          /* both forms of every asset in use */
    uint64_t read_bytes, decoded_bytes;             /* of the loads that ended */
    uint64_t asked_read_bytes, asked_decoded_bytes; /* of the loads that were requested */
    uint32_t pending_loads;                         /* requested and not ended */
    uint32_t refused_forms;                         /* needed, and kept out by the budget */
    double ka, kb;
    const double *columns; /* the values of the policy's own columns */
} texsim_frame_record;

typedef struct texsim_switch_record {
    uint64_t frame;
    double time;
    uint32_t instance;
    uint32_t asset; /* TEXSIM_NONE where the instance has one level */
    texsim_level level;
} texsim_switch_record;

/* How an instance appears. */
typedef enum texsim_look {
    TEXSIM_LOOK_INACTIVE,
    TEXSIM_LOOK_LOW,
    TEXSIM_LOOK_WAITING, /* drawn low at level 0 */
    TEXSIM_LOOK_FULL,
    TEXSIM_LOOK_MISSING
} texsim_look;

/* An instance looks different from the frame before. Before frame 0 all are inactive. */
typedef struct texsim_look_record {
    uint64_t frame;
    double time;
    uint32_t instance;
    texsim_look look;
} texsim_look_record;

/* A form became needed, or ceased to be. */
typedef struct texsim_need_record {
    uint64_t frame;
    double time;
    uint32_t asset;
    texsim_level form;
    bool needed;
    bool required; /* the budget may not refuse it */
} texsim_need_record;

/* What closed a load's record. */
typedef enum texsim_load_reason {
    TEXSIM_LOAD_LINGER,    /* evicted: not needed for the linger time */
    TEXSIM_LOAD_BUDGET,    /* dropped: not needed, and the budget wanted its room */
    TEXSIM_LOAD_YIELD,     /* dropped while needed, for a more urgent form */
    TEXSIM_LOAD_CANCELLED, /* no longer needed before it started */
    TEXSIM_LOAD_END        /* the replay ended */
} texsim_load_reason;

/* A time that never came is NAN. */
typedef struct texsim_load_record {
    uint32_t asset;
    texsim_level form;
    uint64_t bytes, stored;
    double requested, started, read_ended, ended, evicted;
    uint32_t worker; /* TEXSIM_NONE if it had none */
    bool initial;    /* loaded before the clock started */
    texsim_load_reason reason;
} texsim_load_record;

TEXSIM_API const char *texsim_level_name(texsim_level level);
TEXSIM_API const char *texsim_look_name(texsim_look look);
TEXSIM_API const char *texsim_load_reason_name(texsim_load_reason reason);

/* Each function may be NULL, and stops the simulation by failing. A frame's record comes after its
 * other records, and only then may the simulation be queried. Records last for the call. */
typedef struct texsim_observer {
    void *context;
    bool (*on_switch)(void *context, const texsim_switch_record *record, texsim_error *error);
    bool (*on_look)(void *context, const texsim_look_record *record, texsim_error *error);
    bool (*on_need)(void *context, const texsim_need_record *record, texsim_error *error);
    bool (*on_load)(void *context, const texsim_load_record *record, texsim_error *error);
    bool (*on_frame)(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error);
} texsim_observer;

TEXSIM_END
#endif
