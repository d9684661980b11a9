/* Elden Ring, as shared code sees it. */
#include "games/elden_ring/game.h"

#include "texsim/import_elden_ring.h"

const game_descriptor elden_ring_game = {
    .name = ELDEN_RING,
    .policy = &elden_ring_policy,
    .report = &elden_ring_report,
    .packaging = &elden_ring_packaging,
    .options = &elden_ring_options,
    .overlay_draw_params = texsim_scene_overlay_draw_params,
    .payload = &elden_ring_payload,
    .demo = &elden_ring_demo,
    .route = &elden_ring_route,
    .inspect = &elden_ring_inspect,
    .capture = &elden_ring_capture,
};
