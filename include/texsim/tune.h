/* Proposing Elden Ring's texture borders from what the screen could show. */
#ifndef TEXSIM_TUNE_H
#define TEXSIM_TUNE_H

#include "texsim/options.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

#define TEXSIM_TUNE_SHARE 0.9

/* What to tune. Start from {0}: only `scene` is required. Everything is borrowed for the call. */
typedef struct texsim_tune_setup {
    /* An Elden Ring scene with texture sizes. It is not changed. */
    const texsim_scene *scene;
    /* The screen's height, and the options of the replays. Default NULL: texsim_options_default. */
    const texsim_options *options;
    /* A path to replay before and after, under both residency modes. Default NULL: none. */
    const texsim_trace *trace;
    /* The share of a row's instances that must turn full before a low form is magnified: above 0,
     * and at most 1. Default (0) TEXSIM_TUNE_SHARE. */
    double share;
    /* Also lower a border that is wider than it needs to be. Default false. */
    bool may_lower;
    /* Return JSON. Default false: text for people. */
    bool json;
    TEXSIM_RESERVED(16);
} texsim_tune_setup;

/* Writes the changed borders to `directory`, as PartsDrawParam.csv and as mass-edit.txt, both for
 * Smithbox. Returns each row's before and after, to be freed with texsim_text_free. */
TEXSIM_API char *texsim_tune(const texsim_tune_setup *setup, const char *directory,
                             const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
