/* A validation, and the stages that fill it in, in their order. */
#ifndef COMMANDS_VALIDATE_VALIDATION_H
#define COMMANDS_VALIDATE_VALIDATION_H

#include "commands/validate/capture.h"
#include "commands/validate/capture_rules.h"
#include "commands/validate/key_index.h"
#include "texsim/sim.h"

#define PRESSURE_STEPS (TEXSIM_MAX_PRESSURE + 1)

/* Why a slot cannot be compared, wherever the camera is. */
typedef enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_UNKNOWN_TEXTURE,
    OBSTACLE_UNKNOWN_INSTANCE,
    OBSTACLE_NOT_IN_MODEL,
    OBSTACLE_BOTH_FORMS,
    OBSTACLE_SEVERAL_GROUPS,
    OBSTACLE_SEVERAL_ASSETS,
    OBSTACLE_SHARED_ORIGIN,
    OBSTACLE_SEVERAL_OFFSETS,
    OBSTACLE_NO_BORDER,
    OBSTACLE_ONE_FORM,
    OBSTACLE_COUNT
} obstacle;

typedef struct obstacle_info {
    const char *name, *text;
    texsim_verdict verdict;
} obstacle_info;

const obstacle_info *obstacle_describe(obstacle o);

/* What one of the capture's textures is in the scene. */
typedef struct bound_texture {
    obstacle obstacle;
    texsim_level form;
    const uint32_t *assets; /* that hold it, ascending */
    size_t asset_count;
} bound_texture;

typedef enum offset_source {
    OFFSET_NOT_NEEDED, /* the frame gives no origins */
    OFFSET_GIVEN,
    OFFSET_SOLVED,
    OFFSET_AMBIGUOUS,
    OFFSET_NOT_FOUND
} offset_source;

/* One frame's coordinates minus the scene's. */
typedef struct frame_offset {
    offset_source source;
    texsim_vec3 metres;      /* zero unless given or solved */
    size_t origins, matched; /* distinct ones that bind a texture of the scene */
    double worst_error;      /* of a matched origin, in metres */
} frame_offset;

static inline bool offset_is_known(frame_offset offset)
{
    return offset.source == OFFSET_GIVEN || offset.source == OFFSET_SOLVED;
}

/* What a prediction leaves out, as a set of bits. Pins may have been chosen from the very frames
 * that are compared, and the field-of-view factor may be in doubt, so every slot is judged in each
 * way. */
enum { WITH_ALL = 0, WITHOUT_PINS = 1, WITHOUT_FOV = 2, VARIANT_COUNT = 4 };

/* What a slot's prediction rests on, with the field-of-view factor or without. */
typedef struct slot_basis {
    double d;     /* NAN without an instance */
    int replayed; /* the form that a trace predicts, pins apart, or FORM_UNKNOWN */
} slot_basis;

/* One row of the capture, judged. */
typedef struct judged_slot {
    obstacle obstacle;
    uint32_t instance, asset; /* TEXSIM_NONE if not known */
    int form;                 /* as drawn, or FORM_UNKNOWN */
    slot_basis with_fov, without_fov;
    texsim_thresholds thresholds;
    double border; /* the distance that the rule is written around; NAN if there is an obstacle */
    texsim_verdict verdict; /* WITH_ALL */
} judged_slot;

typedef struct pressure_fit {
    texsim_tally steps[PRESSURE_STEPS];
    int best;  /* the lowest, among equals */
    int rival; /* the step that is hardest to rule out */
    /* Drawn instances for which the two steps predict opposite forms, by the step they bear out. */
    uint64_t for_best, for_rival;
    bool decisive;
    int *frame_best; /* for each frame on its own; -1 if it has nothing to compare */
} pressure_fit;

typedef struct asset_finding {
    uint32_t asset;
    texsim_tally tally; /* ignoring its pin */
    texsim_tally with_pin;
    texsim_pin acts_pinned;
} asset_finding;

/* All but `batched` is of draws that hold one instance. */
typedef struct findings {
    texsim_tally total, batched;
    texsim_tally variants[VARIANT_COUNT]; /* the first equals `total` */
    bool fov_matters;       /* the factor is not 1 for some slot, or it changed a verdict */
    texsim_tally *by_group; /* ignoring pins */
    texsim_tally *by_draw_param, *by_frame;
    uint64_t obstacles[OBSTACLE_COUNT];
    uint64_t pinned, replayed;  /* compared slots that a pin, or else the trace, predicted */
    uint32_t instances, assets; /* with a compared slot */
    asset_finding *worst;       /* those with a wrong slot, with or without its pin, most first */
    size_t worst_count;
} findings;

struct texsim_validation {
    const texsim_scene *scene;
    const texsim_capture *capture;
    texsim_options options;
    const capture_rules *rules;
    texsim_policy policy;
    capture_policy_rules policy_rules; /* the game's, unless the caller supplied the policy */
    bool per_instance;                 /* the policy has one level an instance */
    bool fitted;
    package_counts packages;                /* zero if no index was needed */
    bound_texture *textures;                /* one for each of the capture's */
    frame_offset *offsets;                  /* one for each frame */
    judged_slot *slots;                     /* one for each row */
    texsim_factors factors[PRESSURE_STEPS]; /* once the ramp is over */
    int pressure;                           /* the step that predicts where no trace does */
    pressure_fit fit;
    texsim_sim *sim; /* that answers for the policy, until the slots are predicted */
    findings findings;
    arena memory; /* of all the arrays */
};

/* The stages. */
bool validation_ask_policy(texsim_validation *v, const texsim_validate_setup *setup,
                           texsim_error *error);
bool validation_name_textures(texsim_validation *v, const texsim_validate_setup *setup,
                              texsim_error *error);
bool validation_find_instances(texsim_validation *v, const texsim_validate_setup *setup,
                               texsim_error *error);
bool validation_predict(texsim_validation *v, const texsim_validate_setup *setup,
                        texsim_error *error);
bool validation_fit(texsim_validation *v, texsim_error *error);
bool validation_tally(texsim_validation *v, texsim_error *error);

/* The rules that no game documents and that a validation depends on. */
typedef struct assumed_rules {
    texsim_assumption items[4];
    size_t count;
} assumed_rules;

assumed_rules validation_assumed(const texsim_validation *v);

bool bound_texture_is_in(const bound_texture *texture, uint32_t asset);
/* Whether the model uses an asset that holds the texture. */
bool bound_texture_suits(const bound_texture *texture, const texsim_model *model);

/* In metres. A float holds a position 10 km out to a millimetre, and tables round it again. */
#define ORIGIN_TOLERANCE 0.05

/* Starts zeroed, and is freed whether or not it was built. */
typedef struct origin_map {
    const texsim_scene *scene;
    ARRAY(struct origin_entry) entries; /* the instances that have an origin */
} origin_map;

typedef struct origin_match {
    uint32_t instance;        /* the nearest; TEXSIM_NONE if none is within the tolerance */
    double error, next_error; /* the distances to it and to the next; INFINITY for none */
} origin_match;

bool origin_map_build(origin_map *map, const texsim_scene *scene, texsim_error *error);
void origin_map_free(origin_map *map);

/* Among the instances whose model suits the texture; among all if it is NULL. */
origin_match origin_map_find(const origin_map *map, texsim_vec3 point,
                             const bound_texture *texture);

/* Fills the validation's offsets. Its textures must be named, and its slots hold the instances that
 * rows name. If the setup has an offset, this only measures how well it fits. */
bool offset_solve(texsim_validation *v, const origin_map *map, const texsim_validate_setup *setup,
                  texsim_error *error);

/* A predicted slot's verdict under a pressure step. */
texsim_verdict validation_judge(const texsim_validation *v, const judged_slot *slot, int step,
                                unsigned variant);
/* The row's camera, in the scene's coordinates. */
texsim_camera validation_camera(const texsim_validation *v, const capture_row *row);
/* The known offset with the most matched origins, which stands for the capture's. */
frame_offset validation_main_offset(const texsim_validation *v);

static inline bool verdict_is_compared(texsim_verdict verdict)
{
    return verdict <= TEXSIM_VERDICT_TOO_HIGH;
}

/* FORM_UNKNOWN unless the slot was compared. */
static inline int slot_predicted_form(const judged_slot *slot)
{
    if (!verdict_is_compared(slot->verdict))
        return FORM_UNKNOWN;
    return slot->verdict == TEXSIM_VERDICT_AGREE ? slot->form : !slot->form;
}

/* NULL for none. */
static inline const char *pin_name(texsim_pin pin)
{
    return pin == TEXSIM_PIN_FULL ? "full" : pin == TEXSIM_PIN_LOW ? "low" : NULL;
}

uint64_t tally_wrong(const texsim_tally *tally);
uint64_t tally_all(const texsim_tally *tally);

#endif
