/* Why an instance is drawn as it is, and when that changes. */
#ifndef TEXSIM_EXPLAIN_H
#define TEXSIM_EXPLAIN_H

#include "texsim/sim.h"

/* windows.h defines `near` as nothing, which would erase the member of that name. Include it before
 * this header, or else #undef near after it. Windows's own headers spell it NEAR, which stays
 * empty. */
#if defined(_WIN32) && defined(near)
#undef near
#undef NEAR
#define NEAR
#endif

TEXSIM_BEGIN

/* Which instances to explain, and when. Start from {0}. */
typedef struct texsim_question {
    /* An instance's name, or a pattern with * and ?. Default NULL: any. */
    const char *instance;
    /* Of the instances that match, picks the one whose box is nearest to this point. Default NULL:
     * each of them. */
    const texsim_vec3 *near;
    /* A time in the trace, in seconds: explains the first frame at or after it. Default NULL: the
     * whole history. */
    const double *at;
    /* The most instances to explain, in the scene's order. Each adds to the time of every frame.
     * Default 0, which stands for 20. */
    uint64_t limit;
    TEXSIM_RESERVED(15);
} texsim_question;

/* The answer to a question. The scene must outlive it. */
typedef struct texsim_explanation texsim_explanation;

/* Replays the trace as far as the answer needs. */
TEXSIM_API texsim_explanation *texsim_explain(const texsim_setup *setup, const texsim_trace *trace,
                                              const texsim_question *question, texsim_error *error);

/* Explains the last frame of a running simulation, and does not change it. The question has no
 * `at`, and the answer does not say when an instance turns full. It may be called between steps, or
 * from an observer's `on_frame`. */
TEXSIM_API texsim_explanation *
texsim_explain_now(const texsim_sim *sim, const texsim_question *question, texsim_error *error);

TEXSIM_API void texsim_explanation_free(texsim_explanation *explanation);

/* The answer as `texsim explain` prints it. Free it with texsim_text_free. */
TEXSIM_API char *texsim_explanation_text(const texsim_explanation *explanation,
                                         texsim_error *error);

/* The answer as `texsim explain --json` prints it. Free it with texsim_text_free. */
TEXSIM_API char *texsim_explanation_json(const texsim_explanation *explanation,
                                         texsim_error *error);

TEXSIM_END
#endif
