/* A game's descriptor: all that shared code knows of it. A scene finds its game once, by name.
 *
 * A member that is NULL stands for the generic behaviour. Each is defined by the layer that uses
 * it, in the header named beside it. */
#ifndef SCENE_GAME_H
#define SCENE_GAME_H

#include "texsim/policy.h"

typedef struct game_descriptor {
    const char *name; /* as scene.json spells it */
    /* Its rule, with the rule's text for `explain` and its own figures. Without one, a scene
     * replays only under a policy that the caller supplies. */
    const texsim_policy *policy;
    const struct option_table *options;   /* engine/options.h */
    const struct payload_reader *payload; /* scene/payload.h */
    const struct packaging *packaging;    /* scene/repackage.h */
    const struct camera_format *route;    /* trace/import/readers.h */
    const struct game_report *report;     /* report/game_report.h */
    const struct capture_rules *capture;  /* commands/validate/capture_rules.h */
    const struct inspect_kinds *inspect;  /* commands/inspect/kind.h */
    const struct demo_world *demo;        /* commands/demo/world.h */
    /* Lays the draw parameters in a file of the game's own format over the scene's rows. */
    bool (*overlay_draw_params)(texsim_scene *scene, const char *path,
                                const texsim_monitor *monitor, texsim_error *error);
} game_descriptor;

/* Every game, and then NULL. It is defined in games/registry.c. */
extern const game_descriptor *const game_registry[];

/* The name matches in any letter case. For NULL or an unknown name, every member is NULL. */
const game_descriptor *game_find(const char *name);

/* What game_find gave when the scene was made. */
const game_descriptor *scene_game(const texsim_scene *scene);

#endif
