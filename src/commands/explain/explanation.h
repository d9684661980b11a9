/* What `explain` finds out about each instance that a question names. */
#ifndef COMMANDS_EXPLAIN_EXPLANATION_H
#define COMMANDS_EXPLAIN_EXPLANATION_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "texsim/explain.h"

enum { DEFAULT_SUBJECTS = 20, RULE_TEXT_SIZE = 1024 };

typedef enum reason {
    REASON_INACTIVE,
    REASON_NEAR,
    REASON_TOO_FAR,
    REASON_IN_BAND,
    REASON_RAMPING,
    REASON_GATED,
    REASON_PRESSURE,
    REASON_UNSWITCHED,
    REASON_PINNED,
    REASON_ONE_FORM,
    REASON_WAITING,
    REASON_REFUSED
} reason;

/* The one reason why an instance, or its use of an asset, looks as it does in one frame. */
typedef struct finding {
    uint64_t frame;
    double time;
    texsim_look look;
    texsim_level level;
    reason why;
    uint32_t asset; /* that the reason is about; TEXSIM_NONE if the whole instance */
    uint32_t loads_ahead;
    double distance, d, range, fov_y;
    texsim_use use; /* whose level it is, where each asset has a level */
    texsim_thresholds thresholds;
    texsim_factors factors;
    const char *rule; /* from finding_keep: the policy's own lines; NULL if it has none */
} finding;

/* Of an asset; where each mip is an asset, of the mip that decides what the texture draws. */
typedef struct texture_finding {
    texsim_use use;
    finding found;
} texture_finding;

typedef struct subject {
    uint32_t instance;
    /* A finding for each change of look or reason; for one moment, that moment's alone. */
    ARRAY(finding) history;
    /* Its slots that have a size, at the moment explained. A history uses only what never changes.
     */
    ARRAY(texsim_slot_state) slots;
    /* The rest is for one moment. */
    ARRAY(texture_finding) textures;
    double full_at; /* when it turned full, if it is; else when it next does; NAN if never */
    ARRAY(texsim_figure) columns; /* the policy's own, in that frame */
} subject;

struct texsim_explanation {
    const texsim_scene *scene;
    const char *policy_name;
    bool is_per_asset, ignores_fov; /* as the policy is */
    bool streams_mips;              /* each mip is an asset: see scene/repackage.h */
    bool is_moment;
    bool knows_full_at; /* false for a running simulation */
    size_t match_count;
    ARRAY(subject) subjects; /* the first of the matches */
    arena memory;
};

/* finding.c. A finding is of the last frame stepped, and borrows text from it until it is kept. */

finding finding_of_instance(const texsim_sim *sim, uint32_t instance);
/* For a chain of mips, give its first use. The finding is that of the first mip that is late, or
 * else the largest that is wanted, or else the first. */
finding finding_of_texture(const texsim_sim *sim, uint32_t instance, uint32_t use);
/* The look of finding_of_instance, at less cost. */
texsim_look finding_look(const texsim_sim *sim, uint32_t instance);
bool finding_keep(finding *f, const texsim_sim *sim, uint32_t instance, arena *memory,
                  texsim_error *error);

/* The values of d below which the level turns full, and from which it turns low. */
double finding_full_below(const finding *f);
double finding_low_from(const finding *f);

/* explain.c */

/* Over an instance's sized slots; each is NAN without any. */
typedef struct subject_sharpness {
    double mips_short, mips_magnified; /* the means; also NAN in a history, or if it is inactive */
    double low_enough_from; /* the d from which no low form that has a larger one is magnified */
} subject_sharpness;

subject_sharpness subject_sharpness_of(const texsim_explanation *e, const subject *s);

/* explain_text.c */

/* "full", "low", "missing" or "inactive". */
const char *finding_drawn(const finding *f);
/* "too far: d is 63 m, and it turns full below 39 m". `named_asset`, which may be TEXSIM_NONE, has
 * just been named and is not named again. */
void finding_write_reason(buffer *out, const finding *f, const texsim_scene *scene,
                          uint32_t named_asset);

#endif
