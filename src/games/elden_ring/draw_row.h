/* What a row of PartsDrawParam means for the texture switch, without pressure. */
#ifndef GAMES_ELDEN_RING_DRAW_ROW_H
#define GAMES_ELDEN_RING_DRAW_ROW_H

#include "texsim/scene.h"

/* The border that the game gives to what should always be full. */
#define DRAW_ROW_ALWAYS_FULL 9999.0

/* The d below which an instance turns full; 0 if it never does. */
static inline double draw_row_full_within(const texsim_draw_param *row)
{
    return row->border > row->play ? (row->border - row->play) * row->scale : 0;
}

/* The d from which it turns low again. */
static inline double draw_row_low_from(const texsim_draw_param *row)
{
    return (row->border + row->play) * row->scale;
}

/* A border of 0 is no such fault: it turns the switch off. */
static inline bool draw_row_is_never_full(const texsim_draw_param *row)
{
    return row->border > 0 && draw_row_full_within(row) == 0;
}

#endif
