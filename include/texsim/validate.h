/* Checking the predicted forms against those that a frame capture shows. */
#ifndef TEXSIM_VALIDATE_H
#define TEXSIM_VALIDATE_H

#include "texsim/policy.h"

TEXSIM_BEGIN

/* A capture table: one row for each texture slot of each drawn instance. */
typedef struct texsim_capture texsim_capture;

/* Reads a capture table from a CSV file. `monitor` may be NULL. */
TEXSIM_API texsim_capture *texsim_capture_load(const char *path, const texsim_monitor *monitor,
                                               texsim_error *error);
/* Frees a capture. Free its validations first. */
TEXSIM_API void texsim_capture_free(texsim_capture *capture);

/* What to validate. Start it from {0}: only the scene and the capture are required. */
typedef struct texsim_validate_setup {
    /* The scene that the frames show. It must outlive the validation. */
    const texsim_scene *scene;
    /* The frames. It must outlive the validation. */
    const texsim_capture *capture;
    /* The settings to predict with. Default: texsim_options_default(). */
    const texsim_options *options;
    /* A path to replay, which gives a history to the rows that have a time. Default: none, and
     * slots between their two thresholds are not compared. */
    const texsim_trace *trace;
    /* Finds the memory-pressure step that explains the capture best, and predicts with it. Not
     * with `trace`. Default: the step of `options`. */
    bool fit;
    /* The capture's coordinates minus the scene's, in metres. Default: solved for each frame. */
    const texsim_vec3 *offset;
    /* A folder that keeps the content keys of the scene's files between runs. Default: none. */
    const char *cache_directory;
    /* Receives progress and warnings. Default: none. */
    const texsim_monitor *monitor;
    /* The rule to predict with. The scene may then be of any game. Default: that of its game. */
    const texsim_policy *policy;
    TEXSIM_RESERVED(16);
} texsim_validate_setup;

/* What became of one slot of a capture. The first three are the compared slots. */
typedef enum texsim_verdict {
    /* Drawn as predicted. */
    TEXSIM_VERDICT_AGREE,
    /* Drawn low, and predicted full. */
    TEXSIM_VERDICT_TOO_LOW,
    /* Drawn full, and predicted low. */
    TEXSIM_VERDICT_TOO_HIGH,
    /* Between the two thresholds, where either form is right, depending on the past. */
    TEXSIM_VERDICT_IN_BAND,
    /* Its texture or its instance could be one of several. */
    TEXSIM_VERDICT_AMBIGUOUS,
    /* Its texture or its instance is not in the scene. */
    TEXSIM_VERDICT_UNMATCHED,
    /* It never switches, so it says nothing of the rule. */
    TEXSIM_VERDICT_LEFT_OUT,
    /* The number of verdicts, which is fixed. */
    TEXSIM_VERDICT_COUNT
} texsim_verdict;

/* The verdict as the JSON spells it, such as "too_low"; "unknown" for a value out of range. */
TEXSIM_API const char *texsim_verdict_name(texsim_verdict verdict);

/* Verdicts, counted. */
typedef struct texsim_tally {
    /* The number of slots, by texsim_verdict. */
    uint64_t slots[TEXSIM_VERDICT_COUNT];
} texsim_tally;

/* The number of slots that agree, are too low or are too high. */
TEXSIM_API uint64_t texsim_tally_compared(const texsim_tally *tally);
/* The share of the compared slots that agree, from 0 to 1; NAN if none were compared. */
TEXSIM_API double texsim_tally_agreement(const texsim_tally *tally);

/* A capture with a verdict for each of its slots. */
typedef struct texsim_validation texsim_validation;

/* Matches the capture with the scene, and judges every slot. */
TEXSIM_API texsim_validation *texsim_validate(const texsim_validate_setup *setup,
                                              texsim_error *error);
/* Frees a validation. */
TEXSIM_API void texsim_validation_free(texsim_validation *validation);

/* The verdicts of the draws that hold one instance. Batches are reported apart. */
TEXSIM_API texsim_tally texsim_validation_tally(const texsim_validation *validation);
/* The same slots, predicted without the scene's pins, without the field-of-view factor, or without
 * both. A pin that was chosen from the capture itself raises the agreement and proves nothing. */
TEXSIM_API texsim_tally texsim_validation_tally_without(const texsim_validation *validation,
                                                        bool pins, bool fov_factor);

/* The report for people. Free it with texsim_text_free. */
TEXSIM_API char *texsim_validation_text(const texsim_validation *validation, texsim_error *error);
/* The content of validation.json. Free it with texsim_text_free. */
TEXSIM_API char *texsim_validation_json(const texsim_validation *validation, texsim_error *error);

/* Writes slots.csv, distances.png and validation.json in a folder, which is made if necessary. */
TEXSIM_API bool texsim_validation_save(const texsim_validation *validation, const char *directory,
                                       texsim_error *error);

TEXSIM_END
#endif
