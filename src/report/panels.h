/* Which charts over time a replay gets. timeline.png and the page draw the same ones. */
#ifndef REPORT_PANELS_H
#define REPORT_PANELS_H

#include "draw/palette.h"
#include "report/results.h"

#define MAX_PANELS 14
#define MAX_PANEL_LINES 7

typedef struct panel_line {
    const char *label;
    size_t series;
    rgba colour;
} panel_line;

/* A level that a line is judged against. */
typedef struct panel_limit {
    const char *label;
    double value; /* NAN if there is none */
    rgba colour;
} panel_limit;

typedef struct panel {
    char title[64];
    texsim_unit unit;
    panel_line lines[MAX_PANEL_LINES]; /* later ones are drawn on top */
    size_t line_count;
    panel_limit limits[2];
    size_t limit_count;
    extent range; /* of the values, zero, and the limits that are near enough to show */
} panel;

typedef struct panel_list {
    panel items[MAX_PANELS];
    size_t count;
} panel_list;

void panels_choose(const results *r, panel_list *panels);

#endif
