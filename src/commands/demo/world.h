/* A game's part of the demo: a small made-up world, in the game's own file formats. */
#ifndef COMMANDS_DEMO_WORLD_H
#define COMMANDS_DEMO_WORLD_H

#include "base/bytes.h"
#include "texsim/report.h"

/* The places in one game's folder. */
typedef struct demo_paths {
    const char *folder;
    const char *install; /* the game's files */
    const char *scene;   /* whose root is the install */
    const char *trace;   /* a path with a map load in it */
} demo_paths;

/* One world, written and loaded. */
typedef struct demo_run {
    demo_paths paths;
    const texsim_scene *scene;
    const texsim_trace *trace;
    const texsim_options *options;
    const texsim_monitor *monitor;
    const char *command;
    buffer *table;   /* demo_replay adds the world's row */
    buffer *remarks; /* printed below the table */
} demo_run;

typedef struct demo_world {
    /* Writes the install, the scene and the trace. */
    bool (*write)(const demo_paths *paths, const texsim_monitor *monitor, texsim_error *error);
    /* Calls demo_replay, and adds what only this game has. Without it there is just the replay. */
    bool (*show)(const demo_run *run, texsim_error *error);
} demo_world;

/* Writes the world of a game that has one into `folder`. */
bool demo_write(const char *game, const char *folder, const texsim_monitor *monitor,
                texsim_error *error);

/* Replays the world into run/. `policy` may be NULL, for the game's own. `report` holds any extra
 * outputs; its places and inputs are filled in here. */
bool demo_replay(const demo_run *run, const texsim_policy *policy, texsim_report_setup report,
                 texsim_error *error);

#endif
