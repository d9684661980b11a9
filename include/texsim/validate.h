/* Checking the predicted forms against those that a frame capture shows. */
#ifndef TEXSIM_VALIDATE_H
#define TEXSIM_VALIDATE_H

#include "texsim/options.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

/* A capture table: one row for each texture slot of each drawn instance. */
typedef struct texsim_capture texsim_capture;

TEXSIM_API texsim_capture *texsim_capture_load(const char *path, const texsim_monitor *monitor,
                                               texsim_error *error);
TEXSIM_API void texsim_capture_free(texsim_capture *capture);

/* The scene and the capture must outlive the validation. The rest may be zero. */
typedef struct texsim_validate_setup {
    const texsim_scene *scene;
    const texsim_capture *capture;
    const texsim_options *options;
    const texsim_trace *trace;   /* gives a history to the rows that have a time */
    bool fit;                    /* find the pressure step, and predict with it */
    const texsim_vec3 *offset;   /* the capture's coordinates less the scene's; NULL to solve */
    const char *cache_directory; /* keeps the content keys of the scene's files */
    const texsim_monitor *monitor;
} texsim_validate_setup;

/* The first three are the compared slots. */
typedef enum texsim_verdict {
    TEXSIM_VERDICT_AGREE,
    TEXSIM_VERDICT_TOO_LOW,  /* drawn low, predicted full */
    TEXSIM_VERDICT_TOO_HIGH, /* drawn full, predicted low */
    TEXSIM_VERDICT_IN_BAND,  /* either form is right, depending on the past */
    TEXSIM_VERDICT_AMBIGUOUS,
    TEXSIM_VERDICT_UNMATCHED,
    TEXSIM_VERDICT_LEFT_OUT,
    TEXSIM_VERDICT_COUNT
} texsim_verdict;

TEXSIM_API const char *texsim_verdict_name(texsim_verdict verdict);

typedef struct texsim_tally {
    uint64_t slots[TEXSIM_VERDICT_COUNT];
} texsim_tally;

TEXSIM_API uint64_t texsim_tally_compared(const texsim_tally *tally);
/* The share of the compared slots that agree; NAN if none were compared. */
TEXSIM_API double texsim_tally_agreement(const texsim_tally *tally);

typedef struct texsim_validation texsim_validation;

TEXSIM_API texsim_validation *texsim_validate(const texsim_validate_setup *setup,
                                              texsim_error *error);
TEXSIM_API void texsim_validation_free(texsim_validation *validation);

/* Of the draws that hold one instance. Batches are reported apart. */
TEXSIM_API texsim_tally texsim_validation_tally(const texsim_validation *validation);

/* For people, and the content of validation.json. Free them with texsim_text_free. */
TEXSIM_API char *texsim_validation_text(const texsim_validation *validation, texsim_error *error);
TEXSIM_API char *texsim_validation_json(const texsim_validation *validation, texsim_error *error);

/* Writes slots.csv, distances.png and validation.json. */
TEXSIM_API bool texsim_validation_save(const texsim_validation *validation, const char *directory,
                                       texsim_error *error);

TEXSIM_END
#endif
