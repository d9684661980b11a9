/* Why an instance is drawn as it is, and when that changes. */
#ifndef TEXSIM_EXPLAIN_H
#define TEXSIM_EXPLAIN_H

#include "texsim/sim.h"

TEXSIM_BEGIN

typedef struct texsim_question {
    const char *instance;    /* a name, or a pattern with * and ?; NULL for any */
    const texsim_vec3 *near; /* picks the one nearest to this point; may be NULL */
    const double *at;        /* the first frame at or after this time; NULL for the history */
} texsim_question;

typedef struct texsim_explanation texsim_explanation;

/* Replays as far as the answer needs. The scene must outlive the explanation. */
TEXSIM_API texsim_explanation *texsim_explain(const texsim_setup *setup, const texsim_trace *trace,
                                              const texsim_question *question, texsim_error *error);
TEXSIM_API void texsim_explanation_free(texsim_explanation *explanation);

/* Free the text with texsim_text_free. */
TEXSIM_API char *texsim_explanation_text(const texsim_explanation *explanation,
                                         texsim_error *error);
TEXSIM_API char *texsim_explanation_json(const texsim_explanation *explanation,
                                         texsim_error *error);

TEXSIM_END
#endif
