/* What a simulation reports as it runs. Nothing is kept: an observer takes what it needs. */
#ifndef TEXSIM_RECORDS_H
#define TEXSIM_RECORDS_H

#include "texsim/scene.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

/* A running simulation; see sim.h. */
typedef struct texsim_sim texsim_sim;

/* The counters at the end of a frame. */
typedef struct texsim_frame_record {
    /* The frame's number, from 0. */
    uint64_t frame;
    /* Its time, camera and events. */
    texsim_frame input;
    /* It is between a `load_begin` and its `load_end`. */
    bool in_map_load;
    /* Instances: the active ones; those with a level 0; and those drawn full, drawn low, or without
     * a low form to draw. The last three add up to the first. */
    uint32_t active, wanted_full, drawn_full, drawn_low, missing;
    /* Instances at level 0 that are not drawn full. */
    uint32_t blurry;
    /* Slots of active instances, by the form that they draw. */
    uint64_t full_slots, low_slots;
    /* Bytes of the forms that levels want, that should be resident, that are resident, and that are
     * on their way. */
    uint64_t wanted_bytes, needed_bytes, resident_bytes, loading_bytes;
    /* Bytes of both forms of every asset in use. */
    uint64_t in_use_bytes;
    /* Stored and decoded bytes of the loads that ended in this frame. */
    uint64_t read_bytes, decoded_bytes;
    /* Stored and decoded bytes of the loads that were requested in this frame. */
    uint64_t asked_read_bytes, asked_decoded_bytes;
    /* Loads that were requested and have not ended. */
    uint32_t pending_loads;
    /* Forms that are needed, and that the budget keeps out. */
    uint32_t refused_forms;
    /* The factors on the thresholds, as texsim_sim_factors gives them. */
    double ka, kb;
    /* A value for each of the policy's own columns. */
    const double *columns;
    /* Mips that streaming withheld from the screen, and all that the screen could use and does not
     * get. They are sampled four times a second; NAN where no active instance has a sized slot. */
    double mips_short, mips_magnified;
    /* Instances whose sharpness changed by half a mip or more in this frame. */
    uint32_t visible_switches;
} texsim_frame_record;

/* A level differs from the frame before. Before frame 0 all are low. */
typedef struct texsim_switch_record {
    /* The frame's number. */
    uint64_t frame;
    /* The frame's time, in seconds. */
    double time;
    /* An index into the scene's instances. */
    uint32_t instance;
    /* The asset that has the level; TEXSIM_NONE where the instance has only one. */
    uint32_t asset;
    /* The new level. */
    texsim_level level;
} texsim_switch_record;

/* How an instance, or one of its uses, is drawn. */
typedef enum texsim_look {
    TEXSIM_LOOK_INACTIVE, /* not at all: it is out of range */
    TEXSIM_LOOK_LOW,      /* low, as its level asks */
    TEXSIM_LOOK_WAITING,  /* low, until the full form that its level asks for arrives */
    TEXSIM_LOOK_FULL,     /* full */
    TEXSIM_LOOK_MISSING   /* without a texture, until the low form arrives */
} texsim_look;

/* An instance looks different from the frame before. Before frame 0 all are inactive. */
typedef struct texsim_look_record {
    /* The frame's number. */
    uint64_t frame;
    /* The frame's time, in seconds. */
    double time;
    /* An index into the scene's instances. */
    uint32_t instance;
    /* The new look. */
    texsim_look look;
} texsim_look_record;

/* A form became needed, or is no longer needed. */
typedef struct texsim_need_record {
    /* The frame's number. */
    uint64_t frame;
    /* The frame's time, in seconds. */
    double time;
    /* An index into the scene's assets. */
    uint32_t asset;
    /* Which of the asset's forms. */
    texsim_level form;
    /* Whether it is needed from now on. */
    bool needed;
    /* The budget may not refuse it. */
    bool required;
} texsim_need_record;

/* What closed a load's record. */
typedef enum texsim_load_reason {
    TEXSIM_LOAD_LINGER,    /* evicted: not needed for the linger time */
    TEXSIM_LOAD_BUDGET,    /* dropped: not needed, and the budget wanted its room */
    TEXSIM_LOAD_YIELD,     /* dropped while needed, for a more urgent form */
    TEXSIM_LOAD_CANCELLED, /* no longer needed before it started */
    TEXSIM_LOAD_END        /* the replay ended */
} texsim_load_reason;

/* The whole life of one load. */
typedef struct texsim_load_record {
    /* An index into the scene's assets. */
    uint32_t asset;
    /* Which of the asset's forms. */
    texsim_level form;
    /* Its bytes in memory, and on disk. */
    uint64_t bytes, stored;
    /* The time of each step, in seconds of the trace; NAN for one that never came. */
    double requested, started, read_ended, ended, evicted;
    /* The device's worker that took it, from 0; TEXSIM_NONE if none did. */
    uint32_t worker;
    /* It was loaded before the clock started. */
    bool initial;
    /* Why the record ends. */
    texsim_load_reason reason;
    /* The bytes that it decodes to: `bytes`, before the option `alignment` rounded them up. */
    uint64_t decoded;
} texsim_load_record;

/* The words that tables use for these values; "unknown" for one that is out of range. */
TEXSIM_API const char *texsim_level_name(texsim_level level);
TEXSIM_API const char *texsim_look_name(texsim_look look);
TEXSIM_API const char *texsim_load_reason_name(texsim_load_reason reason);

/* Each function may be NULL, and stops the simulation by failing. A record lasts for the call. */
typedef struct texsim_observer {
    /* Passed to each function. */
    void *context;
    /* Called for each level that changed, in the order of the instances. */
    bool (*on_switch)(void *context, const texsim_switch_record *record, texsim_error *error);
    /* Called for each instance whose look changed, in their order. */
    bool (*on_look)(void *context, const texsim_look_record *record, texsim_error *error);
    /* Called for each form whose need changed. */
    bool (*on_need)(void *context, const texsim_need_record *record, texsim_error *error);
    /* Called when a load is evicted or cancelled, and at the end for those that are left. */
    bool (*on_load)(void *context, const texsim_load_record *record, texsim_error *error);
    /* Called last in each frame. It is the only one that may query the simulation. */
    bool (*on_frame)(void *context, const texsim_sim *sim, const texsim_frame_record *record,
                     texsim_error *error);
    TEXSIM_RESERVED(10);
} texsim_observer;

TEXSIM_END
#endif
