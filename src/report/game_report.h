/* What a game adds to the outputs of a replay: the `report` member of its descriptor. */
#ifndef REPORT_GAME_REPORT_H
#define REPORT_GAME_REPORT_H

#include "io/output.h"
#include "scene/game.h"
#include "texsim/report.h"

#define GAME_BLUR_DETAILS 4

/* A sentence around one figure of the summary. It is left out if the figure has no value. */
typedef struct figure_sentence {
    const char *before, *figure, *after;
} figure_sentence;

/* The figure that stands for a game's blur, where waiting for full forms does not, and its words.
 * A result that lacks the figure, because another policy ran, is judged by its waiting. */
typedef struct game_blur {
    const char *figure; /* a count, by its name in the summary */
    const char *out_of; /* the figure that it is a part of */

    /* For a sweep. */
    const char *heading; /* of its column in the printed table */
    const char *axis;    /* the title of its axis in the plot */
    const char *meaning; /* a sentence under the table */

    /* For the page's verdict, which says `if_none`, or `if_some`, the count and the `noun`. */
    const char *if_none, *if_some, *noun;
    const char *title; /* of its card */
    figure_sentence details[GAME_BLUR_DETAILS];
} game_blur;

/* Each member may be NULL. */
typedef struct game_report {
    const game_blur *blur;
    /* Adds those of the game's own pictures that the setup asks for. */
    bool (*put_pictures)(const texsim_report_setup *setup, output_set *set, texsim_error *error);
    /* Drops every picture that `put_pictures` can write. It is called only when the folder holds an
     * earlier result of this game, so a user's files of the same names are safe elsewhere. */
    bool (*drop_pictures)(output_set *set, texsim_error *error);
    /* For `explain`: why an asset has only one form; NULL if that is nothing unusual. */
    const char *(*lone_form_reason)(const texsim_asset *asset);
} game_report;

/* NULL if the scene's game has none of its own. */
static inline const game_blur *game_blur_of(const texsim_scene *scene)
{
    const game_report *report = scene_game(scene)->report;
    return report ? report->blur : NULL;
}

#endif
