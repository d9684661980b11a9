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

typedef enum texsim_level_scope {
    TEXSIM_LEVEL_PER_INSTANCE, /* one level, and the slots turn full together */
    TEXSIM_LEVEL_PER_ASSET     /* one for each asset with a full form that the instance uses */
} texsim_level_scope;

/* All the slots of a model that share an asset. */
typedef struct texsim_use {
    uint32_t asset;
    uint32_t slots;
    double span; /* the largest, with the default filled in for the instance */
} texsim_use;

typedef enum texsim_switching {
    TEXSIM_SWITCHES,
    TEXSIM_STAYS_LOW,
    TEXSIM_STAYS_FULL /* while active, whatever the factors and the gate */
} texsim_switching;

typedef struct texsim_thresholds {
    texsim_switching switching;
    double leave, enter, scale;
} texsim_thresholds;

typedef struct texsim_factors {
    double ka, kb;    /* neither is negative */
    bool turned_off;  /* every level is set to 1 before this frame's step */
    const char *gate; /* what holds switching off, such as "a map load"; NULL while it is on */
    bool ramping;     /* kb is still on its way up */
} texsim_factors;

/* One level in one frame, as a policy's `describe` is given it. */
typedef struct texsim_level_facts {
    const texsim_instance *instance;
    const texsim_use *use;        /* NULL under TEXSIM_LEVEL_PER_INSTANCE */
    texsim_thresholds thresholds; /* with `border_scale` in the scale */
    texsim_factors factors;
    double d;          /* metres: what the thresholds are compared with */
    double full_below; /* metres: kb * enter * scale */
    double low_from;   /* metres: ka * leave * scale */
} texsim_level_facts;

/* What the engine lends a policy, valid until `destroy`. Pass `engine` to each function. */
typedef struct texsim_policy_host {
    const texsim_scene *scene;
    const texsim_options *options;
    const texsim_monitor *monitor;
    void *engine;
    /* The bytes that the frame before would have wanted with both factors at `k`. It may look
     * at every active instance, so ask seldom. */
    uint64_t (*wanted_bytes_at)(void *engine, double k);
    uint64_t (*wanted_bytes)(const void *engine);
    bool (*is_resident)(const void *engine, uint32_t asset, texsim_level form);
    /* Wants a form apart from any instance, until `release`. A second call changes the urgency;
     * smaller is sooner. Call these from `begin_frame`. */
    void (*hold)(void *engine, uint32_t asset, texsim_level form, double urgency);
    void (*release)(void *engine, uint32_t asset, texsim_level form);
    /* Counts memory of the policy's own as wanted and resident. Call it from `create`. */
    void (*reserve)(void *engine, uint64_t bytes);
} texsim_policy_host;

/* Every function may be NULL. `state` is what `create` made, or without `create`, `context`. */
typedef struct texsim_policy {
    const char *name;
    void *context;
    texsim_level_scope scope;
    bool can_keep_both; /* follows the `residency` option; otherwise residency is on demand */
    const char *const *columns; /* added to each frame's record */
    size_t column_count;

    void *(*create)(void *context, const texsim_policy_host *host, texsim_error *error);
    void (*destroy)(void *state);
    /* Always the same answer for a level. `use` is NULL for TEXSIM_LEVEL_PER_INSTANCE. Without
     * this function every level stays low. */
    texsim_thresholds (*thresholds)(const void *state, const texsim_instance *instance,
                                    const texsim_use *use);
    /* Applies the frame's events. `factors` arrives as ka = kb = 1 with switching on. */
    bool (*begin_frame)(void *state, const texsim_frame *frame, texsim_factors *factors,
                        texsim_error *error);
    /* Runs once residency is settled, and fills `columns`. `measured` says whether the frame is in
     * the measured window. */
    bool (*end_frame)(void *state, const texsim_frame *frame, bool measured, double *columns,
                      texsim_error *error);
    /* Adds the policy's figures, assumptions and notes. */
    bool (*summarise)(void *state, texsim_summary *summary, texsim_error *error);
    /* The thresholds are compared with the plain distance, whatever the field of view. */
    bool ignores_fov;
    /* For `explain`: writes the rule that gave these thresholds, with its numbers, as lines of text
     * that each end in a newline. `text` arrives empty and has `size` bytes. */
    void (*describe)(const void *state, const texsim_level_facts *facts, char *text, size_t size);
} texsim_policy;

/* The built-in policy of "elden-ring", "sunset-overdrive" or "forza-horizon". */
TEXSIM_API const texsim_policy *texsim_policy_find(const char *game, texsim_error *error);

TEXSIM_END
#endif
