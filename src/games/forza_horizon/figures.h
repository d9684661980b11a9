/* What the clipmap did in a replay, and its figures in the summary. */
#ifndef GAMES_FORZA_HORIZON_FIGURES_H
#define GAMES_FORZA_HORIZON_FIGURES_H

#include "games/forza_horizon/compositing/compositor.h"
#include "texsim/summary.h"

typedef struct clipmap_frame {
    uint32_t written[RING_COUNT];
    uint32_t written_in_all, stale;
    uint32_t finest_ring; /* valid under the camera */
} clipmap_frame;

/* Starts zeroed. */
typedef struct clipmap_counters {
    uint64_t written[RING_COUNT];
    uint64_t stale_frames;
    uint32_t initial_tiles, peak_written, peak_stale, worst_finest_ring;
} clipmap_counters;

void clipmap_count_frame(clipmap_counters *counters, const clipmap_frame *frame);

/* `pixels` is NULL if nothing was composited. */
bool clipmap_summarise(const clipmap_counters *counters, const texsim_scene *scene,
                       const cell_index *cells, const compositor *pixels, texsim_summary *summary,
                       texsim_error *error);

#endif
