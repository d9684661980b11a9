/* What validation needs to know of a game. Every member may be left 0, for the generic behaviour.
 */
#ifndef COMMANDS_VALIDATE_CAPTURE_RULES_H
#define COMMANDS_VALIDATE_CAPTURE_RULES_H

#include "scene/form_reader.h"
#include "texsim/summary.h"
#include "texture/texture.h"

/* One thread's means of reading a scene's files. */
typedef struct key_reader {
    const texsim_scene *scene;
    form_reader *forms;
    buffer pixels; /* scratch memory for `read_keys` */
} key_reader;

/* A line of the report's table by group. */
typedef struct slot_group {
    const char *name;  /* in the JSON */
    const char *title; /* for people */
    bool is_optional;  /* it is not printed while it has no slots */
} slot_group;

/* Facts about the game's own policy. They do not apply under a policy that the caller supplies. */
typedef struct capture_policy_rules {
    /* The distance that the rule is written around, in metres before scaling. NAN leaves the
     * instance out. Generic: the inner threshold. */
    double (*border)(const texsim_scene *scene, const texsim_instance *instance);
    /* Why a slot without a border is left out. */
    const char *no_border;
    /* It has memory-pressure steps, which --fit can find. */
    bool has_pressure;
    /* What else makes a frame look as if under pressure; follows "unless". */
    const char *pressure_lookalike;
    /* A sentence on the field-of-view factor, where it is in doubt. */
    const char *fov_doubt;
    /* Stated in every report, where the rule itself is assumed. */
    texsim_assumption assumption;
} capture_policy_rules;

typedef struct capture_rules {
    /* Why no capture can show this game's forms. With this, a scene is refused. */
    const char *refusal;

    /* For each texture in a form's file, appends its name, if it has one, and then calls
     * key_list_end_entry. Generic: the file is one DDS texture. */
    bool (*read_keys)(key_reader *r, uint32_t asset, texsim_level form, buffer *out,
                      texsim_error *error);
    /* The keys of a full form depend on the low form's file too. */
    bool full_keys_need_low_file;
    /* Whether two files may hold one texture without making it ambiguous. Generic: never. */
    bool (*files_are_related)(const char *file, const char *other_file);
    /* A low form's name is the full one's with this after it. Generic: they share a name. */
    const char *low_name_suffix;

    /* The lines of the table by group, and the index of a slot's line. Generic: no such table. */
    const slot_group *groups;
    size_t group_count;
    size_t (*group_of)(const texsim_model *model, const texsim_asset *asset);

    capture_policy_rules policy;
} capture_rules;

/* Ends the name that `out` ends in, and appends the texture's content key. */
void key_list_end_entry(buffer *out, const texture_info *texture);

/* Those of the scene's game; never NULL. */
const capture_rules *capture_rules_of(const texsim_scene *scene);

#endif
