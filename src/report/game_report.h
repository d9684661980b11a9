/* What a game adds to the outputs of a replay: the `report` member of its descriptor. */
#ifndef REPORT_GAME_REPORT_H
#define REPORT_GAME_REPORT_H

#include "io/output.h"
#include "scene/game.h"
#include "texsim/report.h"

#include <math.h>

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

    const char *unsettled; /* a clause for when the policy's `is_settled` is false */
} game_blur;

/* What the page and the pictures call things under a game's rule. */
typedef struct game_words {
    const char *instance;   /* a noun whose plural ends in a plain s */
    const char *low, *full; /* the forms, and the looks that draw them */
    const char *meaning;    /* sentences that say what those two are */
} game_words;

/* The chart of one of the policy's own columns. */
typedef struct game_chart {
    const char *column, *title, *label, *help;
    double none_at;     /* a value that stands for "none"; 0 if no value does */
    const char *figure; /* of the summary, in which it does too; may be NULL */
} game_chart;

/* A square on the map, centred on the camera to the nearest step. */
typedef struct game_square {
    const char *label;
    double side, step; /* metres */
} game_square;

/* Each member may be NULL. */
typedef struct game_report {
    const game_words *words;
    const game_chart *charts;   /* ends with a zeroed one */
    const game_square *squares; /* likewise */
    const game_blur *blur;
    /* Adds those of the game's own pictures that the setup asks for. */
    bool (*put_pictures)(const texsim_report_setup *setup, output_set *set, texsim_error *error);
    /* Drops every picture that `put_pictures` can write. It is called only when the folder holds an
     * earlier result of this game, so a user's files of the same names are safe elsewhere. */
    bool (*drop_pictures)(output_set *set, texsim_error *error);
    /* For `explain`: why an asset has only one form; NULL if that is nothing unusual. */
    const char *(*lone_form_reason)(const texsim_asset *asset);
    /* The least border at which a row's instances turn full from `d` metres. Without this, the
     * game's rule does not use borders. */
    double (*border_reaching)(const texsim_draw_param *row, const texsim_options *options,
                              double d);
} game_report;

/* NULL if the scene's game has none of its own. */
static inline const game_blur *game_blur_of(const texsim_scene *scene)
{
    const game_report *report = scene_game(scene)->report;
    return report ? report->blur : NULL;
}

/* Of the rule that gave this summary. Never NULL. */
static inline const game_report *game_report_of(const texsim_summary *summary)
{
    static const game_report none;
    const game_report *report = game_find(summary->game)->report;
    return report ? report : &none;
}

static inline game_words game_words_of(const texsim_summary *summary)
{
    const game_words *own = game_report_of(summary)->words;
    return own ? *own
               : (game_words){"instance", "low", "full",
                              "Each asset has two forms: a small low one, and a full one that is "
                              "sharp from near by."};
}

/* Whether the rule that gave this summary switches at the borders of the draw parameters. */
static inline bool game_uses_borders(const texsim_summary *summary)
{
    return game_report_of(summary)->border_reaching != NULL;
}

/* The least border, in whole metres, at which no switch of a row would be visible: 0 for any, and
 * NAN if that is not known. */
static inline double game_invisible_border(const texsim_summary *summary, const texsim_scene *scene,
                                           uint32_t row)
{
    double d = game_uses_borders(summary) ? summary->draw_params[row].invisible_from : NAN;
    if (!(d > 0))
        return d;
    return ceil(
        game_report_of(summary)->border_reaching(&scene->draw_params[row], &summary->options, d));
}

#endif
