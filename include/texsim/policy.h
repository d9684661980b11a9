/* A policy is one game's rule: it turns the camera and events into levels.
 *
 * It gives each level two fixed thresholds, and each frame two factors on them:
 *
 *     level 0 -> 1  when  d >= ka * leave * scale
 *     level 1 -> 0  when  d <  kb * enter * scale
 *
 * That is all the engine needs to let a level sleep until it could change. */
#ifndef TEXSIM_POLICY_H
#define TEXSIM_POLICY_H

#include "texsim/summary.h"

TEXSIM_BEGIN

/* What has a level of its own. */
typedef enum texsim_level_scope {
    TEXSIM_LEVEL_PER_INSTANCE, /* the instance, whose slots turn full together */
    TEXSIM_LEVEL_PER_ASSET     /* each asset with a full form that the instance uses */
} texsim_level_scope;

/* All the slots of an instance's model that share an asset. */
typedef struct texsim_use {
    /* An index into the scene's assets. */
    uint32_t asset;
    /* How many slots share it. */
    uint32_t slots;
    /* Metres that one repeat covers on this instance: the largest of those slots'. */
    double span;
} texsim_use;

/* Whether a level follows its thresholds. */
typedef enum texsim_switching {
    TEXSIM_SWITCHES,  /* it does */
    TEXSIM_STAYS_LOW, /* it is always low */
    TEXSIM_STAYS_FULL /* it is full while active, whatever the factors and the gate */
} texsim_switching;

/* The fixed part of a level's rule. */
typedef struct texsim_thresholds {
    /* The three numbers count only under TEXSIM_SWITCHES. */
    texsim_switching switching;
    /* Metres from which the level turns low, and below which it turns full. `enter` is at most
     * `leave`. `scale` multiplies both: set it to 1, since with 0 nothing turns full. */
    double leave, enter, scale;
} texsim_thresholds;

/* The part of the rule that changes from frame to frame, the same for every level. */
typedef struct texsim_factors {
    /* Multiply `leave` and `enter`. Neither is negative. Default 1. */
    double ka, kb;
    /* Sets every level low before this frame's step. Default false. */
    bool turned_off;
    /* What holds switching off, such as "a map load". Default NULL: switching is on. */
    const char *gate;
    /* kb is still rising, so the picture has not settled. Default false. */
    bool ramping;
    TEXSIM_RESERVED(4);
} texsim_factors;

/* One level in one frame, as a policy's `describe` is given it. */
typedef struct texsim_level_facts {
    /* The instance that has the level. */
    const texsim_instance *instance;
    /* The use that has the level; NULL under TEXSIM_LEVEL_PER_INSTANCE. */
    const texsim_use *use;
    /* The level's thresholds, with the option `border_scale` in their scale. */
    texsim_thresholds thresholds;
    /* The factors that the policy gave for this frame. */
    texsim_factors factors;
    /* Metres that the thresholds are compared with. */
    double d;
    /* Metres below which it turns full: kb * enter * scale. */
    double full_below;
    /* Metres from which it turns low: ka * leave * scale. */
    double low_from;
} texsim_level_facts;

/* What the engine offers a policy, valid until `destroy`. A function that is given an asset or a
 * form that the scene lacks warns through the monitor, and does nothing. */
typedef struct texsim_policy_host {
    /* The scene of the simulation. */
    const texsim_scene *scene;
    /* Its options, as they apply. */
    const texsim_options *options;
    /* Its monitor, which may be NULL. */
    const texsim_monitor *monitor;
    /* The first argument of each function below. */
    void *engine;
    /* The bytes that the frame before would have wanted with both factors at `k`. It may look
     * at every active instance, so call it rarely. */
    uint64_t (*wanted_bytes_at)(void *engine, double k);
    /* The bytes that were wanted when residency was last settled. */
    uint64_t (*wanted_bytes)(const void *engine);
    /* Whether the form is in memory. */
    bool (*is_resident)(const void *engine, uint32_t asset, texsim_level form);
    /* Wants a form apart from any instance. A second call changes the urgency; a smaller one is
     * served first. Call it from `begin_frame`. */
    void (*hold)(void *engine, uint32_t asset, texsim_level form, double urgency);
    /* Ends a hold. Call it from `begin_frame`. */
    void (*release)(void *engine, uint32_t asset, texsim_level form);
    /* Counts bytes of the policy's own as wanted and resident. Call it from `create`. */
    void (*reserve)(void *engine, uint64_t bytes);
} texsim_policy_host;

/* Every member may be 0. `state` is what `create` made or, without `create`, `context`. */
typedef struct texsim_policy {
    /* Shown as the result's game. Default: the scene's game. */
    const char *name;
    /* Passed to `create`. */
    void *context;
    /* What has a level. Default TEXSIM_LEVEL_PER_INSTANCE. */
    texsim_level_scope scope;
    /* Follows the option `residency`. Default false: full forms load on demand. */
    bool can_keep_both;
    /* The names of the policy's own columns in each frame's record, and how many there are. */
    const char *const *columns;
    size_t column_count;

    /* Makes the state of one simulation, or fails with NULL. */
    void *(*create)(void *context, const texsim_policy_host *host, texsim_error *error);
    /* Frees the state. */
    void (*destroy)(void *state);
    /* Gives a level's thresholds, always the same ones. `use` is NULL under
     * TEXSIM_LEVEL_PER_INSTANCE. Without this function every level stays low. */
    texsim_thresholds (*thresholds)(const void *state, const texsim_instance *instance,
                                    const texsim_use *use);
    /* Applies the frame's events. `factors` arrives with its defaults. */
    bool (*begin_frame)(void *state, const texsim_frame *frame, texsim_factors *factors,
                        texsim_error *error);
    /* Runs once residency is settled, and fills `columns`. `measured` says whether the frame is in
     * the measured window. */
    bool (*end_frame)(void *state, const texsim_frame *frame, bool measured, double *columns,
                      texsim_error *error);
    /* Adds the policy's figures, assumptions and notes. */
    bool (*summarise)(void *state, texsim_summary *summary, texsim_error *error);
    /* Compares the thresholds with the plain distance, not with d. Default false. */
    bool ignores_fov;
    /* For `explain`: writes the rule that gave these thresholds, with its numbers, as lines of text
     * that each end in a newline. For a level that does not switch, the first line is the reason.
     * `text` arrives empty and has `size` bytes. */
    void (*describe)(const void *state, const texsim_level_facts *facts, char *text, size_t size);
    /* Asked after `end_frame`: whether the policy has no work of its own left. Default: true. */
    bool (*is_settled)(const void *state);
    TEXSIM_RESERVED(15);
} texsim_policy;

/* The built-in policy of a game, such as "elden-ring", in any letter case. It lasts for ever. */
TEXSIM_API const texsim_policy *texsim_policy_find(const char *game, texsim_error *error);

TEXSIM_END
#endif
