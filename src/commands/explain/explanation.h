/* What was found for each instance that a question names. */
#ifndef COMMANDS_EXPLAIN_EXPLANATION_H
#define COMMANDS_EXPLAIN_EXPLANATION_H

#include "base/arena.h"
#include "base/array.h"
#include "commands/explain/finding.h"
#include "texsim/explain.h"

enum { MOST_SUBJECTS = 20 };

typedef struct texture_finding {
    texsim_use use;
    finding found;
} texture_finding;

typedef struct subject {
    uint32_t instance;
    /* A finding for each change of look or reason; for one moment, that moment's alone. */
    ARRAY(finding) history;
    /* The rest is for one moment. */
    ARRAY(texture_finding) textures;
    double full_at; /* when it turned full, if it is; else when it next does; NAN if never */
    ARRAY(texsim_figure) columns; /* the policy's own, in that frame */
} subject;

struct texsim_explanation {
    const texsim_scene *scene;
    bool is_moment;
    rule_kind rule;
    size_t match_count;
    subject subjects[MOST_SUBJECTS];
    size_t subject_count;
    arena memory;
};

#endif
